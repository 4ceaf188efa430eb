package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// This file finds where one hero can be left with no way on. It first lists the candidates: nodes that have a fault in
// some cell. It then searches for a path that really leads to such a cell (reach.go), and reports the nearest fault of
// each kind in each section.

// A candidate is a fault that a node has, if the hero can come there in one of certain cells.
type candidate struct {
	kind   solve.FaultKind
	inCell func(cell int) bool
}

// A faultKey is what makes two faults the same to an author.
type faultKey struct {
	kind    solve.FaultKind
	section *book.Section
}

// Faults is part of [solve.Search]. It finds the fights that cannot end too.
func (s *search) Faults(ctx context.Context) (faults []solve.Fault) {
	g := s.explorer.graph
	if g.stateCount() == 0 || ctx.Err() != nil {
		return nil
	}
	candidates := g.faultCandidates()
	unconfirmed := map[faultKey]bool{}
	for i, c := range candidates {
		unconfirmed[faultKey{c.kind, g.nodes[i].section()}] = true
	}
	for v := range g.visits() {
		if len(unconfirmed) == 0 || ctx.Err() != nil {
			break
		}
		n := g.nodes[v.node]
		c := candidates[v.node]
		key := faultKey{c.kind, n.section()}
		if !unconfirmed[key] {
			continue
		}
		cell, confirmed := c.highestCell(v, n.shape())
		if !confirmed {
			continue
		}
		delete(unconfirmed, key)
		fault := s.explorer.describeFault(c.kind, v.path(), s.sheet)
		now := &heroOf(fault.Game).Now
		now.Endurance, now.Magic = n.shape().At(cell)
		faults = append(faults, fault)
	}
	return faults
}

// highestCell gives the highest cell of a visit that has the fault, and reports if there is one.
func (c candidate) highestCell(v *visit, shape tactics.Shape) (int, bool) {
	for cell := shape.Cells() - 1; cell >= 0; cell-- {
		if v.has(cell) && c.inCell(cell) {
			return cell, true
		}
	}
	return 0, false
}

// faultCandidates gives the candidates by node.
func (g *stateGraph) faultCandidates() map[int32]candidate {
	candidates := map[int32]candidate{}
	always := func(int) bool { return true }
	for component := range g.components() {
		if kind := g.componentFault(component); kind != "" {
			for _, i := range component {
				candidates[i] = candidate{kind, always}
			}
		}
	}
	for i := root + 1; int(i) < len(g.nodes); i++ {
		if _, known := candidates[i]; known {
			continue
		}
		if c, found := nodeFault(g.nodes[i]); found {
			candidates[i] = c
		}
	}
	return candidates
}

// nodeFault gives the fault that a node has in only some cells, and reports if there is one.
func nodeFault(n node) (candidate, bool) {
	if n.actions == nil {
		return candidate{}, false
	}
	if n.actions.fight != nil {
		hasNoMagic := func(cell int) bool {
			_, magic := n.shape().At(cell)
			return magic == 0
		}
		return candidate{solve.EndlessFight, hasNoMagic}, n.actions.fight.setup.canBeEndless()
	}
	if !n.info().dependsOn.pools && !slices.ContainsFunc(n.section().Links, needsMagic) {
		return candidate{}, false // every cell has the same options
	}
	for cell := range n.shape().Cells() {
		if endurance, _ := n.shape().At(cell); endurance > 0 && n.actions.allClosedIn(cell) {
			return candidate{solve.DeadEnd, n.actions.allClosedIn}, true
		}
	}
	return candidate{}, false
}

// allClosedIn reports if no option can be taken in a cell.
func (a *actions) allClosedIn(cell int) bool {
	isOpen := func(o option) bool { return o.edges[0].transition.cells[cell] != closed }
	return !slices.ContainsFunc(a.options, isOpen)
}

// canBeEndless reports if the fight can come to a standstill whatever the hero wears.
func (s *fightSetup) canBeEndless() bool {
	isEndless := func(exit int) bool { return s.exits[exit].Stage == rules.Endless }
	for _, g := range s.undominatedGraphs() {
		if !slices.ContainsFunc(g.setupExits, isEndless) {
			return false
		}
	}
	return true
}

// componentFault gives the fault of a component that nothing leads out of alive, or else "".
func (g *stateGraph) componentFault(component []int32) solve.FaultKind {
	if g.leadsToOtherNodes(component) {
		return ""
	}
	anythingHappens := false
	for _, i := range component {
		for e := range g.nodes[i].actions.edges {
			if e.isWayOut() {
				return ""
			}
			if len(e.transition.sections) > 0 || isTerminal(e.target.group) {
				anythingHappens = true
			}
		}
	}
	switch {
	case !anythingHappens:
		return solve.DeadEnd
	case g.hasCycle(component):
		return solve.Trap
	}
	return ""
}

// leadsToOtherNodes reports if a component leads to a node outside it, or may because it is not explored.
func (g *stateGraph) leadsToOtherNodes(component []int32) bool {
	var inside map[int32]bool // most components are one node, and need no map
	if len(component) > 1 {
		inside = map[int32]bool{}
		for _, i := range component {
			inside[i] = true
		}
	}
	for _, i := range component {
		a := g.nodes[i].actions
		if a == nil {
			return true
		}
		for _, target := range a.targets {
			if to := g.follow(i, target); to != i && !inside[to] {
				return true
			}
		}
	}
	return false
}

// isWayOut reports if an edge leads to an ending that the book has written, or may. A death is not one, and neither is
// a defeat that enters no section, such as a lost fight.
func (e *edge) isWayOut() bool {
	switch e.target.group {
	case dead:
		return false
	case defeat:
		return len(e.transition.sections) > 0
	}
	return isTerminal(e.target.group)
}

// describeFault describes a fault at the end of a path, for the hero who starts with a sheet. The path omits the root.
func (e *explorer) describeFault(kind solve.FaultKind, path []int32, start rules.Sheet) solve.Fault {
	n := e.graph.nodes[path[len(path)-1]]
	g := e.exampleGame(n, start)
	return solve.Fault{
		Kind:    kind,
		Section: n.section(),
		Line:    solve.LineOf(g),
		Hero:    play.NameOf(e.analysis.book, &hero.State{Hero: start}),
		Route:   e.graph.sectionsOn(path),
		Game:    g,
	}
}

// exampleGame gives a game in a node's state to show to an author. It puts back some of what the key has left out: the
// hero's starting codes, their scores if the key has none, and gear in use.
func (e *explorer) exampleGame(n node, start rules.Sheet) *play.Game {
	g := newGame()
	e.restore(g, n)
	g.Watch = nil
	s := heroOf(g)
	s.Codes = immutable.SetOf(append(s.Codes.Names(), start.Codes.Names()...)...)
	if e.surveying {
		s.Now = start.Now
		s.Max = start.Max
	}
	s.Pack = tactics.Pack{}
	for _, carried := range n.group.key.pack.All() {
		s.Keep(carried.Item)
	}
	return g
}

// sectionsOn names the sections that are entered on a path from the root.
func (g *stateGraph) sectionsOn(path []int32) (names []string) {
	from := root
	for _, to := range path {
		for e := range g.nodes[from].actions.edges {
			if g.follow(from, e.target) == to {
				names = solve.AppendNames(names, e.transition.sections)
				break
			}
		}
		from = to
	}
	return names
}
