// Package dice reads the dice notation that players type in Roll20, Foundry and Avrae, rolls it, and gives its exact
// odds.
//
// [Parse] makes an [Expr], which is immutable and safe for concurrent use. Bad input gives an [*Error], which points
// at the place. The notation and its limits are described in docs/dice.md.
package dice

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// How the package fits together:
//
//	parse.go, parse_pool.go, scan.go  text to a tree of the nodes in syntax.go; spell.go goes back
//	plan.go, modifier.go              a pool once its numbers are known, and what each modifier means
//	roller.go                         walks the tree to roll it
//	counter.go                        walks the tree to find its odds, as the distributions of dist.go
//	arithmetic.go, series.go          the odds of sums, products and mixtures
//	odds_*.go                         the odds of a pool; odds_pool.go picks among the algorithms
//	interval.go                       which chances are still exact when explosions are cut off

// The limits are far above real use, and low enough to refuse at once.
const (
	maxLength = 4_000                 // characters in an expression
	maxDepth  = 100                   // nested brackets
	maxDice   = 100_000               // dice in one roll, rerolls and explosions included
	maxSides  = 1_000_000_000         // of one die
	maxValue  = 1_000_000_000_000_000 // of any number along the way, so that JavaScript reads results exactly
)

// An Expr is a parsed dice expression.
type Expr struct {
	root     node
	source   string
	comment  string
	warnings []string
}

// Parse reads an expression such as "4d6kh3+2".
func Parse(text string) (*Expr, error) {
	p := parser{text: text}
	root, err := p.parse()
	if err != nil {
		return nil, err.in(text)
	}
	return &Expr{root: root, source: text, comment: p.comment, warnings: p.warnings}, nil
}

// String gives the expression in its usual spelling, without its comment. Parsing that gives the same expression.
func (e *Expr) String() string { return e.root.spell(asNotation) }

// Explain says in words how the expression was read.
func (e *Expr) Explain() string { return e.root.spell(asWords) }

// Comment gives the text after "#".
func (e *Expr) Comment() string { return e.comment }

// Warnings lists what is valid but may not be what was meant.
func (e *Expr) Warnings() []string { return slices.Clone(e.warnings) }

// An Error says what is wrong with an expression, and where.
type Error struct {
	Input   string // the expression as it was given
	Offset  int    // of the place in Input, in bytes
	Message string
}

func errorAt(offset int, format string, args ...any) *Error {
	return &Error{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

// in fills in the expression that the error is about.
func (e *Error) in(input string) *Error {
	e.Input = input
	return e
}

func (e *Error) Error() string {
	character := utf8.RuneCountInString(e.Input[:e.Offset]) + 1
	return fmt.Sprintf("at character %d: %s", character, e.Message)
}

var ladder = []int{4, 6, 8, 10, 12, 20}

// Step moves a die along the ladder d4, d6, d8, d10, d12, d20: up, or down if steps is negative.
// It fails for a die that is not on the ladder, and for a step past either end.
func Step(sides, steps int) (int, error) {
	from := slices.Index(ladder, sides)
	toTop := len(ladder) - 1 - from
	switch {
	case from < 0:
		return 0, fmt.Errorf("a d%d is not on the ladder d4, d6, d8, d10, d12, d20", sides)
	case steps < -from:
		return 0, fmt.Errorf("no die goes below d4, and a d%d is %s above it", sides, plural(from, "step"))
	case steps > toTop:
		return 0, fmt.Errorf("no die goes above d20, and a d%d is %s below it", sides, plural(toTop, "step"))
	}
	return ladder[from+steps], nil
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
