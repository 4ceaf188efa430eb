package graph

import (
	"slices"
	"testing"
)

func TestOnlyACycleThatGainsInAllIsFound(t *testing.T) {
	for name, c := range map[string]struct {
		edges []Edge
		want  []int
	}{
		"a gain on a way with no cycle": {[]Edge{{0, 1, 5}, {1, 2, 5}}, nil},
		"a gain that is paid back":      {[]Edge{{0, 1, 5}, {1, 0, -5}}, nil},
		"a node that gains by itself":   {[]Edge{{0, 1, 0}, {1, 1, 1}}, []int{1}},
		"one of two cycles":             {[]Edge{{0, 1, 2}, {1, 0, -3}, {1, 2, 0}, {2, 0, -1}}, []int{0, 2, 3}},
	} {
		got := PositiveCycle(t.Context(), c.edges)
		for i, edge := range got {
			if next := got[(i+1)%len(got)]; c.edges[edge].To != c.edges[next].From {
				t.Errorf("%s: %v is not in order", name, got)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
