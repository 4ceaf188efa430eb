package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
)

var outcomes = map[int32]play.Outcome{victory: play.Outcome(book.Victory), defeat: play.Outcome(book.Defeat), neutral: play.Outcome(book.Neutral), dead: play.Death}

// A leg is the chances of each Endurance and Magic that best play sends along some edges.
type leg struct {
	edges []edge
	mass  tactics.Grid
}

// onward gives where best play takes some chances of each Endurance and Magic at a node.
func (d *desk) onward(ctx context.Context, i int32, mass tactics.Grid) (legs []leg) {
	n, choices := d.nodes[i], d.choicesAt(ctx, i)
	var taken []uint16
	for cell, choice := range choices {
		if mass[cell] > 0 && choice != noChoice && !slices.Contains(taken, choice) {
			taken = append(taken, choice)
		}
	}
	for _, choice := range taken {
		part := make(tactics.Grid, len(mass))
		for cell, chance := range mass {
			if choices[cell] == choice {
				part[cell] = chance
			}
		}
		if choice < firstGear {
			legs = append(legs, leg{n.options[choice-firstWay].edges, part})
			continue
		}
		outfit := int(choice - firstGear)
		for exit, grid := range d.planner.Flow(d.plan(i, outfit), part) {
			legs = append(legs, leg{n.bout.exits[n.bout.plays[outfit].ends[exit]], grid})
		}
	}
	return legs
}

// A tide is the chances that are still in the book, by node, and those that have ended.
type tide struct {
	*valuer
	mass  []tactics.Grid
	ended solve.EndingChances
}

// flow follows best play from the start, and gives its endings.
func (v *valuer) flow(ctx context.Context) []solve.Ending {
	t := tide{v, make([]tactics.Grid, len(v.nodes)), solve.EndingChances{}}
	t.mass[0] = v.certain(0, v.firstCell())
	for _, parts := range slices.Backward(v.levels) {
		for sweep := 0; ctx.Err() == nil; sweep++ {
			var from []int32
			var grids []tactics.Grid
			for _, i := range slices.Concat(parts...) {
				if grid := t.mass[i]; grid != nil && slices.Max(grid) > 1e-16 {
					from, grids, t.mass[i] = append(from, i), append(grids, grid), nil
				}
			}
			if from == nil {
				break
			}
			legs := make([][]leg, len(from))
			if sweep < maxSweeps { // or else it goes round for ever
				v.share(len(from), func(d *desk, j int) { legs[j] = d.onward(ctx, from[j], grids[j]) })
			}
			for j, i := range from {
				t.move(i, grids[j], legs[j])
			}
		}
	}
	return t.ended.List()
}

// move sends a node's chances on. What no leg takes is stuck.
func (t *tide) move(from int32, mass tactics.Grid, legs []leg) {
	end := func(sections []*book.Section, outcome play.Outcome, chance float64) {
		if where := t.nodes[from].Name; chance != 0 {
			if len(sections) > 0 {
				where = sections[len(sections)-1].Name
			}
			t.ended[solve.Ending{Section: where, Outcome: outcome}] += chance
		}
	}
	stuck := 0.0
	for _, chance := range mass {
		stuck += chance
	}
	var deaths tactics.Grid // by the number of sections entered
	for _, l := range legs {
		for _, e := range l.edges {
			next, over := t.follow(from, e.arrival), 0.0
			zeroed(&deaths, len(e.sections)+1)
			for cell, to := range e.cells {
				chance := l.mass[cell] * e.chance
				if chance == 0 || to == closed {
					continue
				}
				switch stuck -= chance; {
				case to <= dying:
					deaths[dying-to] += chance
				case next < 0:
					over += chance
				default:
					if t.mass[next] == nil {
						t.mass[next] = make(tactics.Grid, len(t.values[next]))
					}
					t.mass[next][to] += chance
				}
			}
			for entered, chance := range deaths {
				end(e.sections[:entered], play.Death, chance)
			}
			if over > 0 {
				end(e.sections, outcomes[next], over)
			}
		}
	}
	if stuck > 1e-15 {
		end(nil, play.Stuck, stuck)
	}
}

// firstCell gives the Endurance and Magic with which the book is opened.
func (g *space) firstCell() int32 {
	return int32(slices.IndexFunc(g.nodes[0].options[0].edges[0].cells, func(to int32) bool { return to != closed }))
}

func (v *valuer) certain(i, cell int32) tactics.Grid {
	mass := make(tactics.Grid, len(v.values[i]))
	mass[cell] = 1
	return mass
}
