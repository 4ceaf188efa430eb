package solve

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/play"
	"github.com/rollbook/rollbook/internal/tactics"
)

// An Ending is one place where best play ends, and how.
type Ending struct {
	Section string       `json:"section"`
	Outcome play.Outcome `json:"outcome"`
	Chance  float64      `json:"chance"`
}

var outcomes = map[int32]play.Outcome{victory: play.Outcome(book.Victory), defeat: play.Outcome(book.Defeat), neutral: play.Outcome(book.Neutral), dead: play.Death}

// onward tells visit where best play takes some chances of each Endurance and Magic at a node: along which edge, and
// from which cell. It gives the chance that goes nowhere.
func (v *valuer) onward(ctx context.Context, i int32, mass tactics.Grid, visit func(o *option, e *edge, cell int, chance float64)) (stuck float64) {
	n, choices := v.nodes[i], v.choicesAt(ctx, i)
	follow := func(o *option, edges []edge, cell int, chance float64) {
		for j := range edges {
			if edges[j].cells[cell] != closed {
				stuck -= chance * edges[j].chance
				visit(o, &edges[j], cell, chance*edges[j].chance)
			}
		}
	}
	fighting := map[int]tactics.Grid{}
	for cell, chance := range mass {
		switch stuck += chance; {
		case chance == 0 || choices[cell] == noChoice:
		case choices[cell] >= firstGear:
			remember(fighting, int(choices[cell]-firstGear), func() tactics.Grid { return make(tactics.Grid, len(mass)) })[cell] = chance
		default:
			o := &n.options[choices[cell]-firstWay]
			follow(o, o.edges, cell, chance)
		}
	}
	for outfit := 0; n.bout != nil && outfit < len(n.bout.plays); outfit++ {
		if g := n.bout.plays[outfit]; fighting[outfit] != nil {
			_, _ = v.plan.Solve(g.Graph, n.shape(), g.pick(v.endWorths(n))) // it has been solved before
			for exit, grid := range v.plan.Flow(fighting[outfit]) {
				for cell, chance := range grid {
					if chance > 0 {
						follow(nil, n.bout.exits[g.ends[exit]], cell, chance)
					}
				}
			}
		}
	}
	return stuck
}

// flow follows best play from the start, and gives its endings and how often it enters each section.
func (v *valuer) flow(ctx context.Context) (endings []Ending, traffic map[string]float64) {
	mass, ended, traffic := map[int32]tactics.Grid{}, map[Ending]float64{}, map[string]float64{}
	at := ""
	arrive := func(_ *option, e *edge, cell int, chance float64) {
		to, entered, where := e.cells[cell], e.sections, at
		if to <= dying {
			entered = entered[:dying-to]
		}
		for _, s := range entered {
			where, traffic[s.Name] = s.Name, traffic[s.Name]+chance
		}
		switch {
		case to <= dying:
			ended[Ending{Section: where, Outcome: play.Death}] += chance
		case e.to < 0:
			ended[Ending{Section: where, Outcome: outcomes[e.to]}] += chance
		default:
			remember(mass, e.to, func() tactics.Grid { return make(tactics.Grid, len(v.values[e.to])) })[to] += chance
		}
	}
	for j, e := range v.start {
		arrive(nil, &v.start[j], slices.IndexFunc(e.cells, func(to int32) bool { return to != closed }), e.chance)
	}
	for _, part := range slices.Backward(v.parts) {
		for sweep, moving := 0, true; moving && ctx.Err() == nil; sweep++ {
			moving = false
			for _, i := range slices.Backward(part) {
				grid := mass[i]
				if delete(mass, i); grid == nil || slices.Max(grid) < 1e-16 {
					continue
				}
				stuck := 0.0
				if at, moving = v.nodes[i].Name, true; sweep < maxSweeps/10 {
					stuck = v.onward(ctx, i, grid, arrive)
				} else {
					for _, chance := range grid {
						stuck += chance
					}
				}
				ended[Ending{Section: at, Outcome: play.Stuck}] += stuck
			}
		}
	}
	for e, chance := range ended {
		if e.Chance = chance; chance > 1e-12 {
			endings = append(endings, e)
		}
	}
	slices.SortFunc(endings, byChance)
	return endings, traffic
}

// maxRoute is the most steps in a route.
const maxRoute = 2000

// route gives the sections of the likeliest way to victory with best play.
func (v *valuer) route(ctx context.Context) (route []string) {
	type step struct {
		edge *edge
		cell int32
	}
	var best step
	most, been := 0.0, map[[2]int32]bool{}
	weigh := func(_ *option, e *edge, cell int, chance float64) {
		to := e.cells[cell]
		if to < 0 || e.to < victory || been[[2]int32{e.to, to}] {
			return
		}
		if e.to >= 0 {
			chance *= v.values[e.to][to]
		}
		if chance > most {
			best, most = step{e, to}, chance
		}
	}
	for j, e := range v.start {
		weigh(nil, &v.start[j], slices.IndexFunc(e.cells, func(to int32) bool { return to != closed }), e.chance)
	}
	for range maxRoute {
		if most == 0 {
			return nil
		}
		for _, s := range best.edge.sections {
			route = append(route, s.Name)
		}
		if best.edge.to == victory {
			break
		}
		at, mass := best.edge.to, make(tactics.Grid, len(v.values[best.edge.to]))
		mass[best.cell], most, been[[2]int32{at, best.cell}] = 1, 0, true
		v.onward(ctx, at, mass, weigh)
	}
	return route
}
