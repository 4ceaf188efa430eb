package table

// Whoever changes a shared note says which revision of it they had before them. If someone else has changed it since,
// both texts are kept, side by side, for the table to sort out.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Note is one that anyone at the table can read and change.
type Note struct {
	ID       int    `json:"id"`
	Revision int    `json:"revision"` // the step that last changed it
	By       string `json:"by"`       // who took that step
	Text     string `json:"text"`
	Clashes  bool   `json:"clashes,omitempty"` // it is a second version of the note before it
}

// Note finds a shared note, or gives the zero Note.
func (m Memory) Note(id int) Note {
	if i := m.noteIndex(id); i >= 0 {
		return m.Notes[i]
	}
	return Note{}
}

func (m Memory) noteIndex(id int) int {
	return slices.IndexFunc(m.Notes, func(n Note) bool { return n.ID == id })
}

// The shared notes must leave room in the state for the game.
const (
	maxNotes     = 200
	maxNoteBytes = 100_000 // of them all
)

type noteArgs struct {
	Text     string `json:"text" range:"0,4000" doc:"What the note says."`
	Note     int    `json:"note,omitempty" range:"0,1000000000" doc:"The id of the note to change."`
	Revision int    `json:"revision,omitempty" range:"0,1000000000" doc:"As read. If it is old, both texts stay."`
}

func writeNote(s *step, args noteArgs) error {
	return s.changeMemory(func(m *Memory) error {
		sizeBefore := m.notesSize()
		note := Note{ID: s.entry.Seq, Revision: s.entry.Seq, By: s.seat.Name, Text: args.Text}
		i := m.noteIndex(args.Note)
		switch {
		case i < 0: // one that was removed meanwhile comes back
			m.Notes = append(m.Notes, note)
			s.scene.Say(scene.Neutral, "%s adds a shared note: %s", note.By, opening(note.Text))
		case m.Notes[i].Revision == args.Revision:
			note.ID = args.Note
			m.Notes[i] = note
			s.scene.Say(scene.Neutral, "%s changes a shared note: %s", note.By, opening(note.Text))
		default:
			const clash = "%s and %s changed the same shared note, so both versions are kept."
			s.scene.Say(scene.Bad, clash, m.Notes[i].By, note.By)
			note.Clashes = true
			m.Notes = slices.Insert(m.Notes, i+1, note)
		}
		if len(m.Notes) > maxNotes || m.notesSize() > max(maxNoteBytes, sizeBefore) {
			return errors.New("the shared notes are full; remove some that are no longer needed")
		}
		return nil
	})
}

func (m Memory) notesSize() (bytes int) {
	for _, note := range m.Notes {
		bytes += len(note.Text)
	}
	return bytes
}

// opening gives the start of a text.
func opening(text string) string {
	start := fmt.Sprintf("%.80s", text)
	if start != text {
		return start + "…"
	}
	return text
}

type removeNoteArgs struct {
	Note     int `json:"note" range:"0,1000000000" doc:"The note's id."`
	Revision int `json:"revision" range:"0,1000000000" doc:"Its revision, as it was read."`
}

func removeNote(s *step, args removeNoteArgs) error {
	return s.changeMemory(func(m *Memory) error {
		i := m.noteIndex(args.Note)
		if i < 0 {
			return errors.New("that note is gone already")
		}
		if m.Notes[i].Revision != args.Revision {
			return refusal.New(refusal.Conflict, "%s has just changed that note; read it again first", m.Notes[i].By)
		}
		s.scene.Say(scene.Neutral, "%s removes a shared note: %s", s.seat.Name, opening(m.Notes[i].Text))
		m.Notes = slices.Delete(m.Notes, i, i+1)
		if i < len(m.Notes) { // what it clashed with is gone
			m.Notes[i].Clashes = false
		}
		if len(m.Notes) == 0 {
			m.Notes = nil // as it is read back
		}
		return nil
	})
}
