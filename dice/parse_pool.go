package dice

import (
	"fmt"
	"slices"
	"strconv"
)

type spelling struct {
	text string
	kind modifierKind
}

// spellings are tried in order, so each comes before any that it starts with.
var spellings = []spelling{
	{"kh", keepHighest}, {"kl", keepLowest}, {"k", keepHighest},
	{"dh", dropHighest}, {"dl", dropLowest}, {"d", dropLowest}, {"ph", dropHighest}, {"pl", dropLowest},
	{"!!", compound}, {"!p", penetrate}, {"!o", explodeOnce}, {"!", explode},
	{"xo", explodeOnce}, {"x", explode}, {"e", explode},
	{"ro", rerollOnce}, {"rr", reroll}, {"r", reroll},
	{"min", clampMin}, {"mi", clampMin}, {"max", clampMax}, {"ma", clampMax},
	{"cs", count},
}

func fixedAt(n int64) *constant { return &constant{value: whole(n), text: strconv.FormatInt(n, 10)} }

func (p *parser) poolOrAtom() node {
	pl := &pool{at: p.next()}
	if p.accept("{") {
		for more := true; more; more = p.accept(",") {
			pl.members = append(pl.members, p.total())
		}
		p.expect("}", pl.at)
		return p.finish(pl)
	}
	pl.count = p.atom()
	if !p.accept("d") {
		if pl.count == nil {
			p.unexpected("a number or dice")
		}
		return pl.count
	}
	if pl.count == nil {
		pl.count = fixedAt(1)
	}
	p.sides(pl)
	return p.finish(pl)
}

func (p *parser) sides(pl *pool) {
	switch {
	case p.accept("%"):
		pl.sides = fixedAt(100)
	case p.accept("f"):
		pl.kind, pl.sides = fudgeDie, fixedAt(3)
	case p.accept("66t"):
		pl.kind, pl.sides = tableDie, fixedAt(36)
	default:
		if pl.sides = p.atom(); pl.sides == nil {
			p.unexpected("the number of sides")
		}
		if pl.sides.spell(false) == "66" {
			p.warn("d66 has 66 sides. For the table die that runs from 11 to 66, write d66t.")
		}
	}
	if p.accept("up") {
		pl.steps = p.steps()
	} else if p.accept("down") {
		pl.steps = -p.steps()
	}
}

func (p *parser) steps() int {
	at := p.next()
	n, fixed := p.amount().(*constant)
	if !fixed || n.value.den != 1 {
		p.fail(at, "steps along the ladder take a fixed whole number")
	}
	return int(max(-99, min(99, n.value.num)))
}

// amount reads a number that is 1 when left out.
func (p *parser) amount() node {
	if n := p.atom(); n != nil {
		return n
	}
	return fixedAt(1)
}

// target reads a number that must be there, and may be negative.
func (p *parser) target() node {
	negative := p.accept("-")
	n := p.atom()
	if n == nil {
		p.unexpected("a number")
	}
	if negative {
		return apply("-", n)
	}
	return n
}

// finish reads the modifiers, and plans the pool now if it can.
func (p *parser) finish(pl *pool) node {
	for more := true; more; {
		more = p.modifier(pl)
	}
	pl.text = pl.spell(false)
	var args []number
	for _, arg := range pl.arguments() {
		c, fixed := arg.(*constant)
		if !fixed {
			return pl
		}
		args = append(args, c.value)
	}
	var err *Error
	if pl.fixed, err = pl.resolve(args); err != nil {
		panic(err)
	}
	if pl.members == nil {
		p.warn(pl.fixed.doubts(pl.text)...)
	}
	return pl
}

// modifier reads one, and reports if there was one.
func (p *parser) modifier(pl *pool) bool {
	m := modifierSyntax{at: p.next(), kind: count}
	counted := slices.ContainsFunc(pl.modifiers, func(m modifierSyntax) bool { return m.kind == count })
	switch {
	case p.afterSpace() && p.sees("!="):
		return false
	case p.modifierName(&m):
		p.modifierArgument(&m)
	case counted && p.accept("f"):
		m.tests = []testSyntax{p.test()}
		m.tests[0].failure = true
	case !counted && p.seesComparison():
		m.tests = []testSyntax{p.test()}
	default:
		return false
	}
	last := len(pl.modifiers) - 1
	switch {
	case m.kind.rolls() && pl.members != nil:
		p.fail(m.at, "a group cannot explode or be rerolled; put this on the dice inside it")
	case m.kind.rolls() && counted:
		p.fail(m.at, "dice cannot explode or be rerolled once they are counted; put this before the count")
	case last >= 0 && pl.modifiers[last].kind == m.kind && (m.kind.rerolls() || m.kind == count):
		pl.modifiers[last].tests = append(pl.modifiers[last].tests, m.tests...)
	case m.kind == count && counted:
		p.fail(m.at, "these dice are already counted; put successes and failures side by side")
	default:
		pl.modifiers = append(pl.modifiers, m)
	}
	return true
}

func (p *parser) modifierName(m *modifierSyntax) bool {
	start := p.pos
	for _, s := range spellings {
		// "! !" is two explosions, where "!!" compounds.
		if s.kind == compound && p.sees("!!") && p.text[p.next()+1] != '!' {
			continue
		}
		if p.accept(s.text) {
			m.kind = s.kind
			break
		}
	}
	// A stray word such as "damage" is better named whole than taken for "d", "ma" and the rest.
	if p.pos > start && p.next() == p.pos && p.seesStrayLetter() {
		p.pos = start
	}
	return p.pos > start
}

func (p *parser) seesStrayLetter() bool {
	if p.pos == len(p.text) || p.sees("until") || p.sees("f") {
		return false
	}
	c := p.text[p.pos] | 0x20
	return 'a' <= c && c <= 'z' && !slices.ContainsFunc(spellings, func(s spelling) bool { return p.sees(s.text) })
}

func (p *parser) modifierArgument(m *modifierSyntax) {
	switch {
	case m.kind.selects():
		m.arg = p.amount()
	case m.kind == clampMin || m.kind == clampMax:
		m.arg = p.target()
	case m.kind == count || p.seesComparison() || p.seesDigit() || p.sees("("):
		m.tests = []testSyntax{p.test()}
	case m.kind.rerolls():
		m.tests = []testSyntax{{relation: equal, target: fixedAt(1)}}
	}
}

// seesComparison reports if one is attached to the dice. After a space it compares totals instead.
func (p *parser) seesComparison() bool {
	return !p.afterSpace() && slices.ContainsFunc([]string{">", "<", "=", "≥", "≤", "≠"}, p.sees)
}

func (p *parser) test() testSyntax {
	t := testSyntax{relation: p.relation()}
	t.target = p.target()
	switch t.relation {
	case nil:
		t.relation = equal
	case over, under:
		n := t.target.spell(false)
		p.warn(fmt.Sprintf("%[1]s%[2]s means %[3]s %[2]s, and leaves %[2]s out. Roll20 includes it; for that, write %[1]s=%[2]s.",
			t.relation.symbol, n, t.relation.words))
	}
	return t
}
