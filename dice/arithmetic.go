package dice

import (
	"math/big"
)

// tallyCost is what a weight costs in a tally, counted in products. Fractions cost ten times as much.
const tallyCost = 6

// mapped applies a function to each value. rest is what it makes of the dist's own.
func (c *counter) mapped(d dist, f func(number) number, rest span) dist {
	c.spend(4*tallyCost*d.size(), d.bits(), 0)
	t := newTally()
	for _, term := range d.terms {
		t.add(f(term.value), term.weight, one)
	}
	t.addSpan(rest, d.unlisted(), one)
	return t.dist(d.total)
}

func (c *counter) plus(a, b dist) dist { return c.join(opAdd, a, b) }

// join applies an operator to two values that fall apart from each other.
func (c *counter) join(op *operator, a, b dist) (d dist) {
	if op == opSubtract {
		op, b = opAdd, c.function("-", b)
	}
	if op == opAdd && a.dense() && b.dense() {
		d = c.convolve(a, b)
	} else {
		d = c.pairs(op, a, b)
	}
	if !d.rest.empty() && (op == opAdd || op == opMultiply) {
		if x, y := a.exactMean(), b.exactMean(); x != nil && y != nil && op == opAdd {
			d.mean = new(big.Rat).Add(x, y)
		} else if x != nil && y != nil {
			d.mean = new(big.Rat).Mul(x, y)
		}
	}
	return d
}

// pairs tries every value of a with every value of b.
func (c *counter) pairs(op *operator, a, b dist) dist {
	cost := tallyCost * (a.size() + 1) * (b.size() + 1)
	switch {
	case op == opDivide || op == opFloorDivide || op == opModulo || op == opPower || !a.whole() || !b.whole():
		cost *= 10
	case op.relation != nil:
		cost /= 3
	}
	c.spend(cost, a.bits(), b.bits())
	t, restA, restB := newTally(), a.unlisted(), b.unlisted()
	for _, x := range a.terms {
		for _, y := range b.terms {
			value, err := op.apply(x.value, y.value)
			c.check(err)
			t.add(value, x.weight, y.weight)
		}
		t.addSpan(op.reach(point(x.value), b.rest), x.weight, restB)
		c.fit(len(t.weights), a.bits()+b.bits())
	}
	for _, y := range b.terms {
		t.addSpan(op.reach(a.rest, point(y.value)), restA, y.weight)
	}
	t.addSpan(op.reach(a.rest, b.rest), restA, restB)
	return t.dist(product(a.total, b.total))
}

// A share is a dist that applies with some weight.
type share struct {
	weight *big.Int
	dist
}

// mix gives the dist of drawing one of the shares by weight, and then a value from it.
func (c *counter) mix(shares ...share) dist {
	common, sum := big.NewInt(1), new(big.Int)
	for _, s := range shares {
		if sum.Add(sum, s.weight); s.weight.Sign() != 0 {
			c.spend(10, common.BitLen(), s.bits())
			common = commonMultiple(common, s.total)
		}
	}
	t := newTally()
	for _, s := range shares {
		if s.weight.Sign() == 0 {
			continue
		}
		scale := new(big.Int).Quo(common, s.total)
		scale.Mul(scale, s.weight)
		c.spend(tallyCost*s.size(), scale.BitLen(), s.bits())
		for _, term := range s.terms {
			t.add(term.value, term.weight, scale)
		}
		t.addSpan(s.rest, s.unlisted(), scale)
		c.fit(len(t.weights), common.BitLen())
	}
	d := t.dist(product(common, sum))
	if !d.rest.empty() {
		d.mean = meanOfShares(shares, sum)
	}
	return d
}

func meanOfShares(shares []share, total *big.Int) *big.Rat {
	mean := new(big.Rat)
	for _, s := range shares {
		if s.weight.Sign() == 0 {
			continue
		}
		part := s.exactMean()
		if part == nil {
			return nil
		}
		weight := new(big.Rat).SetFrac(s.weight, total)
		mean.Add(mean, weight.Mul(weight, part))
	}
	return mean
}

// sum gives the dist of n values of d added together.
func (c *counter) sum(d dist, n int64) dist {
	switch {
	case n == 0:
		return certain(whole(0))
	case n == 1:
		return d
	case d.dense():
		return c.power(d, n)
	}
	half := c.sum(d, n/2)
	return c.plus(c.plus(half, half), c.sum(d, n%2))
}
