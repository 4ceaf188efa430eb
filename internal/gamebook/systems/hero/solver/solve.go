// Package solver is the hero rules' own [solve.Method]. Their states are far too many for the general one. It finds
// what the rules do by running the engine that readers play, over every way that the dice can fall.
//
// # The model
//
// A book is a Markov decision process: the reader picks a move, the dice pick the next state, and victory is worth 1.
// Four things keep it small:
//
//   - A state holds only the facts that something ahead can read. Package live says which those are.
//   - A node of the graph stands for every Endurance and Magic at once. Each such pair is a cell, and a node's value is
//     a [tactics.Grid], with one chance for each cell. An edge has a transition, which maps cells to cells.
//   - Nodes that differ only in money make up a group. Where no step reads money, they share their edges.
//   - A whole fight is one step, which package tactics solves.
//
// # The steps
//
//  1. Analyse the book (analysis.go, dependencies.go). For each section, find what is live there, and if a step from
//     there can depend on Endurance, Magic or money.
//  2. Explore (explore.go). A breadth-first search builds the graph (graph.go). In each node it lists the moves
//     (expand.go, fight.go, gear.go), takes each with every fall of the dice (step.go, transition.go), and reduces the
//     state that results to its key (key.go).
//  3. Evaluate (value.go). Backward induction takes the graph's strongly connected components, the last first. A
//     component with a cycle is solved by value iteration (value_loop.go), and a fight by package tactics
//     (value_fight.go).
//  4. Follow the best choices forward: for the chance of each ending (flow.go), for one likely way to victory
//     (route.go), and to play a real game (policy.go).
//
// If the budget runs out, some nodes are left unexplored. Counting those as lost gives a lower bound, and counting them
// as won an upper one. size.go says what made the book so large.
//
// fault.go and reach.go look through one hero's graph for an author's faults. survey.go builds a coarser graph that
// covers every hero at once.
//
// The tests hold the chances equal to those of package plain, which takes none of these short cuts.
package solver

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/source"
)

// System is the hero rules, solved by this method.
var System = book.System{
	Name: hero.System.Name,
	New: func(declaration source.Value) book.Rules {
		return tuned{hero.System.New(declaration).(*hero.Rules)}
	},
}

// tuned is the hero rules with one more method. It embeds them so that it keeps every interface that they satisfy.
type tuned struct{ *hero.Rules }

// Method is part of [solve.Tuned].
func (tuned) Method(b *book.Book) solve.Method { return analyse(b) }

// A search is one hero's graph with its values. It is not safe for concurrent use.
type search struct {
	sheet      rules.Sheet // at the start
	explorer   *explorer
	evaluator  *evaluator               // nil if the time ran out
	equipMoves map[gearChange]play.Move // a cache for the policy
}

func sheetOf(start play.State) rules.Sheet { return start.(*hero.State).Hero }

// heroOf gives the sheet that a game is played with.
func heroOf(g *play.Game) *rules.Sheet { return &hero.StateOf(g).Hero }

// fightOf gives a game's fight.
func fightOf(g *play.Game) *rules.Fight { return &hero.StateOf(g).Fight }

// Effort is part of [solve.Method].
func (a *analysis) Effort(start play.State) int { return sheetOf(start).Max.Magic }

// Solve is part of [solve.Method].
func (a *analysis) Solve(ctx context.Context, job solve.Job) *solve.Solution {
	ctx, cancel := context.WithTimeout(ctx, job.Budget.Time)
	defer cancel()
	// A search that is cut short must leave time to evaluate what it found.
	exploring, cancelExploring := context.WithTimeout(ctx, job.Budget.Time/2)
	defer cancelExploring()

	if sheet := sheetOf(job.Start); hasVastPools(&sheet) {
		nothing := &search{explorer: newExplorer(a, job.Budget)}
		return &solve.Solution{Result: solve.Result{Upper: 1, Large: vastPools}, Search: nothing}
	}
	e := a.explorerFor(job)
	if !e.explore(exploring, job.Budget.Memory) {
		return a.solveForBounds(ctx, job, e)
	}
	result, s := e.solveWhole(ctx, sheetOf(job.Start), job.Processors)
	return &solve.Solution{Result: result, Search: s}
}

// explorerFor gives an explorer that has opened the book for a job's hero.
func (a *analysis) explorerFor(job solve.Job) *explorer {
	e := newExplorer(a, job.Budget)
	e.keepPlans = job.ToPlay
	e.addHero(sheetOf(job.Start))
	return e
}

// solveForBounds bounds the chance of victory when the explorer could not finish. The loops of a vast graph may never
// converge, so the bounds come from a small part near the start first, and then from larger and larger parts.
func (a *analysis) solveForBounds(ctx context.Context, job solve.Job, largest *explorer) *solve.Solution {
	const (
		firstMemory = 1 << 16
		growth      = 8
		closeEnough = 1e-9
	)
	best := &solve.Solution{Result: solve.Result{
		Upper:  1,
		Large:  largest.whyTooLarge(),
		States: largest.graph.stateCount(),
	}}
	size := largest.graph.size
	for memory := min(size, firstMemory); memory < growth*size; memory *= growth {
		e := largest
		if memory < size {
			e = a.explorerFor(job)
			e.explore(ctx, memory)
		}
		result, s := e.solvePart(ctx, sheetOf(job.Start), job.Processors)
		best.Search = s
		best.Lower = max(best.Lower, result.Lower)
		best.Upper = min(best.Upper, result.Upper)
		if best.Upper-best.Lower <= closeEnough || ctx.Err() != nil {
			break
		}
	}
	best.Victory = best.Lower
	return best
}

// solveWhole evaluates a graph that is fully explored. The result is exact, unless the time runs out, or some loop or
// fight cannot be solved.
func (e *explorer) solveWhole(ctx context.Context, sheet rules.Sheet, processors int) (solve.Result, *search) {
	result, s := e.lowerBound(ctx, sheet, processors)
	if s.evaluator == nil {
		result.Large = e.whyTooLarge()
		return result, s
	}
	if unsolved := s.evaluator.unsolved.Load(); unsolved != nil {
		result.Large = solve.LoopTooLong(unsolved.Name)
		return result, s
	}
	result.Exact = true
	result.Upper = result.Lower
	return result, s
}

// solvePart evaluates a graph that has unexplored nodes, once for each bound.
func (e *explorer) solvePart(ctx context.Context, sheet rules.Sheet, processors int) (solve.Result, *search) {
	result, s := e.lowerBound(ctx, sheet, processors)
	optimistic := e.evaluate(ctx, 1, processors)
	if optimistic != nil && optimistic.unsolved.Load() == nil {
		result.Upper = optimistic.startValue()
	}
	return result, s
}

// lowerBound evaluates the graph with all that is unexplored counted as lost.
func (e *explorer) lowerBound(ctx context.Context, sheet rules.Sheet, processors int) (solve.Result, *search) {
	v := e.evaluate(ctx, 0, processors)
	result := solve.Result{Upper: 1, States: e.graph.stateCount()}
	if v != nil {
		result.Lower = v.startValue()
	}
	result.Victory = result.Lower
	return result, &search{sheet: sheet, explorer: e, evaluator: v, equipMoves: map[gearChange]play.Move{}}
}

// Endings is part of [solve.Search].
func (s *search) Endings(ctx context.Context) []solve.Ending { return s.evaluator.endings(ctx) }

// Route is part of [solve.Search].
func (s *search) Route(ctx context.Context) []string { return s.evaluator.route(ctx) }

// cached gives a key's value in a cache. If there is none, it computes and stores one.
func cached[K comparable, V any](cache map[K]V, key K, compute func() V) V {
	value, ok := cache[key]
	if !ok {
		value = compute()
		cache[key] = value
	}
	return value
}
