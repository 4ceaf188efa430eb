package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/token"
)

// maxDiceKept is how many of a roll's dice its entry lists.
const maxDiceKept = 200

type rollArgs struct {
	Expr   string `json:"expr" range:"0,1000" doc:"Dice, such as 2d6+1."`
	Label  string `json:"label,omitempty"`
	Secret bool   `json:"secret,omitempty" doc:"Only the sender and the referee see it."`
}

type sayArgs struct {
	Text   string `json:"text" range:"0,2000" doc:"What to write."`
	Secret bool   `json:"secret,omitempty" doc:"Only the sender and the referee see it."`
}

type notesArgs struct {
	Text string `json:"text,omitempty" range:"0,50000"`
}

type seatArgs struct {
	Seat int `json:"seat" doc:"The seat's number."`
}

var common = slices.Concat(anyones, referees)

var anyones = []Command{
	Define("roll", "Roll any dice.", func(a *Act, args rollArgs) error {
		expr, err := dice.Parse(args.Expr)
		if err != nil {
			return err
		}
		roll, err := expr.Roll(a.Dice)
		entry := &a.step.entry
		entry.Secret, entry.Roll = args.Secret, &Roll{Expr: expr.String(), Label: args.Label, Roll: roll.Abridged(maxDiceKept)}
		return err
	}),
	Define("say", "Write in the log.", func(a *Act, args sayArgs) error {
		a.step.entry.Secret = args.Secret
		a.Say(scene.Neutral, "%s", args.Text)
		return nil
	}),
}

var referees = ForReferee(
	Define("notes", "Replace the referee's private notes.", func(a *Act, args notesArgs) error {
		a.step.document.Notes = args.Text
		a.Whisper("The notes are saved.")
		return nil
	}),
	Define("undo", "Put back what a step changed. Its dice stay on record.", undo),
	Define("remove-seat", "Remove a seat. Its characters stay, for the referee to run or hand on.", func(a *Act, args seatArgs) error {
		i := slices.IndexFunc(a.Seats, func(s Seat) bool { return s.No == args.Seat && !s.Removed })
		if i < 0 {
			return fmt.Errorf("there is no seat %d", args.Seat)
		} else if a.Seats[i].Referee() {
			return errors.New("the referee's seat cannot be removed")
		}
		a.Seats[i].Removed = true
		a.Say(scene.Neutral, "%s leaves the table.", a.Seats[i].Name)
		return nil
	}),
	Define("renew-invitation", "Make a new invitation, so that the old one seats nobody.", func(a *Act, _ struct{}) error {
		a.step.record.Invite = token.New()
		a.Whisper("The invitation is renewed.")
		return nil
	}),
)
