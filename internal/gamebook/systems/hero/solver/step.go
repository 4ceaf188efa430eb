package solver

import (
	"cmp"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file turns one step into edges. It runs the step on a copy of the game, once for each way that the dice can
// fall. Runs with the same target and transition are merged into one edge.

// The runs of one step multiply with each die that its rules throw, and a loop of "@go" rules can throw a thousand.
const (
	maxWork  = 300_000 // its runs, plus the sections that they enter
	maxEdges = 10_000
)

// A stepTrace records what the current run of a step has done.
type stepTrace struct {
	scene         *scene.Scene // its Pools are the changes to Endurance and Magic
	entered       []*book.Section
	changesBefore []int              // for each section entered, how many of those changes came before it
	poolBuffer    []scene.PoolChange // memory for the scene's Pools
}

// reset starts the trace of a new run.
func (t *stepTrace) reset(sc *scene.Scene) {
	sc.Pools = t.poolBuffer[:0]
	t.scene = sc
	t.entered = t.entered[:0]
	t.changesBefore = t.changesBefore[:0]
}

func (t *stepTrace) enter(s *book.Section) {
	t.entered = append(t.entered, s)
	t.changesBefore = append(t.changesBefore, len(t.scene.Pools))
}

// takeStep takes a step every way that it can go. If those are too many, the last edge has the chance of the rest.
func (e *explorer) takeStep(from node, before *play.Game, cells cellSet, step stepFunc) (edges []edge) {
	workLeft := maxWork
	if e.cutShort != "" { // the answer is only bounds already, and many more steps may be as large as that one
		workLeft /= 100
	}
	chanceLeft := 1.0
	run := func(sc *scene.Scene) { e.runStep(from, before, sc, step) }
	e.chance.Each(run, func(chance float64) {
		edges = e.mergeEdge(edges, e.edgeOfRun(from, before, cells, chance))
		workLeft -= 1 + len(e.trace.entered)
		chanceLeft -= chance
		if workLeft < 0 || len(edges) > maxEdges {
			e.chance.Stop()
			e.cutShort = cmp.Or(e.cutShort, solve.StepTooLarge(e.after.Section))
			edges = append(edges, edge{
				target:     target{group: unsearched},
				chance:     max(0, chanceLeft),
				transition: unsearchedTransition(cells),
			})
		}
	})
	return edges
}

// runStep runs a step once. It leaves the game that results in e.after, and what happened in e.trace.
func (e *explorer) runStep(from node, before *play.Game, sc *scene.Scene, step stepFunc) {
	g := e.after
	g.CopyProgress(before)
	*hero.StateOf(g) = *hero.StateOf(before)
	e.trace.reset(sc)
	step(g, sc)
	fromRoot := from.section().Name == ""
	if !fromRoot && g.Result != "" && len(e.trace.entered) == 0 {
		e.followForcedLink(from, g, sc)
	}
}

// followForcedLink follows the one link that a test's result leaves, if there is nothing else to do. That saves most of
// the nodes.
func (e *explorer) followForcedLink(n node, g *play.Game, sc *scene.Scene) {
	if g.Outcome() != "" || e.mayHaveChores(n, heroOf(g)) {
		return
	}
	var only *book.Link
	for link := range g.Links() {
		if only != nil || needsMagic(link) || !g.Open(link) {
			return
		}
		only = link
	}
	if only != nil {
		g.Step(sc, play.Move{Verb: play.Follow, Index: only.Index})
	}
}

// edgeOfRun gives the edge for the run that has just ended.
func (e *explorer) edgeOfRun(from node, before *play.Game, cells cellSet, chance float64) edge {
	s := heroOf(e.after)
	var gains wealth
	if e.surveying {
		gains = wealthOf(s).minus(wealthOf(heroOf(before)))
	}
	if cells.cell == everyCell {
		removeSurplus(s)
	}
	return edge{
		target:     e.targetOf(from, e.after),
		chance:     chance,
		transition: e.transitionOfRun(cells, gains),
	}
}

// mergeEdge adds an edge to a list, or only its chance if the list has one that is the same otherwise.
func (e *explorer) mergeEdge(edges []edge, next edge) []edge {
	i := slices.IndexFunc(edges, func(old edge) bool {
		return old.target == next.target && old.transition == next.transition
	})
	if i >= 0 {
		edges[i].chance += next.chance
		return edges
	}
	e.graph.size += edgeBytes
	return append(edges, next)
}

// targetOf gives the group or terminal that a game has come to from a node.
func (e *explorer) targetOf(from node, g *play.Game) target {
	s := heroOf(g)
	onlySurplusLeft := s.Max.Endurance <= 0 && !e.surveying // a probe outlives what would kill any real hero
	switch {
	case s.Dead() || onlySurplusLeft:
		return target{group: dead}
	case g.Ending != "":
		return target{group: terminalOf[g.Ending]}
	case hasVastPools(s) && !e.surveying:
		e.cutShort = cmp.Or(e.cutShort, vastPools+" in section "+g.Section)
		return target{group: unsearched}
	}
	return target{
		group:       e.graph.groupOf(e.keyOf(g)),
		moneyChange: int32(s.Purse.Loose) - from.money,
	}
}
