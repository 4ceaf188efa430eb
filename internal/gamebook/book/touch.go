package book

// A Fact is one thing in a game's state that rules can read or change.
type Fact struct {
	Kind FactKind
	Name string
}

// A FactKind says what a fact's name is the name of.
type FactKind uint8

// The kinds of fact.
const (
	CodeFact   FactKind = iota
	ItemFact            // how many of an item are carried
	VisitFact           // if a section was visited
	MarkFact            // if something that counts once has done so
	NumberFact          // a box
	MemoryFact          // Memorized or Recalled
	SystemFact          // anything else that a system keeps, under a name of its choice
)

// Life is the fact that a rule spends if it can kill, whatever the system calls its life.
var Life = Fact{SystemFact, "life"}

// A Touch is one way in which a rule or a condition depends on a fact, or changes it.
type Touch struct {
	How    How
	Fact   Fact
	Amount int
}

// How says what is done with a fact.
type How uint8

// The ways to touch a fact.
const (
	Reads      How = iota // its value matters, but all from Amount up are alike
	Costs                 // Amount is needed, and is taken
	Spends                // up to Amount is taken, if it is there
	Gives                 // up to Amount is added
	Overwrites            // it gets a value that does not depend on the old one
)

// Unbounded is the Amount of a touch that has no limit.
const Unbounded = 1 << 30

// Touch makes a touch of the fact.
func (f Fact) Touch(how How, amount int) Touch { return Touch{how, f, amount} }

// TouchesOf lists what some conditions read. It passes over nil.
func TouchesOf(conditions ...Condition) (touches []Touch) {
	for _, c := range conditions {
		if c != nil {
			touches = append(touches, c.Touches()...)
		}
	}
	return touches
}
