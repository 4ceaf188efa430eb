package tactics

import "slices"

// Marks pick some cells of a grid. They have a byte for each, which is 1 or 0.
type Marks string

// Reach gives, for each exit, the cells that some choices and some luck lead to. It gives nil if the fight is too large.
func (g *Graph) Reach(shape Shape, from Marks) []Marks {
	if !g.fits(shape) {
		return nil
	}
	r := reach{shape, make([][]byte, g.places())}
	for place := range r.marks {
		r.marks[place] = make([]byte, shape.Cells())
	}
	copy(r.marks[g.place(0)], from)
	for cell := shape.Cells() - 1; cell > 0; cell-- {
		endurance, magic := shape.At(cell)
		for _, steps := range slices.Backward(g.programs[min(magic, 2)].turns) {
			for range 2 { // a turn that is entered midway comes round
				for _, s := range slices.Backward(steps) {
					if endurance > 0 && r.marks[s.place][cell] == 1 {
						r.take(s, endurance, magic)
					}
				}
			}
		}
	}
	exits := make([]Marks, len(g.Exits))
	for i := range exits {
		exits[i] = Marks(r.marks[g.place(^int32(i))])
	}
	return exits
}

type reach struct {
	Shape
	marks [][]byte // for each place
}

func (r reach) take(s step, endurance, magic int) {
	for _, k := range s.picks {
		left := magic
		if k.magic {
			left--
		}
		for _, l := range append(slices.Clip(k.more), k.loop) {
			if l.chance > 0 {
				r.marks[l.place][r.Cell(endurance, left)] = 1
			}
		}
		for _, t := range k.terms {
			if int(t.damage) >= endurance {
				r.marks[k.lost][r.Cell(0, left)] = 1
				break
			}
			r.marks[t.place][r.Cell(endurance-int(t.damage), left)] = 1
		}
	}
}
