package dice

import "math/big"

// tallyCost is what it costs to add one weight to a tally, counted in products.
const tallyCost = 6

// mapped applies a function to each value. tail bounds what the function makes of the dist's own tail.
func (c *counter) mapped(d dist, f func(number) number, tail interval) dist {
	c.spend(4*tallyCost*d.size(), d.bits(), 0)
	t := newTally()
	for _, term := range d.terms {
		t.add(f(term.value), term.weight, one)
	}
	t.addBounded(tail, d.tailWeight(), one)
	return t.dist(d.total)
}

func (c *counter) plus(a, b dist) dist { return c.combine(opAdd, a, b) }

// shifted adds a fixed number to every value.
func (c *counter) shifted(d dist, by int64) dist { return c.plus(d, certain(whole(by))) }

// combine applies an operator to two independent values.
func (c *counter) combine(op *operator, a, b dist) dist {
	if op == opSubtract {
		return c.plus(a, c.negated(b))
	}
	var d dist
	if op == opAdd && a.isDense() && b.isDense() {
		d = c.convolve(a, b)
	} else {
		d = c.everyPair(op, a, b)
	}
	if d.hasTail() {
		d.mean = combinedMean(op, a, b)
	}
	return d
}

// combinedMean gives nil if the mean is not known. For independent values, E[a+b] = E[a]+E[b] and E[a·b] = E[a]·E[b].
func combinedMean(op *operator, a, b dist) *big.Rat {
	if op != opAdd && op != opMultiply {
		return nil
	}
	x := a.exactMean()
	y := b.exactMean()
	switch {
	case x == nil || y == nil:
		return nil
	case op == opAdd:
		return new(big.Rat).Add(x, y)
	}
	return new(big.Rat).Mul(x, y)
}

// everyPair applies an operator to every value of a with every value of b. Each tail takes part as one more value.
func (c *counter) everyPair(op *operator, a, b dist) dist {
	c.spend(costOfPairs(op, a, b), a.bits(), b.bits())
	t := newTally()
	tailA := a.tailWeight()
	tailB := b.tailWeight()
	for _, x := range a.terms {
		for _, y := range b.terms {
			value, err := op.apply(x.value, y.value)
			c.check(err)
			t.add(value, x.weight, y.weight)
		}
		t.addBounded(op.bounds(point(x.value), b.tail), x.weight, tailB)
		c.checkMemory(len(t.weights), a.bits()+b.bits())
	}
	for _, y := range b.terms {
		t.addBounded(op.bounds(a.tail, point(y.value)), tailA, y.weight)
	}
	t.addBounded(op.bounds(a.tail, b.tail), tailA, tailB)
	return t.dist(product(a.total, b.total))
}

// costOfPairs gives the cost of [counter.everyPair], in products.
func costOfPairs(op *operator, a, b dist) float64 {
	cost := tallyCost * (a.size() + 1) * (b.size() + 1)
	divides := op == opDivide || op == opFloorDivide || op == opModulo
	switch {
	case divides || op == opPower || !a.isWhole() || !b.isWhole():
		return cost * 10 // these go through big.Rat
	case op.relation != nil:
		return cost / 3 // the tally holds only two values
	}
	return cost
}

// A branch is one of the cases of a mixture: how likely it is beside the others, and the dist that it leads to.
type branch struct {
	weight *big.Int
	dist   dist
}

// branchOf gives one side of a [dist.split] as a branch. The side's total is how likely it is.
func branchOf(side dist) branch { return branch{weight: side.total, dist: side} }

// mix gives the dist of drawing one of the branches by weight, and then a value from it.
//
// The branches' dists have different totals, so each is first brought to their least common multiple L. A value of
// weight w, in a branch of weight W and total T, then adds w·W·L/T out of L·ΣW.
func (c *counter) mix(branches ...branch) dist {
	possible := make([]branch, 0, len(branches))
	for _, b := range branches {
		if b.weight.Sign() != 0 {
			possible = append(possible, b)
		}
	}
	common := one
	allWeights := new(big.Int)
	for _, b := range possible {
		c.spend(10, common.BitLen(), b.dist.bits())
		common = commonMultiple(common, b.dist.total)
		allWeights.Add(allWeights, b.weight)
	}
	t := newTally()
	for _, b := range possible {
		scale := quotient(common, b.dist.total)
		scale.Mul(scale, b.weight)
		c.spend(tallyCost*b.dist.size(), scale.BitLen(), b.dist.bits())
		for _, term := range b.dist.terms {
			t.add(term.value, term.weight, scale)
		}
		t.addBounded(b.dist.tail, b.dist.tailWeight(), scale)
		c.checkMemory(len(t.weights), common.BitLen())
	}
	d := t.dist(product(common, allWeights))
	if d.hasTail() {
		d.mean = mixedMean(possible, allWeights)
	}
	return d
}

// mixedMean gives the weighted mean of the branches' means, or nil if one of them is not known.
func mixedMean(branches []branch, allWeights *big.Int) *big.Rat {
	sum := new(big.Rat)
	for _, b := range branches {
		mean := b.dist.exactMean()
		if mean == nil {
			return nil
		}
		part := new(big.Rat).SetFrac(b.weight, allWeights)
		part.Mul(part, mean)
		sum.Add(sum, part)
	}
	return sum
}

// sum gives the dist of n independent values of d added together.
func (c *counter) sum(d dist, n int64) dist {
	switch {
	case n == 0:
		return certain(whole(0))
	case n == 1:
		return d
	case d.isDense():
		return c.power(d, n)
	}
	half := c.sum(d, n/2)
	twice := c.plus(half, half)
	return c.plus(twice, c.sum(d, n%2))
}
