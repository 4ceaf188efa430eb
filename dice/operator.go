package dice

// An operator joins two numbers. The functions min and max are operators too.
type operator struct {
	symbol   string
	words    string // for Explain, where the symbol is not plain enough
	apply    func(a, b number) (number, error)
	relation *relation // nil unless it is a comparison
}

var (
	opAdd         = &operator{symbol: "+", apply: add}
	opSubtract    = &operator{symbol: "-", apply: subtract}
	opMultiply    = &operator{symbol: "*", words: "×", apply: multiply}
	opDivide      = &operator{symbol: "/", words: "÷", apply: divide}
	opFloorDivide = &operator{symbol: "//", words: "floor-divided by", apply: floorDivide}
	opModulo      = &operator{symbol: "%", words: "modulo", apply: modulo}
	opPower       = &operator{symbol: "**", words: "to the power", apply: power}
	opMin         = &operator{symbol: "min", apply: smaller}
	opMax         = &operator{symbol: "max", apply: larger}
)

// A relation is a comparison such as ">=".
type relation struct {
	symbol, words       string
	below, equal, above bool // if it holds when the left side is below, equal to or above the right
}

var (
	atLeast  = &relation{symbol: ">=", words: "at least", equal: true, above: true}
	atMost   = &relation{symbol: "<=", words: "at most", below: true, equal: true}
	over     = &relation{symbol: ">", words: "over", above: true}
	under    = &relation{symbol: "<", words: "under", below: true}
	equal    = &relation{symbol: "=", words: "exactly", equal: true}
	notEqual = &relation{symbol: "<>", words: "not", below: true, above: true}
)

// holds takes the order of the two sides, as [cmp.Compare] gives it.
func (r *relation) holds(order int) bool {
	switch {
	case order < 0:
		return r.below
	case order > 0:
		return r.above
	}
	return r.equal
}

// operator gives the relation as an operator whose result is 1 or 0.
func (r *relation) operator() *operator {
	apply := func(a, b number) (number, error) {
		return oneIf(r.holds(a.compare(b))), nil
	}
	return &operator{symbol: r.symbol, apply: apply, relation: r}
}

// functions are those that take one number, by name.
var functions = map[string]func(number) number{
	"-":     number.neg,
	"abs":   number.abs,
	"floor": func(a number) number { return whole(a.floor()) },
	"ceil":  func(a number) number { return whole(a.ceil()) },
	"round": func(a number) number { return whole(a.round()) },
}
