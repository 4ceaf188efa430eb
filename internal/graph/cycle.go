package graph

import (
	"context"
	"slices"
)

// An Edge leads from one node to another, and has a weight.
type Edge struct {
	From, To int32
	Weight   int
}

// PositiveCycle finds a cycle whose weights add up to more than 0. It gives the places in the list of that cycle's
// edges, in the order in which they are taken, or nil if there is none or ctx ends.
//
// This is Bellman and Ford's method. Each pass raises every node to the heaviest way into it that is known. With no
// such cycle the passes come to rest. With one, the edges that last raised each node sooner or later form it.
func PositiveCycle(ctx context.Context, edges []Edge) []int {
	heaviest := map[int32]int{}
	raisedBy := map[int32]int{}
	for ctx.Err() == nil {
		last := -1
		for i, e := range edges {
			if sum := heaviest[e.From] + e.Weight; sum > heaviest[e.To] {
				heaviest[e.To] = sum
				raisedBy[e.To] = i
				last = i
			}
		}
		if last < 0 {
			return nil
		}
		if cycle := cycleBehind(last, edges, raisedBy); cycle != nil {
			return cycle
		}
	}
	return nil
}

// cycleBehind walks back from an edge, and gives the cycle that it comes into, if any.
func cycleBehind(edge int, edges []Edge, raisedBy map[int32]int) []int {
	var way []int
	placeInWay := map[int]int{}
	for more := true; more; edge, more = raisedBy[edges[edge].From] {
		if start, again := placeInWay[edge]; again {
			cycle := way[start:]
			slices.Reverse(cycle)
			return cycle
		}
		placeInWay[edge] = len(way)
		way = append(way, edge)
	}
	return nil
}
