package book

import (
	"iter"
	"slices"
)

// A Section is one numbered or named passage.
type Section struct {
	Name, Title, Chapter string
	Index, Line          int // its place among the sections, and in the file
	Body                 []Node
	Links                []*Link // all of them, whatever block they stand in
	Digest               string  // changes when the section's text does
	Tests                bool    // it holds a check, a roll or a fight
	Watched              bool    // a condition asks if it was visited
}

// A Node is a *Prose, a *Rule, a *Link or an *If.
type Node interface{ node() }

func (*Prose) node() {}
func (*Rule) node()  {}
func (*Link) node()  {}
func (*If) node()    {}

// Prose is a run of Markdown.
type Prose struct{ Text string }

// A Rule is one "@" line, one "@" on a link, or an item's use.
type Rule struct {
	Line   int
	Verb   string
	Kind   Kind
	Effect Effect
	// Mark is set if the rule counts once in a playthrough. It is made from the rule's words and not its place, so
	// that saves outlive edits.
	Mark string
	Once bool // the author said so: a fight then keeps any result, not only a win
}

// IsLast reports if no rule runs after this one.
func (r *Rule) IsLast() bool { return r.Kind == TestKind || r.Kind == GoKind || r.Kind == EndingKind }

// A Link leads to another section.
type Link struct {
	Index    int // in its section's Links
	Line     int
	Text     string
	Target   string // a section, Memorized or Recalled, or "" in a draft that lacks the section
	Inline   bool   // it stands in a sentence of the prose above it
	Label    Label
	If       Condition // nil for none
	Requires Condition // what one of the system's own words asks, such as "@special"; nil for none
	Price    Condition // that its payments can be made; nil if it is free
	Rules    []*Rule
	Mark     string // set if its rules run once
}

// The targets that lead to the reader's remembered numbers.
const (
	Memorized = "memorized"
	Recalled  = "recalled"
)

// IsRemembered reports if a target is one of the two above.
func IsRemembered(target string) bool { return target == Memorized || target == Recalled }

// MaxIfs is how many "@if" blocks a section can have: their outcomes fit one word of a game's state.
const MaxIfs = 64

// An If chooses between two blocks.
type If struct {
	Index      int // among its section's, from 0
	Line       int
	Text       string // the condition as it is written, which identifies the block from one edition to the next
	Condition  Condition
	Then, Else []Node
}

// Contains reports if anything in either block matches.
func (block *If) Contains(match func(Node) bool) bool {
	for n := range Nodes([]Node{block}) {
		if match(n) {
			return true
		}
	}
	return false
}

// Walk yields the section's prose, rules and links from the top. It asks holds about each "@if" as it comes to it.
func (s *Section) Walk(holds func(*If) bool) iter.Seq[Node] {
	return func(yield func(Node) bool) { walk(s.Body, holds, yield) }
}

func walk(nodes []Node, holds func(*If) bool, yield func(Node) bool) bool {
	for _, n := range nodes {
		var more bool
		block, isIf := n.(*If)
		switch {
		case !isIf:
			more = yield(n)
		case holds(block):
			more = walk(block.Then, holds, yield)
		default:
			more = walk(block.Else, holds, yield)
		}
		if !more {
			return false
		}
	}
	return true
}

// Nodes yields everything in some blocks, whichever way each "@if" goes.
func Nodes(body []Node) iter.Seq[Node] {
	return func(yield func(Node) bool) { visit(body, yield) }
}

func visit(body []Node, yield func(Node) bool) bool {
	for _, n := range body {
		if !yield(n) {
			return false
		}
		if block, ok := n.(*If); ok && (!visit(block.Then, yield) || !visit(block.Else, yield)) {
			return false
		}
	}
	return true
}

// Rules lists every rule of the section, its links' included.
func (s *Section) Rules() (rules []*Rule) {
	for n := range Nodes(s.Body) {
		switch n := n.(type) {
		case *Rule:
			rules = append(rules, n)
		case *Link:
			rules = append(rules, n.Rules...)
		}
	}
	return rules
}

// Ends reports if the section has a rule for that ending.
func (s *Section) Ends(ending Ending) bool {
	return slices.ContainsFunc(s.Rules(), func(rule *Rule) bool {
		e, isEnding := rule.Effect.(Ending)
		return isEnding && e == ending
	})
}

// Touches yields all that the section's conditions and rules read and change, each with its line.
func (s *Section) Touches() iter.Seq2[int, Touch] {
	return func(yield func(int, Touch) bool) {
		for n := range Nodes(s.Body) {
			var line int
			var touches []Touch
			switch n := n.(type) {
			case *If:
				line = n.Line
				touches = TouchesOf(n.Condition)
			case *Rule:
				line = n.Line
				touches = n.Effect.Touches()
			case *Link:
				line = n.Line
				touches = TouchesOf(n.If, n.Requires)
				for _, rule := range n.Rules {
					touches = append(touches, rule.Effect.Touches()...)
				}
			}
			for _, touch := range touches {
				if !yield(line, touch) {
					return
				}
			}
		}
	}
}
