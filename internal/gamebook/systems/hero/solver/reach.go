package solver

import (
	"iter"
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
)

// This file finds the cells that a hero can really come to. A node's grid has cells that no play leads to, and a fault
// in one of those is no fault. It is a breadth-first search over any choices and any dice, which carries a set of cells
// along each path. A node is visited again whenever a path brings it a new cell.

// A visit is a node, with the cells that one path can bring there.
type visit struct {
	node   int32
	cells  unique.Handle[tactics.Marks] // interned, since most visits have the same
	parent *visit                       // nil at the root
}

// path lists the nodes on the way to a visit, without the root.
func (v *visit) path() (path []int32) {
	for ; v.parent != nil; v = v.parent {
		path = append(path, v.node)
	}
	slices.Reverse(path)
	return path
}

func (v *visit) has(cell int) bool { return v.cells.Value()[cell] == 1 }

// maxVisits bounds the search for the way to a fault.
const maxVisits = 2_000_000

type reachSearch struct {
	graph      *stateGraph
	queue      []*visit
	seen       [][]byte                       // for each node, 1 in each cell that has been reached
	fightExits map[fightEntry][]tactics.Marks // the cells that each exit can be reached with
}

// A fightEntry is a fight, with the cells in which it is begun.
type fightEntry struct {
	rounds *tactics.Graph
	shape  tactics.Shape
	cells  unique.Handle[tactics.Marks]
}

// visits yields whatever some choices and some luck lead to, nearest first.
func (g *stateGraph) visits() iter.Seq[*visit] {
	return func(yield func(*visit) bool) {
		start := make([]byte, g.nodes[root].shape().Cells())
		start[g.startCell()] = 1
		s := reachSearch{
			graph:      g,
			queue:      []*visit{{node: root, cells: unique.Make(tactics.Marks(start))}},
			seen:       make([][]byte, len(g.nodes)),
			fightExits: map[fightEntry][]tactics.Marks{},
		}
		for i := 0; i < min(len(s.queue), maxVisits); i++ {
			if !yield(s.queue[i]) {
				return
			}
			s.enqueueSuccessors(s.queue[i])
		}
	}
}

// enqueueSuccessors queues the visits that follow one.
func (s *reachSearch) enqueueSuccessors(from *visit) {
	n := s.graph.nodes[from.node]
	if n.actions == nil {
		return
	}
	for _, o := range n.actions.options {
		s.enqueueAlong(from, o.edges, from.cells.Value())
	}
	fight := n.actions.fight
	if fight == nil {
		return
	}
	for _, g := range fight.setup.undominatedGraphs() {
		exits := cached(s.fightExits, fightEntry{g.rounds, n.shape(), from.cells}, func() []tactics.Marks {
			return g.rounds.Reach(n.shape(), from.cells.Value())
		})
		for exit, cells := range exits {
			s.enqueueAlong(from, fight.exitEdges[g.setupExits[exit]], cells)
		}
	}
}

// enqueueAlong takes some cells along some edges, and queues a visit wherever that brings a new cell.
func (s *reachSearch) enqueueAlong(from *visit, edges []edge, cells tactics.Marks) {
	for _, e := range edges {
		to := s.graph.follow(from.node, e.target)
		if isTerminal(to) {
			continue
		}
		reached, anyNew := s.markReached(to, e.transition, cells)
		if anyNew {
			s.queue = append(s.queue, &visit{node: to, cells: unique.Make(tactics.Marks(reached)), parent: from})
		}
	}
}

// markReached takes some cells through a transition to a node. It gives the cells that they become, marks those as
// seen, and reports if any was not seen before.
func (s *reachSearch) markReached(to int32, t *transition, cells tactics.Marks) (reached []byte, anyNew bool) {
	reached = make([]byte, s.graph.nodes[to].shape().Cells())
	if s.seen[to] == nil {
		s.seen[to] = make([]byte, len(reached))
	}
	seen := s.seen[to]
	for cell, next := range t.cells {
		if next < 0 || cells[cell] != 1 {
			continue
		}
		anyNew = anyNew || seen[next] == 0
		reached[next] = 1
		seen[next] = 1
	}
	return reached, anyNew
}
