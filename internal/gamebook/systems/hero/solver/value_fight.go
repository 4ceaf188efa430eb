package solver

import (
	"context"
	"hash/maphash"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

type solvedFight struct {
	worth tactics.Grid
	plan  tactics.Plan
}

// endWorths gives what each end of a node's fight is worth, until the next call.
func (d *desk) endWorths(i int32) []tactics.Grid {
	exits, cells := d.nodes[i].bout.exits, d.nodes[i].shape.Cells()
	worth, slab := make([]tactics.Grid, len(exits)), zeroed(&d.slab, cells*len(exits))
	for j, edges := range exits {
		worth[j] = slab[j*cells:][:cells]
		d.gather(worth[j], i, edges)
	}
	return worth
}

// outfitsToTry gives a node's fight in each outfit that could be best.
func (d *desk) outfitsToTry(ctx context.Context, n node, worth []tactics.Grid) []*fightGraph {
	m := n.bout.match
	if len(m.packs) == m.strong || m.moreIsBetter(n.shape, worth) {
		return m.plays[:m.strong]
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.chartOutfits(ctx, m, len(m.packs)) != nil {
		d.unsolved.Store(n.place)
		return m.plays[:m.strong]
	}
	return m.plays
}

// maxSolved bounds the fights that are kept. They are known by a hash of 64 bits, so two are mistaken for each other less
// than once in a thousand million books.
const maxSolved = 100_000

// fight solves a node's fight in one outfit, when worth says what each end of its match is worth.
func (d *desk) fight(n node, g *fightGraph, worth []tactics.Grid, wantPlan bool) solvedFight {
	exits, hash := make([]tactics.Grid, len(g.ends)), maphash.Comparable(d.seed, [2]any{g.Graph, n.shape})
	for j, end := range g.ends {
		exits[j], hash = worth[end], maphash.Comparable(d.seed, [2]uint64{hash, d.hash(worth[end])})
	}
	d.mu.Lock()
	f, known := d.solved[hash]
	if d.mu.Unlock(); known && (!wantPlan || f.plan != tactics.Plan{}) {
		return f
	}
	var err error
	if f.worth, err = d.planner.Solve(g.Graph, n.shape, exits); err != nil {
		d.unsolved.Store(n.place)
	} else if wantPlan {
		f.plan = d.planner.Plan(g.Graph)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.solved) > maxSolved {
		clear(d.solved)
	}
	d.solved[hash] = f
	return f
}

// dawdling is the share of its worth that a plan takes off an end of a fight, for each rank of [valuer.delay].
const dawdling = 1e-11

// plan gives the best choices in a node's fight. Fleeing to try again can be worth as much as fighting on, and would never
// end, so a way round counts for a little less.
func (d *desk) plan(i int32, outfit int) tactics.Plan {
	n, worth := d.nodes[i], d.endWorths(i)
	for end, grid := range worth {
		kept := 1 - dawdling*float64(d.delay(i, end))
		for cell := range grid {
			grid[cell] *= kept
		}
	}
	return d.fight(n, n.bout.plays[outfit], worth, true).plan
}

// moreIsBetter reports if, with these ends, a stronger hero can do no worse. It is not so where fleeing or losing pays,
// or being hurt does, or a companion's being hurt, or where a fight that is lost early saves a companion.
func (m *match) moreIsBetter(shape tactics.Shape, worth []tactics.Grid) bool {
	const slack = 1e-13
	for i, better := range m.ends {
		for cell, value := range worth[i] {
			endurance, magic := shape.At(cell)
			if endurance > 1 && worth[i][cell-1] > value+slack || magic > 0 && worth[i][cell-shape.Endurance-1] > value+slack {
				return false
			}
		}
		for j, worse := range m.ends {
			if i == j || !replaces(better, worse) {
				continue
			}
			for cell, value := range worth[j] {
				if endurance, _ := shape.At(cell); value > worth[i][cell+boolInt(endurance == 0 && better.Stage != rules.Lost)]+slack {
					return false
				}
			}
		}
	}
	return true
}

// replaces reports if a stronger hero, with the same dice and choices, could come to one end where a weaker comes to another.
func replaces(stronger, weaker tactics.Exit) bool {
	if weaker.Stage == rules.Lost { // the fight goes on, and anything can happen to the party
		return stronger.Honor >= weaker.Honor
	}
	return stronger.Honor >= weaker.Honor && healthier(stronger.Party, weaker.Party) && (stronger.Stage == rules.Won || stronger.Stage == weaker.Stage)
}

func healthier(a, b immutable.List[rules.Companion]) bool {
	if a == b {
		return true
	}
	for i, c := range a.All() {
		if c.Endurance < b.At(i).Endurance {
			return false
		}
	}
	return true
}
