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
	pos      int // of the first byte that is not read yet
	depth    int // how many calls of signed are under way
	comment  string
	warnings []string
}

// fail stops the parse. It panics with an [*Error], which parse recovers, so that no rule has to pass errors up.
func (p *parser) fail(at int, format string, args ...any) { panic(errorAt(at, format, args...)) }

// warn adds the warnings that are not there already.
func (p *parser) warn(warnings ...string) {
	for _, w := range warnings {
		if !slices.Contains(p.warnings, w) {
			p.warnings = append(p.warnings, w)
		}
	}
}

func (p *parser) parse() (root node, err *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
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
	at := p.next()
	if p.accept("until") {
		n = p.until(at, n)
	}
	at = p.next()
	r := p.relation()
	if r == nil {
		return n
	}
	return p.newBinary(at, r.operator(), n, p.sum())
}

// until reads what follows the word "until".
func (p *parser) until(at int, operand node) node {
	r := p.relation()
	if r == nil {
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
	return &until{at: at, operand: operand, relation: r, target: target}
}

func (p *parser) sum() node { return p.leftToRight(p.product, opAdd, opSubtract) }

func (p *parser) product() node {
	return p.leftToRight(p.signed, opMultiply, opFloorDivide, opDivide, opModulo)
}

// leftToRight reads operands joined by operators of one precedence, and groups them from the left.
func (p *parser) leftToRight(operand func() node, ops ...*operator) node {
	n := operand()
	for {
		at := p.next()
		op := p.operator(ops)
		if op == nil {
			return n
		}
		n = p.newBinary(at, op, n, operand())
	}
}

// operator reads the first of ops that comes next. It gives nil if none does.
func (p *parser) operator(ops []*operator) *operator {
	for _, op := range ops {
		if p.accept(op.symbol) {
			return op
		}
	}
	return nil
}

// signed also keeps the limit on depth, since every kind of nesting passes through it.
func (p *parser) signed() node {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > maxDepth {
		p.fail(p.next(), "this is nested too deeply; the limit is 100 levels")
	}
	switch {
	case p.accept("+"):
		return p.signed()
	case p.accept("-"):
		return newUnary("-", p.signed())
	}
	n := p.term()
	at := p.next()
	if p.accept("**") {
		return p.newBinary(at, opPower, n, p.signed())
	}
	return n
}

func (p *parser) term() node {
	n := p.function()
	if n == nil {
		n = p.poolOrAtom()
	}
	for {
		at := p.next()
		if !p.accept("[") {
			return n
		}
		text, _, closed := strings.Cut(p.text[p.pos:], "]")
		if !closed {
			p.fail(at, `this label is never closed; add "]"`)
		}
		p.pos += len(text) + len("]")
		n = wrap(&label{inner: n, text: strings.TrimSpace(text)}, n)
	}
}

// function gives nil if no function comes next.
func (p *parser) function() node {
	at := p.next()
	for _, name := range []string{"floor", "ceil", "round", "abs"} {
		if p.accept(name + "(") {
			operand := p.total()
			p.expectClosing(")", at+len(name))
			return newUnary(name, operand)
		}
	}
	for _, op := range []*operator{opMin, opMax} {
		if p.accept(op.symbol + "(") {
			n := p.total()
			for p.accept(",") {
				n = p.newBinary(at, op, n, p.total())
			}
			p.expectClosing(")", at+len(op.symbol))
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
		p.expectClosing(")", at)
		return wrap(&bracket{inner: inner}, inner)
	}
	return nil
}

// newBinary joins two nodes with an operator. The result is a constant if both are.
func (p *parser) newBinary(at int, op *operator, left, right node) node {
	n := &binaryOp{at: at, op: op, left: left, right: right}
	a, leftFixed := left.(*constant)
	b, rightFixed := right.(*constant)
	if !rightFixed {
		return n
	}
	if !leftFixed {
		// A zero divisor or a fractional power fails whatever the dice show, so any left side finds it.
		_, err := op.apply(whole(1), b.value)
		if errors.Is(err, errDivideByZero) || errors.Is(err, errFractionPower) {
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

// newUnary applies one of the functions to a node. The result is a constant if the operand is.
func newUnary(name string, operand node) node {
	n := &unary{name: name, operand: operand}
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
