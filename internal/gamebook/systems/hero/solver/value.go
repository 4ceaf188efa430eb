package solver

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
)

// This file gives each node its value: the best chance of victory in each cell. An option is worth the sum, over its
// edges, of the edge's chance times the value of the cell that it leads to. A node is worth its best option.
//
// The strongly connected components are sorted into levels, so that each leads only to those of lower levels. The
// levels are evaluated from the lowest up, and the components of one level in parallel.

// An evaluator holds the values of one graph.
type evaluator struct {
	explorer        *explorer // builds the graphs of fights in dominated outfits, when they are needed
	graph           *stateGraph
	unexploredValue float64     // what all that is not explored is taken to be worth
	levels          [][][]int32 // the nodes of each component of each level
	workers         []*worker

	values []tactics.Grid // by node
	// choices are by node too. They are kept in loops, where a choice that is as good as the best may yet lead nowhere,
	// and for the nodes that a policy has played. Others are worked out when they are needed.
	choices   [][]choice
	loopTimes []loopTime // by node
	clock     atomic.Int64
	unsolved  atomic.Pointer[book.Section] // where some loop or fight could not be solved

	hashSeed     maphash.Seed
	mu           sync.Mutex              // guards the maps below, and the explorer
	grids        map[uint64]tactics.Grid // by hash, so that equal grids share their memory
	solvedFights map[uint64]solvedFight  // by a hash of the fight and of what its exits are worth
}

// A worker is the memory that one goroutine reuses while it evaluates.
type worker struct {
	evaluator  *evaluator
	planner    tactics.Planner
	bestBuffer tactics.Grid // for the value of a node
	sumBuffer  tactics.Grid // for the value of an option, or those of a fight's exits
}

// A choice is what to do in one cell of a node: one of its options, or its fight in one outfit.
type choice uint16

const (
	noChoice    choice = 0
	firstOption choice = 1
	firstOutfit choice = 1 << 15
)

func optionChoice(option int) choice { return firstOption + choice(option) }
func fightChoice(outfit int) choice  { return firstOutfit + choice(outfit) }

func (c choice) isFight() bool { return c >= firstOutfit }
func (c choice) option() int   { return int(c - firstOption) }
func (c choice) outfit() int   { return int(c - firstOutfit) }

// evaluate gives every node its value, on some processors. It gives nil if ctx ends.
func (e *explorer) evaluate(ctx context.Context, unexploredValue float64, processors int) *evaluator {
	nodes := len(e.graph.nodes)
	v := &evaluator{
		explorer:        e,
		graph:           e.graph,
		unexploredValue: unexploredValue,
		levels:          e.graph.levels(),
		values:          make([]tactics.Grid, nodes),
		choices:         make([][]choice, nodes),
		loopTimes:       make([]loopTime, nodes),
		hashSeed:        maphash.MakeSeed(),
		grids:           map[uint64]tactics.Grid{},
		solvedFights:    map[uint64]solvedFight{},
	}
	for range processors {
		v.workers = append(v.workers, &worker{evaluator: v})
	}
	for _, components := range v.levels {
		v.inParallel(len(components), func(w *worker, i int) { w.solveComponent(ctx, components[i]) })
		if ctx.Err() != nil {
			return nil
		}
	}
	return v
}

// startValue gives the chance of victory from the start.
func (v *evaluator) startValue() float64 { return min(1, slices.Max(v.values[root])) }

// levels sorts the components so that each leads only to those of lower levels.
func (g *stateGraph) levels() (levels [][][]int32) {
	levelAbove := make([]int32, len(g.nodes)) // 0 for a node that has no level yet
	order := make([]int32, 0, len(g.nodes))   // the memory of all the components
	var successors []int32
	for component := range g.components() {
		level := int32(0)
		for _, i := range component {
			successors = g.appendSuccessors(i, successors[:0])
			for _, to := range successors {
				level = max(level, levelAbove[to])
			}
		}
		start := len(order)
		for _, i := range slices.Backward(component) { // the nearest to a way out first
			levelAbove[i] = level + 1
			order = append(order, i)
		}
		if int(level) == len(levels) {
			levels = append(levels, nil)
		}
		levels[level] = append(levels[level], order[start:])
	}
	return levels
}

// inParallel calls work for each number below n. The workers take the numbers in batches.
func (v *evaluator) inParallel(n int, work func(w *worker, i int)) {
	const batch = 8
	var taken atomic.Int64
	run := func(w *worker) {
		for {
			start := int(taken.Add(batch)) - batch
			if start >= n {
				return
			}
			for i := start; i < min(start+batch, n); i++ {
				work(w, i)
			}
		}
	}
	needed := min(len(v.workers), 1+n/batch)
	var others sync.WaitGroup
	for _, w := range v.workers[1:needed] {
		others.Go(func() { run(w) })
	}
	run(v.workers[0])
	others.Wait()
}

// solveComponent gives a component's nodes their values, once all that it leads to have theirs.
func (w *worker) solveComponent(ctx context.Context, component []int32) {
	v := w.evaluator
	if ctx.Err() != nil {
		return
	}
	if v.graph.hasCycle(component) {
		w.solveLoop(ctx, component)
		return
	}
	i := component[0]
	v.values[i] = v.intern(w.nodeValue(ctx, i, nil))
}

// nodeValue works out a node's value from those of its successors. The grid is good until the next call. If choices is
// not nil, it must be zeroed, and is filled with the best choice in each cell.
func (w *worker) nodeValue(ctx context.Context, i int32, choices []choice) tactics.Grid {
	v := w.evaluator
	n := v.graph.nodes[i]
	cells := n.shape().Cells()
	best := bestSoFar{values: zeroed(&w.bestBuffer, cells), choices: choices}
	if n.actions == nil {
		for cell := range best.values {
			best.values[cell] = v.unexploredValue
		}
		return best.values
	}
	if n.actions.fight != nil {
		exitValues := w.exitValues(i)
		keepPlan := v.explorer.keepPlans && !v.isInLoop(i) // in a loop, the plan is made afterwards
		for outfit, g := range v.graphsToTry(ctx, n, exitValues) {
			best.consider(fightChoice(outfit), w.solveFight(ctx, n, g, exitValues, keepPlan).values, nil)
		}
	}
	for j, o := range n.actions.options {
		values := zeroed(&w.sumBuffer, cells)
		v.addEdgeValues(values, i, o.edges)
		if v.explorer.forHint && i != root && o.move.isChore() {
			for cell := range values {
				values[cell] *= 1 - solve.ChoreCost
			}
		}
		best.consider(optionChoice(j), values, o.edges[0].transition.cells)
	}
	return best.values
}

// A bestSoFar is the best value in each cell among the choices considered, and which choice that is.
type bestSoFar struct {
	values  tactics.Grid
	choices []choice // nil if they are not wanted
}

// consider takes a choice in the cells where it is better. Of equal choices the first stays. entries are those of a
// transition, and say where the choice is closed. They are nil if it is open everywhere.
func (b bestSoFar) consider(c choice, values tactics.Grid, entries []int32) {
	for cell, value := range values {
		if b.choices != nil && (entries == nil || entries[cell] != closed) {
			if b.choices[cell] == noChoice || value > b.values[cell]*(1+rounding) {
				b.choices[cell] = c
			}
		}
		if value > b.values[cell] {
			b.values[cell] = value
		}
	}
}

// addEdgeValues adds to each cell what some edges are worth from it. An edge that is closed or deadly adds nothing.
func (v *evaluator) addEdgeValues(sum tactics.Grid, from int32, edges []edge) {
	for _, e := range edges {
		switch {
		case !isTerminal(e.target.group):
			next := v.values[v.graph.follow(from, e.target)]
			for cell, to := range e.transition.cells {
				if to >= 0 {
					sum[cell] += e.chance * next[to]
				}
			}
		case e.target.group == victory:
			addWhereAlive(sum, e.transition, e.chance)
		case e.target.group == unsearched:
			addWhereAlive(sum, e.transition, e.chance*v.unexploredValue)
		}
	}
}

// addWhereAlive adds a value to each cell from which the hero comes through a transition.
func addWhereAlive(sum tactics.Grid, t *transition, value float64) {
	for cell, to := range t.cells {
		if to >= 0 {
			sum[cell] += value
		}
	}
}

// choicesAt gives the best choice in each cell of a node.
func (w *worker) choicesAt(ctx context.Context, i int32) []choice {
	v := w.evaluator
	if v.choices[i] != nil {
		return v.choices[i]
	}
	choices := make([]choice, v.graph.nodes[i].shape().Cells())
	w.nodeValue(ctx, i, choices)
	return choices
}

// intern gives a lasting copy of a grid, which equal grids share.
func (v *evaluator) intern(grid tactics.Grid) tactics.Grid {
	hash := v.hashGrid(grid)
	v.mu.Lock()
	defer v.mu.Unlock()
	known := v.grids[hash]
	if !slices.Equal(known, grid) {
		known = slices.Clone(grid)
		v.grids[hash] = known
	}
	return known
}

func (v *evaluator) hashGrid(grid tactics.Grid) uint64 {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&grid[0])), 8*len(grid)) //nolint:gosec // only to be hashed
	return maphash.Bytes(v.hashSeed, bytes)
}

// zeroed gives a buffer some size, and fills it with zeros.
func zeroed(buffer *tactics.Grid, size int) tactics.Grid {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	clear(*buffer)
	return *buffer
}
