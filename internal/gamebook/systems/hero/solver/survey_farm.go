package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// This file finds farms in a survey's graph. Each transition says what the hero gains by it. A farm is a cycle whose
// gains in one kind of wealth add up to more than 0, and package solve finds those among a component's edges.

// wealth is an amount of each thing that can grow without end.
type wealth [wealthKinds]int

// The indexes of a wealth.
const (
	wealthInMoney = iota
	wealthInScores
	wealthInItems
	wealthKinds
)

func wealthOf(s *rules.Sheet) wealth {
	return wealth{
		wealthInMoney:  int(s.Purse.Loose) + s.Purse.Gold*int(rules.GoldCoin),
		wealthInScores: s.Max.Total(),
		wealthInItems:  s.Pack.Len(),
	}
}

func (w wealth) minus(other wealth) wealth {
	for kind := range w {
		w[kind] -= other[kind]
	}
	return w
}

// isWealth reports if a fact counts toward some kind of wealth.
func isWealth(fact book.Fact) bool {
	if fact.Kind == book.ItemFact || fact == hero.Money || fact == numberFact(rules.Gold) {
		return true
	}
	return slices.ContainsFunc(rules.Characteristics, func(box rules.Box) bool { return fact == numberFact(box.Max()) })
}

// farms finds the loops that leave a hero richer each time round, one for each rule that gives. heroes has the starting
// sheet for each option of the root.
func (e *explorer) farms(ctx context.Context, heroes []rules.Sheet) (faults []solve.Fault) {
	reported := map[int]bool{} // by line
	for component := range e.graph.components() {
		if ctx.Err() != nil {
			break
		}
		if !e.graph.hasCycle(component) {
			continue
		}
		for kind := range wealthKinds {
			for _, farm := range solve.FindFarms(ctx, e.graph.hops(component, kind), isWealth) {
				if !reported[farm.Line] {
					reported[farm.Line] = true
					faults = append(faults, e.describeFarm(farm, heroes))
				}
			}
		}
	}
	return faults
}

// hops lists the edges inside a component, with their gains in one kind of wealth.
func (g *stateGraph) hops(component []int32, kind int) (hops []solve.Hop) {
	sorted := slices.Sorted(slices.Values(component))
	for _, from := range sorted {
		n := g.nodes[from]
		for _, o := range n.actions.options {
			for _, e := range o.edges {
				to := g.follow(from, e.target)
				if _, inside := slices.BinarySearch(sorted, to); !inside {
					continue
				}
				hop := solve.Hop{
					From:    from,
					To:      to,
					Gain:    e.transition.gains[kind],
					Section: n.section(),
					Move:    o.move.unpack(),
					Entered: e.transition.sections,
				}
				if hop.Move.Verb == hero.Drop { // what is thrown away was still had
					hop.Gain = max(0, hop.Gain)
				}
				hops = append(hops, hop)
			}
		}
	}
	return hops
}

// describeFarm gives a farm as a fault, with a shortest way to it and a hero who can take that way.
func (e *explorer) describeFarm(farm solve.Farm, heroes []rules.Sheet) solve.Fault {
	path := e.graph.pathTo(farm.Round[0].From)
	startsPath := func(opening edge) bool { return e.graph.follow(root, opening.target) == path[0] }
	who := slices.IndexFunc(e.graph.nodes[root].actions.options, func(o option) bool {
		return slices.ContainsFunc(o.edges, startsPath)
	})
	return farm.Fault(e.describeFault(solve.Farming, path, heroes[who]))
}

// pathTo lists the nodes on a shortest path from the root to a node, without the root.
func (g *stateGraph) pathTo(last int32) (path []int32) {
	for i := last; i != root; i = g.nodes[i].parent {
		path = append(path, i)
	}
	slices.Reverse(path)
	return path
}
