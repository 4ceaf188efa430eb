package solver

import (
	"context"
	"hash/maphash"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// This file gives a fight its value. It works out what each exit is worth from the nodes that follow, and package
// tactics finds the best choices for those values, in each outfit. Two things save most of that work:
//
//   - Many nodes have the same fight and the same exit values, so solutions are cached.
//   - Where the exit values are monotone, a stronger hero can do no worse, and the dominated outfits are not tried.

// A solvedFight is what a fight in one outfit is worth in each cell.
type solvedFight struct {
	values tactics.Grid
	plan   tactics.Plan // zero unless it was wanted
}

// exitValues gives what each exit of a node's fight is worth. The grids are good until the worker's next sum.
func (w *worker) exitValues(i int32) []tactics.Grid {
	n := w.evaluator.graph.nodes[i]
	exitEdges := n.actions.fight.exitEdges
	cells := n.shape().Cells()
	memory := zeroed(&w.sumBuffer, cells*len(exitEdges))
	values := make([]tactics.Grid, len(exitEdges))
	for exit, edges := range exitEdges {
		values[exit] = memory[exit*cells : (exit+1)*cells]
		w.evaluator.addEdgeValues(values[exit], i, edges)
	}
	return values
}

// graphsToTry gives a node's fight in each outfit that could be best.
func (v *evaluator) graphsToTry(ctx context.Context, n node, exitValues []tactics.Grid) []*fightGraph {
	setup := n.actions.fight.setup
	if len(setup.outfits) == setup.undominated || setup.isMonotone(n.shape(), exitValues) {
		return setup.undominatedGraphs()
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if err := v.explorer.buildGraphs(ctx, setup, len(setup.outfits)); err != nil {
		v.unsolved.Store(n.section())
		return setup.undominatedGraphs()
	}
	return setup.graphs
}

// solveFight solves a node's fight in one outfit. setupValues says what each exit of its setup is worth.
func (w *worker) solveFight(
	ctx context.Context, n node, g *fightGraph, setupValues []tactics.Grid, wantPlan bool,
) solvedFight {
	v := w.evaluator
	exitValues := make([]tactics.Grid, len(g.setupExits))
	for exit, setupExit := range g.setupExits {
		exitValues[exit] = setupValues[setupExit]
	}
	hash := v.hashFight(g.rounds, n.shape(), exitValues)
	solved, known := v.loadFight(hash)
	if known && (!wantPlan || solved.plan != tactics.Plan{}) {
		return solved
	}
	var err error
	solved.values, err = w.planner.Solve(ctx, g.rounds, n.shape(), exitValues)
	if err != nil {
		v.unsolved.Store(n.section())
		return solved
	}
	if wantPlan {
		solved.plan = w.planner.Plan(g.rounds)
	}
	v.storeFight(hash, solved)
	return solved
}

func (v *evaluator) hashFight(rounds *tactics.Graph, shape tactics.Shape, exitValues []tactics.Grid) uint64 {
	hash := maphash.Comparable(v.hashSeed, [2]any{rounds, shape})
	for _, values := range exitValues {
		hash = maphash.Comparable(v.hashSeed, [2]uint64{hash, v.hashGrid(values)})
	}
	return hash
}

func (v *evaluator) loadFight(hash uint64) (solvedFight, bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	solved, known := v.solvedFights[hash]
	return solved, known
}

// maxSolvedFights bounds the cache. Its fights are known by a hash of 64 bits, so two are mistaken for each other less
// than once in a thousand million books.
const maxSolvedFights = 100_000

func (v *evaluator) storeFight(hash uint64, solved solvedFight) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.solvedFights) > maxSolvedFights {
		clear(v.solvedFights)
	}
	v.solvedFights[hash] = solved
}

// loopPenalty is the share of its value that a plan takes off an exit, for each point of [evaluator.loopRank].
const loopPenalty = 1e-11

// plan gives the best choices in a node's fight. Fleeing to try again can be worth as much as fighting on, and would
// never end, so an exit that stays in a loop counts for a little less.
func (w *worker) plan(ctx context.Context, i int32, outfit int) tactics.Plan {
	n := w.evaluator.graph.nodes[i]
	exitValues := w.exitValues(i)
	for exit, values := range exitValues {
		kept := 1 - loopPenalty*float64(w.evaluator.loopRank(i, exit))
		for cell := range values {
			values[cell] *= kept
		}
	}
	return w.solveFight(ctx, n, n.actions.fight.setup.graphs[outfit], exitValues, true).plan
}

// monotoneTolerance is the difference between two exit values that is put down to rounding.
const monotoneTolerance = 1e-13

// isMonotone reports if, with these exit values, a stronger hero can do no worse. It is not so where fleeing or losing
// pays, or being hurt does, or a companion's being hurt, or where a fight that is lost early saves a companion.
func (s *fightSetup) isMonotone(shape tactics.Shape, exitValues []tactics.Grid) bool {
	for i, stronger := range s.exits {
		if !risesWithPools(shape, exitValues[i]) {
			return false
		}
		for j, weaker := range s.exits {
			if i == j || !canReplace(stronger, weaker) {
				continue
			}
			if !isWorthAsMuch(shape, stronger, exitValues[i], exitValues[j]) {
				return false
			}
		}
	}
	return true
}

// risesWithPools reports if more Endurance or Magic is never worth less.
func risesWithPools(shape tactics.Shape, values tactics.Grid) bool {
	for cell, value := range values {
		endurance, magic := shape.At(cell)
		if endurance > 1 && values[shape.Cell(endurance-1, magic)] > value+monotoneTolerance {
			return false
		}
		if magic > 0 && values[shape.Cell(endurance, magic-1)] > value+monotoneTolerance {
			return false
		}
	}
	return true
}

// isWorthAsMuch reports if a stronger hero's exit is worth at least as much as a weaker hero's, in every cell.
func isWorthAsMuch(shape tactics.Shape, stronger tactics.Exit, strongerValues, weakerValues tactics.Grid) bool {
	for cell, value := range weakerValues {
		endurance, magic := shape.At(cell)
		if endurance == 0 && stronger.Stage != rules.Lost { // a hero who has not lost has some Endurance left
			endurance = 1
		}
		if value > strongerValues[shape.Cell(endurance, magic)]+rounding {
			return false
		}
	}
	return true
}

// canReplace reports if a stronger hero, with the same dice and choices, could come to one exit where a weaker hero
// comes to another.
func canReplace(stronger, weaker tactics.Exit) bool {
	if stronger.Honor < weaker.Honor {
		return false
	}
	if weaker.Stage == rules.Lost { // the stronger hero fights on, and anything can happen to the party
		return true
	}
	return isAsHealthy(stronger.Party, weaker.Party) && (stronger.Stage == rules.Won || stronger.Stage == weaker.Stage)
}

// isAsHealthy reports if no companion has less Endurance in one state of a party than in another.
func isAsHealthy(party, other immutable.List[rules.Companion]) bool {
	if party == other {
		return true
	}
	for i, c := range party.All() {
		if c.Endurance < other.At(i).Endurance {
			return false
		}
	}
	return true
}
