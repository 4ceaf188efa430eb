package dice

import (
	"math"
	"math/big"
	"slices"
)

// A dist gives each value a whole weight out of one total, so that no fraction is reduced until it is asked for.
// Weights are shared, and never changed.
//
// Where an explosion was cut off, the weights fall short of the total. What is missing belongs somewhere in rest, and
// the weights outside rest are exact.
type dist struct {
	terms []term // lowest first, none of weight 0
	total *big.Int
	rest  span
	mean  *big.Rat // of a dist with a rest, if it is known
}

type term struct {
	value  number
	weight *big.Int
}

var one = big.NewInt(1)

func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func raised(base *big.Int, n int64) *big.Int { return new(big.Int).Exp(base, big.NewInt(n), nil) }

func commonMultiple(a, b *big.Int) *big.Int {
	divisor := new(big.Int).GCD(nil, nil, a, b)
	return product(a, divisor.Quo(b, divisor))
}

func certain(n number) dist { return dist{terms: []term{{n, one}}, total: one, rest: nowhere} }

func (d dist) bits() int { return d.total.BitLen() }

func (d dist) size() float64 { return float64(len(d.terms)) }

func (d dist) whole() bool {
	return !slices.ContainsFunc(d.terms, func(t term) bool { return t.value.den != 1 })
}

// span bounds every value, listed or not.
func (d dist) span() span {
	if len(d.terms) == 0 {
		return d.rest
	}
	return d.rest.with(point(d.terms[0].value)).with(point(d.terms[len(d.terms)-1].value))
}

func (d dist) unlisted() *big.Int {
	left := new(big.Int)
	if !d.rest.empty() {
		left.Set(d.total)
		for _, t := range d.terms {
			left.Sub(left, t.weight)
		}
	}
	return left
}

func (d dist) remainder() float64 { return ratio(d.unlisted(), d.total) }

// trimmed keeps only the exact weights.
func (d dist) trimmed() dist {
	if !d.rest.empty() {
		d.terms = slices.DeleteFunc(slices.Clone(d.terms), func(t term) bool { return d.rest.holds(t.value) })
	}
	return d
}

// reduced takes out any factor that the weights share.
func (d dist) reduced() dist {
	common := new(big.Int).Set(d.total)
	for _, t := range slices.Backward(d.terms) {
		if common.GCD(nil, nil, common, t.weight).Cmp(one) == 0 {
			return d
		}
	}
	d.terms, d.total = slices.Clone(d.terms), new(big.Int).Quo(d.total, common)
	for i, t := range d.terms {
		d.terms[i].weight = new(big.Int).Quo(t.weight, common)
	}
	return d
}

// settled takes away a rest in which there is nothing.
func (d dist) settled() dist {
	if d.unlisted().Sign() == 0 {
		d.rest = nowhere
	}
	return d
}

// rising reports if all that is cut off lies above some value. The weights from there on can never become exact.
func (d dist) rising() bool {
	return math.IsInf(d.rest.hi, 1) && len(d.terms) > 0 && d.terms[0].value.float() < d.rest.lo
}

// shortened lists no more of an endless top than brings the remainder under the cut-off.
func (d dist) shortened() dist {
	for left := d.unlisted(); d.rising() && len(d.terms) > 1; {
		last := d.terms[len(d.terms)-1]
		if ratio(left.Add(left, last.weight), d.total) >= cutOff {
			break
		}
		d.terms, d.rest.lo = d.terms[:len(d.terms)-1], last.value.float()
	}
	return d
}

func (d dist) listedMean() *big.Rat {
	var sum, listed, part big.Int
	fractions := new(big.Rat)
	for _, t := range d.terms {
		listed.Add(&listed, t.weight)
		if part.Mul(part.SetInt64(t.value.num), t.weight); t.value.den == 1 {
			sum.Add(&sum, &part)
		} else {
			fractions.Add(fractions, new(big.Rat).SetFrac(&part, big.NewInt(t.value.den)))
		}
	}
	fractions.Add(fractions, new(big.Rat).SetInt(&sum))
	return fractions.Quo(fractions, new(big.Rat).SetInt(&listed))
}

// exactMean gives nil if the mean is not known.
func (d dist) exactMean() *big.Rat {
	if d.rest.empty() {
		return d.listedMean()
	}
	return d.mean
}

// split gives the values that pass a test and those that do not, each out of its own total. verdict is what the test
// says of the rest. If that may go either way, each side has it all as its rest, and so is still right as a lower bound.
func (d dist) split(passes func(number) bool, verdict span) (yes, no dist) {
	yes, no = dist{total: new(big.Int), rest: nowhere}, dist{total: new(big.Int), rest: nowhere}
	for _, t := range d.terms {
		side := &no
		if passes(t.value) {
			side = &yes
		}
		side.terms = append(side.terms, t)
		side.total.Add(side.total, t.weight)
	}
	for truth, side := range []*dist{&no, &yes} {
		if verdict.holds(whole(int64(truth))) {
			side.total.Add(side.total, d.unlisted())
			if side.rest = d.rest; verdict == either {
				side.rest = d.span()
			}
		}
	}
	return yes, no
}

// A tally gathers weights in any order.
type tally struct {
	weights map[number]*big.Int
	rest    span
	scratch big.Int
}

func newTally() *tally { return &tally{weights: map[number]*big.Int{}, rest: nowhere} }

// add gives a value the product of two weights.
func (t *tally) add(value number, a, b *big.Int) {
	if sum := t.weights[value]; sum != nil {
		sum.Add(sum, t.scratch.Mul(a, b))
	} else {
		t.weights[value] = product(a, b)
	}
}

// addSpan is add for a value that is only bounded. In 1d6! > 10, say, the bounds leave one value, and the odds are exact.
func (t *tally) addSpan(s span, a, b *big.Int) {
	if value, ok := s.only(); ok {
		t.add(value, a, b)
	} else {
		t.rest = t.rest.with(s)
	}
}

func (t *tally) dist(total *big.Int) dist {
	d := dist{terms: make([]term, 0, len(t.weights)), total: total, rest: t.rest}
	for value, weight := range t.weights {
		if weight.Sign() != 0 {
			d.terms = append(d.terms, term{value, weight})
		}
	}
	slices.SortFunc(d.terms, func(a, b term) int { return a.value.compare(b.value) })
	return d
}
