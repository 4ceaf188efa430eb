package dice

import "math"

// A span bounds the values that cut-off explosions can lead to. It may be wider than the truth, but never narrower.
type span struct{ lo, hi float64 }

var (
	nowhere  = span{math.Inf(1), math.Inf(-1)}
	anywhere = span{math.Inf(-1), math.Inf(1)}
	never    = span{0, 0} // what a comparison can give
	always   = span{1, 1}
	either   = span{0, 1}
)

func point(n number) span { return span{n.float(), n.float()} }

func (s span) empty() bool         { return s.lo > s.hi }
func (s span) holds(n number) bool { return s.lo <= n.float() && n.float() <= s.hi }
func (s span) with(t span) span    { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }

// only gives the one whole number that the span holds, if it holds no other.
func (s span) only() (number, bool) {
	return whole(int64(s.lo)), s.lo == s.hi && s.lo == math.Floor(s.lo) && math.Abs(s.lo) <= maxValue
}

// ends gives the span as whole numbers.
func (s span) ends() (lo, hi int64) {
	return int64(max(s.lo, -2*maxValue)), int64(min(s.hi, 2*maxValue))
}

// corners bounds a function that rises or falls steadily in each of its arguments.
func corners(a, b span, f func(x, y float64) float64) span {
	out := nowhere
	for _, x := range [...]float64{a.lo, a.hi} {
		for _, y := range [...]float64{b.lo, b.hi} {
			if v := f(x, y); !math.IsNaN(v) { // the other corners cover infinity less infinity, and the like
				out = out.with(span{v, v})
			}
		}
	}
	return out
}

func times(x, y float64) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return x * y
}

func (op *operator) reach(a, b span) span {
	dividesByZero := b.holds(whole(0))
	switch {
	case a.empty() || b.empty():
		return nowhere
	case op.relation != nil:
		return op.relation.reach(a, b)
	case op == opAdd:
		return span{a.lo + b.lo, a.hi + b.hi}
	case op == opSubtract:
		return span{a.lo - b.hi, a.hi - b.lo}
	case op == opMultiply:
		return corners(a, b, times)
	case op == opMin:
		return corners(a, b, math.Min)
	case op == opMax:
		return corners(a, b, math.Max)
	case op == opDivide && !dividesByZero:
		return corners(a, b, func(x, y float64) float64 { return x / y })
	case op == opFloorDivide && !dividesByZero:
		return reachOfFunction("floor", opDivide.reach(a, b))
	case op == opModulo && !dividesByZero:
		return b.with(never)
	case op == opPower && a.lo >= 1:
		return corners(a, b, math.Pow)
	}
	return anywhere
}

func (r *relation) reach(a, b span) span {
	out := nowhere
	for i, possible := range [...]bool{a.lo < b.hi, a.lo <= b.hi && b.lo <= a.hi, a.hi > b.lo} {
		if possible && !a.empty() && !b.empty() {
			out = out.with(point(truth(r.holds(i - 1))))
		}
	}
	return out
}

func reachOfFunction(name string, s span) span {
	switch {
	case s.empty():
		return s
	case name == "-":
		return span{-s.hi, -s.lo}
	case name == "abs":
		return span{max(0, s.lo, -s.hi), max(s.hi, -s.lo)}
	}
	f := map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "round": func(x float64) float64 { return math.Floor(x + 0.5) }}[name]
	return span{f(s.lo), f(s.hi)}
}

// verdict gives what the modifier's test can say of a span.
func (m modifier) verdict(s span) span {
	if s.empty() {
		return nowhere
	}
	switch some, all := m.survey(s.ends()); {
	case all:
		return always
	case some:
		return either
	}
	return never
}

// reach bounds what a clamp or a count makes of a span.
func (m modifier) reach(s span) span {
	if s.empty() {
		return s
	}
	switch bound := point(whole(m.n)); m.kind {
	case clampMin:
		return opMax.reach(s, bound)
	case clampMax:
		return opMin.reach(s, bound)
	}
	out := nowhere
	for _, v := range m.probes(s.ends()) {
		out = out.with(point(whole(m.convert(v))))
	}
	return out
}
