package dice

import (
	"math"
	"math/big"
)

// An exploding die is a chain: any number of faces that explode, and then one that stops. So n of them are n faces that
// stop, and k that explode, where k is negative binomial:
//
//	P(k) = C(n+k-1, k) · moreᵏ · stopⁿ / (more + stop)ⁿ⁺ᵏ

// depth gives the k beyond which n chains have a negligible chance, when each face explodes with chance p.
func (c *counter) depth(n int64, p float64) int64 {
	logChance, k := float64(n)*math.Log10(1-p), 0.0
	for ; ; k++ {
		next := p * (float64(n) + k) / (k + 1) // P(k+1)/P(k), which only falls, so a geometric series bounds the tail
		if next < 1 && logChance+math.Log10(next/(1-next)) < -c.digits {
			return int64(k)
		}
		if logChance += math.Log10(next); k > maxDice {
			c.refuse()
		}
	}
}

// explosions gives the weights of 0 to depth explosions among n chains, and last the weight of all longer ones.
func (c *counter) explosions(n, depth int64, stop, more *big.Int) []*big.Int {
	sides := new(big.Int).Add(stop, more)
	c.reserve(float64(depth), int(n+depth)*sides.BitLen())
	left, weight := raised(sides, n+depth), product(raised(stop, n), raised(sides, depth))
	var weights []*big.Int
	for k := range depth + 1 {
		weights, left = append(weights, weight), left.Sub(left, weight)
		weight = product(weight, product(more, big.NewInt(n+k)))
		weight.Quo(weight, product(sides, big.NewInt(k+1)))
	}
	return append(weights, left)
}

// chains gives the total of n chains. They are followed as far as among dice would need, for a pool that has more.
func (c *counter) chains(n, among int64, stop, more share) dist {
	if n == 0 || more.weight.Sign() == 0 {
		return c.sum(stop.dist, n)
	}
	depth := c.depth(among, ratio(more.weight, new(big.Int).Add(stop.weight, more.weight)))
	// A total is exact only if no longer chain can come to it, so go on until the likely totals are all passed.
	if s, m := stop.span(), more.span(); m.lo > 0 && !math.IsInf(s.hi+m.hi, 0) {
		depth += int64(math.Ceil(min(float64(depth)*(m.hi-m.lo)+float64(n)*(s.hi-s.lo), maxDice*m.lo) / m.lo))
	}
	weights := c.explosions(n, depth, stop.weight, more.weight)
	c.spend(float64(depth*depth)*more.size()*tallyCost/2, int(depth)*more.bits(), int(n+depth)*stop.weight.BitLen())
	shares, extra := make([]share, depth+1), certain(whole(0))
	for k := range shares {
		shares[k], extra = share{weights[k], extra}, c.plus(extra, more.dist)
	}
	longer := opMultiply.reach(span{float64(depth + 1), math.Inf(1)}, more.span())
	extras := c.mix(append(shares, share{weights[depth+1], dist{total: one, rest: longer}})...)
	if mean := more.exactMean(); mean != nil && !extras.rest.empty() {
		expected := new(big.Rat).SetFrac(product(big.NewInt(n), more.weight), stop.weight)
		extras.mean = expected.Mul(expected, mean)
	}
	return c.plus(c.sum(stop.dist, n), extras)
}

// exploded gives the total of dice that explode into further dice, all of which then meet the modifiers after.
// The first dice are fresh if nothing has changed them.
func (c *counter) exploded(first kind, fresh bool, t throw, m modifier, after []modifier) dist {
	finish := func(d dist, less int64) share {
		if d.total.Sign() == 0 {
			return share{d.total, d}
		}
		return share{d.total, c.each(c.plus(d, certain(whole(-less))), t, after)}
	}
	more, stop := m.split(t.raw)
	if m.kind == explode && fresh {
		return c.chains(t.n, t.n, finish(stop, 0), finish(more, 0))
	}
	again, stays := m.split(first.dist)
	followed := finish(again, 0)
	if again.total.Sign() != 0 {
		next := finish(t.raw, 0).dist
		if less := truth(m.kind == penetrate).num; m.kind != explodeOnce {
			next = c.chains(1, t.n, finish(stop, less), finish(more, less))
		}
		followed.dist = c.plus(followed.dist, next)
	}
	return c.sum(c.rejoin(first.dist, m, followed, finish(stays, 0)), first.n)
}

// explodedAndSelected keeps or drops among some first dice and those that they explode into.
func (c *counter) explodedAndSelected(first dist, fresh bool, t throw, m modifier, selection []modifier) dist {
	more, stop := m.split(t.raw)
	if m.kind == explode && fresh {
		return c.chainsSelected(nil, kind{stop, t.n}, more, selection)
	}
	if m.kind == penetrate {
		more, stop = c.plus(more, certain(whole(-1))), c.plus(stop, certain(whole(-1)))
	}
	again, stays := m.split(first)
	var shares []share
	for n := range t.n + 1 { // of the first dice, n explode
		c.spend(100, int(t.n)*first.bits(), int(t.n))
		s := share{weight: product(new(big.Int).Binomial(t.n, n), product(raised(again.total, n), raised(stays.total, t.n-n)))}
		switch firsts := []kind{{stays, t.n - n}, {again, n}}; {
		case s.weight.Sign() == 0:
		case m.kind == explodeOnce:
			s.dist = c.selected(append(firsts, kind{t.raw, n}), selection)
		default:
			s.dist = c.chainsSelected(firsts, kind{stop, n}, more, selection)
		}
		shares = append(shares, s)
	}
	return c.mix(shares...)
}

// chainsSelected keeps or drops among some dice and the faces of stop.n chains.
func (c *counter) chainsSelected(kinds []kind, stop kind, more dist, selection []modifier) dist {
	kinds = append(kinds, stop)
	with := func(k int64) dist { return c.selected(append(kinds, kind{more, k}), selection) }
	if stop.n == 0 || more.total.Sign() == 0 {
		return with(0)
	}
	depth := c.depth(stop.n, ratio(more.total, new(big.Int).Add(stop.total, more.total)))
	longer := dist{total: one}
	if keep := selection[0]; len(more.terms) == 1 && keep.kind <= keepLowest && keep.n < 2*depth {
		// Once one face fills all the places that are kept, more of it change nothing.
		depth, longer = max(0, keep.n-1), with(max(1, keep.n))
	} else {
		n, others := int64(0), nowhere
		for _, k := range kinds {
			n, others = n+k.n, others.with(k.span())
		}
		depth += n
		longer.rest = selectionReach(selection, n, depth+1, others, more.span())
	}
	weights := c.explosions(stop.n, depth, stop.total, more.total)
	shares := []share{{weights[depth+1], longer}}
	for k := range depth + 1 {
		shares = append(shares, share{weights[k], with(k)})
	}
	return c.mix(shares...)
}

// selectionReach bounds what is kept of n dice from stop, and k or more from more.
func selectionReach(selection []modifier, n, k int64, stop, more span) span {
	for _, m := range selection {
		if !m.kind.selects() {
			stop, more = m.reach(stop), m.reach(more)
		}
	}
	from, to := window(selection, n+k)
	fewest := float64(to - from)
	extra := span{max(0, fewest-float64(n)), max(0, fewest-float64(n))} // so many of those kept cannot be from stop
	others := span{fewest - extra.lo, fewest - extra.lo}
	if from, to := window(selection, maxValue); float64(to-from) > fewest {
		extra.hi, others.hi = math.Inf(1), float64(n)
	}
	return opAdd.reach(opMultiply.reach(extra, more), opMultiply.reach(others, stop.with(more)))
}
