package solver

import (
	"encoding/binary"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file is how one run of a step serves every Endurance and Magic.
//
//  1. The step is taken by a probe: a hero with so much of both that neither runs out.
//  2. The scene lists each change that the step makes to them.
//  3. Those changes are replayed on each real cell, which gives the cell that it ends in, or where the hero dies.
//
// Where a step can depend on Endurance or Magic, there is no probe. The step is taken for one cell at a time, and its
// transition is closed to the others.

// A transition is what an edge makes of each cell, and the sections that it enters. Edges share equal ones.
type transition struct {
	cells    []int32 // for each cell: a cell of the next node's grid, or closed, or a death
	sections []*book.Section
	gains    wealth // only a survey counts them
}

// The entries of a transition that are not cells.
const (
	closed     = -1 // the step cannot be taken from this cell
	firstDeath = -2 // a death before entering any section; it is one lower for each section entered
)

// deathAfter gives the entry for a death after entering some sections.
func deathAfter(sections int) int32 { return int32(firstDeath - sections) }

func isDeath(entry int32) bool { return entry <= firstDeath }

// sectionsBeforeDeath is the inverse of [deathAfter].
func sectionsBeforeDeath(entry int32) int32 { return firstDeath - entry }

// probeSurplus is what a probe has over the hero's maximum Endurance and Magic.
const probeSurplus = 5000

func makeProbe(s *rules.Sheet) {
	s.Max.Endurance += probeSurplus
	s.Max.Magic += probeSurplus
	s.Now.Endurance = s.Max.Endurance
	s.Now.Magic = s.Max.Magic
}

// removeSurplus gives a probe the maximums that the real hero would have.
func removeSurplus(s *rules.Sheet) {
	s.Max.Endurance -= probeSurplus
	s.Max.Magic = max(0, s.Max.Magic-probeSurplus)
}

// A cellSet is the cells of a grid that one run of a step stands for.
type cellSet struct {
	shape      tactics.Shape
	cell       int  // the only one, or everyCell for a probe
	needsMagic bool // only cells with some Magic
	lostFight  bool // only cells with no Endurance; if it is false, only cells with some
}

const everyCell = -1

// sheetAt gives a sheet with only a cell's Endurance and Magic, and reports if the cell is in the set.
func (c cellSet) sheetAt(cell int) (s rules.Sheet, inSet bool) {
	s.Max.Endurance = c.shape.Endurance
	s.Max.Magic = c.shape.Magic
	s.Now.Endurance, s.Now.Magic = c.shape.At(cell)
	if c.cell != everyCell && c.cell != cell {
		return s, false
	}
	return s, s.Dead() == c.lostFight && (s.HasMagic() || !c.needsMagic)
}

// unsearchedTransition gives the transition of an edge that is not followed. It says only which cells are closed.
func unsearchedTransition(cells cellSet) *transition {
	t := &transition{cells: make([]int32, cells.shape.Cells())}
	for cell := range t.cells {
		if _, inSet := cells.sheetAt(cell); !inSet {
			t.cells[cell] = closed
		}
	}
	return t
}

// transitionOfRun gives the transition for the run that has just ended.
func (e *explorer) transitionOfRun(cells cellSet, gains wealth) *transition {
	key := e.transitionKey(cells, gains)
	if known := e.transitions[string(key)]; known != nil {
		return known
	}
	t := &transition{
		cells:    make([]int32, cells.shape.Cells()),
		sections: slices.Clone(e.trace.entered),
		gains:    gains,
	}
	for cell := range t.cells {
		t.cells[cell] = e.replay(cells, cell)
	}
	e.transitions[string(key)] = t
	e.graph.size += transitionBytes + 4*len(t.cells) + 8*len(t.sections) + len(key)
	return t
}

// transitionKey encodes all that the transition of the last run depends on. The bytes are good until the next call.
func (e *explorer) transitionKey(cells cellSet, gains wealth) []byte {
	key := e.keyBuffer[:0]
	key = appendInt(key, cells.shape.Endurance)
	key = appendInt(key, cells.shape.Magic)
	key = appendInt(key, cells.cell)
	key = appendFlags(key, cells.needsMagic, cells.lostFight)
	for _, gain := range gains {
		key = appendInt(key, gain)
	}
	key = appendInt(key, len(e.trace.entered))
	for i, s := range e.trace.entered {
		key = appendInt(key, s.Line)
		key = appendInt(key, e.trace.changesBefore[i])
	}
	for _, change := range e.trace.scene.Pools {
		key = append(key, change.Box...)
		key = appendInt(key, change.Delta)
		key = appendFlags(key, change.Nonlethal, change.Spares)
	}
	e.keyBuffer = key
	return key
}

func appendInt(key []byte, n int) []byte { return binary.AppendVarint(key, int64(n)) }

// appendFlags appends one byte, with a bit for each flag.
func appendFlags(key []byte, first, second bool) []byte {
	var bits byte
	if first {
		bits |= 1
	}
	if second {
		bits |= 2
	}
	return append(key, bits)
}

// replay makes the last run's changes to one real Endurance and Magic, and gives the transition's entry for that cell.
func (e *explorer) replay(cells cellSet, cell int) int32 {
	if e.surveying {
		return int32(cell)
	}
	s, inSet := cells.sheetAt(cell)
	if !inSet {
		return closed
	}
	quiet := &scene.Scene{Quiet: true}
	for i, change := range e.trace.scene.Pools {
		s.Apply(quiet, change)
		if s.Dead() {
			entered, _ := slices.BinarySearch(e.trace.changesBefore, i+1)
			return deathAfter(entered)
		}
	}
	if s.Dead() {
		return deathAfter(0)
	}
	nextShape := shapeOf(heroOf(e.after).Max)
	return int32(nextShape.Cell(s.Now.Endurance, s.Now.Magic))
}
