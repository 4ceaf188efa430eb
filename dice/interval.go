package dice

import "math"

// Exploding dice have no last total, so their odds are cut off somewhere. To tell which of the listed chances are still
// exact, the values that were cut off are followed through the rest of the expression by interval arithmetic. If 1d6!
// is listed up to 95, the others lie in [97, ∞), and in 1d6!+2 they lie in [99, ∞): every total below 99 is exact.

// An interval bounds some values, both ends included. It may be wider than the truth, but never narrower.
type interval struct{ lo, hi float64 }

var (
	nowhere  = interval{math.Inf(1), math.Inf(-1)}
	anywhere = interval{math.Inf(-1), math.Inf(1)}
)

// What a comparison, whose result is 1 or 0, can give.
var (
	alwaysFalse = interval{0, 0}
	alwaysTrue  = interval{1, 1}
	trueOrFalse = interval{0, 1}
)

// point gives the interval that holds one number.
func point(n number) interval { return interval{n.float(), n.float()} }

func (s interval) empty() bool { return s.lo > s.hi }

func (s interval) contains(n number) bool { return s.lo <= n.float() && n.float() <= s.hi }

// union gives the smallest interval that holds both.
func (s interval) union(t interval) interval { return interval{min(s.lo, t.lo), max(s.hi, t.hi)} }

// single gives the interval's value, and reports if it is just one whole number.
func (s interval) single() (number, bool) {
	if s.lo != s.hi || s.lo != math.Floor(s.lo) || math.Abs(s.lo) > maxValue {
		return number{}, false
	}
	return whole(int64(s.lo)), true
}

// wholeEnds gives the ends as whole numbers. An infinite end becomes a number beyond any that an expression can hold.
func (s interval) wholeEnds() (lo, hi int64) {
	return int64(max(s.lo, -2*maxValue)), int64(min(s.hi, 2*maxValue))
}

// corners bounds a function that only rises or only falls in each argument while the other is held still. Such a
// function has its extremes at the ends of the intervals.
func corners(a, b interval, f func(x, y float64) float64) interval {
	out := nowhere
	for _, x := range [...]float64{a.lo, a.hi} {
		for _, y := range [...]float64{b.lo, b.hi} {
			v := f(x, y)
			if !math.IsNaN(v) { // the other corners cover infinity over infinity, and the like
				out = out.union(interval{v, v})
			}
		}
	}
	return out
}

// times multiplies two bounds. An infinite bound stands for finite values, so zero times it is zero.
func times(x, y float64) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return x * y
}

// bounds holds every result of the operator on a value from a and a value from b.
func (op *operator) bounds(a, b interval) interval {
	dividesByZero := b.contains(whole(0))
	switch {
	case a.empty() || b.empty():
		return nowhere
	case op.relation != nil:
		return op.relation.bounds(a, b)
	case op == opAdd:
		return interval{a.lo + b.lo, a.hi + b.hi}
	case op == opSubtract:
		return interval{a.lo - b.hi, a.hi - b.lo}
	case op == opMultiply:
		return corners(a, b, times)
	case op == opMin:
		return corners(a, b, math.Min)
	case op == opMax:
		return corners(a, b, math.Max)
	case op == opDivide && !dividesByZero:
		return corners(a, b, func(x, y float64) float64 { return x / y })
	case op == opFloorDivide && !dividesByZero:
		return functionBounds("floor", opDivide.bounds(a, b))
	case op == opModulo && !dividesByZero:
		return b.union(point(whole(0))) // a remainder lies between zero and the divisor
	case op == opPower && a.lo >= 1:
		return corners(a, b, math.Pow)
	}
	return anywhere
}

// bounds holds every result of comparing a value from a with a value from b.
func (r *relation) bounds(a, b interval) interval {
	out := nowhere
	if a.empty() || b.empty() {
		return out
	}
	if a.lo < b.hi {
		out = out.union(point(oneIf(r.below)))
	}
	if a.lo <= b.hi && b.lo <= a.hi {
		out = out.union(point(oneIf(r.equal)))
	}
	if a.hi > b.lo {
		out = out.union(point(oneIf(r.above)))
	}
	return out
}

// functionBounds holds every result of one of the functions on a value from s.
func functionBounds(name string, s interval) interval {
	if s.empty() {
		return s
	}
	switch name {
	case "-":
		return interval{-s.hi, -s.lo}
	case "abs":
		return interval{max(0, s.lo, -s.hi), max(s.hi, -s.lo)}
	case "floor":
		return interval{math.Floor(s.lo), math.Floor(s.hi)}
	case "ceil":
		return interval{math.Ceil(s.lo), math.Ceil(s.hi)}
	case "round":
		return interval{math.Floor(s.lo + 0.5), math.Floor(s.hi + 0.5)}
	}
	panic("dice: no bounds for the function " + name)
}

// matchBounds holds every result of [modifier.matches] on a value from s.
func (m modifier) matchBounds(s interval) interval {
	if s.empty() {
		return nowhere
	}
	lo, hi := s.wholeEnds()
	switch {
	case m.matchesAll(lo, hi):
		return alwaysTrue
	case m.matchesAny(lo, hi):
		return trueOrFalse
	}
	return alwaysFalse
}

// convertBounds holds every result of [modifier.convert] on a value from s.
func (m modifier) convertBounds(s interval) interval {
	if s.empty() {
		return s
	}
	switch m.kind {
	case clampMin:
		return opMax.bounds(s, point(whole(m.n)))
	case clampMax:
		return opMin.bounds(s, point(whole(m.n)))
	}
	out := nowhere
	for _, v := range m.samples(s.wholeEnds()) {
		out = out.union(point(whole(m.convert(v))))
	}
	return out
}

// sumBounds holds every sum of n values from s.
func sumBounds(s interval, n int64) interval { return opMultiply.bounds(point(whole(n)), s) }
