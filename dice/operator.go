package dice

// An operator joins two numbers. The functions min and max are operators too.
type operator struct {
	symbol   string
	words    string // for Explain, where the symbol is not plain enough
	apply    func(a, b number) (number, error)
	relation *relation // of a comparison
}

var (
	opAdd         = &operator{"+", "", add, nil}
	opSubtract    = &operator{"-", "", subtract, nil}
	opMultiply    = &operator{"*", "×", multiply, nil}
	opDivide      = &operator{"/", "÷", divide, nil}
	opFloorDivide = &operator{"//", "floor-divided by", floorDivide, nil}
	opModulo      = &operator{"%", "modulo", modulo, nil}
	opPower       = &operator{"**", "to the power", power, nil}
	opMin         = &operator{"min", "", pick(-1), nil}
	opMax         = &operator{"max", "", pick(+1), nil}
)

func pick(side int) func(a, b number) (number, error) {
	return func(a, b number) (number, error) {
		if b.compare(a) == side {
			return b, nil
		}
		return a, nil
	}
}

// A relation says which orders of two numbers pass.
type relation struct {
	symbol, words       string
	below, equal, above bool
}

var (
	atLeast  = &relation{">=", "at least", false, true, true}
	atMost   = &relation{"<=", "at most", true, true, false}
	over     = &relation{">", "over", false, false, true}
	under    = &relation{"<", "under", true, false, false}
	equal    = &relation{"=", "exactly", false, true, false}
	notEqual = &relation{"<>", "not", true, false, true}
)

// holds takes the sign of the left side less the right.
func (r *relation) holds(order int) bool {
	return order < 0 && r.below || order == 0 && r.equal || order > 0 && r.above
}

func (r *relation) operator() *operator {
	return &operator{r.symbol, "is " + r.words, func(a, b number) (number, error) {
		return truth(r.holds(a.compare(b))), nil
	}, r}
}

// functions take one number.
var functions = map[string]func(number) number{
	"-":     number.neg,
	"floor": func(a number) number { return whole(a.floor()) },
	"ceil":  func(a number) number { return whole(-a.neg().floor()) },
	"round": func(a number) number { return whole(number{2*a.num + a.den, 2 * a.den}.floor()) },
	"abs":   func(a number) number { return number{max(a.num, -a.num), a.den} },
}
