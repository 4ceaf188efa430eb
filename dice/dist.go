package dice

import (
	"math"
	"math/big"
	"slices"
)

// A dist is a probability distribution. Each value has a whole weight, and its chance is that weight over one shared
// total, so that no fraction is reduced until it is asked for. Dists share their weights, which are never changed.
//
// Where an explosion was cut off, the weights fall short of the total. The weight that is missing belongs to values
// somewhere in tail. So a weight inside tail may be too low, and one outside it is exact.
type dist struct {
	terms []term // lowest value first, and none of weight 0
	total *big.Int
	tail  interval // nowhere, if nothing is cut off
	mean  *big.Rat // the true mean of a dist with a tail, or nil if that is not known
}

// A term is one value of a dist, with its weight.
type term struct {
	value  number
	weight *big.Int
}

// certain gives the dist of a number that no die affects.
func certain(n number) dist { return dist{terms: []term{{n, one}}, total: one, tail: nowhere} }

// somewhereIn gives a dist of which nothing is known but its bounds.
func somewhereIn(bounds interval) dist { return dist{total: one, tail: bounds} }

// bits gives the most bits in a weight, for estimates of cost.
func (d dist) bits() int { return d.total.BitLen() }

// size gives the number of terms, for estimates of cost.
func (d dist) size() float64 { return float64(len(d.terms)) }

func (d dist) hasTail() bool { return !d.tail.empty() }

// last gives the term with the highest value.
func (d dist) last() term { return d.terms[len(d.terms)-1] }

// isWhole reports if every listed value is a whole number.
func (d dist) isWhole() bool {
	return !slices.ContainsFunc(d.terms, func(t term) bool { return !t.value.isWhole() })
}

// bounds holds every value, listed or not.
func (d dist) bounds() interval {
	if len(d.terms) == 0 {
		return d.tail
	}
	listed := interval{d.terms[0].value.float(), d.last().value.float()}
	return d.tail.union(listed)
}

// tailWeight gives the weight that is not listed. The caller may change it.
func (d dist) tailWeight() *big.Int {
	weight := new(big.Int)
	if !d.hasTail() {
		return weight
	}
	weight.Set(d.total)
	for _, t := range d.terms {
		weight.Sub(weight, t.weight)
	}
	return weight
}

func (d dist) tailChance() float64 { return ratio(d.tailWeight(), d.total) }

// exactPart lists only the weights that are exact. The others become part of the tail's weight.
func (d dist) exactPart() dist {
	if d.hasTail() {
		inTail := func(t term) bool { return d.tail.contains(t.value) }
		d.terms = slices.DeleteFunc(slices.Clone(d.terms), inTail)
	}
	return d
}

// reduced takes out any factor that the weights and the total share.
func (d dist) reduced() dist {
	common := new(big.Int).Set(d.total)
	for _, t := range slices.Backward(d.terms) {
		common.GCD(nil, nil, common, t.weight)
		if common.Cmp(one) == 0 {
			return d
		}
	}
	d.total = quotient(d.total, common)
	d.terms = slices.Clone(d.terms)
	for i, t := range d.terms {
		d.terms[i].weight = quotient(t.weight, common)
	}
	return d
}

// withoutEmptyTail takes away a tail that has no weight.
func (d dist) withoutEmptyTail() dist {
	if d.tailWeight().Sign() == 0 {
		d.tail = nowhere
	}
	return d
}

// hasUpperTail reports if the tail has no upper end, and starts above the lowest listed value.
func (d dist) hasUpperTail() bool {
	return math.IsInf(d.tail.hi, 1) && len(d.terms) > 0 && d.terms[0].value.float() < d.tail.lo
}

// shortened moves the highest values into an upper tail, for as long as the tail's chance stays under the cut-off.
func (d dist) shortened() dist {
	tailWeight := d.tailWeight()
	for d.hasUpperTail() && len(d.terms) > 1 {
		last := d.last()
		tailWeight.Add(tailWeight, last.weight)
		if ratio(tailWeight, d.total) >= cutOff {
			break
		}
		d.terms = d.terms[:len(d.terms)-1]
		d.tail.lo = last.value.float()
	}
	return d
}

// listedMean gives the mean of the listed values. Whole values are summed apart, since a big.Rat reduces every sum.
func (d dist) listedMean() *big.Rat {
	var listedWeight, wholeSum, part big.Int
	sum := new(big.Rat)
	for _, t := range d.terms {
		listedWeight.Add(&listedWeight, t.weight)
		part.SetInt64(t.value.num)
		part.Mul(&part, t.weight)
		if t.value.isWhole() {
			wholeSum.Add(&wholeSum, &part)
		} else {
			sum.Add(sum, new(big.Rat).SetFrac(&part, big.NewInt(t.value.den)))
		}
	}
	sum.Add(sum, new(big.Rat).SetInt(&wholeSum))
	return sum.Quo(sum, new(big.Rat).SetInt(&listedWeight))
}

// exactMean gives nil if the mean is not known.
func (d dist) exactMean() *big.Rat {
	if d.hasTail() {
		return d.mean
	}
	return d.listedMean()
}

// split gives the dist of the values that pass a test, and the dist of those that do not. The total of each is its
// part of d's total. onTail bounds what the test says of the values in the tail.
//
// If the tail may go either way, both sides count all of its weight in their totals. Their chances can then only be too
// low, but any of them can be, so each side's tail covers all values.
func (d dist) split(passes func(number) bool, onTail interval) (yes, no dist) {
	yes = dist{total: new(big.Int), tail: nowhere}
	no = dist{total: new(big.Int), tail: nowhere}
	for _, t := range d.terms {
		side := &no
		if passes(t.value) {
			side = &yes
		}
		side.terms = append(side.terms, t)
		side.total.Add(side.total, t.weight)
	}
	tail := d.tail
	if onTail == trueOrFalse {
		tail = d.bounds()
	}
	if onTail == alwaysTrue || onTail == trueOrFalse {
		yes.total.Add(yes.total, d.tailWeight())
		yes.tail = tail
	}
	if onTail == alwaysFalse || onTail == trueOrFalse {
		no.total.Add(no.total, d.tailWeight())
		no.tail = tail
	}
	return yes, no
}

// A tally gathers the weights of a dist in any order.
type tally struct {
	weights map[number]*big.Int
	tail    interval
	scratch big.Int // reused for products, to save allocating
}

func newTally() *tally { return &tally{weights: map[number]*big.Int{}, tail: nowhere} }

// add adds a·b to the weight of a value.
func (t *tally) add(value number, a, b *big.Int) {
	sum := t.weights[value]
	if sum == nil {
		t.weights[value] = product(a, b)
		return
	}
	t.scratch.Mul(a, b)
	sum.Add(sum, &t.scratch)
}

// addBounded is add for a value of which only bounds are known. That widens the tail, unless the bounds leave just one
// value: in "1d6! > 10" all that is cut off gives 1, so the odds are exact.
func (t *tally) addBounded(bounds interval, a, b *big.Int) {
	if value, ok := bounds.single(); ok {
		t.add(value, a, b)
	} else {
		t.tail = t.tail.union(bounds)
	}
}

// dist gives what was gathered, as weights out of a total.
func (t *tally) dist(total *big.Int) dist {
	d := dist{terms: make([]term, 0, len(t.weights)), total: total, tail: t.tail}
	for value, weight := range t.weights {
		if weight.Sign() != 0 {
			d.terms = append(d.terms, term{value, weight})
		}
	}
	slices.SortFunc(d.terms, func(a, b term) int { return a.value.compare(b.value) })
	return d
}
