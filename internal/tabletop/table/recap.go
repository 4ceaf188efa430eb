package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Recap is the story of an evening.
type Recap struct {
	Title   string    `json:"title"`
	Text    string    `json:"text,omitempty"` // in Markdown
	At      time.Time `json:"at"`             // when the evening ended
	Through int       `json:"through"`        // the step that ended it
	Seq     int       `json:"seq,omitempty"`  // the step that shared it, whose second line is the text
}

// Day gives the recap's date.
func (r Recap) Day() string { return day(r.At) }

// day writes a date as it was where the server is.
func day(at time.Time) string { return at.Local().Format("Monday 2 January 2006") }

// lastRecap gives the zero Recap if none is shared yet.
func (m Memory) lastRecap() Recap {
	if len(m.Recaps) == 0 {
		return Recap{}
	}
	return m.Recaps[len(m.Recaps)-1]
}

var errNoDraft = errors.New("there is no draft of a recap; end the evening first")

func endEvening(s *step, _ struct{}) error {
	return s.changeMemory(func(m *Memory) error {
		if m.Draft != nil {
			return errors.New("there is a draft of a recap already; share it or throw it away")
		}
		steps, err := s.stepsSince(m.lastRecap().Through)
		if err != nil {
			return err
		}
		topics, err := s.contents.recap(steps)
		if err != nil {
			return err
		}
		title := fmt.Sprintf("Evening %d", len(m.Recaps)+1)
		m.Draft = &Recap{Title: title, Text: writeTopics(topics), At: s.entry.At, Through: s.entry.Seq}
		s.scene.Whisper("A recap is drafted, for you to edit and share.")
		return nil
	})
}

type recapArgs struct {
	Title string  `json:"title,omitempty"`
	Text  *string `json:"text,omitempty" range:"0,20000" doc:"In Markdown. If it is left out, the draft's stays."`
}

func (m *Memory) editDraft(args recapArgs) error {
	if m.Draft == nil {
		return errNoDraft
	}
	m.Draft.Title = cmp.Or(args.Title, m.Draft.Title)
	if args.Text != nil {
		m.Draft.Text = *args.Text
	}
	return nil
}

func editRecap(s *step, args recapArgs) error {
	s.scene.Whisper("The draft of the recap is saved.")
	return s.changeMemory(func(m *Memory) error { return m.editDraft(args) })
}

func discardRecap(s *step, _ struct{}) error {
	return s.changeMemory(func(m *Memory) error {
		if m.Draft == nil {
			return errNoDraft
		}
		m.Draft = nil
		s.scene.Whisper("The draft of the recap is thrown away.")
		return nil
	})
}

const shareRecapType = "share-recap"

func shareRecap(s *step, args recapArgs) error {
	return s.changeMemory(func(m *Memory) error {
		if err := m.editDraft(args); err != nil {
			return err
		}
		recap := *m.Draft
		if recap.Text == "" {
			return errors.New("the recap is empty; write what happened first")
		}
		recap.Seq = s.entry.Seq
		for i := range m.Recaps {
			m.Recaps[i].Text = ""
		}
		m.Recaps = append(m.Recaps, recap)
		m.Draft = nil
		s.scene.Say(scene.Neutral, "The recap of %s: %s.", recap.Day(), recap.Title)
		s.scene.Say(scene.Neutral, "%s", recap.Text)
		return nil
	})
}

// A PutAway says that a seat has put a recap away.
type PutAway struct {
	Seat  int       `json:"seat"`
	Recap int       `json:"recap"` // its Seq
	At    time.Time `json:"at"`
}

func putAwayRecap(s *step, _ struct{}) error {
	return s.changeMemory(func(m *Memory) error {
		if len(m.Recaps) == 0 {
			return errors.New("there is no recap yet")
		}
		m.PutAway = slices.DeleteFunc(m.PutAway, func(p PutAway) bool { return p.Seat == s.seat.No })
		m.PutAway = append(m.PutAway, PutAway{Seat: s.seat.No, Recap: m.lastRecap().Seq, At: s.entry.At})
		s.entry.Secret = true
		s.scene.Say(scene.Neutral, "%s puts the recap away.", s.seat.Name)
		return nil
	})
}

// betweenEvenings is how long after one evening the next can begin.
const betweenEvenings = 8 * time.Hour

// Greeting gives the recap that greets a seat at some time, or nil. One that was put away on its own evening comes back
// for the next.
func (m Memory) Greeting(seatNo int, at time.Time) *Recap {
	if len(m.Recaps) == 0 {
		return nil
	}
	last := m.lastRecap()
	next := last.At.Add(betweenEvenings)
	for _, p := range m.PutAway {
		if p.Seat == seatNo && p.Recap == last.Seq && p.At.Before(next) == at.Before(next) {
			return nil
		}
	}
	return &last
}

// recapsPage is the most recaps that are read at once.
const recapsPage = 10

// Recaps gives the last recaps that were shared before a step, the newest first, and reports if there are more.
func (p Place) Recaps(ctx context.Context, before int) (recaps []Recap, more bool, err error) {
	snap := p.Table.current.Load()
	seat, err := snap.seat(p.No)
	if err != nil {
		return nil, false, err
	}
	memory, err := snap.contents.memory()
	if err != nil {
		return nil, false, err
	}
	recaps = []Recap{} // JSON has a list even if it is empty
	for _, recap := range slices.Backward(memory.Recaps) {
		if recap.Seq >= before {
			continue
		}
		if len(recaps) == recapsPage {
			return recaps, true, nil
		}
		entries, err := p.Table.keeper.Entries(ctx, p.Table.ID, recap.Seq-1, recap.Seq+1, 1, false)
		if err != nil {
			return nil, false, err
		}
		for _, entry := range allSeenBy(seat, entries) {
			if entry.Type == shareRecapType && len(entry.Lines) > 1 {
				recap.Text = entry.Lines[1].Text
			}
		}
		recaps = append(recaps, recap)
	}
	return recaps, false, nil
}

func (c *gameContents[S, P]) memory() (Memory, error) {
	doc, err := c.shared()
	return doc.Memory, err
}
