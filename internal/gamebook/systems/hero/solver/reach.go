package solver

import (
	"iter"
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
)

// A wave is a node, with each Endurance and Magic that one path can bring there.
type wave struct {
	node  int32
	cells unique.Handle[tactics.Marks] // most waves have the same
	from  *wave
}

// path lists the wave's nodes, after the shut book.
func (w *wave) path() (path []int32) {
	for ; w.from != nil; w = w.from {
		path = append(path, w.node)
	}
	slices.Reverse(path)
	return path
}

// maxWaves bounds the search for the way to a snag.
const maxWaves = 2_000_000

// waves yields whatever some choices and some luck lead to, nearest first. A node's grid has cells that none of them do.
func (e *explorer) waves() iter.Seq[*wave] {
	return func(yield func(*wave) bool) {
		first := make([]byte, e.nodes[0].shape.Cells())
		first[e.firstCell()] = 1
		s := spreader{e, make([][]byte, len(e.nodes)), map[fightFrom][]tactics.Marks{}}
		queue := []*wave{{cells: unique.Make(tactics.Marks(first))}}
		for i := 0; i < min(len(queue), maxWaves) && yield(queue[i]); i++ {
			queue = s.spread(queue[i], queue)
		}
	}
}

type spreader struct {
	*explorer
	seen   [][]byte // for each node
	fights map[fightFrom][]tactics.Marks
}

type fightFrom struct {
	*tactics.Graph
	shape tactics.Shape
	cells unique.Handle[tactics.Marks]
}

// spread adds to a queue the waves that follow one, and bring something new.
func (s *spreader) spread(w *wave, queue []*wave) []*wave {
	n := s.nodes[w.node]
	if n.ways == nil {
		return queue
	}
	along := func(edges []edge, cells tactics.Marks) {
		for _, e := range edges {
			if to := s.follow(w.node, e.arrival); to >= 0 {
				if next, news := s.bring(to, e.passage, cells); news {
					queue = append(queue, &wave{to, unique.Make(tactics.Marks(next)), w})
				}
			}
		}
	}
	for _, o := range n.options {
		along(o.edges, w.cells.Value())
	}
	if n.bout == nil {
		return queue
	}
	for _, g := range n.bout.plays[:n.bout.strong] {
		reach := func() []tactics.Marks { return g.Reach(n.shape, w.cells.Value()) }
		for exit, cells := range remember(s.fights, fightFrom{g.Graph, n.shape, w.cells}, reach) {
			along(n.bout.exits[g.ends[exit]], cells)
		}
	}
	return queue
}

// bring takes some cells through a passage to a node, and reports if any is new there.
func (s *spreader) bring(to int32, p *passage, cells tactics.Marks) (next []byte, news bool) {
	next = make([]byte, s.nodes[to].shape.Cells())
	if s.seen[to] == nil {
		s.seen[to] = slices.Clone(next)
	}
	for cell, there := range p.cells {
		if there >= 0 && cells[cell] == 1 {
			news = news || s.seen[to][there] == 0
			next[there], s.seen[to][there] = 1, 1
		}
	}
	return next, news
}
