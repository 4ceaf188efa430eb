package solver

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// This file solves a loop, which is a component with a cycle, by value iteration. The values start at 0, and each sweep
// works them out again from one another, until none rises. That finds the least values that fit, so going round for
// ever is worth nothing.
//
// At those values, going round once more can look as good as leaving. So a choice is changed only for a clear gain, and
// following the choices gets somewhere.

// maxSweeps bounds the work on one loop. One that converges within it is right to far better than 1e-9.
const maxSweeps = 20_000

// rounding is the share by which two sums of the same chances can differ. A smaller gain is none.
const rounding = 1e-13

// A loopTime holds two readings of the evaluator's clock for a node. Both are 0 outside loops.
type loopTime struct {
	begun    int64 // when work on the node's loop began, which tells one loop from another
	lastGain int64 // when the node's value last rose
}

func (v *evaluator) isInLoop(i int32) bool { return v.loopTimes[i].begun > 0 }

// solveLoop gives a loop's nodes their values and choices.
func (w *worker) solveLoop(ctx context.Context, component []int32) {
	v := w.evaluator
	begun := v.clock.Add(1)
	for _, i := range component {
		cells := v.graph.nodes[i].shape().Cells()
		v.values[i] = make(tactics.Grid, cells)
		v.choices[i] = make([]choice, cells)
		v.loopTimes[i].begun = begun
	}
	for sweep := 0; sweep < maxSweeps && ctx.Err() == nil; sweep++ {
		converged := true
		for _, i := range component {
			if w.raiseValue(ctx, i, sweep == 0) {
				converged = false
			}
		}
		if converged {
			return
		}
	}
	v.unsolved.Store(v.graph.nodes[component[0]].section())
}

// raiseValue works out a node's value again, and reports if it rose in any cell.
func (w *worker) raiseValue(ctx context.Context, i int32, firstSweep bool) (rose bool) {
	v := w.evaluator
	choices := make([]choice, len(v.choices[i]))
	values := w.nodeValue(ctx, i, choices)
	now := v.clock.Add(1)
	for cell, value := range values {
		old := v.values[i][cell]
		if firstSweep || value > old*(1+5*rounding) {
			v.choices[i][cell] = choices[cell]
		}
		if value > old*(1+rounding) {
			v.values[i][cell] = value
			v.loopTimes[i].lastGain = now
			rose = true
		}
	}
	return rose
}

// loopRank ranks an exit of a node's fight by how likely it is only to go round a loop. It is 0 if the exit leaves the
// loop, and highest if it flees to a node whose value last rose after this one's, and so may rest on this one's.
func (v *evaluator) loopRank(i int32, exit int) (highest int) {
	if !v.isInLoop(i) {
		return 0
	}
	own := v.loopTimes[i]
	fight := v.graph.nodes[i].actions.fight
	for _, e := range fight.exitEdges[exit] {
		to := v.graph.follow(i, e.target)
		if isTerminal(to) || v.loopTimes[to].begun != own.begun {
			continue
		}
		rank := 1
		if fight.setup.exits[exit].Stage == rules.Fled {
			rank++
		}
		if v.loopTimes[to].lastGain >= own.lastGain {
			rank += 2
		}
		highest = max(highest, rank)
	}
	return highest
}
