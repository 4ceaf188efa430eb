package reader

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A Choice is a button: a move, or a closed link with what it needs.
type Choice struct {
	Move   string // "" if closed
	Text   string
	Detail string // its price, its odds, or what it needs
	Target string // the section of a link, for the links inside sentences
	Minor  bool   // it is not the obvious next thing
}

// Describe gives the words on a move's button.
func Describe(g *play.Game, m play.Move) string {
	text := describe(g, m)
	if m.Magic {
		text += " with Magic"
	}
	return text
}

func describe(g *play.Game, m play.Move) string {
	s := &g.Hero
	switch m.Verb {
	case play.Follow:
		return g.Here().Links[m.Index].Text
	case play.Roll:
		return "Roll"
	case play.Equip:
		if s.Pack.At(m.Index).InUse {
			return "Put away"
		}
		return "Use"
	case play.Use:
		if s.Pack.At(m.Index).Kind == hero.Potion {
			return "Drink"
		}
		return "Use up"
	case play.Drop:
		return "Drop"
	case play.Give:
		return "Give to " + s.Party.At(m.Who).Name
	case play.Inherit:
		return "Take the " + s.Party.At(m.Who).Estate()[m.Index].Name
	case play.Buy:
		return fmt.Sprintf("Buy for %v", g.Shop().Wares[m.Index].Price)
	case play.Sell:
		return fmt.Sprintf("Sell for %v", s.Resale(s.Pack.At(m.Index).Item))
	case play.Resolve:
		return "Fight it out"
	}
	return describeInFight(&g.Fight, m)
}

func describeInFight(f *hero.Fight, m play.Move) string {
	switch {
	case m.Verb == hero.Attack && f.AtRange():
		return "Shoot " + f.Foes.At(m.Index).Name
	case m.Verb == hero.Attack:
		return "Attack " + f.Foes.At(m.Index).Name
	case m.Verb == hero.Wait && f.Aside:
		return "Play on"
	}
	return map[hero.Verb]string{
		hero.Begin: "Begin the fight", hero.StandAside: "Stand aside and assist", hero.Defend: "Defend", hero.Escape: "Try to escape",
		hero.CloseIn: "Close in", hero.Join: "Join the fight", hero.Wait: "Wait",
	}[m.Verb]
}

func choice(g *play.Game, m play.Move) Choice {
	c := Choice{Move: m.String(), Text: Describe(g, m)}
	switch {
	case m.Verb == hero.Escape:
		c.Detail = "Costs 1 Honor"
	case m.Verb == play.Resolve && m.Magic:
		c.Detail = "In one tap, spent on attacks"
	case m.Verb == play.Resolve:
		c.Detail = "In one tap"
	}
	return c
}

// choices lists the ways on: the links, open and closed, or else the moves of a check or a fight.
func choices(g *play.Game) (list []Choice) {
	ways := g.Ways()
	if len(ways) > 0 && ways[0].Verb != play.Follow {
		for i, m := range append(ways, g.Shortcuts()...) {
			list = append(list, choice(g, m))
			list[i].Minor = i > 0
		}
		return list
	}
	if g.Outcome() != "" || g.Hero.Overloaded() {
		return nil
	}
	for link := range g.Links() {
		c := Choice{Text: link.Text, Target: link.Target}
		if !g.Open(link) {
			c.Detail = g.Needs(link)
		} else if c.Move = (play.Move{Verb: play.Follow, Index: link.Index}).String(); g.Price(link) > 0 {
			c.Detail = fmt.Sprintf("Pay %v", g.Price(link))
		}
		list = append(list, c)
	}
	return list
}

// chores lists the moves on belongings that match.
func chores(g *play.Game, match func(play.Move) bool) (list []Choice) {
	for _, m := range g.Chores() {
		if match(m) {
			list = append(list, choice(g, m))
		}
	}
	return list
}
