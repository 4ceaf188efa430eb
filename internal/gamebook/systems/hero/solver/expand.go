package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file lists what the reader can do in a node: take the section's test or follow a link, or do a chore, such as
// using, buying or dropping an item. The functions that report a bool report false if the node is too large.

// expand fills in a node's actions. A fight takes a second pass, for the cells of a hero who has lost it.
func (e *explorer) expand(ctx context.Context, n node) bool {
	if !e.expandCells(ctx, n, cellSet{shape: n.shape()}) {
		return false
	}
	if n.actions.fight == nil {
		return true
	}
	return e.expandCells(ctx, n, cellSet{shape: n.shape(), lostFight: true})
}

// expandCells adds the actions for the living cells, or for those of a lost fight. One probe stands for them all,
// unless a step can depend on Endurance or Magic.
func (e *explorer) expandCells(ctx context.Context, n node, cells cellSet) bool {
	g := e.gameToExpand(n)
	s := heroOf(g)
	if e.surveying || !n.info().dependsOn.pools {
		makeProbe(s)
		cells.cell = everyCell
		return e.addActions(ctx, n, g, cells)
	}
	for cell := range cells.shape.Cells() {
		s.Now.Endurance, s.Now.Magic = cells.shape.At(cell)
		if (s.Now.Endurance == 0) != cells.lostFight {
			continue
		}
		cells.cell = cell
		if !e.addActions(ctx, n, g, cells) {
			return false
		}
	}
	return true
}

// gameToExpand gives a game in a node's state, which is good until the next call.
func (e *explorer) gameToExpand(n node) *play.Game {
	g := e.before
	e.restore(g, n)
	if e.startingFight.Begun() && n.parent == root {
		*fightOf(g) = e.startingFight
	}
	e.moneyIsUnlimited = n.money == e.graph.unlimitedMoney
	if e.surveying && !n.info().live.purse { // give the hero something to lose, so that losses count against gains
		heroOf(g).Purse.Loose = rules.Money(e.graph.unlimitedMoney)
	}
	return g
}

// addActions adds all that can be done in some of a node's cells.
func (e *explorer) addActions(ctx context.Context, n node, g *play.Game, cells cellSet) bool {
	if e.isSpent(ctx) {
		return false
	}
	if !heroOf(g).Overloaded() && !e.addWaysOn(ctx, n, g, cells) {
		return false
	}
	if !cells.lostFight {
		e.addChores(n, g, cells)
	}
	return true
}

// addWaysOn adds the section's test, or its links if no test waits.
func (e *explorer) addWaysOn(ctx context.Context, n node, g *play.Game, cells cellSet) bool {
	test := g.Test()
	switch {
	case e.surveying:
		return e.addSurveyOptions(n, g, cells)
	case hero.StateOf(g).Fighting():
		return e.addFight(ctx, n, g, cells)
	case test == nil:
		for _, m := range g.Ways() {
			e.addMove(n, g, cells, m, tactics.Pack{})
		}
	case isRoll(test):
		e.addRoll(n, g, cells)
	default:
		e.addCheck(n, g, cells)
	}
	return true
}

// addMove adds one move as an option. gear is what the game's hero has put on for it, if anything.
func (e *explorer) addMove(n node, g *play.Game, cells cellSet, m play.Move, gear tactics.Pack) {
	cells.needsMagic = m.Boost || m.Verb == play.Follow && needsMagic(n.section().Links[m.Index])
	edges := e.takeStep(n, g, cells, func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) })
	n.actions.options = append(n.actions.options, option{move: packMove(m), gear: gear, edges: edges})
	e.graph.size += optionBytes
}

// addCheck adds each way to take a check, in each outfit that changes its odds.
func (e *explorer) addCheck(n node, g *play.Game, cells cellSet) {
	s := heroOf(g)
	check, _ := hero.StateOf(g).Check(g)
	moves := g.Ways()
	for _, gear := range e.gear.outfitsForCheck(check, s) {
		s.Pack = gear
		for _, m := range moves {
			if !m.Boost || cells.shape.Magic > 0 {
				e.addMove(n, g, cells, m, gear)
			}
		}
	}
	s.Pack = n.group.key.pack
}

func isRoll(test *book.Rule) bool {
	_, ok := test.Effect.(book.Roll)
	return ok
}

// addRoll adds a roll as an option. It takes the step once for each set of links that the roll can select.
func (e *explorer) addRoll(n node, g *play.Game, cells cellSet) {
	roll, _ := g.Test().Effect.(book.Roll)
	var results []book.Result
	chances := map[book.Result]float64{}
	for _, total := range e.chance.Totals(roll.Dice) {
		result := e.reduceResult(n.info(), book.Total(total.Result))
		chances[result] += total.Chance
		if !slices.Contains(results, result) {
			results = append(results, result)
		}
	}
	o := option{move: packMove(play.Move{Verb: play.Roll})}
	for _, result := range results {
		settle := func(g *play.Game, sc *scene.Scene) { g.Settle(sc, result) }
		for _, edge := range e.takeStep(n, g, cells, settle) {
			edge.chance *= chances[result]
			o.edges = append(o.edges, edge)
		}
	}
	n.actions.options = append(n.actions.options, o)
}

// addChores adds the chores that are worth trying.
func (e *explorer) addChores(n node, g *play.Game, cells cellSet) {
	if !e.mayHaveChores(n, heroOf(g)) {
		return
	}
	for _, m := range g.Chores() {
		if e.isWorthTrying(n, g, m) {
			e.addMove(n, g, cells, m, tactics.Pack{})
		}
	}
}

// mayHaveChores is a quick test that saves listing them where there is nothing to use, buy, sell, inherit or drop.
func (e *explorer) mayHaveChores(n node, s *rules.Sheet) bool {
	if e.surveying || n.info().hasShop || s.Overloaded() {
		return true
	}
	isUsable := func(item rules.Carried) bool { return item.Use != "" }
	isDead := func(c rules.Companion) bool { return !c.Alive() }
	return s.Pack.Any(isUsable) || s.Party.Any(isDead)
}

// isWorthTrying reports if a chore can be part of best play. A survey covers any play, so it also throws away the items
// that the book reads.
func (e *explorer) isWorthTrying(n node, g *play.Game, m play.Move) bool {
	if g.State.Purpose(m) == play.Useful {
		return true
	}
	return e.surveying && m.Verb == hero.Drop && n.info().live.hasItem(heroOf(g).Pack.At(m.Index).Name)
}
