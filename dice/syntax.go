package dice

// A node is one part of a parsed expression.
type node interface {
	// spell writes the node as text.
	spell(style) string
}

// A constant is a part with no dice in it. Its value is worked out while parsing.
type constant struct {
	value number
	text  string // as it was typed, if it is a bare number
	from  node   // what it was worked out from, if it is not
}

// A unary is a minus sign or a function of one number, such as floor.
type unary struct {
	name    string // a key of functions
	operand node
}

// A binaryOp is two parts joined by an operator.
type binaryOp struct {
	at          int // the operator's offset in the text, for errors
	op          *operator
	left, right node
}

// A bracket is a part in round brackets. It is kept so that the expression is spelled as it was typed.
type bracket struct{ inner node }

// A label is a part with a name after it, as in "2d6[fire]".
type label struct {
	inner node
	text  string
}

// An until rolls its whole operand again until the total passes a test, as in "2d6 until >= 6".
type until struct {
	at       int
	operand  node
	relation *relation
	target   *constant
}

func (u *until) passes(total number) bool { return u.relation.holds(total.compare(u.target.value)) }

// A pool is several dice of one kind ("4d6") or a group of totals ("{2d6, 1d12}"), with its modifiers.
type pool struct {
	at           int
	count, sides node // nil in a group
	kind         dieKind
	steps        int    // along the ladder of [Step]
	members      []node // nil unless it is a group
	modifiers    []modifierSyntax
	text         string // the spelling, kept because every roll reports it
	fixed        *plan  // the plan for every roll, or nil if one of the pool's numbers is itself rolled
}

func (p *pool) isGroup() bool { return p.members != nil }

// A modifierSyntax is a [modifier] as it was written. Its numbers may still have to be rolled.
type modifierSyntax struct {
	at    int
	kind  modifierKind
	arg   node // how many to keep or drop, or the bound of a clamp
	tests []testSyntax
}

// A testSyntax is a [test] as it was written.
type testSyntax struct {
	relation *relation
	target   node
	failure  bool
}
