package hero

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A State is a hero's sheet, and the check or fight that is under way. Saves store it as JSON.
type State struct {
	Hero     rules.Sheet `json:"hero"`
	Fight    rules.Fight `json:"fight,omitzero"`
	OwnFight bool        `json:"ownFight,omitempty"` // the reader set the fight up, so it opens no links
	OwnCheck rules.Check `json:"ownCheck,omitzero"`  // a check that the reader set up
}

// StateOf gives the state of a game that is under this system.
func StateOf(g *play.Game) *State { return g.State.(*State) }

func sheetOf(s book.Sheet) *rules.Sheet { return &s.(*State).Hero }

// The system's verbs outside a fight, and the one that plays a fight out. Those of a fight are the rules' own.
const (
	Equip   play.Verb = "equip"
	Drop    play.Verb = "drop"
	Give    play.Verb = "give"
	Inherit play.Verb = "inherit"
	Buy     play.Verb = "buy"
	Sell    play.Verb = "sell"
	Resolve play.Verb = "resolve"
)

// Clone is part of [play.State].
func (s *State) Clone() play.State { return new(*s) }

// Key is part of [play.State].
func (s *State) Key() any { return *s }

// Calling is part of [play.State].
func (s *State) Calling() string { return s.Hero.Calling() }

// Dead is part of [play.State].
func (s *State) Dead() bool { return s.Hero.Dead() }

// Revive is part of [play.State].
func (s *State) Revive() { s.Hero.Now.Endurance = max(1, s.Hero.Now.Endurance) }

// Common is part of [book.Sheet].
func (s *State) Common() *record.Record { return &s.Hero.Record }

// Take is part of [book.Sheet].
func (s *State) Take(sc *scene.Scene, item book.Item) { s.Hero.Take(sc, details(item)) }

// Drop is part of [book.Sheet].
func (s *State) Drop(sc *scene.Scene, item string) {
	if i := s.Hero.Find(item); i >= 0 {
		s.Hero.Remove(sc, i, "part with")
	}
}

// Count is part of [book.Sheet].
func (s *State) Count(item string) int {
	return s.Hero.Pack.Count(func(c rules.Carried) bool { return c.Named(item) })
}

// Fit is part of [play.State].
func (s *State) Fit(b *book.Book) {
	r := RulesOf(b)
	s.Hero.Honor = r.Honor.At(s.Hero.Honor.Value)
	s.Hero.Infamy = r.Infamy.At(s.Hero.Infamy.Value)
}

// Arrive is part of [play.State].
func (s *State) Arrive(*scene.Scene, *play.Game) {
	s.Hero.Purse.MoveOn()
	s.Fight = rules.Fight{}
	s.OwnFight = false
	s.OwnCheck = rules.Check{}
}

// Chores is part of [play.State].
func (s *State) Chores(g *play.Game) (moves []play.Move) {
	sheet := &s.Hero
	for i, c := range sheet.Pack.All() {
		if sheet.CanEquip(i) && s.Fight.AllowsChanging(c.Item) {
			moves = append(moves, play.Move{Verb: Equip, Index: i})
		}
		if s.Fight.Begun() {
			continue
		}
		if c.Use != "" {
			moves = append(moves, play.Move{Verb: play.Use, Index: i})
		}
		for who, companion := range sheet.Party.All() {
			if companion.Accepts(c.Item) {
				moves = append(moves, play.Move{Verb: Give, Index: i, Who: who})
			}
		}
		moves = append(moves, play.Move{Verb: Drop, Index: i})
	}
	if s.Fight.Begun() {
		return moves
	}
	for who, companion := range sheet.Party.All() {
		for i := range companion.Estate() {
			moves = append(moves, play.Move{Verb: Inherit, Index: i, Who: who})
		}
	}
	return shopIn(g).appendTrades(moves, sheet)
}

// Purpose is part of [play.State].
func (s *State) Purpose(chore play.Move) play.Purpose {
	switch {
	case chore.Verb == Equip:
		return play.Rearranging
	case chore.Verb == Give, chore.Verb == Drop && !s.Hero.Overloaded():
		return play.Wasteful
	}
	return play.Useful
}

// Step is part of [play.State].
func (s *State) Step(sc *scene.Scene, g *play.Game, m play.Move) {
	sheet := &s.Hero
	switch m.Verb {
	case play.Roll:
		s.rollCheck(sc, g, m.Boost)
	case play.Use:
		s.use(sc, g, m.Index)
	case Equip:
		sheet.Equip(sc, m.Index)
	case Drop:
		sheet.Remove(sc, m.Index, "leave behind")
	case Give:
		sheet.Give(sc, m.Index, m.Who)
	case Inherit:
		sheet.Inherit(sc, m.Index, m.Who)
	case Buy:
		s.buy(sc, g, m.Index)
	case Sell:
		sheet.Sell(sc, m.Index)
	case Resolve:
		s.resolve(sc, g, m.Boost)
	default:
		s.act(sc, g, rules.Action{Verb: rules.Verb(m.Verb), Target: m.Index, Magic: m.Boost})
	}
}

func (s *State) use(sc *scene.Scene, g *play.Game, i int) {
	item := s.Hero.Pack.At(i)
	g.UseItem(sc, item.Name, item.Use, func() { s.Hero.Remove(sc, i, "use up") })
}

func (s *State) buy(sc *scene.Scene, g *play.Game, i int) {
	shop := shopIn(g)
	ware := shop.wares[i]
	s.Hero.Buy(sc, ware.Item, ware.Price, shop.merchant)
	g.Done = g.Done.With(ware.mark)
}
