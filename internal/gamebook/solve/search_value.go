package solve

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
)

// maxSweeps bounds the work on one loop. One that settles within it is right to far better than 1e-9.
const maxSweeps = 20_000

// rounding is the share by which two sums of the same chances can differ. A smaller gain is none.
const rounding = 1e-13

// value gives each state its best chance of victory, where one that is not explored is worth unknown.
//
// The states of a loop are raised from 0 until they stand still. That finds the least values that fit, which are the
// right ones: going round for ever is worth nothing. If a loop does not settle, value also gives a game in it, and the
// values may then be too low.
func (s *search) value(ctx context.Context, unknown float64) (values []float64, unsettled *play.Game) {
	values = make([]float64, len(s.states))
	for part := range graph.Components(len(s.states), s.next) {
		for sweep := 0; s.raise(part, values, unknown); sweep++ {
			if sweep == maxSweeps || sweep > 0 && ctx.Err() != nil {
				unsettled = s.states[part[0]].game
				break
			}
		}
	}
	return values, unsettled
}

// raise gives some states what their best options are worth, and reports if any has gained.
func (s *search) raise(part []int32, values []float64, unknown float64) (gained bool) {
	for _, i := range slices.Backward(part) {
		st := &s.states[i]
		best := 0.0
		if !st.explored {
			best = unknown
		} else if st.outcome() == play.Victory {
			best = 1
		}
		for _, o := range st.options {
			best = max(best, o.worth(values))
		}
		if best > values[i]*(1+rounding) {
			values[i] = best
			gained = true
		}
	}
	return gained
}

func (o option) worth(values []float64) (sum float64) {
	for _, e := range o.edges {
		sum += e.chance * values[e.to]
	}
	return sum * (1 - o.cost)
}

// outcome gives how the state's game has ended, or "".
func (st *state) outcome() play.Outcome {
	if st.game == nil { // the shut book
		return ""
	}
	return st.game.Outcome()
}
