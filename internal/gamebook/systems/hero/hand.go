package hero

import (
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// Tools is part of [play.State].
func (s *State) Tools(g *play.Game) (tools []play.Tool) {
	if s.Dead() && s.Hero.Max.Endurance > 0 {
		tools = append(tools, s.told(g, s.spareTool()))
	}
	if g.Outcome() == "" {
		tools = append(tools, s.checkTool())
		tools = append(tools, s.fightTools(g)...)
	}
	var changers []play.Tool
	if g.Outcome() == "" && !s.Fight.Begun() {
		changers = append(changers, s.restTool(g), s.payTool(), s.buyTool(g))
		if !s.Hero.Pack.Empty() {
			changers = append(changers, s.sellTool())
		}
	}
	for _, tool := range append(changers, s.sheetTools(g)...) {
		tools = append(tools, s.told(g, tool))
	}
	return tools
}

func (s *State) spareTool() play.Tool {
	return play.NewTool("spare", "Be spared", "Live on", nil, func(sc *scene.Scene) error {
		s.Hero.Spare(sc)
		return nil
	}).Noted("For a page that says that this is not death. You are left with 1 Endurance.")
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
	return play.NewTool("check", "Make a check", "Set it up", fields, func(sc *scene.Scene) error {
		check.Scores = immutable.ListOf(first)
		if second != nothing {
			check.Scores = check.Scores.Append(second)
		}
		s.OwnCheck = check
		sc.Say(scene.Neutral, "You face a check of %s against %d.", check.Name(), check.Difficulty)
		return nil
	}).Noted("Gear in use is added for you, so leave it out of the bonus. Weapons do not count in a check.")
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
