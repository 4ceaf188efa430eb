package hero

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// Tools is part of [play.State].
func (s *State) Tools(g *play.Game) (tools []play.Tool) {
	if g.Outcome() == "" {
		tools = append(tools, s.checkTool())
		tools = append(tools, s.fightTools(g)...)
		if !s.Fight.Begun() {
			tools = append(tools, s.restTool(g), s.payTool())
		}
	}
	return append(tools, s.sheetTools(g)...)
}

func countField(label string, n *int) form.Field { return form.Number(label, n, 0, record.MaxNumber) }

func (s *State) checkTool() play.Tool {
	const nothing rules.Box = "nothing"
	check := rules.Check{Difficulty: 10}
	first, second := rules.Dexterity, nothing
	fields := []form.Field{
		form.Choice("Score", &first, rules.Characteristics...),
		form.Choice("Plus", &second, append([]rules.Box{nothing}, rules.Characteristics...)...),
		play.NumberField("Difficulty", &check.Difficulty),
		play.NumberField("Bonus", &check.Bonus),
		form.Flag("Companions affect it", &check.Party),
	}
	return play.NewTool("check", "Make a check", "Set it up", fields, func(*scene.Scene) error {
		check.Scores = immutable.ListOf(first)
		if second != nothing {
			check.Scores = check.Scores.Append(second)
		}
		s.OwnCheck = check
		return nil
	})
}

func (s *State) restTool(g *play.Game) play.Tool {
	rest := RulesOf(g.Book).rest
	fields := []form.Field{
		countField("Endurance", &rest.Endurance),
		countField("Magic", &rest.Magic),
		countField("Time", &rest.Time),
	}
	return play.NewTool("rest", "Rest", "Rest", fields, func(sc *scene.Scene) error {
		s.Hero.Rest(sc, rest)
		return nil
	})
}

// typedMoney reads a field that holds an amount of money. Nothing is 0.
func typedMoney(label, text string) (rules.Money, error) {
	amount, ok := parseMoney(text)
	if !ok && text != "" {
		return 0, fmt.Errorf("%s: type an amount such as 5 coins, 3 copper or 1 gold, not %q", label, text)
	}
	return amount, nil
}

func (s *State) payTool() play.Tool {
	amount, to := "1 coin", s.Hero.Purse.Credit.With
	fields := []form.Field{
		form.Line("Amount", &amount, play.MaxName),
		form.Line("To", &to, play.MaxName).Hinted("A Gold Coin covers more payments to the same name."),
	}
	return play.NewTool("pay", "Pay", "Pay", fields, func(sc *scene.Scene) error {
		price, err := typedMoney("Amount", amount)
		if err != nil {
			return err
		}
		if _, affordable := s.Hero.Purse.After(price, to); !affordable {
			return fmt.Errorf("you cannot pay %v", price)
		}
		s.Hero.Pay(sc, price, to)
		return nil
	})
}
