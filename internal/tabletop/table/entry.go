package table

import (
	"slices"
	"time"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Entry is one step in a table's log.
type Entry struct {
	Seq      int          `json:"seq"` // from 1
	At       time.Time    `json:"at"`
	Seat     int          `json:"seat"`
	Name     string       `json:"name"` // the seat's
	Type     string       `json:"type"`
	Secret   bool         `json:"secret,omitempty"`   // for its seat and the referee
	RealDice bool         `json:"realDice,omitempty"` // some were typed in
	Spare    []int        `json:"spare,omitempty"`    // those typed in that no roll needed
	Roll     *Roll        `json:"roll,omitempty"`
	Lines    []scene.Line `json:"lines,omitempty"`
	Changes  []Change     `json:"changes,omitempty"`
	Undoes   []int        `json:"undoes,omitempty"`
	Undone   bool         `json:"undone,omitempty"`
}

// A Roll is a free roll of any expression.
type Roll struct {
	Expr  string `json:"expr"`
	Label string `json:"label,omitempty"`
	dice.Roll
}

// Undoable reports if the entry has changes that can be put back.
func (e Entry) Undoable() bool { return len(e.Changes) > 0 && !e.Undone && e.Undoes == nil }

// seenBy gives what a seat may see of the entry, and reports if that is anything. The zero Seat sees what everyone may.
func (e Entry) seenBy(seat Seat) (Entry, bool) {
	if seat.Referee() {
		return e, true
	}
	if e.Secret && e.Seat != seat.No {
		return Entry{}, false
	}
	e.Changes = nil
	e.Undoes = nil
	e.Lines = slices.DeleteFunc(slices.Clone(e.Lines), func(line scene.Line) bool { return line.Secret })
	return e, len(e.Lines) > 0 || e.Roll != nil
}

func allSeenBy(seat Seat, entries []Entry) []Entry {
	list := []Entry{}
	for _, entry := range entries {
		seen, visible := entry.seenBy(seat)
		if visible {
			list = append(list, seen)
		}
	}
	return list
}
