package dice

import (
	"cmp"
	"math"
	"slices"
)

type dieKind uint8

const (
	plainDie dieKind = iota
	fudgeDie         // -1, 0, +1
	tableDie         // two d6 read as tens and units
)

type die struct {
	kind  dieKind
	sides int64
}

// face gives the i-th lowest face, from 0.
func (d die) face(i int64) int64 {
	switch d.kind {
	case fudgeDie:
		return i - 1
	case tableDie:
		return 10*(i/6+1) + i%6 + 1
	}
	return i + 1
}

func (d die) lowest() int64  { return d.face(0) }
func (d die) highest() int64 { return d.face(d.sides - 1) }

type modifierKind uint8

const (
	keepHighest modifierKind = iota
	keepLowest
	dropHighest
	dropLowest
	explode
	explodeOnce
	compound
	penetrate
	reroll
	rerollOnce
	clampMin
	clampMax
	count
)

var modifierNames = [...]struct{ symbol, words string }{
	keepHighest: {"kh", "keep the highest %s"},
	keepLowest:  {"kl", "keep the lowest %s"},
	dropHighest: {"dh", "drop the highest %s"},
	dropLowest:  {"dl", "drop the lowest %s"},
	explode:     {"!", "add a die for each that is %s"},
	explodeOnce: {"xo", "add a die, once, for each that is %s"},
	compound:    {"!!", "roll again and add on to each that is %s"},
	penetrate:   {"!p", "add a die, less 1, for each that is %s"},
	reroll:      {"r", "reroll while a die is %s"},
	rerollOnce:  {"ro", "reroll once each that is %s"},
	clampMin:    {"min", "raise each die to at least %s"},
	clampMax:    {"max", "lower each die to at most %s"},
	count:       {"cs", "count each that is %s"},
}

func (k modifierKind) selects() bool  { return k <= dropLowest }
func (k modifierKind) explodes() bool { return explode <= k && k <= penetrate }
func (k modifierKind) rerolls() bool  { return k == reroll || k == rerollOnce }
func (k modifierKind) rolls() bool    { return k.explodes() || k.rerolls() }
func (k modifierKind) repeats() bool  { return k.rolls() && k != explodeOnce && k != rerollOnce }

// A plan is a pool with all its numbers known. Rolling and odds both work from it.
type plan struct {
	count     int64
	die       die
	modifiers []modifier
}

type modifier struct {
	kind  modifierKind
	n     int64
	tests []test
}

type test struct {
	relation *relation
	target   int64
	failure  bool
}

func (m modifier) passes(face int64, failure bool) bool {
	for _, t := range m.tests {
		if t.failure == failure && t.relation.holds(cmp.Compare(face, t.target)) {
			return true
		}
	}
	return false
}

func (m modifier) matches(face int64) bool { return m.passes(face, false) }

// convert applies a clamp or a count to one die.
func (m modifier) convert(face int64) int64 {
	switch m.kind {
	case clampMin:
		return max(face, m.n)
	case clampMax:
		return min(face, m.n)
	}
	return truth(m.passes(face, false)).num - truth(m.passes(face, true)).num
}

// kept gives the ranks, lowest first, that a keep or drop leaves of n dice.
func (m modifier) kept(n int64) (from, to int64) {
	k := min(m.n, n)
	switch m.kind {
	case keepHighest:
		return n - k, n
	case keepLowest:
		return 0, k
	case dropHighest:
		return 0, n - k
	}
	return k, n
}

// probes gives values that stand for all from lo to hi. Only the ends and the targets' neighbours can differ, so a die
// of any size takes a few steps.
func (m modifier) probes(lo, hi int64) []int64 {
	probes := []int64{lo, hi}
	for _, t := range m.tests {
		probes = append(probes, t.target-1, t.target, t.target+1)
	}
	return slices.DeleteFunc(probes, func(v int64) bool { return v < lo || v > hi })
}

// survey reports if any, and if all, of the values from lo to hi match.
func (m modifier) survey(lo, hi int64) (some, all bool) {
	all = true
	for _, v := range m.probes(lo, hi) {
		some, all = some || m.matches(v), all && m.matches(v)
	}
	return some, all
}

func (m modifier) matchesEvery(d die) bool {
	if d.kind != tableDie {
		_, all := m.survey(d.lowest(), d.highest())
		return all
	}
	for i := range d.sides {
		if !m.matches(d.face(i)) {
			return false
		}
	}
	return true
}

// arguments lists the pool's numbers in the order in which resolve takes them.
func (p *pool) arguments() []node {
	var args []node
	if p.members == nil {
		args = append(args, p.count, p.sides)
	}
	for _, m := range p.modifiers {
		if m.arg != nil {
			args = append(args, m.arg)
		}
		for _, t := range m.tests {
			args = append(args, t.target)
		}
	}
	return args
}

// resolve makes the plan for one set of values of the pool's arguments.
func (p *pool) resolve(args []number) (*plan, *Error) {
	if slices.ContainsFunc(args, func(n number) bool { return n.den != 1 }) {
		return nil, errorAt(p.at, "dice and their modifiers take whole numbers; put floor() around a division")
	}
	next := func() int64 {
		n := args[0].num
		args = args[1:]
		return n
	}
	pl := &plan{count: int64(len(p.members))}
	if p.members == nil {
		pl.count, pl.die = next(), die{p.kind, next()}
		if err := p.shape(pl); err != nil {
			return nil, err
		}
	}
	for _, syntax := range p.modifiers {
		m := modifier{kind: syntax.kind}
		if syntax.arg != nil {
			m.n = next()
		}
		for _, t := range syntax.tests {
			m.tests = append(m.tests, test{t.relation, next(), t.failure})
		}
		if m.kind.explodes() && m.tests == nil {
			m.tests = []test{{relation: equal, target: pl.die.highest()}}
		}
		switch {
		case m.kind.selects() && m.n < 0:
			return nil, errorAt(syntax.at, "cannot keep or drop %d dice", m.n)
		case m.kind.repeats() && m.matchesEvery(pl.die):
			return nil, errorAt(syntax.at, "this would never stop, because every face of the die matches it")
		}
		pl.modifiers = append(pl.modifiers, m)
	}
	return pl, nil
}

// shape checks the number and size of the dice, and steps them along the ladder.
func (p *pool) shape(pl *plan) *Error {
	switch {
	case pl.count < 0:
		return errorAt(p.at, "cannot roll %d dice", pl.count)
	case pl.count > maxDice:
		return errorAt(p.at, "%d dice are too many; the limit is 100,000", pl.count)
	case pl.die.sides < 1:
		return errorAt(p.at, "a die needs at least one side, not %d", pl.die.sides)
	case pl.die.sides > maxSides:
		return errorAt(p.at, "%d sides are too many; the limit is 1,000,000,000", pl.die.sides)
	case p.steps != 0:
		sides, err := Step(int(pl.die.sides), p.steps)
		if err != nil {
			return errorAt(p.at, "%v", err)
		}
		pl.die.sides = int64(sides)
	}
	return nil
}

// scaled gives a group's plan for members that were multiplied by scale to make them whole, and the scale of its total.
func (pl *plan) scaled(scale int64) (*plan, int64, error) {
	out := &plan{count: pl.count, modifiers: slices.Clone(pl.modifiers)}
	var failed error
	times := func(n int64) int64 {
		product, err := multiply(whole(n), whole(scale))
		failed = cmp.Or(failed, err)
		return product.num
	}
	for i := range out.modifiers {
		m := &out.modifiers[i]
		if !m.kind.selects() {
			m.n = times(m.n)
		}
		m.tests = slices.Clone(m.tests)
		for j := range m.tests {
			m.tests[j].target = times(m.tests[j].target)
		}
		if m.kind == count {
			scale = 1
		}
	}
	return out, scale, failed
}

// doubts lists the modifiers that can do nothing.
func (pl *plan) doubts(text string) []string {
	var doubts []string
	lo, hi := pl.die.lowest(), pl.die.highest()
	for _, m := range pl.modifiers {
		some, _ := m.survey(lo, hi)
		switch {
		case m.kind == count && !some:
			doubts = append(doubts, "No die of "+text+" can pass. To compare the total, put a space before the comparison.")
		case m.kind.explodes() && !some:
			doubts = append(doubts, "No die of "+text+" can explode. To multiply, write *.")
		case m.kind.rerolls() && !some:
			doubts = append(doubts, "No die of "+text+" can be rerolled.")
		case m.kind == clampMin || m.kind == clampMax:
			lo, hi = m.convert(lo), m.convert(hi)
		case m.kind == compound:
			lo, hi = min(lo, lo*maxDice), math.MaxInt64-1
		case m.kind == penetrate:
			lo, hi = min(lo, pl.die.lowest()-1), max(hi, pl.die.highest())
		case m.kind.rolls():
			lo, hi = min(lo, pl.die.lowest()), max(hi, pl.die.highest())
		}
	}
	return doubts
}
