package solve

import (
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// isScore reports if a box depends on the hero's starting scores.
func isScore(box hero.Box) bool {
	return slices.ContainsFunc(hero.Characteristics, func(c hero.Box) bool { return box == c || box == c.Max() })
}

// guess answers a comparison with a score both ways, as if by a coin.
func (e *explorer) guess(c book.Compare) (passes, answered bool) {
	if !isScore(c.Box) {
		return false, false
	}
	return e.chance.Roll(2, hero.Why{}) == 1, true
}

// expandLoosely gives a node every result that any hero's check or fight could have, and every link that could be open.
func (e *explorer) expandLoosely(i int32, n *node, g *play.Game, sp span) {
	add := func(m play.Move, step func(*play.Game, *hero.Scene)) {
		n.options = append(n.options, option{move: packMove(m), edges: e.edges(i, g, sp, step)})
	}
	test := g.Test()
	if test == nil {
		for link := range g.Links() {
			opens := false
			e.chance.Each(func(*hero.Scene) { opens = g.Open(link) || opens }, func(float64) {})
			if m := (play.Move{Verb: play.Follow, Index: link.Index}); opens {
				add(m, func(g *play.Game, sc *hero.Scene) { g.Step(sc, m) })
			}
		}
		return
	}
	var results []book.Result
	switch effect := test.Effect.(type) {
	case book.Check:
		results = []book.Result{book.Result(hero.Great), book.Result(hero.Moderate), book.Result(hero.Fail)}
	case book.Roll:
		for _, total := range Totals(effect) {
			results = append(results, book.Result(strconv.Itoa(total)))
		}
	case book.Fight:
		sheet := forFight(g.Hero, &g.Fight.Encounter, n.place.honor > 0)
		for _, end := range possibleEnds(&g.Fight, &sheet) {
			if !end.Party.Any(func(c hero.Companion) bool { return c.Alive() && c.Endurance < c.MaxEndurance }) && end.Stage != hero.Endless {
				add(play.Move{Verb: play.Resolve}, func(g *play.Game, sc *hero.Scene) { finish(g, sc, end, sheet.Honor.Value) })
			}
		}
	}
	for _, result := range results {
		add(play.Move{Verb: play.Roll}, func(g *play.Game, sc *hero.Scene) { g.Settle(sc, result) })
	}
}

type lowest struct{}

func (lowest) Roll(int) int { return 1 }

// Totals lists what a roll can come to.
func Totals(roll book.Roll) (totals []int) {
	least, _ := roll.Dice.Total(lowest{})
	most, _ := roll.Dice.Total(highest{})
	for total := least; total <= most; total++ {
		totals = append(totals, int(total))
	}
	return totals
}
