package play

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// run runs a rule, unless it counts once and has done so.
func (g *Game) run(sc *scene.Scene, rule *book.Rule) {
	if !g.Done.Has(rule.Mark) && g.apply(sc, rule.Effect) {
		g.Done = g.Done.With(rule.Mark)
	}
}

// apply makes a change to the sheet. It reports false if the change is still to be had: a companion for whom there
// was no room, or a shop's stock.
func (g *Game) apply(sc *scene.Scene, effect book.Effect) bool {
	s := &g.Hero
	switch e := effect.(type) {
	case book.Note:
		g.note(sc, e)
	case book.Change:
		g.change(sc, e)
	case book.Set:
		if delta := e.Value - s.Read(e.Box); delta != 0 {
			s.Change(sc, e.Box, delta)
		}
	case book.Take:
		if e.Loot {
			s.Loot(sc, e.Item)
		} else {
			s.Take(sc, e.Item)
		}
	case book.Drop:
		if i := s.Find(e.Item); i >= 0 {
			s.Remove(sc, i, "part with")
		}
	case book.Rest:
		s.Rest(sc, e.Rest)
	case book.Recruit:
		return s.Recruit(sc, e.Companion, e.Forced)
	case book.Part:
		if i := s.Companion(e.Name); i >= 0 && s.Party.At(i).Alive() {
			s.Part(sc, i)
		}
	case book.Memorize:
		g.memorize(sc, e)
	case book.Pay:
		s.Pay(sc, e.Price, e.To)
	default:
		return false
	}
	return true
}

func (g *Game) note(sc *scene.Scene, e book.Note) {
	codes, verb := g.Hero.Codes.With(e.Code), "note"
	if e.Erase {
		codes, verb = codes.Without(e.Code), "erase"
	}
	if codes != g.Hero.Codes && !sc.Quiet {
		sc.SayAbout(scene.Neutral, record.CodesBox, "You %s %s.", verb, g.Book.CodeLabel(e.Code))
	}
	g.Hero.Codes = codes
}

func (g *Game) memorize(sc *scene.Scene, e book.Memorize) {
	number, verb := &g.Hero.Memorized, "memorize"
	if e.Second {
		number, verb = &g.Hero.Recalled, "keep in mind"
	}
	*number = e.Section
	sc.SayAbout(scene.Neutral, record.MemoryBox, "You %s section %s.", verb, e.Section)
}

func (g *Game) change(sc *scene.Scene, e book.Change) {
	amount := e.Amount
	var roll scene.Sum
	if e.Dice != nil {
		roll = sc.ThrowSum(*e.Dice, string(e.Box))
		amount = max(0, roll.Total())
	}
	switch {
	case e.Nonlethal:
		g.Hero.Bruise(sc, amount)
	case e.Lose:
		g.Hero.Change(sc, e.Box, -amount)
	default:
		g.Hero.Change(sc, e.Box, amount)
	}
	if roll != nil && !sc.Quiet {
		sc.Show(e.Dice.Spaced(), roll, nil)
	}
}
