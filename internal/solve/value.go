package solve

import (
	"context"
	"hash/maphash"
	"slices"
	"unsafe"

	"github.com/rollbook/rollbook/internal/tactics"
)

// A valuer gives each node the best chance of victory for each Endurance and Magic.
type valuer struct {
	*explorer
	unknown float64 // what a node that is not explored is taken to be worth
	values  []tactics.Grid
	choices map[int32][]uint16 // in loops, where a choice that is as good as the best may yet lead nowhere
	parts   [][]int32          // those that the start leads to first come last
	sound   bool               // every loop was solved

	grids map[uint64]tactics.Grid // equal grids are shared, and so are the fights that lead to them
	won   map[uint64]tactics.Grid
	seed  maphash.Seed
	plan  tactics.Plan
}

func (n *node) edges(yield func(*edge) bool) {
	visit := func(edges []edge) bool {
		for i := range edges {
			if !yield(&edges[i]) {
				return false
			}
		}
		return true
	}
	for _, o := range n.options {
		if !visit(o.edges) {
			return
		}
	}
	for i := 0; n.bout != nil && i < len(n.bout.exits); i++ {
		if !visit(n.bout.exits[i]) {
			return
		}
	}
}

func (e *explorer) next(i int32) (next []int32) {
	for edge := range e.nodes[i].edges {
		if edge.to >= 0 && (len(next) == 0 || next[len(next)-1] != edge.to) {
			next = append(next, edge.to)
		}
	}
	return next
}

func (e *explorer) loops(part []int32) bool {
	return len(part) > 1 || slices.Contains(e.next(part[0]), part[0])
}

// maxSweeps bounds the work on one loop. One that settles within it is right to far better than 1e-9.
const maxSweeps = 20_000

// value solves the strongly connected parts, last first. It gives nil if ctx ends.
func (e *explorer) value(ctx context.Context, unknown float64) *valuer {
	v := &valuer{
		explorer: e, unknown: unknown, values: make([]tactics.Grid, len(e.nodes)), choices: map[int32][]uint16{}, sound: true,
		grids: map[uint64]tactics.Grid{}, won: map[uint64]tactics.Grid{}, seed: maphash.MakeSeed(),
	}
	for part := range components(len(e.nodes), e.next) {
		if v.parts = append(v.parts, part); len(v.parts)%32 == 0 && ctx.Err() != nil {
			return nil
		}
		if e.loops(part) {
			v.solveLoop(ctx, part)
		} else {
			v.values[part[0]], _ = v.best(ctx, part[0], false)
		}
		for _, i := range part {
			v.values[i] = v.shared(v.values[i])
		}
	}
	return v
}

// solveLoop raises the values from 0 until they stand still, which finds the least that fit: going round for ever is worth
// nothing. A choice is changed only for a gain, so that following the choices gets somewhere.
func (v *valuer) solveLoop(ctx context.Context, part []int32) {
	for _, i := range part {
		cells := v.nodes[i].shape().Cells()
		v.values[i], v.choices[i] = make(tactics.Grid, cells), make([]uint16, cells)
	}
	for sweep, moved := 0, true; moved; sweep++ {
		if moved = false; sweep == maxSweeps || ctx.Err() != nil {
			v.sound = false
			return
		}
		for _, i := range part {
			grid, choices := v.best(ctx, i, true)
			for cell, value := range grid {
				old := v.values[i][cell]
				if value > old+1e-13 || sweep == 0 || old == 0 && value > 0 {
					v.choices[i][cell] = choices[cell]
				}
				v.values[i][cell], moved = max(old, value), moved || value > old+1e-15
			}
		}
	}
}

func (v *valuer) hash(grid tactics.Grid) uint64 {
	return maphash.Bytes(v.seed, unsafe.Slice((*byte)(unsafe.Pointer(&grid[0])), 8*len(grid))) //nolint:gosec // only to be hashed
}

func (v *valuer) shared(grid tactics.Grid) tactics.Grid {
	if known := v.grids[v.hash(grid)]; slices.Equal(known, grid) {
		return known
	}
	v.grids[v.hash(grid)] = grid
	return grid
}

// gather adds up what some edges are worth from each cell. A cell from which they are closed is left as it is.
func (v *valuer) gather(into tactics.Grid, edges []edge) {
	for _, e := range edges {
		var next tactics.Grid
		if e.to >= 0 {
			next = v.values[e.to]
		} else if e.to != victory {
			continue
		}
		for cell, to := range e.cells {
			switch {
			case to < 0:
			case next == nil:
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

// best gives what a node is worth, and if they are wanted, the choices that make it so. Of equal ones the first is taken.
func (v *valuer) best(ctx context.Context, i int32, wantChoices bool) (grid tactics.Grid, choices []uint16) {
	n := v.nodes[i]
	cells := n.shape().Cells()
	if grid = make(tactics.Grid, cells); wantChoices {
		choices = make([]uint16, cells)
	}
	consider := func(worth tactics.Grid, open []int32, choice int) {
		for cell, value := range worth {
			if wantChoices && (open == nil || open[cell] != closed) && (choices[cell] == noChoice || value > grid[cell]+1e-13) {
				choices[cell] = uint16(choice)
			}
			grid[cell] = max(grid[cell], value)
		}
	}
	if n.open {
		consider(slices.Repeat(tactics.Grid{v.unknown}, cells), nil, noChoice)
		return grid, choices
	}
	if n.bout != nil {
		v.fight(ctx, n, func(worth tactics.Grid, outfit int) { consider(worth, nil, firstGear+outfit) })
	}
	worth := make(tactics.Grid, cells)
	for j, o := range n.options {
		clear(worth)
		v.gather(worth, o.edges)
		consider(worth, o.edges[0].cells, firstWay+j)
	}
	return grid, choices
}

// endWorths gives what each end of a node's fight is worth.
func (v *valuer) endWorths(n *node) []tactics.Grid {
	cells := n.shape().Cells()
	worth, slab := make([]tactics.Grid, len(n.bout.exits)), make(tactics.Grid, cells*len(n.bout.exits))
	for j, edges := range n.bout.exits {
		worth[j] = slab[j*cells:][:cells]
		v.gather(worth[j], edges)
	}
	return worth
}

func (g *fightGraph) pick(worth []tactics.Grid) []tactics.Grid {
	exits := make([]tactics.Grid, len(g.ends))
	for j, end := range g.ends {
		exits[j] = worth[end]
	}
	return exits
}

// fight tells consider what a node's fight is worth in each outfit that could be best.
func (v *valuer) fight(ctx context.Context, n *node, consider func(tactics.Grid, int)) {
	m, shape, worth := n.bout.match, n.shape(), v.endWorths(n)
	outfits := m.strong
	if len(m.packs) > outfits && !m.moreIsBetter(shape, worth) {
		if outfits = len(m.packs); v.chartOutfits(ctx, m, outfits) != nil {
			v.sound, outfits = false, m.strong
		}
	}
	for outfit, g := range m.plays[:outfits] {
		exits := g.pick(worth)
		var h maphash.Hash
		h.SetSeed(v.seed)
		maphash.WriteComparable(&h, g.Graph)
		maphash.WriteComparable(&h, shape)
		for _, grid := range exits {
			maphash.WriteComparable(&h, v.hash(grid))
		}
		if len(v.won) > maxRemembered {
			clear(v.won)
		}
		consider(remember(v.won, h.Sum64(), func() tactics.Grid {
			grid, err := v.plan.Solve(g.Graph, shape, exits)
			v.sound = v.sound && err == nil
			return slices.Clone(grid)
		}), outfit)
	}
}

// maxRemembered bounds the fights whose worth is kept. They are known by a hash of 64 bits, so two are mistaken for each
// other less than once in a thousand million books.
const maxRemembered = 100_000

// choicesAt gives the best choices of a node.
func (v *valuer) choicesAt(ctx context.Context, i int32) []uint16 {
	return remember(v.choices, i, func() []uint16 {
		_, choices := v.best(ctx, i, true)
		return choices
	})
}

// opening gives the chance of victory from the start.
func (v *valuer) opening() float64 {
	worth := make(tactics.Grid, len(v.start[0].cells))
	v.gather(worth, v.start)
	return slices.Max(worth)
}
