package dice

import (
	"math"
	"math/big"
)

// A series holds weights as the coefficients of a polynomial, so that adding dice is multiplying series.
type series []big.Int

// newSeries makes room for all the weights at once, since allocating each would cost more than working it out.
func newSeries(n, bits int) series {
	words := bits/bitsInWord + 3
	s, slab := make(series, n), make([]big.Word, n*words)
	for i := range s {
		s[i].SetBits(slab[i*words : i*words : (i+1)*words])
	}
	return s
}

const bitsInWord = 32 << (^big.Word(0) >> 63)

// dense reports if the values are whole and close enough together to be held as a series.
func (d dist) dense() bool {
	return len(d.terms) > 0 && d.whole() && d.width() <= 16*int64(len(d.terms))+100
}

func (d dist) lowest() int64 { return d.terms[0].value.num }
func (d dist) width() int64  { return d.terms[len(d.terms)-1].value.num - d.lowest() + 1 }

// A factor is a polynomial with few coefficients that are not 0. A die's weights mostly come in runs, and then it has
// fewer as the steps between them: (1-x)P in place of P.
type factor struct {
	powers  []int
	weights []*big.Int
	steps   bool
}

func (f *factor) add(power int, weight *big.Int) {
	if weight.Sign() != 0 {
		f.powers, f.weights = append(f.powers, power), append(f.weights, weight)
	}
}

// factorOf gives the shorter form of terms, with the value zero as the power 0.
func factorOf(terms []term, zero int64) factor {
	plain, steps := factor{}, factor{steps: true}
	for i, t := range terms {
		power := int(t.value.num - zero)
		plain.add(power, t.weight)
		if i == 0 || terms[i-1].value.num != t.value.num-1 {
			steps.add(power, t.weight)
		} else if before := terms[i-1].weight; before.Cmp(t.weight) != 0 {
			steps.add(power, new(big.Int).Sub(t.weight, before))
		}
		if i == len(terms)-1 || terms[i+1].value.num != t.value.num+1 {
			steps.add(power+1, new(big.Int).Neg(t.weight))
		}
	}
	if len(steps.powers)+1 < len(plain.powers) {
		return steps
	}
	return plain
}

// multiply sets out to as much of the product of s and f as it has room for.
func (c *counter) multiply(out, s series, f factor) {
	var scratch big.Int
	for i := range out {
		out[i].SetInt64(0)
	}
	for j, power := range f.powers {
		if power >= len(out) {
			break
		}
		z, weight := out[power:], f.weights[j]
		for i, unit := 0, weight.CmpAbs(one) == 0; i < min(len(s), len(z)); i++ {
			switch { // the weights of plain dice are 1, and need no product
			case s[i].Sign() == 0:
			case !unit:
				z[i].Add(&z[i], scratch.Mul(&s[i], weight))
			case weight.Sign() > 0:
				z[i].Add(&z[i], &s[i])
			default:
				z[i].Sub(&z[i], &s[i])
			}
		}
		c.poll()
	}
	for i := 1; f.steps && i < len(out); i++ {
		out[i].Add(&out[i], &out[i-1])
	}
}

// listed gives the terms of a series whose first coefficient is for the value lowest.
func (c *counter) listed(s series, lowest int64) []term {
	for _, end := range [...]int64{lowest, lowest + int64(len(s)) - 1} {
		_, err := checked(end)
		c.check(err)
	}
	terms := make([]term, 0, len(s))
	for i := range s {
		if s[i].Sign() != 0 {
			terms = append(terms, term{whole(lowest + int64(i)), &s[i]})
		}
	}
	return terms
}

// room gives how many of some values, from lowest, lie below a rest that rises. The others are not worth working out.
func room(values, lowest float64, rest span) float64 {
	if math.IsInf(rest.hi, 1) && lowest < rest.lo {
		return min(values, math.Ceil(rest.lo-lowest))
	}
	return values
}

// convolve adds two dense dists.
func (c *counter) convolve(a, b dist) dist {
	f := factorOf(b.terms, b.lowest())
	if g := factorOf(a.terms, a.lowest()); len(g.powers)*len(b.terms) < len(f.powers)*len(a.terms) {
		a, b, f = b, a, g
	}
	d := dist{total: product(a.total, b.total), rest: opAdd.reach(a.rest, b.span()).with(opAdd.reach(a.span(), b.rest))}
	lowest := a.lowest() + b.lowest()
	size := room(float64(a.width()+b.width()-1), float64(lowest), d.rest)
	c.reserve(size, d.bits())
	c.spend(float64(len(f.powers)+1)*min(size, float64(a.width())), a.bits(), b.bits())
	s, out := make(series, a.width()), newSeries(int(size), d.bits())
	for _, t := range a.terms {
		s[t.value.num-a.lowest()].SetBits(t.weight.Bits())
	}
	c.multiply(out, s, f)
	d.terms = c.listed(out, lowest)
	return d
}

// power adds n values of a dense dist, with no convolution.
//
// A = Pⁿ satisfies P·A' = n·P'·A. With P = Q/(1-x), that is (1-x)Q·A' = n((1-x)Q' + Q)·A. Either is U·A' = V·A for
// short polynomials U and V, and comparing the coefficients of x^(k-1) gives each weight from a few before it:
//
//	k·u(0)·a(k) = Σ for j ≥ 1 of (v(j-1) - (k-j)·u(j))·a(k-j)
//
// For a plain die Q is 1-xˢ, and the sum has three terms.
func (c *counter) power(d dist, n int64) dist {
	count := point(whole(n - 1))
	rest := opAdd.reach(d.rest, opMultiply.reach(count, d.span()))
	lowest, err := multiply(whole(d.lowest()), whole(n))
	c.check(err)
	full := float64(n)*float64(d.width()-1) + 1
	size, bits := room(full, lowest.float(), rest), int(float64(n)*log2(d.total))+1
	c.reserve(size, bits)
	steps := recurrence(factorOf(d.terms, d.lowest()), n)
	c.spend(2*size*float64(len(steps)+2), bits, d.bits())

	a, first := newSeries(int(size), bits), d.terms[0].weight
	a[0].Set(raised(first, n))
	half := len(a)
	if size == full && d.symmetric() {
		half = (len(a) + 1) / 2
	}
	var sum, coefficient, scratch, remainder big.Int
	for k := 1; k < half; k++ {
		sum.SetInt64(0)
		for _, s := range steps {
			if s.j > k {
				break
			}
			coefficient.Mul(scratch.SetInt64(int64(s.j-k)), s.u)
			sum.Add(&sum, scratch.Mul(&a[k-s.j], coefficient.Add(&coefficient, s.v)))
		}
		a[k].QuoRem(&sum, coefficient.Mul(scratch.SetInt64(int64(k)), first), &remainder)
		if k%256 == 0 {
			c.poll()
		}
	}
	for k := half; k < len(a); k++ {
		a[k].SetBits(a[len(a)-1-k].Bits())
	}
	out := dist{terms: c.listed(a, lowest.num), total: raised(d.total, n), rest: rest}
	if d.mean != nil {
		out.mean = new(big.Rat).Mul(d.mean, big.NewRat(n, 1))
	}
	return out
}

// A step is one term of the sum in [counter.power]: u(j) and v(j-1).
type step struct {
	j    int
	u, v *big.Int
}

func recurrence(f factor, n int64) (steps []step) {
	add := func(j int, weight *big.Int, u, v int64) {
		if j == 0 {
			return
		}
		if len(steps) == 0 || steps[len(steps)-1].j != j {
			steps = append(steps, step{j, new(big.Int), new(big.Int)})
		}
		last := steps[len(steps)-1]
		last.u.Add(last.u, product(weight, big.NewInt(u)))
		last.v.Add(last.v, product(weight, big.NewInt(v)))
	}
	for i, j := range f.powers {
		if add(j, f.weights[i], 1, n*int64(j)); f.steps {
			add(j+1, f.weights[i], -1, n*int64(1-j))
		}
	}
	return steps
}

func (d dist) symmetric() bool {
	ends := d.lowest() + d.terms[len(d.terms)-1].value.num
	for i, t := range d.terms {
		if other := d.terms[len(d.terms)-1-i]; t.value.num+other.value.num != ends || t.weight.Cmp(other.weight) != 0 {
			return false
		}
	}
	return true
}

func log2(n *big.Int) float64 {
	shift := max(0, n.BitLen()-60)
	return math.Log2(float64(new(big.Int).Rsh(n, uint(shift)).Int64())) + float64(shift)
}
