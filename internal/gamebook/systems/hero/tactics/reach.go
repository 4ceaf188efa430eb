package tactics

import "slices"

// This file finds which endings are possible at all. It runs in the same order as flow.go, but follows every move, not
// only the chosen one, and keeps a mark in place of a chance.

// Marks pick some cells of a grid. They have a byte for each, which is 1 or 0.
type Marks string

const marked = 1

// Reach gives, for each exit, the cells that some choices and some dice lead to from the marked cells. It gives nil if
// the fight is too large.
func (g *Graph) Reach(shape Shape, from Marks) []Marks {
	if !g.fits(shape) {
		return nil
	}
	r := reachable{shape: shape, marks: make([][]byte, g.columns())}
	for column := range r.marks {
		r.marks[column] = make([]byte, shape.Cells())
	}
	copy(r.marks[g.column(startNode)], from)
	for magic := shape.Magic; magic >= 0; magic-- {
		turns := g.schedules[magicLevel(magic)]
		for endurance := shape.Endurance; endurance > 0; endurance-- {
			r.markCell(turns, endurance, magic)
		}
	}
	exits := make([]Marks, len(g.Exits))
	for i := range exits {
		exits[i] = Marks(r.marks[g.column(exitVertex(i))])
	}
	return exits
}

// reachable holds the states that have been reached so far.
type reachable struct {
	shape Shape
	marks [][]byte // by column, and then by cell
}

func (r *reachable) mark(column int32, endurance, magic int) {
	r.marks[column][r.shape.Cell(endurance, magic)] = marked
}

// markCell marks all that follows from the marked nodes of one cell.
func (r *reachable) markCell(turns schedule, endurance, magic int) {
	cell := r.shape.Cell(endurance, magic)
	for _, steps := range slices.Backward(turns) {
		for range 2 { // play that enters a turn midway comes to its earlier nodes on the second pass
			for _, s := range slices.Backward(steps) {
				if r.marks[s.column][cell] == marked {
					r.markSuccessors(s, endurance, magic)
				}
			}
		}
	}
}

func (r *reachable) markSuccessors(s step, endurance, magic int) {
	for i := range s.moves {
		m := &s.moves[i]
		if m.within.chance > 0 {
			r.mark(m.within.column, endurance, magic)
		}
		for _, e := range m.moreWithin {
			r.mark(e.column, endurance, magic)
		}
		magicLeft := magic
		if m.spendsMagic {
			magicLeft--
		}
		for _, e := range m.onward {
			if int(e.damage) >= endurance {
				r.mark(m.death, 0, magicLeft)
				break
			}
			r.mark(e.column, endurance-int(e.damage), magicLeft)
		}
	}
}
