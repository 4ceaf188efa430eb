package dice

import (
	"math"
	"math/big"
	"math/bits"
)

// A dist of whole numbers can be written as a polynomial in which the coefficient of xᵏ is the weight of the value
// lowest+k. A d4 is 1 + x + x² + x³. Multiplying two polynomials adds their powers and multiplies their weights, which
// is just what adding two dice does. So a sum of dice is a product of polynomials.
//
// The weights of a die mostly come in runs, and the differences between neighbouring weights are then mostly 0. Those
// differences are the coefficients of (1-x)·P: for a d100, that is 1 - x¹⁰⁰, with two terms in place of a hundred. To
// multiply by P, it is enough to multiply by (1-x)·P and then divide by 1-x, which is a running sum.

// A series is a polynomial with every coefficient listed, from that of x⁰.
type series []big.Int

// newSeries gives n coefficients of 0, each with room for a weight of weightBits. The room is allocated in one piece,
// since allocating each weight would cost more than working it out.
func newSeries(n, weightBits int) series {
	words := weightBits/bits.UintSize + 3
	memory := make([]big.Word, n*words)
	s := make(series, n)
	for i := range s {
		start := i * words
		s[i].SetBits(memory[start : start : start+words])
	}
	return s
}

// isDense reports if the values are whole and close enough together to be held as a series.
func (d dist) isDense() bool {
	return len(d.terms) > 0 && d.isWhole() && d.width() <= 16*int64(len(d.terms))+100
}

// lowest and highest give the ends of the listed values, which must be whole.
func (d dist) lowest() int64  { return d.terms[0].value.num }
func (d dist) highest() int64 { return d.last().value.num }

// width gives the length of the dist's series.
func (d dist) width() int64 { return d.highest() - d.lowest() + 1 }

// series gives a dense dist as a series that shares its weights, and so must not be changed.
func (d dist) series() series {
	s := make(series, d.width())
	for _, t := range d.terms {
		s[t.value.num-d.lowest()].SetBits(t.weight.Bits())
	}
	return s
}

// termsOf gives the terms of a series whose first coefficient is for the value lowest.
func (c *counter) termsOf(s series, lowest int64) []term {
	_, err := checked(lowest)
	c.check(err)
	_, err = checked(lowest + int64(len(s)) - 1)
	c.check(err)
	terms := make([]term, 0, len(s))
	for i := range s {
		if s[i].Sign() != 0 {
			terms = append(terms, term{whole(lowest + int64(i)), &s[i]})
		}
	}
	return terms
}

// A sparse is a polynomial P that lists only the coefficients that are not 0, lowest power first.
type sparse struct {
	powers      []int
	weights     []*big.Int
	differences bool // what is listed is (1-x)·P
}

func (p *sparse) add(power int, weight *big.Int) {
	if weight.Sign() != 0 {
		p.powers = append(p.powers, power)
		p.weights = append(p.weights, weight)
	}
}

// sparseOf gives terms as a polynomial in which the value origin has the power 0. It lists the weights or their
// differences, whichever are quicker to multiply by.
func sparseOf(terms []term, origin int64) sparse {
	plain := sparse{}
	differences := sparse{differences: true}
	for i, t := range terms {
		power := int(t.value.num - origin)
		plain.add(power, t.weight)

		gapBefore := i == 0 || terms[i-1].value.num != t.value.num-1
		gapAfter := i == len(terms)-1 || terms[i+1].value.num != t.value.num+1
		if gapBefore {
			differences.add(power, t.weight)
		} else if before := terms[i-1].weight; before.Cmp(t.weight) != 0 {
			differences.add(power, new(big.Int).Sub(t.weight, before))
		}
		if gapAfter {
			differences.add(power+1, new(big.Int).Neg(t.weight))
		}
	}
	if len(differences.powers)+1 < len(plain.powers) { // the running sum costs as much as one more term
		return differences
	}
	return plain
}

// multiply sets out to as much of the product of s and p as it has room for.
func (c *counter) multiply(out, s series, p sparse) {
	for i := range out {
		out[i].SetInt64(0)
	}
	var scratch big.Int
	for i, power := range p.powers {
		if power >= len(out) {
			break
		}
		addMultiple(out[power:], s, p.weights[i], &scratch)
		c.stopIfCancelled()
	}
	if p.differences {
		for i := 1; i < len(out); i++ {
			out[i].Add(&out[i], &out[i-1])
		}
	}
}

// addMultiple adds weight·s to out, as far as both go.
func addMultiple(out, s series, weight, scratch *big.Int) {
	isUnit := weight.CmpAbs(one) == 0 // as the weights of plain dice are, which then need no product
	for i := range min(len(s), len(out)) {
		if s[i].Sign() == 0 {
			continue
		}
		switch {
		case !isUnit:
			scratch.Mul(&s[i], weight)
			out[i].Add(&out[i], scratch)
		case weight.Sign() > 0:
			out[i].Add(&out[i], &s[i])
		default:
			out[i].Sub(&out[i], &s[i])
		}
	}
}

// usefulLength gives how much of a series, whose first value is lowest, is worth working out. The weights that lie in
// an upper tail can never become exact, so the series ends where that starts.
func usefulLength(length, lowest float64, tail interval) float64 {
	if math.IsInf(tail.hi, 1) && lowest < tail.lo {
		return min(length, math.Ceil(tail.lo-lowest))
	}
	return length
}

// convolve adds two dense dists, by multiplying the series of one by the sparse form of the other.
func (c *counter) convolve(a, b dist) dist {
	sparseA := sparseOf(a.terms, a.lowest())
	sparseB := sparseOf(b.terms, b.lowest())
	if len(sparseA.powers)*len(b.terms) < len(sparseB.powers)*len(a.terms) { // the other way round is less work
		a, b = b, a
		sparseB = sparseA
	}
	// A sum is cut off if either of its parts is.
	tail := opAdd.bounds(a.tail, b.bounds()).union(opAdd.bounds(a.bounds(), b.tail))
	total := product(a.total, b.total)
	lowest := a.lowest() + b.lowest()
	length := usefulLength(float64(a.width()+b.width()-1), float64(lowest), tail)
	c.reserve(length, total.BitLen())
	c.spend(float64(len(sparseB.powers)+1)*min(length, float64(a.width())), a.bits(), b.bits())

	out := newSeries(int(length), total.BitLen())
	c.multiply(out, a.series(), sparseB)
	return dist{terms: c.termsOf(out, lowest), total: total, tail: tail}
}
