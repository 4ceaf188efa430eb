package hero

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// Describe is part of [play.State].
func (s *State) Describe(g *play.Game, m play.Move) view.Choice {
	c := view.Choice{Text: s.buttonText(g, m)}
	if m.Boost {
		c.Text += " with Magic"
	}
	switch m.Verb {
	case Buy:
		c.About = shopIn(g).wares[m.Index].Item.Name
	case Equip, play.Use, Drop, Give, Sell:
		c.About = s.Hero.Pack.At(m.Index).Name
	case Resolve:
		c.Detail = prose.Either(m.Boost, "In one tap, spent on attacks", "In one tap")
	case play.Verb(rules.Escape):
		c.Detail = "Costs " + rules.Amount(rules.EscapeCost, rules.Honor)
	}
	return c
}

func (s *State) buttonText(g *play.Game, m play.Move) string {
	sheet := &s.Hero
	switch m.Verb {
	case play.Roll:
		return "Roll"
	case Equip:
		return prose.Either(sheet.Pack.At(m.Index).InUse, "Put away", "Use")
	case play.Use:
		return prose.Either(sheet.Pack.At(m.Index).Kind == rules.Potion, "Drink", "Use up")
	case Drop:
		return "Drop"
	case Give:
		return "Give to " + sheet.Party.At(m.Who).Name
	case Inherit:
		return "Take the " + sheet.Party.At(m.Who).Estate()[m.Index].Name
	case Buy:
		return fmt.Sprintf("Buy for %v", shopIn(g).wares[m.Index].Price)
	case Sell:
		return fmt.Sprintf("Sell for %v", sheet.Resale(sheet.Pack.At(m.Index).Item))
	case Resolve:
		return "Fight it out"
	}
	return actionText(&s.Fight, rules.Verb(m.Verb), m.Index)
}

var actionTexts = map[rules.Verb]string{
	rules.Begin:      "Begin the fight",
	rules.StandAside: "Stand aside and assist",
	rules.Defend:     "Defend",
	rules.Escape:     "Try to escape",
	rules.CloseIn:    "Close in",
	rules.Join:       "Join the fight",
	rules.Wait:       "Wait",
}

func actionText(f *rules.Fight, verb rules.Verb, target int) string {
	switch {
	case verb == rules.Attack:
		return prose.Either(f.AtRange(), "Shoot ", "Attack ") + f.Foes.At(target).Name
	case verb == rules.Wait && f.Aside:
		return "Play on"
	}
	return actionTexts[verb]
}
