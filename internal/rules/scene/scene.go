// Package scene gives the refereed games their dice and their account, and leads any rules through every roll.
package scene

import (
	"fmt"

	"github.com/rollbook/rollbook/dice"
)

// A Scene is one step of play.
type Scene struct {
	Dice   dice.Source // of whoever acts, who may have typed in real ones
	Behind dice.Source // for what is not theirs to roll; Dice if it is nil
	Lines  []Line
	Quiet  bool // keep no account

	rolled []Die // since the last line
}

// A Line is one thing that happened, with the dice that decided it.
type Line struct {
	Text   string `json:"text"`
	Tone   Tone   `json:"tone,omitempty"`
	Dice   []Die  `json:"dice,omitempty"`
	Secret bool   `json:"secret,omitempty"` // for the referee alone
}

// A Tone says how a line went for the players.
type Tone string

// The tones.
const (
	Plain Tone = ""
	Good  Tone = "good"
	Bad   Tone = "bad"
)

// ToneOf gives Good or Bad.
func ToneOf(good bool) Tone {
	if good {
		return Good
	}
	return Bad
}

// A Die is one that was rolled.
type Die struct {
	Sides int `json:"sides"`
	Face  int `json:"face"`
}

// Roll rolls one die, which the next line shows.
func (sc *Scene) Roll(sides int) int {
	face := sc.Dice.Roll(sides)
	if !sc.Quiet {
		sc.rolled = append(sc.rolled, Die{sides, face})
	}
	return face
}

func (sc *Scene) house() dice.Source {
	if sc.Behind == nil {
		return sc.Dice
	}
	return sc.Behind
}

// Throw rolls some dice.
func (sc *Scene) Throw(d Dice) int {
	total := d.Plus
	for range d.Count {
		total += sc.Roll(d.Sides)
	}
	return total
}

// HouseThrow rolls dice that are not the actor's to roll.
func (sc *Scene) HouseThrow(d Dice) int {
	own := sc.Dice
	defer func() { sc.Dice = own }()
	sc.Dice = sc.house()
	return sc.Throw(d)
}

// Draw picks evenly from a list, and shows no die. An empty list gives the zero value.
func Draw[T any](sc *Scene, list []T) (item T) {
	if len(list) > 0 {
		item = list[sc.house().Roll(len(list))-1]
	}
	return item
}

// Say adds a line.
func (sc *Scene) Say(tone Tone, format string, args ...any) {
	if !sc.Quiet {
		sc.Lines, sc.rolled = append(sc.Lines, Line{Text: fmt.Sprintf(format, args...), Tone: tone, Dice: sc.rolled}), nil
	}
}

// Whisper adds a line that only the referee sees.
func (sc *Scene) Whisper(format string, args ...any) {
	if sc.Say(Plain, format, args...); !sc.Quiet {
		sc.Lines[len(sc.Lines)-1].Secret = true
	}
}
