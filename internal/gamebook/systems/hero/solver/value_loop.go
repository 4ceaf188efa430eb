package solver

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// maxSweeps bounds the work on one loop. One that settles within it is right to far better than 1e-9.
const maxSweeps = 20_000

// rounding is the share by which two sums of the same chances can differ. A smaller gain is none.
const rounding = 1e-13

// solveLoop raises the values from 0 until they stand still, which finds the least that fit: going round for ever is worth
// nothing. A choice is changed only for a clear gain, so that following the choices gets somewhere.
func (d *desk) solveLoop(ctx context.Context, part []int32) {
	begun := d.clock.Add(1)
	for _, i := range part {
		cells := d.nodes[i].shape.Cells()
		d.values[i], d.choices[i], d.loopTimes[i].begun = make(tactics.Grid, cells), make([]uint16, cells), begun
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
					d.values[i][cell], d.loopTimes[i].gained, moved = value, now, true
				}
			}
		}
	}
}

// A loopTime says when, by the valuer's clock, a node's loop was begun and the node last gained. Outside loops it is zero.
type loopTime struct{ begun, gained int64 }

// delay ranks an end of a node's fight by how likely it is to be a mere way round: 0 if it leaves the loop, and most if it
// leads to a node that had its last gain after this one.
func (v *valuer) delay(i int32, end int) (delay int) {
	own, b := v.loopTimes[i], v.nodes[i].bout
	for _, e := range b.exits[end] {
		if to := v.follow(i, e.arrival); to >= 0 && own.begun > 0 && v.loopTimes[to].begun == own.begun {
			delay = max(delay, 1+boolInt(b.ends[end].Stage == rules.Fled)+2*boolInt(v.loopTimes[to].gained >= own.gained))
		}
	}
	return delay
}
