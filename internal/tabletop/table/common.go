package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/token"
)

// commonCommands are those that every table has. They work on the step itself, and know nothing of the game.
var commonCommands = slices.Concat(
	[]Command[*step]{
		Define("roll", "Roll any dice.", roll),
		Define("say", "Write in the log.", say),
	},
	ForReferee(
		Define("notes", "Replace the referee's private notes.", replaceNotes),
		Define("undo", "Put back what a step changed. Its dice stay on record.", undo),
		Define("remove-seat", "Remove a seat. Its characters stay, for the referee to run or hand on.", removeSeat),
		Define("renew-invitation", "Make a new invitation, so that the old one seats nobody.", renewInvitation),
	),
	homebrewCommands,
	campaignCommands,
	pictureCommands,
)

// maxDiceKept is how many of a roll's dice its entry lists.
const maxDiceKept = 200

type rollArgs struct {
	Expr   string `json:"expr" range:"0,1000" doc:"Dice, such as 2d6+1."`
	Label  string `json:"label,omitempty"`
	Secret bool   `json:"secret,omitempty" doc:"Only the sender and the referee see it."`
}

func roll(s *step, args rollArgs) error {
	expr, err := dice.Parse(args.Expr)
	if err != nil {
		return err
	}
	result, err := expr.Roll(s.scene.Dice)
	if err != nil {
		return err
	}
	s.entry.Secret = args.Secret
	s.entry.Roll = &Roll{Expr: expr.String(), Label: args.Label, Roll: result.Abridged(maxDiceKept)}
	return nil
}

type sayArgs struct {
	Text   string `json:"text" range:"0,2000" doc:"What to write."`
	Secret bool   `json:"secret,omitempty" doc:"Only the sender and the referee see it."`
}

func say(s *step, args sayArgs) error {
	s.entry.Secret = args.Secret
	s.scene.Say(scene.Neutral, "%s", args.Text)
	return nil
}

type notesArgs struct {
	Text string `json:"text,omitempty" range:"0,50000"`
}

func replaceNotes(s *step, args notesArgs) error {
	s.scene.Whisper("The notes are saved.")
	return s.changeDocument(func(doc *document[json.RawMessage]) error {
		doc.Notes = args.Text
		return nil
	})
}

type seatArgs struct {
	Seat int `json:"seat" doc:"The seat's number."`
}

func removeSeat(s *step, args seatArgs) error {
	seat, ok := findSeat(s.record.Seats, args.Seat)
	if !ok {
		return fmt.Errorf("there is no seat %d", args.Seat)
	}
	if seat.Referee() {
		return errors.New("the referee's seat cannot be removed")
	}
	s.record.Seats[seat.No-1].Removed = true
	s.scene.Say(scene.Neutral, "%s leaves the table.", seat.Name)
	return nil
}

func renewInvitation(s *step, _ struct{}) error {
	s.record.Invite = token.New()
	s.scene.Whisper("The invitation is renewed.")
	return nil
}
