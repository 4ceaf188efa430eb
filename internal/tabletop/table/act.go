package table

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Act is what one of a game's commands works with.
type Act[S, P any] struct {
	Scene *scene.Scene // its dice, and the account that goes into the log
	Seat  Seat         // the sender's
	Seats []Seat
	State *S // a copy, which is kept only if the command succeeds
	Pack  *P // which must not be changed
	// FirstID is above the id of everything made so far, and the 999 after it are free too.
	FirstID scene.ID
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
func (a *Act[S, P]) Owns(seat int, name string) error {
	if !a.Seat.Referee() && a.Seat.No != seat {
		return forbidden("%s is not yours to play", name)
	}
	return nil
}

// SeatFor gives the seat that something new belongs to: the player's own, or any that the referee names.
func (a *Act[S, P]) SeatFor(named int) (int, error) {
	if named == 0 || named == a.Seat.No {
		return a.Seat.No, nil
	}
	if !a.Seat.Referee() {
		return 0, forbidden("only the referee can act for another seat")
	}
	if _, ok := findSeat(a.Seats, named); !ok {
		return 0, fmt.Errorf("there is no seat %d", named)
	}
	return named, nil
}

func forbidden(format string, args ...any) error {
	return refusal.New(refusal.Forbidden, format, args...)
}
