package dice

import (
	"math/big"
	"slices"
)

// walk totals the scores of a run of ranks among dice of any kinds, by walking the faces and not the dice.
//
// Going up the faces, a state is how many dice of each kind have been given a face so far, which fixes the ranks of the
// next ones. Each state holds the weights of its totals. Once the last rank that counts is filled, the other dice may
// show any face still to come.
func (c *counter) walk(kinds []kind, from, to int64, scores []modifier) dist {
	type face struct {
		term
		kind int
	}
	var faces []face
	var n int64
	total, states := one, 1.0
	strides, ahead := make([]int64, len(kinds)), make([]*big.Int, len(kinds))
	for i, k := range kinds {
		c.spend(float64(k.n), int(k.n)*k.bits(), 0)
		ahead[i] = new(big.Int).Sub(k.total, k.unlisted())
		strides[i], states, n, total = int64(states), states*float64(k.n+1), n+k.n, product(total, raised(k.total, k.n))
		for _, t := range k.terms {
			faces = append(faces, face{t, i})
		}
	}
	c.reserve(states, 0)
	slices.SortStableFunc(faces, func(a, b face) int { return a.value.compare(b.value) })
	if n-from < to { // the walk down is shorter
		slices.Reverse(faces)
		from, to = n-to, n-from
	}
	placed := func(state int64, i int) int64 { return state / strides[i] % (kinds[i].n + 1) }

	sums, done := make([]*tally, int(states)), newTally()
	sums[0] = newTally()
	sums[0].add(whole(0), one, one)
	for _, f := range faces {
		score := f.value.num
		for _, m := range scores {
			score = m.convert(score)
		}
		ahead[f.kind].Sub(ahead[f.kind], f.weight)
		c.spend(states/10, 0, 0)
		for state := int64(len(sums)) - 1; state >= 0; state-- { // downwards, so that no state takes this face twice
			if sums[state] == nil {
				continue
			}
			rank, left := int64(0), kinds[f.kind].n-placed(state, f.kind)
			for i := range kinds {
				rank += placed(state, i)
			}
			c.spend(float64(min(left, to-rank)*int64(len(sums[state].weights))*2+left*8), total.BitLen()/2, total.BitLen()/8)
			carry := func(into *tally, dice int64, ways *big.Int) {
				gain, err := multiply(whole(score), whole(max(0, min(to, rank+dice)-max(from, rank))))
				c.check(err)
				for sum, weight := range sums[state].weights {
					sum, err = add(sum, gain)
					c.check(err)
					into.add(sum, weight, ways)
				}
			}
			// ways is C(left, dice)·weight^dice. finishing is all the ways for this kind, less those that do not fill the run.
			ways, finishing := big.NewInt(1), raised(new(big.Int).Add(ahead[f.kind], f.weight), left)
			for dice := int64(0); dice <= left && rank+dice < to; dice++ {
				if next := state + dice*strides[f.kind]; dice > 0 {
					if sums[next] == nil {
						sums[next] = newTally()
					}
					carry(sums[next], dice, ways)
				}
				finishing.Sub(finishing, product(ways, raised(ahead[f.kind], left-dice)))
				ways = product(ways, product(f.weight, big.NewInt(left-dice)))
				ways.Quo(ways, big.NewInt(dice+1))
			}
			for i, k := range kinds {
				if i != f.kind && finishing.Sign() != 0 {
					finishing.Mul(finishing, raised(ahead[i], k.n-placed(state, i)))
				}
			}
			if finishing.Sign() != 0 {
				carry(done, to-rank, finishing)
			}
		}
	}
	return done.dist(total)
}
