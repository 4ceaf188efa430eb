package dice

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// The parser descends through this grammar, and works out every part that holds no dice as it goes.
//
//	total   = sum [ "until" relation sum ] [ relation sum ]
//	sum     = product { ( "+" | "-" ) product }
//	product = signed { ( "*" | "/" | "//" | "%" ) signed }
//	signed  = ( "+" | "-" ) signed | term [ "**" signed ]
//	term    = ( function | pool | atom ) { "[" label "]" }
//	pool    = ( [ atom ] "d" sides | "{" total { "," total } "}" ) { modifier }
//	atom    = number | "(" total ")"
type parser struct {
	text     string
	pos      int
	depth    int
	comment  string
	warnings []string
}

// fail unwinds to parse.
func (p *parser) fail(at int, format string, args ...any) { panic(errorAt(at, format, args...)) }

func (p *parser) warn(warnings ...string) {
	for _, w := range warnings {
		if !slices.Contains(p.warnings, w) {
			p.warnings = append(p.warnings, w)
		}
	}
}

func (p *parser) parse() (root node, err *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if err, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	if utf8.RuneCountInString(p.text) > maxLength {
		p.fail(0, "the expression is too long; the limit is 4,000 characters")
	}
	p.accept("/roll", "/r", "!roll", "!r") // pasted from a chat box
	root = p.total()
	if p.accept("#") {
		p.comment = strings.TrimSpace(p.text[p.pos:])
	} else if p.next() < len(p.text) {
		p.unexpected("an operator, a modifier or the end")
	}
	return root, nil
}

func (p *parser) total() node {
	n := p.sum()
	if at := p.next(); p.accept("until") {
		n = p.until(at, n)
	}
	at := p.next()
	if r := p.relation(); r != nil {
		n = p.join(at, r.operator(), n, p.sum())
	}
	return n
}

func (p *parser) until(at int, operand node) node {
	test := p.relation()
	if test == nil {
		p.unexpected("a comparison such as >= 6")
	}
	targetAt := p.next()
	target, fixed := p.sum().(*constant)
	if !fixed {
		p.fail(targetAt, "until needs a fixed number to compare with, not dice")
	}
	if _, fixed := operand.(*constant); fixed {
		p.fail(at, "until needs dice before it")
	}
	return &until{at, operand, test, target.value, target}
}

func (p *parser) sum() node { return p.chain(p.product, opAdd, opSubtract) }

func (p *parser) product() node {
	return p.chain(p.signed, opMultiply, opFloorDivide, opDivide, opModulo)
}

func (p *parser) chain(operand func() node, ops ...*operator) node {
	n := operand()
	for {
		at := p.next()
		i := slices.IndexFunc(ops, func(op *operator) bool { return p.accept(op.symbol) })
		if i < 0 {
			return n
		}
		n = p.join(at, ops[i], n, operand())
	}
}

func (p *parser) signed() node {
	if p.depth++; p.depth > maxDepth {
		p.fail(p.next(), "this is nested too deeply; the limit is 100 levels")
	}
	defer func() { p.depth-- }()
	switch {
	case p.accept("+"):
		return p.signed()
	case p.accept("-"):
		return apply("-", p.signed())
	}
	n := p.term()
	if at := p.next(); p.accept("**") {
		return p.join(at, opPower, n, p.signed())
	}
	return n
}

func (p *parser) term() node {
	n := p.function()
	if n == nil {
		n = p.poolOrAtom()
	}
	for at := p.next(); p.accept("["); at = p.next() {
		text, _, closed := strings.Cut(p.text[p.pos:], "]")
		if !closed {
			p.fail(at, `this label is never closed; add "]"`)
		}
		p.pos += len(text) + 1
		n = wrap(&label{n, strings.TrimSpace(text)}, n)
	}
	return n
}

func (p *parser) function() node {
	at := p.next()
	for _, name := range []string{"floor", "ceil", "round", "abs"} {
		if p.accept(name + "(") {
			operand := p.total()
			p.expect(")", at+len(name))
			return apply(name, operand)
		}
	}
	for _, op := range []*operator{opMin, opMax} {
		if p.accept(op.symbol + "(") {
			n := p.total()
			for p.accept(",") {
				n = p.join(at, op, n, p.total())
			}
			p.expect(")", at+len(op.symbol))
			return n
		}
	}
	return nil
}

// atom gives nil if no number or bracket comes next.
func (p *parser) atom() node {
	at := p.next()
	switch {
	case p.seesDigit():
		return p.literal()
	case p.accept("("):
		inner := p.total()
		p.expect(")", at)
		return wrap(&bracket{inner}, inner)
	}
	return nil
}

func (p *parser) join(at int, op *operator, left, right node) node {
	n := &binaryOp{at, op, left, right}
	a, leftFixed := left.(*constant)
	b, rightFixed := right.(*constant)
	if !rightFixed {
		return n
	}
	if !leftFixed {
		// A zero divisor or a fractional power fails whatever the dice show, so any left side finds it.
		if _, err := op.apply(whole(1), b.value); errors.Is(err, errDivideByZero) || errors.Is(err, errFractionPower) {
			p.fail(at, "%v", err)
		}
		return n
	}
	value, err := op.apply(a.value, b.value)
	if err != nil {
		p.fail(at, "%v", err)
	}
	return &constant{value: value, from: n}
}

func apply(name string, operand node) node {
	n := &unary{name, operand}
	if c, fixed := operand.(*constant); fixed {
		return &constant{value: functions[name](c.value), from: n}
	}
	return n
}

// wrap gives outer, which has the value of inner, as a constant if inner is one.
func wrap(outer, inner node) node {
	if c, fixed := inner.(*constant); fixed {
		return &constant{value: c.value, from: outer}
	}
	return outer
}
