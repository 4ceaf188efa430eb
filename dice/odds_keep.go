package dice

import (
	"math"
	"math/big"
	"slices"
)

// isSelection reports if the modifiers keep one run of ranks, and give each die in it a score. A clamp leaves the ranks
// as they are, but a count does not, so nothing can be kept after one.
func isSelection(modifiers []modifier) bool {
	counted := false
	for _, m := range modifiers {
		if counted = counted || m.kind == count; m.kind.rolls() || m.kind.selects() && counted {
			return false
		}
	}
	return len(modifiers) > 0
}

// window gives the ranks, lowest first, that a selection keeps of n dice.
func window(selection []modifier, n int64) (from, to int64) {
	to = n
	for _, m := range selection {
		if m.kind.selects() {
			a, b := m.kept(to - from)
			from, to = from+a, from+b
		}
	}
	return from, to
}

// selected gives the total of what a selection keeps.
func (c *counter) selected(kinds []kind, selection []modifier) dist {
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return k.n == 0 })
	scores := slices.DeleteFunc(slices.Clone(selection), func(m modifier) bool { return m.kind.selects() })
	var n int64
	values, cut := nowhere, nowhere
	for _, k := range kinds {
		n, values, cut = n+k.n, values.with(k.span()), cut.with(k.rest)
	}
	from, to := window(selection, n)
	if from == to {
		return certain(whole(0))
	}
	// All that is cut off stands in as one face, above the others. A total that has it in is then too low, and joins the
	// rest, unless that face's score is certain. If it is not above the others, only what is listed is counted.
	top, _ := cut.ends()
	capped := cut.lo > values.lo
	for i := range kinds {
		if capped && !cut.empty() {
			kinds[i].dist = kinds[i].capped(top)
		}
	}
	if !cut.empty() {
		cut.hi = values.hi
	}
	for _, m := range scores {
		cut, values = m.reach(cut), m.reach(values)
	}
	rest := opMultiply.reach(point(whole(to-from)), values)
	if _, known := cut.only(); capped && known {
		rest = nowhere
	} else if capped {
		rest = opAdd.reach(cut, opMultiply.reach(point(whole(to-from-1)), values))
	}
	var d dist
	switch k := kinds[0]; {
	case len(kinds) > 1 || len(scores) > 0 || !capped || !k.dense() || to < n && from > 0:
		d = c.walk(kinds, from, to, scores)
	case to == n:
		d = c.highest(k, to-from, rest)
	default:
		d = c.function("-", c.highest(kind{c.function("-", k.dist), n}, to, nowhere))
	}
	if d.rest = rest; capped {
		d = d.trimmed()
	}
	return d.settled()
}

// capped gives every value from top on, listed or not, to top itself.
func (d dist) capped(top int64) dist {
	d.rest = span{float64(top), math.Inf(1)}
	d = d.trimmed()
	if weight := d.unlisted(); weight.Sign() != 0 {
		d.terms = append(d.terms, term{whole(top), weight})
	}
	d.rest, d.mean = nowhere, nil
	return d
}

// highest keeps the highest m of n like dice, by conditioning on the lowest face that is kept.
//
// Let that face have weight w, those below it b in all, and let P be the series of how far the others lie above it. If j
// dice lie above it, at most L = n-m of the other N = n-j lie below, which can happen in F(N) ways:
//
//	F(L) = (w+b)ᴸ        F(N+1) = (w+b)·F(N) - C(N,L)·bᴸ⁺¹·wᴺ⁻ᴸ
//
// The face then adds the sum of C(n,j)·F(n-j)·Pʲ over j < m, which Horner's rule takes in the same order as F.
func (c *counter) highest(k kind, m int64, rest span) dist {
	k.dist = k.reduced()
	lowest, err := multiply(whole(k.lowest()), whole(m))
	c.check(err)
	size, bits := room(float64(m)*float64(k.width()-1)+1, lowest.float(), rest), int(float64(k.n)*log2(k.total))+1
	c.reserve(3*size, bits)
	faces := min(k.size(), size/float64(m)+1)
	c.spend(faces*float64(8*m), bits, bits/4)
	c.spend(faces*float64(m-1)*size/4*float64(len(factorOf(k.terms, 0).powers)+1), bits, k.bits()-1)

	out, h, next := newSeries(int(size), bits), newSeries(int(size), bits), newSeries(int(size), bits)
	dropped, below := k.n-m, new(big.Int)
	most := new(big.Int).Binomial(k.n, m-1)
	for i, face := range k.terms {
		offset := int(m * (face.value.num - k.lowest()))
		if offset >= len(out) {
			break
		}
		var above factor
		if m > 1 {
			above = factorOf(k.terms[i+1:], face.value.num)
		}
		upTo := new(big.Int).Add(below, face.weight)
		f, excess, ways := raised(upTo, dropped), raised(below, dropped+1), new(big.Int).Set(most)
		length, reach := 1, int(k.terms[len(k.terms)-1].value.num-face.value.num)
		h[0].SetInt64(0)
		for j := m - 1; j >= 0; j-- {
			if j < m-1 {
				grown := min(length+reach, len(out)-offset)
				c.multiply(next[:grown], h[:length], above)
				h, next, length = next, h, grown
			}
			others := k.n - j
			f.Sub(f.Mul(f, upTo), excess)
			h[0].Mul(ways, f)
			excess.Mul(excess, product(face.weight, big.NewInt(others)))
			excess.Quo(excess, big.NewInt(others-dropped))
			ways.Quo(ways.Mul(ways, big.NewInt(j)), big.NewInt(others+1))
		}
		for x := range length {
			out[offset+x].Add(&out[offset+x], &h[x])
		}
		below = upTo
	}
	return dist{terms: c.listed(out, lowest.num), total: raised(k.total, k.n), rest: nowhere}
}
