package table

import (
	"encoding/json"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Campaign is what a game gives for random tables, recaps and characters' files. A game with no such thing leaves
// its part nil.
type Campaign[S, P any] struct {
	// Tables gives a pack's random tables.
	Tables func(pack *P) scene.Shelf[scene.RandomTable]
	// Recap lists what is worth remembering of an evening. It must hold nothing that is hidden from the players.
	Recap func(Evening[S, P]) []Topic
	// Sheets gives the name of one of the sender's characters, and what goes into their file.
	Sheets func(act *Act[S, P], who scene.ID) (name string, sheets any, err error)
	// Bring gives a seat the character whose sheets those are, and says so.
	Bring func(act *Act[S, P], seat int, sheets json.RawMessage) error
}

// campaignContents is the part of [contents] that serves a campaign.
type campaignContents interface {
	randomTables() scene.Shelf[scene.RandomTable]
	// memory gives what must not be changed.
	memory() (Memory, error)
	// recap lists the topics of some steps, which are the last ones that stand.
	recap(steps []Entry) ([]Topic, error)
	characterFile(seat Seat, who scene.ID) (CharacterFile, error)
	bringCharacter(s *step, seatNo int, file CharacterFile) error
}

// Memory is what a table keeps from one evening to the next, whatever its game.
type Memory struct {
	Notes []Note `json:"notes,omitempty"` // which everyone shares

	// Recaps has the oldest first. Only the last has its text here. The others' is in the log, so that the state does
	// not grow by a page every evening.
	Recaps  []Recap   `json:"recaps,omitempty"`
	Draft   *Recap    `json:"draft,omitempty"` // the referee's alone
	PutAway []PutAway `json:"putAway,omitempty"`
}

func (m Memory) seenBy(seat Seat) Memory {
	if !seat.Referee() {
		m.Draft = nil
	}
	m.PutAway = slices.DeleteFunc(slices.Clone(m.PutAway), func(p PutAway) bool { return p.Seat != seat.No })
	return m
}

func (s *step) changeMemory(change func(*Memory) error) error {
	return s.changeDocument(func(doc *document[json.RawMessage]) error { return change(&doc.Memory) })
}

var campaignCommands = slices.Concat(
	[]Command[*step]{
		Define("shared-note", "Add or change a note that everyone shares.", writeNote),
		Define("remove-shared-note", "Remove a note that everyone shares.", removeNote),
		Define("put-away-recap", "Stop the last recap from greeting the sender.", putAwayRecap),
	},
	ForReferee(
		Define(rollTableType, "Roll on one of the pack's random tables.", rollTable),
		Define("share-table", "Show everyone what a secret roll on a table gave.", shareTable),
		Define("end-evening", "Draft a recap of what has happened since the last one.", endEvening),
		Define("edit-recap", "Change the draft of the recap, and keep it from the players.", editRecap),
		Define(shareRecapType, "Share the draft of the recap, with any last changes.", shareRecap),
		Define("discard-recap", "Throw the draft of the recap away.", discardRecap),
	),
)
