// Package scene gives all three games their dice and their account of what happened. It can also run any rule over
// every way that the dice can fall.
//
// A rule is a function that takes a [Scene]. It rolls with the scene's dice, and says what came of it in the scene's
// account. The same function then serves for play, for real dice that are typed in ([TypedDice]), and for exact odds
// ([Chance] and [Odometer]).
package scene

import (
	"fmt"

	"github.com/rollbook/rollbook/dice"
)

// A Scene is one step of play.
type Scene struct {
	Dice    dice.Source // the dice of whoever acts, who may have typed in real ones
	Behind  dice.Source // the dice behind the referee's screen, for all other rolls; if it is nil, Dice serves
	Account []Event     // what has happened in this step
	Quiet   bool        // keep no account, for searches that take millions of steps

	// Pools, if it is not nil, collects the changes that the rules make to pools. A search can then take a step once,
	// and work out from the list what that step does to every size of pool.
	Pools []PoolChange

	why    Why   // what the die that is being rolled is for
	rolled []Die // the dice that Roll has rolled since the last event
}

// A Box names a part of a sheet, such as a score.
type Box string

// Max gives the box that holds a score's maximum.
func (b Box) Max() Box { return "max " + b }

// A PoolChange is one change to a pool, which is a score that play wears down, such as Endurance.
type PoolChange struct {
	Box       Box
	Delta     int
	Nonlethal bool // it leaves at least 1
	Spares    bool // it leaves exactly 1
}

// Why says what a die is for, so that a reader with real dice can be asked for it.
type Why struct {
	Who, For string
	Meanings []string // what each face stands for, from 1 up; nil if the faces are only numbers
}

// You is the reader's name in an account.
const You = "You"

// Say adds an event to the account.
func (sc *Scene) Say(kind Kind, format string, args ...any) { sc.SayAbout(kind, "", format, args...) }

// SayAbout adds an event that changed a part of the sheet.
func (sc *Scene) SayAbout(kind Kind, box Box, format string, args ...any) {
	if sc.Quiet {
		return
	}
	text := fmt.Sprintf(format, args...)
	sc.Account = append(sc.Account, Event{Kind: kind, Box: box, Text: text, Dice: sc.rolled})
	sc.rolled = nil
}

// Whisper adds an event that only the referee sees.
func (sc *Scene) Whisper(format string, args ...any) {
	if sc.Quiet {
		return
	}
	sc.Say(Neutral, format, args...)
	sc.Last().Secret = true
}

// Quote adds a pack's text about something, such as a spell. It is Markdown, unlike the rest of the account.
func (sc *Scene) Quote(about, text string) {
	if !sc.Quiet && text != "" {
		sc.Account = append(sc.Account, Event{Kind: Neutral, About: about, Text: text})
	}
}

// WhisperQuote is Quote for the referee alone.
func (sc *Scene) WhisperQuote(about, text string) {
	if !sc.Quiet && text != "" {
		sc.Quote(about, text)
		sc.Last().Secret = true
	}
}

// Last gives the newest event. There must be one.
func (sc *Scene) Last() *Event { return &sc.Account[len(sc.Account)-1] }

// Show adds arithmetic to the last event. It leaves out the modifiers that are 0.
func (sc *Scene) Show(title string, sum, against Sum) {
	if sc.Quiet {
		return
	}
	last := sc.Last()
	working := Working{Title: title, Sum: sum.withoutZeros(), Against: against.withoutZeros()}
	last.Workings = append(last.Workings, working)
}

// Roll rolls one die, which the next event shows.
func (sc *Scene) Roll(sides int) int {
	face := sc.Dice.Roll(sides)
	if !sc.Quiet {
		sc.rolled = append(sc.rolled, Die{Sides: sides, Face: face})
	}
	return face
}

// Throw rolls some dice, which the next event shows.
func (sc *Scene) Throw(d Dice) int {
	total := d.Plus
	for range d.Count {
		total += sc.Roll(d.Sides)
	}
	return total
}

// RollTerm rolls one die as a part of a [Sum]. It is shown only if the sum is.
func (sc *Scene) RollTerm(sides int, why Why) Term {
	if !sc.Quiet {
		sc.why = why
	}
	return Term{Value: sc.Dice.Roll(sides), Sides: sides}
}

// ThrowSum rolls some of the reader's dice as a [Sum].
func (sc *Scene) ThrowSum(d Dice, purpose string) Sum {
	if c := sc.Shortcut(); c != nil {
		return Sum{{Value: c.Pick(c.Totals(d))}}
	}
	sum := make(Sum, 0, d.Count+1)
	for range d.Count {
		sum = append(sum, sc.RollTerm(d.Sides, Why{Who: You, For: purpose}))
	}
	if d.Plus != 0 {
		sum = append(sum, Term{Value: d.Plus})
	}
	return sum
}

// houseDice gives the dice for rolls that are not the actor's.
func (sc *Scene) houseDice() dice.Source {
	if sc.Behind == nil {
		return sc.Dice
	}
	return sc.Behind
}

// AsHouse makes rolls that are not the actor's.
func (sc *Scene) AsHouse(roll func()) {
	own := sc.Dice
	sc.Dice = sc.houseDice()
	roll()
	sc.Dice = own
}

// HouseThrow rolls dice that are not the actor's to roll.
func (sc *Scene) HouseThrow(d Dice) (total int) {
	sc.AsHouse(func() { total = sc.Throw(d) })
	return total
}

// Draw picks evenly from a list, and shows no die. An empty list gives the zero value.
func Draw[T any](sc *Scene, list []T) (item T) {
	if len(list) == 0 {
		return item
	}
	face := sc.houseDice().Roll(len(list))
	return list[face-1]
}
