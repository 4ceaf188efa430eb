// Package table runs any refereed game for the people around it: seats, commands, the log, secrets and undo.
// It knows no one game.
//
// A table's state is one JSON document. A command runs on a fresh copy, and what it changed is stored with its entry in
// the log before anyone is told. So a refused command changes nothing, opening a table runs no rule, and undoing a step
// is putting its old values back. Whatever leaves this package for a player has passed [Entry.seenBy] or [Game.Hide].
package table

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Game is a set of rules that a table can run.
type Game struct {
	ID, Title string
	Referee   string // what the game calls them
	// NewState gives a pointer to the state of a new table, which JSON stores.
	NewState func() any
	// ReadPack reads a referee's pack over the built-in one, which it gives if text is nil.
	ReadPack func(file string, text []byte) (any, error)
	// Hide takes out of a state what a player must not see, and gives the part of the pack that they may.
	Hide func(state, pack any, player Seat) any
	// Check refuses an imported state that the rules could not run.
	Check    func(state any) error
	Commands []Command
}

// A Seat is one person's place at a table.
type Seat struct {
	No      int    `json:"no"` // from 1, which is the referee's
	Name    string `json:"name"`
	Removed bool   `json:"removed,omitempty"`
}

// RefereeSeat is the number of the referee's seat.
const RefereeSeat = 1

// Referee reports if the seat is the referee's.
func (s Seat) Referee() bool { return s.No == RefereeSeat }

// An Act is one command being carried out.
type Act struct {
	*scene.Scene
	Seat        Seat
	Seats       []Seat
	State, Pack any
	// FirstID is above the id of everything made so far, and the 999 after it are free too.
	FirstID scene.ID

	step *step
}

// An Actor names the character that a command is for. Arguments embed it, and are then [Acting].
type Actor struct {
	Who scene.ID `json:"who" doc:"The character's id."`
}

// ActorID gives the character's id.
func (a Actor) ActorID() scene.ID { return a.Who }

// Acting is the arguments of a command for one character.
type Acting interface{ ActorID() scene.ID }

// Owns refuses a player who acts for another seat.
func (a *Act) Owns(seat int, name string) error {
	if !a.Seat.Referee() && a.Seat.No != seat {
		return forbidden("%s is not yours to play", name)
	}
	return nil
}

// SeatFor gives the seat that something new belongs to: the player's own, or any that the referee names.
func (a *Act) SeatFor(named int) (int, error) {
	switch {
	case named == 0 || named == a.Seat.No:
		return a.Seat.No, nil
	case !a.Seat.Referee():
		return 0, forbidden("only the referee can act for another seat")
	case !slices.ContainsFunc(a.Seats, func(s Seat) bool { return s.No == named && !s.Removed }):
		return 0, fmt.Errorf("there is no seat %d", named)
	}
	return named, nil
}

func forbidden(format string, args ...any) error {
	return refusal.New(refusal.Forbidden, format, args...)
}
