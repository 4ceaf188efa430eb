package solver

import (
	"cmp"
	"context"
	"slices"
)

// A spot is one Endurance and Magic in a node.
type spot struct{ node, cell int32 }

// maxRoute is the most steps that are tried for a route.
const maxRoute = 20_000

// route gives the sections of a likely way to victory with best play. It takes the likeliest step that is no way round.
func (v *valuer) route(ctx context.Context) (route []string) {
	been := map[spot]bool{}
	var wins func(at spot) bool
	wins = func(at spot) bool {
		if at.node == victory || been[at] || len(been) == maxRoute {
			return at.node == victory
		}
		been[at] = true
		return slices.ContainsFunc(v.strides(ctx, at), func(s stride) bool {
			if !wins(s.to) {
				return false
			}
			for _, section := range slices.Backward(s.sections) {
				route = append(route, section.Name)
			}
			return true
		})
	}
	wins(spot{0, v.firstCell()})
	slices.Reverse(route)
	return route
}

// A stride is one way that best play can go, with the chance of going it and then winning.
type stride struct {
	*passage
	to     spot
	chance float64
}

// strides lists those from a spot that can lead to victory, the likeliest first.
func (v *valuer) strides(ctx context.Context, from spot) (strides []stride) {
	for _, l := range v.desks[0].onward(ctx, from.node, v.certain(from.node, from.cell)) {
		for _, e := range l.edges {
			for cell, chance := range l.mass {
				to := spot{v.follow(from.node, e.arrival), e.cells[cell]}
				if to.cell < 0 || to.node < victory {
					continue
				}
				if chance *= e.chance; to.node >= 0 {
					chance *= v.values[to.node][to.cell]
				}
				if chance > 0 {
					strides = append(strides, stride{e.passage, to, chance})
				}
			}
		}
	}
	slices.SortStableFunc(strides, func(a, b stride) int { return cmp.Compare(b.chance, a.chance) })
	return strides
}
