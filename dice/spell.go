package dice

import (
	"fmt"
	"strings"
)

// A style is a way to write an expression.
type style int

const (
	asNotation style = iota // "4d6kh3", which parses again to the same expression
	asWords                 // "4d6 (keep the highest 3)"
)

func (c *constant) spell(s style) string {
	if c.from != nil {
		return c.from.spell(s)
	}
	return c.text
}

func (u *unary) spell(s style) string {
	if u.name == "-" {
		return "-" + u.operand.spell(s)
	}
	return u.name + "(" + u.operand.spell(s) + ")"
}

func (b *binaryOp) spell(s style) string {
	left := b.left.spell(s)
	right := b.right.spell(s)
	switch {
	case b.op == opMin || b.op == opMax:
		return fmt.Sprintf("%s(%s, %s)", b.op.symbol, left, right)
	case s == asWords && b.op.relation != nil:
		return fmt.Sprintf("1 if %s is %s %s, else 0", left, b.op.relation.words, right)
	case s == asWords && b.op.words != "":
		return left + " " + b.op.words + " " + right
	}
	return left + " " + b.op.symbol + " " + right
}

func (b *bracket) spell(s style) string { return "(" + b.inner.spell(s) + ")" }

func (l *label) spell(s style) string { return l.inner.spell(s) + "[" + l.text + "]" }

func (u *until) spell(s style) string {
	operand := u.operand.spell(s)
	target := u.target.spell(s)
	if s == asWords {
		return fmt.Sprintf("%s, rolled again until it is %s %s", operand, u.relation.words, target)
	}
	return fmt.Sprintf("%s until %s %s", operand, u.relation.symbol, target)
}

func (p *pool) spell(s style) string {
	var parts []string
	if p.steps != 0 {
		parts = append(parts, p.spellSteps(s))
	}
	afterBare := false
	for _, m := range p.modifiers {
		if s == asWords {
			parts = append(parts, m.words())
		} else {
			parts = append(parts, m.notation(afterBare))
		}
		afterBare = m.isBare()
	}
	if s == asWords && len(parts) > 0 {
		return p.spellDice(s) + " (" + strings.Join(parts, ", then ") + ")"
	}
	return p.spellDice(s) + strings.Join(parts, "")
}

// spellDice writes the pool without its steps and modifiers.
func (p *pool) spellDice(s style) string {
	if p.isGroup() {
		members := make([]string, len(p.members))
		for i, member := range p.members {
			members[i] = member.spell(s)
		}
		return "{" + strings.Join(members, ", ") + "}"
	}
	switch p.kind {
	case fudgeDie:
		return p.count.spell(s) + "dF"
	case tableDie:
		return p.count.spell(s) + "d66t"
	}
	return p.count.spell(s) + "d" + p.sides.spell(s)
}

func (p *pool) spellSteps(s style) string {
	direction := "up"
	steps := p.steps
	if steps < 0 {
		direction = "down"
		steps = -steps
	}
	if s == asWords {
		return plural(steps, "step") + " " + direction + " the ladder"
	}
	return fmt.Sprint(direction, steps)
}

// isBare reports if the modifier is a symbol with nothing after it, such as "!". Only an explosion can be.
func (m modifierSyntax) isBare() bool { return m.arg == nil && len(m.tests) == 0 }

// notation writes the modifier. A bare explosion just before it would swallow a "!" or a comparison when the text is
// parsed again, so afterBare asks for a spelling that starts with neither.
func (m modifierSyntax) notation(afterBare bool) string {
	symbol := modifierNames[m.kind].symbol
	if afterBare && m.kind == explode {
		symbol = "x"
	} else if afterBare && m.kind.explodes() {
		symbol = " " + symbol
	}
	if m.isBare() {
		return symbol
	}
	if m.arg != nil {
		return symbol + m.arg.spell(asNotation)
	}
	var b strings.Builder
	for i, t := range m.tests {
		nameless := m.kind == count && i == 0 && !afterBare // "5d10>=8" needs no "cs"
		if t.failure {
			b.WriteString("f")
		} else if !nameless {
			b.WriteString(symbol)
		}
		b.WriteString(t.relation.symbol + t.target.spell(asNotation))
	}
	return b.String()
}

// words says what the modifier does.
func (m modifierSyntax) words() string {
	format := modifierNames[m.kind].words
	if m.isBare() {
		return fmt.Sprintf(format, "the highest face")
	}
	if m.arg != nil {
		return fmt.Sprintf(format, m.arg.spell(asWords))
	}
	var b strings.Builder
	for i, t := range m.tests {
		if t.failure {
			b.WriteString(", less each that is ")
		} else if i > 0 {
			b.WriteString(" or ")
		}
		b.WriteString(t.relation.words + " " + t.target.spell(asWords))
	}
	return fmt.Sprintf(format, b.String())
}
