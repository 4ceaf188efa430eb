// Package hero holds the rules of the solo gamebook, numbered as in docs/hero-rules.md.
//
// The rules are pure. They change a [Sheet] or a [Fight], which are plain comparable values, and they take their dice
// from a [Scene] and leave their account in it. Copy the values first to keep the state before.
package hero

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/dice"
)

// Dice may be seeded, typed in from real ones, or led through every face to find odds.
type Dice interface {
	Roll(sides int, why Why) int
}

// Why says what a die is for, so that a reader with real dice can be asked for it.
type Why struct{ Who, For string }

// You is the hero's name in an account.
const You = "You"

// From gives Dice that roll with source.
func From(source dice.Source) Dice { return sourceDice{source} }

type sourceDice struct{ source dice.Source }

func (d sourceDice) Roll(sides int, _ Why) int { return d.source.Roll(sides) }

// A Scene is one step of play: the dice that decide it, and the account of what happened.
type Scene struct {
	Dice    Dice
	Account []Event
	Quiet   bool // keep no account, for searches that take millions of steps
	// Vitals lists what is done to the hero's Endurance and Magic outside fights, if it is not nil. A search can then take a
	// step once, and work out from the list what it does to every Endurance and Magic.
	Vitals []VitalChange
}

// An Event is one thing that happened.
type Event struct {
	Kind     EventKind `json:"kind"`
	Text     string    `json:"text"`
	Box      Box       `json:"box,omitempty"` // the part of the sheet that changed
	Workings []Working `json:"workings,omitempty"`
}

// An EventKind says how an event should be shown.
type EventKind string

// The kinds of event that the rules report.
const (
	Good    EventKind = "good"
	Bad     EventKind = "bad"
	Neutral EventKind = "neutral"
)

// A Working is the arithmetic behind a result.
type Working struct {
	Title   string `json:"title"`
	Sum     Sum    `json:"sum"`
	Against Sum    `json:"against,omitempty"`
}

// A Sum is dice and scores added together.
type Sum []Term

// A Term is a die, if it has Sides, or else a score or modifier.
type Term struct {
	Label string `json:"label,omitempty"`
	Value int    `json:"value"`
	Sides int    `json:"sides,omitempty"`
}

// Total adds the terms.
func (s Sum) Total() (total int) {
	for _, t := range s {
		total += t.Value
	}
	return total
}

// Size gives the value without its sign.
func (t Term) Size() int { return max(t.Value, -t.Value) }

func (s Sum) String() string {
	var words []string
	for i, t := range s {
		if t.Value < 0 {
			words = append(words, "-")
		} else if i > 0 {
			words = append(words, "+")
		}
		words = append(words, strings.TrimSpace(t.Label+" "+strconv.Itoa(t.Size())))
	}
	if len(s) > 1 {
		words = append(words, "=", strconv.Itoa(s.Total()))
	}
	return strings.Join(words, " ")
}

func (w Working) String() string {
	if w.Against == nil {
		return fmt.Sprintf("%s: %v", w.Title, w.Sum)
	}
	return fmt.Sprintf("%s: %v against %v", w.Title, w.Sum, w.Against)
}

// Say adds an event to the account.
func (sc *Scene) Say(kind EventKind, box Box, format string, args ...any) {
	if !sc.Quiet {
		sc.Account = append(sc.Account, Event{Kind: kind, Box: box, Text: fmt.Sprintf(format, args...)})
	}
}

// Show adds arithmetic to the last event. It leaves out the modifiers that are 0.
func (sc *Scene) Show(title string, sum, against Sum) {
	if sc.Quiet {
		return
	}
	telling := func(s Sum) (out Sum) {
		for _, t := range s {
			if t.Value != 0 || len(s) == 1 {
				out = append(out, t)
			}
		}
		return out
	}
	last := &sc.Account[len(sc.Account)-1]
	last.Workings = append(last.Workings, Working{title, telling(sum), telling(against)})
}

func (sc *Scene) d6(who, purpose string) Term {
	return Term{Value: sc.Dice.Roll(6, Why{who, purpose}), Sides: 6}
}

// magicDie rolls the one d6 that a Magic point buys, if one was spent (rule 11).
func (sc *Scene) magicDie(spent bool) Term {
	if !spent {
		return Term{}
	}
	die := sc.d6(You, "Magic")
	die.Label = "Magic"
	return die
}

// pick draws evenly among n (rule 32).
func (sc *Scene) pick(n int, why Why) int {
	if n == 1 {
		return 0
	}
	return sc.Dice.Roll(n, why) - 1
}

// Throw rolls plain dice such as 2d6+1.
func (sc *Scene) Throw(expr *dice.Expr, purpose string) Sum {
	if c := sc.shortCut(); c != nil {
		return Sum{{Value: c.pick(c.Totals(expr))}}
	}
	t := thrower{dice: sc.Dice, why: Why{You, purpose}}
	roll, _ := expr.Roll(&t) // plain dice cannot fail
	if rest := int(roll.Total) - t.sum.Total(); rest != 0 {
		t.sum = append(t.sum, Term{Value: rest})
	}
	return t.sum
}

type thrower struct {
	dice Dice
	why  Why
	sum  Sum
}

func (t *thrower) Roll(sides int) int {
	face := t.dice.Roll(sides, t.why)
	t.sum = append(t.sum, Term{Value: face, Sides: sides})
	return face
}

// conjugate gives "You hit" or "Wolf hits".
func conjugate(who, second, third string) string {
	if who == You {
		return who + " " + second
	}
	return who + " " + third
}
