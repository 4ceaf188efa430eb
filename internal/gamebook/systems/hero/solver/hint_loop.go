package solver

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/solve"
)

// In a loop, going round once more can be as good as leaving. One search's choices get somewhere together, but each
// hint has a search of its own, and two can each send the reader to the other's section for ever.
//
// So a hint in a loop takes the first step of a shortest way out that has only best choices. That way is one step
// shorter at the next hint. It is found by breadth-first search.

// A bestStep is a best choice in some cell, and one place where it can lead with victory still possible.
type bestStep struct {
	choice choice
	to     nodeCell
}

// chooseWayOut makes the choice in one cell of the hint's node the first step out of its loop, if it is in one.
func (v *evaluator) chooseWayOut(ctx context.Context, cell int) {
	start := nodeCell{hintNode, int32(cell)}
	if !v.isInLoop(hintNode) || v.chanceOfVictory(start) == 0 {
		return
	}
	loop := v.loopTimes[hintNode].begun
	seen := map[nodeCell]bool{start: true}
	queue := v.bestSteps(ctx, start) // each has the first choice on the way to its place
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		first, at := queue[0].choice, queue[0].to
		if isTerminal(at.node) || v.loopTimes[at.node].begun != loop {
			v.choices[hintNode][cell] = first
			return
		}
		if seen[at] {
			continue
		}
		seen[at] = true
		for _, next := range v.bestSteps(ctx, at) {
			queue = append(queue, bestStep{choice: first, to: next.to})
		}
	}
}

// bestSteps lists the steps of a cell's fight if that is chosen, and then those of every option that is as good.
func (v *evaluator) bestSteps(ctx context.Context, from nodeCell) (steps []bestStep) {
	chosen := v.choices[from.node][from.cell]
	if chosen.isFight() {
		for _, step := range v.routeSteps(ctx, from) {
			steps = append(steps, bestStep{choice: chosen, to: step.to})
		}
	}
	for i, o := range v.graph.nodes[from.node].actions.options {
		var own []bestStep
		worth := 0.0
		for _, e := range o.edges {
			to := nodeCell{v.graph.follow(from.node, e.target), e.transition.cells[from.cell]}
			if chance := v.chanceOfVictory(to); chance > 0 {
				worth += e.chance * chance
				own = append(own, bestStep{choice: optionChoice(i), to: to})
			}
		}
		if o.move.isChore() {
			worth *= 1 - solve.ChoreCost
		}
		if optionChoice(i) == chosen || worth >= v.chanceOfVictory(from)*(1-solve.ChoreCost/3) {
			steps = append(steps, own...)
		}
	}
	return steps
}
