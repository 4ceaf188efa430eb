package graph

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A graph lists the targets of each node.
type graph [][]int32

func (g graph) components() iter.Seq[[]int32] {
	return Components(len(g), func(node int32, list []int32) []int32 { return append(list, g[node]...) })
}

func (g graph) sortedComponents() (all [][]int32) {
	for component := range g.components() {
		all = append(all, slices.Sorted(slices.Values(component)))
	}
	return all
}

// reachable gives the nodes that one leads to, itself included.
func (g graph) reachable(from int32) []bool {
	seen := make([]bool, len(g))
	var visit func(int32)
	visit = func(node int32) {
		if seen[node] {
			return
		}
		seen[node] = true
		for _, to := range g[node] {
			visit(to)
		}
	}
	visit(from)
	return seen
}

func TestALoopComesAfterWhatItLeadsTo(t *testing.T) {
	g := graph{0: {1}, 1: {2}, 2: {3}, 3: {1, 4}, 4: {4}, 5: {0}}
	want := [][]int32{{4}, {1, 2, 3}, {0}, {5}}
	if diff := cmp.Diff(want, g.sortedComponents()); diff != "" {
		t.Error(diff)
	}
}

func TestComponentsAreTheNodesThatLeadToOneAnother(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		g := make(graph, 1+r.IntN(12))
		for range r.IntN(2 * len(g)) {
			from := r.IntN(len(g))
			g[from] = append(g[from], r.Int32N(int32(len(g))))
		}
		order := map[int32]int{} // of each node's component
		for i, component := range g.sortedComponents() {
			for _, node := range component {
				if _, twice := order[node]; twice {
					t.Fatalf("%v: %d is yielded twice", g, node)
				}
				order[node] = i
			}
		}
		if len(order) != len(g) {
			t.Fatalf("%v: only %v are yielded", g, order)
		}
		for a := range order {
			for b := range order {
				there := g.reachable(a)[b]
				back := g.reachable(b)[a]
				if (there && back) != (order[a] == order[b]) || there && order[a] < order[b] {
					t.Fatalf("%v: %d is in component %d, and %d in %d", g, a, order[a], b, order[b])
				}
			}
		}
	}
}

func TestTheSearchStopsWithItsCaller(t *testing.T) {
	var entered []int32
	next := func(node int32, list []int32) []int32 {
		entered = append(entered, node)
		return list
	}
	for range Components(5, next) {
		break
	}
	if !slices.Equal(entered, []int32{0}) {
		t.Errorf("it entered %v", entered)
	}
}

func TestALongRingIsOneComponent(t *testing.T) {
	const size = 200_000
	next := func(node int32, list []int32) []int32 { return append(list, (node+1)%size) }
	var sizes []int
	for component := range Components(size, next) {
		sizes = append(sizes, len(component))
	}
	if !slices.Equal(sizes, []int{size}) {
		t.Errorf("got components of sizes %v", sizes)
	}
}
