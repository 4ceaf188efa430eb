package solve

import (
	"context"

	"github.com/rollbook/rollbook/internal/tactics"
)

// maxSweeps bounds the work on one loop. One that settles within it is right to far better than 1e-9.
const maxSweeps = 20_000

// rounding is the share by which two sums of the same chances can differ. A smaller gain is none.
const rounding = 1e-13

// solveLoop raises the values from 0 until they stand still, which finds the least that fit: going round for ever is worth
// nothing. A choice is changed only for a clear gain, so that following the choices gets somewhere.
func (d *desk) solveLoop(ctx context.Context, part []int32) {
	for _, i := range part {
		cells := d.nodes[i].shape.Cells()
		d.values[i], d.choices[i] = make(tactics.Grid, cells), make([]uint16, cells)
	}
	for sweep, moved := 0, true; moved; sweep++ {
		if moved = false; sweep == maxSweeps || ctx.Err() != nil {
			d.unsolved.Store(d.nodes[part[0]].place)
			return
		}
		for _, i := range part {
			grid, choices := d.best(ctx, i, true)
			now := d.clock.Add(1)
			for cell, value := range grid {
				old := d.values[i][cell]
				if value > old*(1+5*rounding) || sweep == 0 {
					d.choices[i][cell] = choices[cell]
				}
				if value > old*(1+rounding) {
					d.values[i][cell], d.gained[i], moved = value, now, true
				}
			}
		}
	}
}

// leadsBack reports if an edge goes to a node that had its last gain from this one.
func (v *valuer) leadsBack(from int32, e edge) bool {
	return e.to >= 0 && v.gained[from] > 0 && v.gained[v.follow(from, e.arrival)] >= v.gained[from]
}
