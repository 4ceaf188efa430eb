package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file lists a node's options in a survey. Each result that some hero's check or fight could have is an option of
// its own, and so is each link that could be open to some hero.

// addSurveyOptions adds the section's test, or its links if no test waits. It reports if the node is small enough.
func (e *explorer) addSurveyOptions(n node, g *play.Game, cells cellSet) bool {
	test := g.Test()
	if test == nil {
		e.addPossibleLinks(n, g, cells)
		return true
	}
	switch effect := test.Effect.(type) {
	case hero.Check:
		for _, result := range effect.Results() {
			settle := func(g *play.Game, sc *scene.Scene) { g.Settle(sc, result) }
			e.addSurveyOption(n, g, cells, play.Move{Verb: play.Roll}, settle)
		}
	case book.Roll:
		e.addRoll(n, g, cells)
	case hero.Fight:
		return e.addPossibleExits(n, g, cells)
	}
	return true
}

// addSurveyOption adds a step as an option, under the move that it stands for.
func (e *explorer) addSurveyOption(n node, g *play.Game, cells cellSet, m play.Move, step stepFunc) {
	edges := e.takeStep(n, g, cells, step)
	n.actions.options = append(n.actions.options, option{move: packMove(m), edges: edges})
}

// addPossibleLinks adds each link that may be open.
func (e *explorer) addPossibleLinks(n node, g *play.Game, cells cellSet) {
	for link := range g.Links() {
		if e.mayBeOpen(g, link) {
			m := play.Move{Verb: play.Follow, Index: link.Index}
			e.addSurveyOption(n, g, cells, m, func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) })
		}
	}
}

// addPossibleExits adds each way that a fight could end, and reports if those are few enough.
func (e *explorer) addPossibleExits(n node, g *play.Game, cells cellSet) bool {
	sheet := fightSheet(n, g)
	for i, c := range sheet.Party.All() { // only life and death matter here
		c.Endurance = min(c.Endurance, 1)
		sheet.Party = sheet.Party.With(i, c)
	}
	exits := possibleExits(fightOf(g), &sheet)
	if exits == nil {
		return false
	}
	for _, exit := range exits {
		if exit.Stage != rules.Endless {
			end := func(g *play.Game, sc *scene.Scene) { endFight(g, sc, exit, sheet.Honor.Value) }
			e.addSurveyOption(n, g, cells, play.Move{Verb: hero.Resolve}, end)
		}
	}
	return true
}

// mayBeOpen reports if some guesses open a link, or there are too many to try.
func (e *explorer) mayBeOpen(g *play.Game, link *book.Link) (open bool) {
	tries := 0
	try := func(*scene.Scene) { open = g.Open(link) }
	e.chance.Each(try, func(float64) {
		tries++
		if open || tries > maxEdges {
			open = true
			e.chance.Stop()
		}
	})
	return open
}

// guessComparison answers a comparison with a score, or with unlimited money, by tossing a coin. A step is run for
// every fall of its dice, so both answers are explored.
func (e *explorer) guessComparison(c *book.Compare) (passes, answered bool) {
	isMoney := c.Touches()[0].Fact == hero.Money
	if isScore(c.Box.Name) || isMoney && e.moneyIsUnlimited {
		return e.chance.Roll(2) == 1, true
	}
	return false, false
}

// isScore reports if a box depends on the hero's starting scores.
func isScore(box rules.Box) bool {
	return slices.ContainsFunc(rules.Characteristics, func(c rules.Box) bool { return box == c || box == c.Max() })
}
