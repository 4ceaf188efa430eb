package hero

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Situation is part of [play.Tests].
func (s *State) Situation(g *play.Game) view.Situation {
	return view.Situation{Task: s.checkView(g), Fight: s.fightView(g), Shop: s.shopView(g), Burden: s.burdenView(g)}
}

func (s *State) checkView(g *play.Game) *view.Task {
	check, waiting := s.Check(g)
	if !waiting {
		return nil
	}
	return &view.Task{
		Title:  fmt.Sprintf("%s check, difficulty %d", check.Name(), check.Difficulty),
		Detail: "2d6 + " + check.Terms(&s.Hero).Terms(),
	}
}

func fighterView(f rules.Fighter) view.Fighter {
	row := view.Fighter{
		Name:   f.Name,
		Life:   view.Gauge{Name: string(rules.Endurance), Now: max(0, f.Endurance), Max: f.MaxEndurance},
		Scores: fmt.Sprintf("Dexterity %d, Power %d, Evasion %d", f.Dexterity, f.Power, f.Evasion),
	}
	if f.Armor != 0 {
		row.Scores += fmt.Sprintf(", Armor %d", f.Armor)
	}
	if f.MagicArmor != 0 {
		row.Scores += fmt.Sprintf(", magic Armor %d", f.MagicArmor)
	}
	if f.Shoots {
		row.Scores += fmt.Sprintf(", shoots with Power %d", f.ShotPower)
	}
	if !f.Alive() {
		row.Out = true
		row.State = "dead"
	}
	return row
}

func (s *State) fightView(g *play.Game) *view.Fight {
	if !s.Fighting() {
		return nil
	}
	f, sheet := &s.Fight, &s.Hero
	v := &view.Fight{Begun: f.Begun(), Circumstances: f.Circumstances(), Status: fightStatus(f)}
	if s.Spared(g) {
		v.Circumstances = append(v.Circumstances, "losing is not death")
	}
	you := fighterView(f.Hero(sheet))
	if f.Aside {
		you.State = "standing aside"
	} else if modifier := f.Modifier(sheet); modifier != 0 {
		you.State = fmt.Sprintf("%+d on every roll", modifier)
	}
	v.Friends = append(v.Friends, you)
	for _, i := range f.Allies(sheet) {
		v.Friends = append(v.Friends, fighterView(sheet.Party.At(i).Armed()))
	}
	for _, foe := range f.Foes.All() {
		row := fighterView(foe.Fighter)
		if f.Yields && !f.Standing(foe) {
			row.State = "has yielded"
			row.Out = true
		}
		v.Foes = append(v.Foes, row)
	}
	return v
}

func fightStatus(f *rules.Fight) string {
	switch {
	case f.Stage == rules.Defence:
		return f.Foes.At(f.Actor).Name + " attacks you."
	case f.Rearming:
		return "You can change weapons on your sheet before you strike."
	case f.Opening > 0:
		return fmt.Sprintf("At range. Volleys left: %d.", f.Opening)
	case f.AtRange():
		return "At range."
	}
	return ""
}

func (s *State) shopView(g *play.Game) *view.Shop {
	if s.Fight.Begun() {
		return nil
	}
	shop := shopIn(g)
	v := &view.Shop{Merchant: shop.merchant, Purse: purseText(s.Hero.Purse, shop.merchant)}
	for i, ware := range shop.wares {
		row := view.Item{Name: ware.Item.Name, Summary: ware.Item.Summary(), Choices: choicesFor(g, i, Buy)}
		if row.Choices == nil {
			row.Choices = []view.Choice{{Text: fmt.Sprintf("Costs %v", ware.Price)}}
		}
		v.Wares = append(v.Wares, row)
	}
	for i, c := range s.Hero.Pack.All() {
		if selling := choicesFor(g, i, Sell); selling != nil {
			v.Offers = append(v.Offers, view.Item{Name: c.Name, Summary: c.Summary(), Choices: selling})
		}
	}
	if v.Wares == nil && v.Offers == nil {
		return nil
	}
	return v
}

// choicesFor gives the buttons of some kinds of chore on one item or ware.
func choicesFor(g *play.Game, index int, verbs ...play.Verb) []view.Choice {
	return g.ChoreChoices(func(m play.Move) bool { return m.Index == index && slices.Contains(verbs, m.Verb) })
}

// purseText says what the hero can pay a merchant with.
func purseText(purse rules.Purse, merchant string) string {
	text := purse.Loose.String()
	if purse.Gold > 0 {
		text += ", " + rules.Amount(purse.Gold, rules.Gold)
	}
	if purse.Credit.Left > 0 && strings.EqualFold(purse.Credit.With, merchant) {
		text += fmt.Sprintf(", and credit for %v", purse.Credit.Left)
	}
	return text
}

func (s *State) burdenView(g *play.Game) *view.Burden {
	if !s.burdened() {
		return nil
	}
	const notice = "You can carry %d items, and you have %d. Pick what to lose for good."
	v := &view.Burden{Notice: fmt.Sprintf(notice, rules.PackLimit, s.Hero.Load())}
	for i, row := range s.packView(g) {
		if s.Hero.Pack.At(i).Kind != rules.Treasure {
			v.Items = append(v.Items, row)
		}
	}
	return v
}

// Odds is part of [play.OddsTeller].
func (s *State) Odds(ctx context.Context, g *play.Game) *view.Odds {
	if check, waiting := s.Check(g); waiting {
		odds := &view.Odds{Columns: []string{"Great", "Moderate", "Fail"}}
		for _, m := range g.Ways() {
			grades := tactics.Check(check, s.Hero, m.Boost)
			label := prose.Either(m.Boost, "With Magic", "No Magic")
			odds.Add(label, grades[rules.Great], grades[rules.Moderate], grades[rules.Fail])
		}
		return odds
	}
	if s.Fighting() {
		return s.fightOdds(ctx, g)
	}
	return nil
}

func (s *State) fightOdds(ctx context.Context, g *play.Game) *view.Odds {
	forecast, err := tactics.Fight(ctx, s.Fight, s.Hero, tactics.QuickMemory)
	if err != nil {
		return &view.Odds{Note: "This fight can go too many ways for exact odds."}
	}
	odds := &view.Odds{
		Columns: []string{"Win", "Flee", prose.Either(s.Spared(g), "Lose", "Die")},
		Note:    "With the best choices from here, and the gear now in use.",
	}
	add := func(label string, o tactics.FightOdds) { odds.Add(label, o.Win, o.Flee, o.Lose) }
	add("No Magic", forecast.NoMagic)
	if s.Hero.HasMagic() {
		add("With Magic", forecast.Best)
	}
	if forecast.Surviving != nil {
		add("Safest", *forecast.Surviving)
	}
	return odds
}
