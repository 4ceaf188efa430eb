package solve

import "iter"

// components yields the strongly connected parts of a graph, each after all that it leads to (Tarjan).
func components(size int, next func(int32) []int32) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		const finished = 1<<31 - 1
		type visit struct {
			node, order int32
			next        []int32
		}
		low, count := make([]int32, size), int32(0)
		var path []visit
		var open []int32
		enter := func(n int32) {
			count++
			low[n], open, path = count, append(open, n), append(path, visit{n, count, next(n)})
		}
		for root := range int32(size) {
			if low[root] == 0 {
				enter(root)
			}
			for len(path) > 0 {
				v := &path[len(path)-1]
				if len(v.next) > 0 {
					if to := v.next[0]; low[to] == 0 {
						enter(to)
					} else {
						low[v.node], v.next = min(low[v.node], low[to]), v.next[1:]
					}
					continue
				}
				if path = path[:len(path)-1]; low[v.node] < v.order {
					continue
				}
				var part []int32
				for len(part) == 0 || part[len(part)-1] != v.node {
					part, open = append(part, open[len(open)-1]), open[:len(open)-1]
					low[part[len(part)-1]] = finished
				}
				if !yield(part) {
					return
				}
			}
		}
	}
}
