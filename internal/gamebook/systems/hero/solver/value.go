package solver

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/graph"
)

// A valuer gives each node the best chance of victory for each Endurance and Magic.
type valuer struct {
	*explorer
	unknown   float64 // what a node that is not explored is taken to be worth
	values    []tactics.Grid
	choices   [][]uint16  // kept in loops, where a choice that is as good as the best may yet lead nowhere, and in play
	levels    [][][]int32 // the strongly connected parts; each leads only to those of earlier levels
	loopTimes []loopTime
	clock     atomic.Int64
	unsolved  atomic.Pointer[place] // where some loop or fight was not
	desks     []*desk

	mu     sync.Mutex              // for the rest, and for charting fights
	grids  map[uint64]tactics.Grid // equal grids are shared, and so are the fights that lead to them
	solved map[uint64]solvedFight
	seed   maphash.Seed
}

// A desk is what one goroutine works with.
type desk struct {
	*valuer
	planner    tactics.Planner
	grid, slab tactics.Grid
}

// share hands n pieces of work out among the desks.
func (v *valuer) share(n int, work func(d *desk, i int)) {
	const batch = 8
	var taken atomic.Int64
	run := func(d *desk) {
		for end := int(taken.Add(batch)); end-batch < n; end = int(taken.Add(batch)) {
			for i := end - batch; i < min(end, n); i++ {
				work(d, i)
			}
		}
	}
	var others sync.WaitGroup
	for _, d := range v.desks[1:min(len(v.desks), 1+n/batch)] {
		others.Go(func() { run(d) })
	}
	run(v.desks[0])
	others.Wait()
}

// value solves the book from its end, on some processors. It gives nil if ctx ends.
func (e *explorer) value(ctx context.Context, unknown float64, processors int) *valuer {
	v := &valuer{
		explorer: e, unknown: unknown, values: make([]tactics.Grid, len(e.nodes)), choices: make([][]uint16, len(e.nodes)), levels: e.levels(),
		loopTimes: make([]loopTime, len(e.nodes)), grids: map[uint64]tactics.Grid{}, solved: map[uint64]solvedFight{}, seed: maphash.MakeSeed(),
	}
	for range processors {
		v.desks = append(v.desks, &desk{valuer: v})
	}
	for _, parts := range v.levels {
		v.share(len(parts), func(d *desk, i int) {
			switch part := parts[i]; {
			case ctx.Err() != nil:
			case e.loops(part):
				d.solveLoop(ctx, part)
			default:
				grid, _ := d.best(ctx, part[0], false)
				v.values[part[0]] = v.shared(grid)
			}
		})
		if ctx.Err() != nil {
			return nil
		}
	}
	return v
}

func (g *space) levels() (levels [][][]int32) {
	height, order := make([]int32, len(g.nodes)), make([]int32, 0, len(g.nodes))
	var next []int32
	for part := range graph.Components(len(g.nodes), g.next) {
		level := int32(0)
		for _, i := range part {
			next = g.next(i, next[:0])
			for _, to := range next {
				level = max(level, height[to])
			}
		}
		for _, i := range slices.Backward(part) { // the nearest to a way out first
			height[i], order = level+1, append(order, i)
		}
		if int(level) == len(levels) {
			levels = append(levels, nil)
		}
		levels[level] = append(levels[level], order[len(order)-len(part):])
	}
	return levels
}

func (v *valuer) hash(grid tactics.Grid) uint64 {
	return maphash.Bytes(v.seed, unsafe.Slice((*byte)(unsafe.Pointer(&grid[0])), 8*len(grid))) //nolint:gosec // only to be hashed
}

func (v *valuer) shared(grid tactics.Grid) tactics.Grid {
	hash := v.hash(grid)
	v.mu.Lock()
	defer v.mu.Unlock()
	known := v.grids[hash]
	if !slices.Equal(known, grid) {
		known = slices.Clone(grid)
		v.grids[hash] = known
	}
	return known
}

// gather adds up what some edges are worth from each cell. A cell from which they are closed is left as it is.
func (v *valuer) gather(into tactics.Grid, from int32, edges []edge) {
	for _, e := range edges {
		var next tactics.Grid
		switch {
		case e.to >= 0:
			next = v.values[v.follow(from, e.arrival)]
		case e.to == unsearched:
			e.chance *= v.unknown
		case e.to != victory:
			continue
		}
		for cell, to := range e.cells {
			switch {
			case to < 0:
			case e.to < 0:
				into[cell] += e.chance
			default:
				into[cell] += e.chance * next[to]
			}
		}
	}
}

// The choices that are no option.
const (
	noChoice  = 0
	firstWay  = 1       // plus the place of an option
	firstGear = 1 << 15 // plus the place of an outfit to fight in
)

// best gives what a node is worth, until the next call, and if they are wanted, the choices that make it so. Of equal ones
// the first is taken.
func (d *desk) best(ctx context.Context, i int32, wantChoices bool) (grid tactics.Grid, choices []uint16) {
	n := d.nodes[i]
	cells := n.shape.Cells()
	if grid = zeroed(&d.grid, cells); wantChoices {
		choices = make([]uint16, cells)
	}
	consider := func(worth tactics.Grid, open []int32, choice int) {
		for cell, value := range worth {
			if wantChoices && (open == nil || open[cell] != closed) && (choices[cell] == noChoice || value > grid[cell]*(1+rounding)) {
				choices[cell] = uint16(choice)
			}
			if value > grid[cell] {
				grid[cell] = value
			}
		}
	}
	if n.ways == nil {
		consider(slices.Repeat(tactics.Grid{d.unknown}, cells), nil, noChoice)
		return grid, choices
	}
	if n.bout != nil {
		worth, keepPlan := d.endWorths(i), d.toPlay && d.loopTimes[i].begun == 0 // in a loop, the plan is made afterwards
		for outfit, g := range d.outfitsToTry(ctx, n, worth) {
			consider(d.fight(n, g, worth, keepPlan).worth, nil, firstGear+outfit)
		}
	}
	for j, o := range n.options {
		worth := zeroed(&d.slab, cells)
		d.gather(worth, i, o.edges)
		consider(worth, o.edges[0].cells, firstWay+j)
	}
	return grid, choices
}

func zeroed(buffer *tactics.Grid, size int) tactics.Grid {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	clear(*buffer)
	return *buffer
}

// choicesAt gives the best choices of a node.
func (d *desk) choicesAt(ctx context.Context, i int32) []uint16 {
	if d.choices[i] != nil {
		return d.choices[i]
	}
	_, choices := d.best(ctx, i, true)
	return choices
}

// opening gives the chance of victory from the start.
func (v *valuer) opening() float64 { return min(1, slices.Max(v.values[0])) }
