// Package graph finds the loops in a directed graph.
package graph

import "iter"

// Components yields the strongly connected parts of a graph, each after all that it leads to (Tarjan). next adds to a list
// the nodes that one leads to. A part is good until the next is yielded.
func Components(size int, next func(int32, []int32) []int32) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		const finished = 1<<31 - 1
		type visit struct {
			node, order int32
			open, ahead int // where it starts in those lists
		}
		low, count := make([]int32, size), int32(0)
		var path []visit
		var open, ahead []int32
		enter := func(n int32) {
			count++
			path = append(path, visit{n, count, len(open), len(ahead)})
			low[n], open, ahead = count, append(open, n), next(n, ahead)
		}
		for root := range int32(size) {
			if low[root] == 0 {
				enter(root)
			}
			for len(path) > 0 {
				v := path[len(path)-1]
				if len(ahead) > v.ahead {
					if to := ahead[len(ahead)-1]; low[to] == 0 {
						enter(to)
					} else {
						low[v.node], ahead = min(low[v.node], low[to]), ahead[:len(ahead)-1]
					}
					continue
				}
				if path = path[:len(path)-1]; low[v.node] < v.order {
					continue
				}
				part := open[v.open:]
				for _, n := range part {
					low[n] = finished
				}
				if open = open[:v.open]; !yield(part) {
					return
				}
			}
		}
	}
}
