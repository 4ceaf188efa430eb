// Package graph finds the loops in a directed graph.
package graph

import (
	"iter"
	"math"
)

// Components yields the strongly connected components of a graph: the largest sets of nodes that all lead to one
// another. Each comes after every component that it leads to, and is good until the next is yielded.
//
// The nodes are numbered from 0 to size-1. next appends to a list the nodes that one node leads to.
func Components(size int, next func(node int32, list []int32) []int32) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		s := search{next: next, low: make([]int32, size)}
		for root := range int32(size) {
			if s.low[root] == unvisited && !s.run(root, yield) {
				return
			}
		}
	}
}

// A search is Tarjan's algorithm: a depth-first search that numbers the nodes in the order in which it enters them.
//
// A node is open from when it is entered until its component is yielded. Its low is the least number of an open node
// that it is known to lead to. If that is still its own number when the search leaves it, then nothing leads from it
// back to an earlier node, so it and all that were opened after it are one component.
//
// The search keeps its own stack, since a path may be millions of nodes long.
type search struct {
	next    func(int32, []int32) []int32
	entered int32   // how many nodes have a number
	low     []int32 // by node
	path    []visit // from the root to the node being searched
	open    []int32 // in the order in which they were entered
	edges   []int32 // the targets that are still to be looked at, of each node on the path in turn
}

// Values of low that are not the number of a node.
const (
	unvisited = 0
	yielded   = math.MaxInt32 // above every number, so that an edge to such a node lowers nothing
)

// A visit is one node on the path.
type visit struct {
	node, number int32
	openStart    int // the node's own place in open
	edgesStart   int // where its targets start in edges
}

// run searches all that a root leads to. It reports false if yield does.
func (s *search) run(root int32, yield func([]int32) bool) bool {
	s.enter(root)
	for len(s.path) > 0 {
		v := s.path[len(s.path)-1]
		if target, found := s.nextUnvisited(v); found {
			s.enter(target)
			continue
		}
		s.path = s.path[:len(s.path)-1]
		if s.low[v.node] < v.number {
			continue
		}
		component := s.open[v.openStart:]
		s.open = s.open[:v.openStart]
		for _, node := range component {
			s.low[node] = yielded
		}
		if !yield(component) {
			return false
		}
	}
	return true
}

func (s *search) enter(node int32) {
	s.entered++
	s.low[node] = s.entered
	s.path = append(s.path, visit{node: node, number: s.entered, openStart: len(s.open), edgesStart: len(s.edges)})
	s.open = append(s.open, node)
	s.edges = s.next(node, s.edges)
}

// nextUnvisited goes through a node's edges, taking up the low of each target, until it finds a target that is new.
// That edge stays on the list, so that its target's low is taken up when the search comes back.
func (s *search) nextUnvisited(v visit) (target int32, found bool) {
	for len(s.edges) > v.edgesStart {
		last := len(s.edges) - 1
		target = s.edges[last]
		if s.low[target] == unvisited {
			return target, true
		}
		s.low[v.node] = min(s.low[v.node], s.low[target])
		s.edges = s.edges[:last]
	}
	return 0, false
}
