package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// isScore reports if a box depends on the hero's starting scores.
func isScore(box rules.Box) bool {
	return slices.ContainsFunc(rules.Characteristics, func(c rules.Box) bool { return box == c || box == c.Max() })
}

// guess answers a comparison both ways, as if by a coin, if it is with a score or with plenty of money, which is any amount.
func (e *explorer) guess(c *book.Compare) (passes, answered bool) {
	isMoney := c.Touches()[0].Fact == hero.Money
	if !isScore(c.Box.Name) && (!isMoney || !e.rich) {
		return false, false
	}
	return e.chance.Roll(2) == 1, true
}

// mayOpen reports if some guesses open a link, or there are too many to try.
func (e *explorer) mayOpen(g *play.Game, link *book.Link) (opens bool) {
	tries := 0
	e.chance.Each(func(*scene.Scene) { opens = g.Open(link) }, func(float64) {
		if tries++; opens || tries > maxEdges {
			opens = true
			e.chance.Stop()
		}
	})
	return opens
}

// expandLoosely gives a node every result that any hero's check or fight could have, and every link that could be open.
func (e *explorer) expandLoosely(n node, g *play.Game, sp span) bool {
	add := func(m play.Move, step func(*play.Game, *scene.Scene)) {
		n.options = append(n.options, option{move: packMove(m), edges: e.edges(n, g, sp, step)})
	}
	test := g.Test()
	if test == nil {
		for link := range g.Links() {
			if m := (play.Move{Verb: play.Follow, Index: link.Index}); e.mayOpen(g, link) {
				add(m, func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) })
			}
		}
		return true
	}
	var results []book.Result
	switch effect := test.Effect.(type) {
	case hero.Check:
		results = effect.Results()
	case book.Roll:
		e.expandRoll(n, g, sp)
	case hero.Fight:
		sheet := forFight(&hero.StateOf(g).Hero, &hero.StateOf(g).Fight.Encounter, n.place.honor > 0)
		for i, c := range sheet.Party.All() { // only life and death matter here
			c.Endurance = min(c.Endurance, 1)
			sheet.Party = sheet.Party.With(i, c)
		}
		ends := possibleEnds(&hero.StateOf(g).Fight, &sheet)
		if ends == nil {
			return false
		}
		for _, end := range ends {
			if end.Stage != rules.Endless {
				add(play.Move{Verb: hero.Resolve}, func(g *play.Game, sc *scene.Scene) { finish(g, sc, end, sheet.Honor.Value) })
			}
		}
	}
	for _, result := range results {
		add(play.Move{Verb: play.Roll}, func(g *play.Game, sc *scene.Scene) { g.Settle(sc, result) })
	}
	return true
}
