package dice

import (
	"fmt"
	"slices"
	"strconv"
)

// A spelling is one way to write a modifier.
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

// implied gives a number that was not typed, such as the 1 of "d20".
func implied(n int64) *constant { return &constant{value: whole(n), text: strconv.FormatInt(n, 10)} }

// poolOrAtom reads either, since "3" is only known to be a number of dice when a "d" follows it.
func (p *parser) poolOrAtom() node {
	pl := &pool{at: p.next()}
	if p.accept("{") {
		pl.members = []node{p.total()}
		for p.accept(",") {
			pl.members = append(pl.members, p.total())
		}
		p.expectClosing("}", pl.at)
		return p.finishPool(pl)
	}
	pl.count = p.atom()
	if !p.accept("d") {
		if pl.count == nil {
			p.unexpected("a number or dice")
		}
		return pl.count
	}
	if pl.count == nil {
		pl.count = implied(1)
	}
	pl.kind, pl.sides = p.sides()
	if p.accept("up") {
		pl.steps = p.steps()
	} else if p.accept("down") {
		pl.steps = -p.steps()
	}
	return p.finishPool(pl)
}

// sides reads what follows the "d".
func (p *parser) sides() (dieKind, node) {
	switch {
	case p.accept("%"):
		return plainDie, implied(100)
	case p.accept("f"):
		return fudgeDie, implied(3)
	case p.accept("66t"):
		return tableDie, implied(36)
	}
	sides := p.atom()
	if sides == nil {
		p.unexpected("the number of sides")
	}
	if sides.spell(asNotation) == "66" {
		p.warn("d66 has 66 sides. For the table die that runs from 11 to 66, write d66t.")
	}
	return plainDie, sides
}

// steps reads the number after "up" or "down".
func (p *parser) steps() int {
	at := p.next()
	n, fixed := p.amount().(*constant)
	if !fixed || !n.value.isWhole() {
		p.fail(at, "steps along the ladder take a fixed whole number")
	}
	const far = 99 // past either end of the ladder, and small enough for any int
	return int(max(-far, min(far, n.value.num)))
}

// amount reads a number that is 1 when left out.
func (p *parser) amount() node {
	n := p.atom()
	if n == nil {
		return implied(1)
	}
	return n
}

// target reads a number that must be there, and may be negative.
func (p *parser) target() node {
	negative := p.accept("-")
	n := p.atom()
	if n == nil {
		p.unexpected("a number")
	}
	if negative {
		return newUnary("-", n)
	}
	return n
}

// finishPool reads the pool's modifiers. If none of the pool's numbers is rolled, it makes the plan as well, so that
// faults show at once and no roll has to make it again.
func (p *parser) finishPool(pl *pool) node {
	for {
		m, found := p.modifier(pl.isCounted())
		if !found {
			break
		}
		p.addModifier(pl, m)
	}
	pl.text = pl.spell(asNotation)

	var args []number
	for _, arg := range pl.arguments() {
		c, fixed := arg.(*constant)
		if !fixed {
			return pl
		}
		args = append(args, c.value)
	}
	fixed, err := pl.resolve(args)
	if err != nil {
		panic(err)
	}
	pl.fixed = fixed
	if !pl.isGroup() {
		p.warn(fixed.warnings(pl.text)...)
	}
	return pl
}

func (p *pool) isCounted() bool {
	return slices.ContainsFunc(p.modifiers, func(m modifierSyntax) bool { return m.kind == count })
}

// modifier reads a modifier, if one comes next. counted says that the pool already has a count.
func (p *parser) modifier(counted bool) (m modifierSyntax, found bool) {
	m.at = p.next()
	if p.afterSpace() && p.sees("!=") { // "1d6 != 3" compares the total
		return m, false
	}
	m.kind, found = p.modifierName()
	if found {
		p.modifierArgument(&m)
		return m, true
	}
	// A count can be written with no name: ">=8" for successes, and after that "f1" for failures.
	failure := counted && p.accept("f")
	success := !counted && p.seesComparison()
	if !failure && !success {
		return m, false
	}
	t := p.test()
	t.failure = failure
	m.kind = count
	m.tests = []testSyntax{t}
	return m, true
}

// addModifier puts a modifier after the pool's others. Rerolls or counts that stand side by side become one modifier
// with several tests, so that "r1r2" never ends on a 1.
func (p *parser) addModifier(pl *pool, m modifierSyntax) {
	last := len(pl.modifiers) - 1
	sameAsLast := last >= 0 && pl.modifiers[last].kind == m.kind
	switch {
	case m.kind.rolls() && pl.isGroup():
		p.fail(m.at, "a group cannot explode or be rerolled; put this on the dice inside it")
	case m.kind.rolls() && pl.isCounted():
		p.fail(m.at, "dice cannot explode or be rerolled once they are counted; put this before the count")
	case sameAsLast && (m.kind.rerolls() || m.kind == count):
		pl.modifiers[last].tests = append(pl.modifiers[last].tests, m.tests...)
	case m.kind == count && pl.isCounted():
		p.fail(m.at, "these dice are already counted; put successes and failures side by side")
	default:
		pl.modifiers = append(pl.modifiers, m)
	}
}

// modifierName reads one of the spellings, if one comes next.
func (p *parser) modifierName() (kind modifierKind, found bool) {
	start := p.pos
	for _, s := range spellings {
		// "! !" is two explosions, where "!!" compounds.
		if s.kind == compound && p.sees("!!") && p.text[p.next()+1] != '!' {
			continue
		}
		if !p.accept(s.text) {
			continue
		}
		// A stray word such as "damage" is better named whole than taken for "d", "ma" and the rest.
		if !p.afterSpace() && p.seesStrayLetter() {
			p.pos = start
			return 0, false
		}
		return s.kind, true
	}
	return 0, false
}

// seesStrayLetter reports if a letter comes next that starts nothing in the notation.
func (p *parser) seesStrayLetter() bool {
	if p.pos == len(p.text) || !isLetter(p.text[p.pos]) || p.sees("until") || p.sees("f") {
		return false
	}
	return !slices.ContainsFunc(spellings, func(s spelling) bool { return p.sees(s.text) })
}

// modifierArgument reads what follows a modifier's name. An explosion with nothing after it is left with no test, since
// its highest face may not be known yet.
func (p *parser) modifierArgument(m *modifierSyntax) {
	switch {
	case m.kind.selects():
		m.arg = p.amount()
	case m.kind.clamps():
		m.arg = p.target()
	case m.kind == count || p.seesComparison() || p.seesDigit() || p.sees("("):
		m.tests = []testSyntax{p.test()}
	case m.kind.rerolls():
		m.tests = []testSyntax{{relation: equal, target: implied(1)}}
	}
}

var comparisonStarts = []string{">", "<", "=", "≥", "≤", "≠"}

// seesComparison reports if one is attached to the dice. After a space it compares totals instead.
func (p *parser) seesComparison() bool {
	return !p.afterSpace() && slices.ContainsFunc(comparisonStarts, p.sees)
}

// test reads a comparison and its target. A target alone means "=".
func (p *parser) test() testSyntax {
	r := p.relation()
	target := p.target()
	switch r {
	case nil:
		r = equal
	case over, under:
		const format = "%[1]s%[2]s means %[3]s %[2]s, and leaves %[2]s out. " +
			"Roll20 includes it; for that, write %[1]s=%[2]s."
		p.warn(fmt.Sprintf(format, r.symbol, target.spell(asNotation), r.words))
	}
	return testSyntax{relation: r, target: target}
}
