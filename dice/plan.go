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

// A die is the shape of each die in a pool. The rolled ones are of type [Die].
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
		tens := i/6 + 1
		units := i%6 + 1
		return 10*tens + units
	}
	return i + 1
}

func (d die) lowest() int64  { return d.face(0) }
func (d die) highest() int64 { return d.face(d.sides - 1) }

// A plan is a pool with all its numbers known. Rolling and odds both work from it. "4d6kh3" has one plan, which is made
// while parsing. "(1d4)d6" has one for each value of the 1d4.
type plan struct {
	count     int64 // of dice, or of a group's members
	die       die
	modifiers []modifier
}

// arguments lists the pool's numbers in the order in which resolve takes them.
func (p *pool) arguments() []node {
	var args []node
	if !p.isGroup() {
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
	for _, arg := range args {
		if !arg.isWhole() {
			return nil, errorAt(p.at, "dice and their modifiers take whole numbers; put floor() around a division")
		}
	}
	nextArg := func() int64 {
		n := args[0].num
		args = args[1:]
		return n
	}
	pl := &plan{count: int64(len(p.members))}
	if !p.isGroup() {
		pl.count = nextArg()
		d, err := p.resolveDie(pl.count, nextArg())
		if err != nil {
			return nil, err
		}
		pl.die = d
	}
	for _, syntax := range p.modifiers {
		m, err := syntax.resolve(pl.die, nextArg)
		if err != nil {
			return nil, err
		}
		pl.modifiers = append(pl.modifiers, m)
	}
	return pl, nil
}

// resolveDie checks the number and size of the dice, and gives the die after its steps along the ladder.
func (p *pool) resolveDie(count, sides int64) (die, *Error) {
	switch {
	case count < 0:
		return die{}, errorAt(p.at, "cannot roll %d dice", count)
	case count > maxDice:
		return die{}, errorAt(p.at, "%d dice are too many; the limit is 100,000", count)
	case sides < 1:
		return die{}, errorAt(p.at, "a die needs at least one side, not %d", sides)
	case sides > maxSides:
		return die{}, errorAt(p.at, "%d sides are too many; the limit is 1,000,000,000", sides)
	}
	if p.steps != 0 {
		stepped, err := Step(int(sides), p.steps)
		if err != nil {
			return die{}, errorAt(p.at, "%v", err)
		}
		sides = int64(stepped)
	}
	return die{kind: p.kind, sides: sides}, nil
}

// resolve makes the modifier for a pool of d, taking its numbers from nextArg.
func (s modifierSyntax) resolve(d die, nextArg func() int64) (modifier, *Error) {
	m := modifier{kind: s.kind}
	if s.arg != nil {
		m.n = nextArg()
	}
	for _, t := range s.tests {
		m.tests = append(m.tests, test{relation: t.relation, target: nextArg(), failure: t.failure})
	}
	if m.kind.explodes() && m.tests == nil {
		m.tests = []test{{relation: equal, target: d.highest()}}
	}
	switch {
	case m.kind.selects() && m.n < 0:
		return modifier{}, errorAt(s.at, "cannot keep or drop %d dice", m.n)
	case m.kind.repeats() && m.matchesEveryFace(d):
		return modifier{}, errorAt(s.at, "this would never stop, because every face of the die matches it")
	}
	return m, nil
}

// scaled is for a group whose members are fractions, as in "{1d6/2, 1d4}>=2". Modifiers work on whole numbers, so the
// members are multiplied by a scale that makes them whole, and this multiplies the bounds and targets to match. It also
// gives what to divide the total by: the scale, or 1 if the members end up counted.
func (pl *plan) scaled(scale int64) (scaled *plan, totalScale int64, err error) {
	scaled = &plan{count: pl.count, modifiers: slices.Clone(pl.modifiers)}
	timesScale := func(n int64) int64 {
		product, overflow := multiply(whole(n), whole(scale))
		err = cmp.Or(err, overflow)
		return product.num
	}
	for i := range scaled.modifiers {
		m := &scaled.modifiers[i]
		if !m.kind.selects() {
			m.n = timesScale(m.n)
		}
		m.tests = slices.Clone(m.tests)
		for j := range m.tests {
			m.tests[j].target = timesScale(m.tests[j].target)
		}
		if m.kind == count {
			scale = 1
		}
	}
	return scaled, scale, err
}

// warnings names the modifiers that no die can match. text is the pool's spelling.
func (pl *plan) warnings(text string) []string {
	var warnings []string
	warn := func(what string) {
		warnings = append(warnings, "No die of "+text+" can "+what)
	}
	// lo and hi bound a die's value after the modifiers so far.
	lo := pl.die.lowest()
	hi := pl.die.highest()
	for _, m := range pl.modifiers {
		canMatch := m.matchesAny(lo, hi)
		switch {
		case m.kind == count && !canMatch:
			warn("pass. To compare the total, put a space before the comparison.")
		case m.kind.explodes() && !canMatch:
			warn("explode. To multiply, write *.")
		case m.kind.rerolls() && !canMatch:
			warn("be rerolled.")
		case m.kind.clamps():
			lo = m.convert(lo)
			hi = m.convert(hi)
		case m.kind == compound:
			lo = min(lo, lo*maxDice)
			hi = math.MaxInt64 - 1
		case m.kind.rolls():
			lo = min(lo, pl.die.lowest()-m.kind.penalty())
			hi = max(hi, pl.die.highest())
		}
	}
	return warnings
}
