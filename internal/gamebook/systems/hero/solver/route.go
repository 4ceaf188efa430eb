package solver

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
)

// This file finds one likely way to victory. It is a depth-first search through best play, which tries the likeliest
// step first and never returns to a cell.

// A nodeCell is one Endurance and Magic in one node.
type nodeCell struct{ node, cell int32 }

// A routeStep is one way that best play can go.
type routeStep struct {
	to       nodeCell
	sections []*book.Section
	chance   float64 // of going this way and then winning
}

// maxRouteCells is the most cells that are tried for a route.
const maxRouteCells = 20_000

type routeSearch struct {
	evaluator *evaluator
	visited   map[nodeCell]bool
	reversed  []string // the sections of the route that was found, the last first
}

// route gives the sections of a likely way to victory with best play, or nil.
func (v *evaluator) route(ctx context.Context) []string {
	s := routeSearch{evaluator: v, visited: map[nodeCell]bool{}}
	s.findVictory(ctx, nodeCell{root, v.graph.startCell()})
	route := s.reversed
	slices.Reverse(route)
	return route
}

// findVictory reports if there is a way to victory from a cell, and if so adds its sections.
func (s *routeSearch) findVictory(ctx context.Context, from nodeCell) bool {
	if from.node == victory {
		return true
	}
	if s.visited[from] || len(s.visited) == maxRouteCells {
		return false
	}
	s.visited[from] = true
	for _, step := range s.evaluator.routeSteps(ctx, from) {
		if !s.findVictory(ctx, step.to) {
			continue
		}
		for _, section := range slices.Backward(step.sections) {
			s.reversed = append(s.reversed, section.Name)
		}
		return true
	}
	return false
}

// routeSteps lists the steps from a cell that can lead to victory, the likeliest first.
func (v *evaluator) routeSteps(ctx context.Context, from nodeCell) (steps []routeStep) {
	for _, out := range v.workers[0].outflows(ctx, from.node, v.unitMass(from.node, from.cell)) {
		for _, e := range out.edges {
			next := v.graph.follow(from.node, e.target)
			for cell, mass := range out.mass {
				to := nodeCell{next, e.transition.cells[cell]}
				if chance := mass * e.chance * v.chanceOfVictory(to); chance > 0 {
					steps = append(steps, routeStep{to: to, sections: e.transition.sections, chance: chance})
				}
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b routeStep) int { return cmp.Compare(b.chance, a.chance) })
	return steps
}

// chanceOfVictory gives the value of where an edge leads. The node can be a terminal, and the cell closed or a death.
func (v *evaluator) chanceOfVictory(at nodeCell) float64 {
	switch {
	case at.cell < 0:
		return 0
	case at.node == victory:
		return 1
	case isTerminal(at.node):
		return 0
	}
	return v.values[at.node][at.cell]
}
