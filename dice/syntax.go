package dice

import (
	"fmt"
	"strings"
)

// A node is one part of a parsed expression.
type node interface {
	// spell writes the node as notation, or in words.
	spell(words bool) string
}

type (
	// A constant is a part with no dice in it, worked out while parsing.
	constant struct {
		value number
		text  string
		from  node // what it was worked out from, if it is not a bare number
	}
	unary struct {
		name    string // a key of functions
		operand node
	}
	binaryOp struct {
		at          int
		op          *operator
		left, right node
	}
	bracket struct{ inner node }
	label   struct {
		inner node
		text  string
	}
	// An until rolls its whole operand again until the total passes.
	until struct {
		at      int
		operand node
		test    *relation
		target  number
		spelled node
	}
	// A pool is several dice of one kind, or a group of totals, with its modifiers.
	pool struct {
		at           int
		count, sides node // nil in a group
		kind         dieKind
		steps        int    // along the ladder
		members      []node // of a group
		modifiers    []modifierSyntax
		text         string // the spelling, kept because every roll reports it
		fixed        *plan  // set when no argument holds dice
	}
)

// modifierSyntax is a modifier whose numbers may still have to be rolled.
type modifierSyntax struct {
	at    int
	kind  modifierKind
	arg   node // how many to keep or drop, or the bound of a clamp
	tests []testSyntax
}

type testSyntax struct {
	relation *relation
	target   node
	failure  bool
}

func (c *constant) spell(words bool) string {
	if c.from != nil {
		return c.from.spell(words)
	}
	return c.text
}

func (u *unary) spell(words bool) string {
	if u.name == "-" {
		return "-" + u.operand.spell(words)
	}
	return u.name + "(" + u.operand.spell(words) + ")"
}

func (b *binaryOp) spell(words bool) string {
	left, right := b.left.spell(words), b.right.spell(words)
	switch {
	case b.op == opMin || b.op == opMax:
		return fmt.Sprintf("%s(%s, %s)", b.op.symbol, left, right)
	case words && strings.HasPrefix(b.op.words, "is "):
		return fmt.Sprintf("1 if %s %s %s, else 0", left, b.op.words, right)
	case words && b.op.words != "":
		return left + " " + b.op.words + " " + right
	}
	return left + " " + b.op.symbol + " " + right
}

func (b *bracket) spell(words bool) string { return "(" + b.inner.spell(words) + ")" }
func (l *label) spell(words bool) string   { return l.inner.spell(words) + "[" + l.text + "]" }

func (u *until) spell(words bool) string {
	if words {
		return fmt.Sprintf("%s, rolled again until it is %s %s", u.operand.spell(true), u.test.words, u.spelled.spell(true))
	}
	return fmt.Sprintf("%s until %s %s", u.operand.spell(false), u.test.symbol, u.spelled.spell(false))
}

func (p *pool) spell(words bool) string {
	head := p.spellHead(words)
	var parts []string
	switch steps := max(p.steps, -p.steps); {
	case steps == 0:
	case words:
		parts = append(parts, plural(steps, "step")+" "+p.direction()+" the ladder")
	default:
		parts = append(parts, fmt.Sprint(p.direction(), steps))
	}
	for i, m := range p.modifiers {
		parts = append(parts, m.spell(words, i > 0 && len(p.modifiers[i-1].tests) == 0 && p.modifiers[i-1].arg == nil))
	}
	if words && len(parts) > 0 {
		return head + " (" + strings.Join(parts, ", then ") + ")"
	}
	return head + strings.Join(parts, "")
}

func (p *pool) direction() string {
	if p.steps < 0 {
		return "down"
	}
	return "up"
}

func (p *pool) spellHead(words bool) string {
	if p.members != nil {
		members := make([]string, len(p.members))
		for i, m := range p.members {
			members[i] = m.spell(words)
		}
		return "{" + strings.Join(members, ", ") + "}"
	}
	sides := map[dieKind]string{fudgeDie: "F", tableDie: "66t"}[p.kind]
	if p.kind == plainDie {
		sides = p.sides.spell(words)
	}
	return p.count.spell(words) + "d" + sides
}

// spell needs to know if the modifier before is a bare explosion, which would take a comparison or a "!" for its own.
func (m modifierSyntax) spell(words, afterBare bool) string {
	names := modifierNames[m.kind]
	if words {
		return m.explain(names.words)
	}
	symbol := names.symbol
	if afterBare && m.kind == explode {
		symbol = "x"
	} else if afterBare && m.kind.explodes() {
		symbol = " " + symbol
	}
	if m.arg != nil {
		return symbol + m.arg.spell(false)
	}
	if len(m.tests) == 0 {
		return symbol
	}
	var b strings.Builder
	for i, t := range m.tests {
		switch {
		case t.failure:
			b.WriteString("f")
		case m.kind != count || i > 0 || afterBare:
			b.WriteString(symbol)
		}
		b.WriteString(t.relation.symbol + t.target.spell(false))
	}
	return b.String()
}

func (m modifierSyntax) explain(format string) string {
	if m.arg != nil {
		return fmt.Sprintf(format, m.arg.spell(true))
	}
	if len(m.tests) == 0 {
		return fmt.Sprintf(format, "the highest face")
	}
	var b strings.Builder
	for i, t := range m.tests {
		switch {
		case t.failure:
			b.WriteString(", less each that is ")
		case i > 0:
			b.WriteString(" or ")
		}
		b.WriteString(t.relation.words + " " + t.target.spell(true))
	}
	return fmt.Sprintf(format, b.String())
}
