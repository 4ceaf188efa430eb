package dice

import "math/big"

// The sum of n like dice is A = Pⁿ, where P is the polynomial of one die (see series.go). This file finds each
// coefficient of A from a few before it, with no product of polynomials at all.
//
// Differentiating gives A' = n·Pⁿ⁻¹·P', and so
//
//	P·A' = n·P'·A
//
// If P is held as its differences Q = (1-x)·P, then P' = ((1-x)·Q' + Q) / (1-x)², and the same equation is
//
//	(1-x)·Q·A' = n·((1-x)·Q' + Q)·A
//
// Either has the form U·A' = V·A, for polynomials U and V with few terms. Write u(j), v(j) and a(j) for the
// coefficients of xʲ, and compare the coefficients of xᵏ⁻¹ on the two sides:
//
//	k·u(0)·a(k) = Σ for j ≥ 1 of (v(j-1) - (k-j)·u(j))·a(k-j)
//
// u(0) is the weight of the die's lowest face, and a(0) = u(0)ⁿ. The division by k·u(0) is exact, since a(k) is whole.
// For a plain die with s sides Q is 1 - xˢ, and the sum has three terms, however large the die is.

// power adds n values of a dense dist.
func (c *counter) power(d dist, n int64) dist {
	// The sum is cut off if one of the dice is, whatever the others show.
	tail := opAdd.bounds(d.tail, sumBounds(d.bounds(), n-1))
	lowest, err := multiply(whole(d.lowest()), whole(n))
	c.check(err)
	fullLength := float64(n)*float64(d.width()-1) + 1
	length := usefulLength(fullLength, lowest.float(), tail)
	bits := bitsOfPower(d.total, n)
	c.reserve(length, bits)
	terms := recurrence(sparseOf(d.terms, d.lowest()), n)
	c.spend(2*length*float64(len(terms)+2), bits, d.bits())

	// The sum of symmetric dice is symmetric, so its second half is a mirror of the first.
	a := newSeries(int(length), bits)
	mirrorFrom := len(a)
	if length == fullLength && d.isSymmetric() {
		mirrorFrom = (len(a) + 1) / 2
	}
	u0 := d.terms[0].weight
	a[0].Set(raised(u0, n))
	c.runRecurrence(a[:mirrorFrom], u0, terms)
	for k := mirrorFrom; k < len(a); k++ {
		a[k].SetBits(a[len(a)-1-k].Bits())
	}

	out := dist{terms: c.termsOf(a, lowest.num), total: raised(d.total, n), tail: tail}
	if d.mean != nil {
		out.mean = new(big.Rat).Mul(d.mean, big.NewRat(n, 1))
	}
	return out
}

// A recurrenceTerm holds u(j) and v(j-1), for one j of the sum.
type recurrenceTerm struct {
	j    int
	u, v *big.Int
}

// recurrence gives the terms of the sum for pⁿ, in order of j.
//
// A term w·xʲ of P adds w to u(j), and n·j·w to v(j-1). A term of Q does the same, and through the factor 1-x it also
// adds -w to u(j+1), and n·(1-j)·w to v(j).
func recurrence(p sparse, n int64) []recurrenceTerm {
	var terms []recurrenceTerm
	add := func(j int, w *big.Int, uFactor, vFactor int64) {
		if j == 0 {
			return // u(0) is on the other side of the equation
		}
		if len(terms) == 0 || terms[len(terms)-1].j != j {
			terms = append(terms, recurrenceTerm{j: j, u: new(big.Int), v: new(big.Int)})
		}
		last := terms[len(terms)-1]
		last.u.Add(last.u, product(w, big.NewInt(uFactor)))
		last.v.Add(last.v, product(w, big.NewInt(vFactor)))
	}
	for i, j := range p.powers {
		add(j, p.weights[i], 1, n*int64(j))
		if p.differences {
			add(j+1, p.weights[i], -1, n*int64(1-j))
		}
	}
	return terms
}

// runRecurrence fills in a from a[1] on.
func (c *counter) runRecurrence(a series, u0 *big.Int, terms []recurrenceTerm) {
	var sum, factor, scratch, remainder big.Int // reused, so that the loop allocates nothing
	for k := 1; k < len(a); k++ {
		sum.SetInt64(0)
		for _, t := range terms {
			if t.j > k {
				break
			}
			// sum += (v(j-1) - (k-j)·u(j))·a(k-j)
			scratch.SetInt64(int64(t.j - k))
			factor.Mul(&scratch, t.u)
			factor.Add(&factor, t.v)
			scratch.Mul(&a[k-t.j], &factor)
			sum.Add(&sum, &scratch)
		}
		// a(k) = sum / (k·u(0))
		scratch.SetInt64(int64(k))
		factor.Mul(&scratch, u0)
		a[k].QuoRem(&sum, &factor, &remainder)
		if k%256 == 0 {
			c.stopIfCancelled()
		}
	}
}

// isSymmetric reports if the dist reads the same from either end.
func (d dist) isSymmetric() bool {
	ends := d.lowest() + d.highest()
	for i, t := range d.terms {
		mirror := d.terms[len(d.terms)-1-i]
		if t.value.num+mirror.value.num != ends || t.weight.Cmp(mirror.weight) != 0 {
			return false
		}
	}
	return true
}
