package play

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Tool does by hand what a book states only in prose, or on paper. It belongs to the game that gave it.
type Tool struct {
	ID, Title, Button string
	Fields            []form.Field
	do                func(sc *scene.Scene) error
}

// The most characters in a name, and in the sheet's notes.
const (
	MaxName  = 60
	maxNotes = 4000
)

// ErrNoTool refuses a tool that is not among the game's.
var ErrNoTool = errors.New("that cannot be done by hand just now")

// Tools lists what the reader can do by hand now.
func (g *Game) Tools() []Tool {
	tools := []Tool{g.turnTool()}
	if g.Outcome() == "" {
		tools = append(tools, g.checkTool(), g.rollTool())
		tools = append(tools, g.fightTools()...)
		if !g.Fight.Begun() {
			tools = append(tools, g.restTool(), g.payTool())
		}
	}
	return append(tools, g.sheetTools()...)
}

// ByHand uses a tool, and gives its title. If it fails, the game may be half changed.
func (g *Game) ByHand(sc *scene.Scene, id string, values url.Values) (string, error) {
	tools := g.Tools()
	i := slices.IndexFunc(tools, func(t Tool) bool { return t.ID == id })
	if i < 0 {
		return "", ErrNoTool
	}
	if err := form.Fill(tools[i].Fields, values); err != nil {
		return "", err
	}
	if err := tools[i].do(sc); err != nil {
		return "", err
	}
	g.Fight.Regroup(sc, &g.Hero)
	g.prepare(sc)
	return tools[i].Title, nil
}

func score(label string, n *int) form.Field {
	return form.Number(label, n, -record.MaxNumber, record.MaxNumber)
}
func count(label string, n *int) form.Field { return form.Number(label, n, 0, record.MaxNumber) }

func (g *Game) turnTool() Tool {
	var name string
	return Tool{"turn", "Turn to a section", "Turn", []form.Field{form.Line("Section", &name, MaxName)}, func(sc *scene.Scene) error { return g.Jump(sc, name, nil) }}
}

// Jump makes some changes, each written as a book's rule is, and then turns to any section.
func (g *Game) Jump(sc *scene.Scene, name string, changes []string) error {
	g.FitSheet()
	for _, text := range changes {
		if text = strings.TrimSpace(text); text != "" {
			effect, err := g.Book.Use(text)
			if err != nil {
				return err
			}
			g.apply(sc, effect)
		}
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), "#")
	switch section := g.Book.Section(name); {
	case name == "":
		return errors.New("type the section's number or name")
	case section != nil:
		name = section.Name
	case !g.Book.OnPaper():
		return fmt.Errorf("the book has no section %s; %s", name, source.Suggest(name, g.Book.SectionNames(), "look at the number again"))
	}
	g.turnTo(sc, name)
	return nil
}

func (g *Game) checkTool() Tool {
	const nothing hero.Box = "nothing"
	check, first, second := hero.Check{Difficulty: 10}, hero.Dexterity, nothing
	fields := []form.Field{
		form.Choice("Score", &first, hero.Characteristics...),
		form.Choice("Plus", &second, append([]hero.Box{nothing}, hero.Characteristics...)...),
		score("Difficulty", &check.Difficulty), score("Bonus", &check.Bonus), form.Flag("Companions affect it", &check.Party),
	}
	return Tool{"check", "Make a check", "Set it up", fields, func(*scene.Scene) error {
		if check.Scores = immutable.ListOf(first); second != nothing {
			check.Scores = check.Scores.Append(second)
		}
		g.OwnCheck = check
		return nil
	}}
}

func (g *Game) rollTool() Tool {
	text := "2d6"
	return Tool{"roll", "Roll dice", "Roll", []form.Field{form.Line("Dice", &text, MaxName)}, func(sc *scene.Scene) error {
		expr, ok := book.ParseDice(text)
		if !ok {
			return fmt.Errorf("%q is not plain dice; type some such as 2d6+1, up to 20d100", text)
		}
		throw(sc, book.Roll{Dice: expr})
		return nil
	}}
}

func (g *Game) restTool() Tool {
	r := g.Book.Rest
	fields := []form.Field{count("Endurance", &r.Endurance), count("Magic", &r.Magic), count("Time", &r.Time)}
	return Tool{"rest", "Rest", "Rest", fields, func(sc *scene.Scene) error {
		g.Hero.Rest(sc, r)
		return nil
	}}
}

func money(label, text string) (hero.Money, error) {
	price, ok := book.ParseMoney(text)
	if !ok && text != "" {
		return 0, fmt.Errorf("%s: type an amount such as 5 coins, 3 copper or 1 gold, not %q", label, text)
	}
	return price, nil
}

func (g *Game) payTool() Tool {
	amount, to := "1 coin", g.Hero.Purse.Credit.With
	fields := []form.Field{form.Line("Amount", &amount, MaxName), form.Line("To", &to, MaxName).Hinted("A Gold Coin covers more payments to the same name.")}
	return Tool{"pay", "Pay", "Pay", fields, func(sc *scene.Scene) error {
		price, err := money("Amount", amount)
		if _, ok := g.Hero.Purse.After(price, to); !ok {
			return fmt.Errorf("you cannot pay %v", price)
		}
		g.Hero.Pay(sc, price, to)
		return err
	}}
}
