package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/source"
)

// characterFormat is the newest version of a character's file that this program reads, and the one that it writes.
const characterFormat = 1

// A CharacterFile is one character, on the way to another table of the same game.
type CharacterFile struct {
	Format int             `json:"format"`
	Rules  string          `json:"rules"`
	Name   string          `json:"name"`
	Sheets json.RawMessage `json:"sheets"` // a list: the character's, and then those of any who follow them
}

// Any player can bring a file, so it is held to limits that no sheet reaches in play.
const (
	maxCharacterBytes = 256 << 10
	maxSheetNumber    = 9999
	maxSheetList      = 200
	maxSheetName      = 200
)

var errNoCharacterFiles = errors.New("this game's characters have no files")

// CharacterFile gives one of the seat's characters as a file. The referee can have any.
func (p Place) CharacterFile(who scene.ID) (CharacterFile, error) {
	snap := p.Table.current.Load()
	seat, err := snap.seat(p.No)
	if err != nil {
		return CharacterFile{}, err
	}
	return snap.contents.characterFile(seat, who)
}

func (c *gameContents[S, P]) characterFile(seat Seat, who scene.ID) (CharacterFile, error) {
	if c.rules.Campaign.Sheets == nil {
		return CharacterFile{}, refusal.Mark(errNoCharacterFiles)
	}
	doc, err := c.shared()
	if err != nil {
		return CharacterFile{}, err
	}
	name, sheets, err := c.rules.Campaign.Sheets(&Act[S, P]{Seat: seat, State: doc.copied().Game, Pack: c.pack}, who)
	if err != nil {
		return CharacterFile{}, refusal.Mark(err)
	}
	file := CharacterFile{Format: characterFormat, Rules: c.rules.ID, Name: name}
	file.Sheets, err = json.Marshal(sheets)
	return file, err
}

// BringCharacter adds the character in a file, and gives the step's number. They are the sender's, unless the referee
// names another seat.
func (p Place) BringCharacter(ctx context.Context, data []byte, seatNo int) (int, error) {
	file, err := readCharacterFile(data)
	if err != nil {
		return 0, refusal.Mark(err)
	}
	return p.Table.takeStep(ctx, p.No, Request{Type: "bring-character"}, func(s *step) error {
		if p.Removed() {
			return errNoSeat
		}
		return s.contents.bringCharacter(s, seatNo, file)
	})
}

// NotACharacter refuses a character's file for some cause.
func NotACharacter(cause error) error {
	return fmt.Errorf("this is not a whole file of a character: %w", cause)
}

func readCharacterFile(data []byte) (file CharacterFile, err error) {
	if len(data) > maxCharacterBytes {
		return file, refusal.New(refusal.TooLarge, "a character's file can have at most %d KB", maxCharacterBytes>>10)
	}
	text, err := source.Decode(data)
	if err != nil {
		return file, NotACharacter(err)
	}
	err = json.Unmarshal([]byte(text), &file)
	if file.Format > characterFormat {
		const message = "this file is in format %d, and this Rollbook reads only format %d; get a newer Rollbook"
		return file, fmt.Errorf(message, file.Format, characterFormat)
	}
	var sheets []any
	if err != nil || file.Format < 1 || json.Unmarshal(file.Sheets, &sheets) != nil || len(sheets) == 0 {
		return file, NotACharacter(errors.New(`choose the one that "Save as a file" made`))
	}
	if err := checkBounds("sheets", sheets); err != nil {
		return file, NotACharacter(err)
	}
	return file, nil
}

// checkBounds refuses JSON with a vast number or list anywhere in it.
func checkBounds(key string, value any) error {
	switch value := value.(type) {
	case float64:
		if math.Abs(value) > maxSheetNumber {
			return fmt.Errorf("%.40q is %v, which cannot be", key, value)
		}
	case []any:
		if len(value) > maxSheetList || slices.Contains(value, nil) {
			return fmt.Errorf("the list %.40q is too long, or has an empty place", key)
		}
		for _, inner := range value {
			if err := checkBounds(key, inner); err != nil {
				return err
			}
		}
	case map[string]any:
		for key, inner := range value {
			if err := checkBounds(key, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// ReadSheets decodes the sheets of a file. There is at least one, and none is nil.
func ReadSheets[T any](data json.RawMessage) (sheets []*T, err error) {
	err = json.Unmarshal(data, &sheets)
	if _, misfit := errors.AsType[*json.UnmarshalTypeError](err); misfit {
		err = explainJSON(err)
	}
	if err != nil {
		return nil, NotACharacter(err)
	}
	return sheets, nil
}

func (c *gameContents[S, P]) bringCharacter(s *step, seatNo int, file CharacterFile) error {
	if c.rules.Campaign.Bring == nil {
		return errNoCharacterFiles
	}
	if file.Rules != c.rules.ID {
		return fmt.Errorf("this character is from the game %.20q, and this table plays %s", file.Rules, c.rules.Title)
	}
	start, err := c.shared()
	if err != nil {
		return err
	}
	doc := start.copied()
	act := c.newAct(s, doc.Game)
	seatNo, err = act.SeatFor(seatNo)
	if err != nil {
		return err
	}
	if err := c.rules.Campaign.Bring(act, seatNo, file.Sheets); err != nil {
		return err
	}
	if err := c.rules.Check(doc.Game); err != nil {
		return NotACharacter(err)
	}
	sayMended(s.scene, slices.Concat(start.faults, c.mend(doc.Game)))
	s.start, err = json.Marshal(start.document)
	if err != nil {
		return err
	}
	s.record.State, err = json.Marshal(doc)
	return err
}

// CheckName refuses a name on a sheet that nobody could have typed.
func CheckName(name string) error {
	if name == "" || form.CleanLine(name) != name || utf8.RuneCountInString(name) > maxSheetName {
		return fmt.Errorf("%.40q cannot be a name", name)
	}
	return nil
}
