package view

import (
	"net/url"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/form"
)

// A Tool is a form that changes the game by hand.
type Tool struct {
	ID, Title, Button string
	Note              string // what to know before filling it in, such as what its numbers leave out
	Fields            []form.Field
}

// Groups gives the fields under their headings.
func (t Tool) Groups() []form.Group { return form.Groups(t.Fields) }

// A Question is one of those that make a hero: some fields that are asked together, or one choice with its cards.
type Question struct {
	Fields []form.Field
	Cards  []Card // one for each answer

	// FollowUps are asked only if the answer is After.
	After     string
	FollowUps []Question
}

// A Card is an answer, with what it gives.
type Card struct{ Value, Title, Note string }

// AllFields lists the fields of some questions, and of all their follow-ups.
func AllFields(questions []Question) (fields []form.Field) {
	for _, q := range questions {
		fields = slices.Concat(fields, q.Fields, AllFields(q.FollowUps))
	}
	return fields
}

// OpenFields lists the fields that the answers so far leave to be asked. A choice has its cards' notes as its hint.
func OpenFields(questions []Question) (fields []form.Field) {
	for _, q := range questions {
		if q.Cards == nil {
			fields = append(fields, q.Fields...)
			continue
		}
		var notes []string
		for _, card := range q.Cards {
			if card.Note != "" {
				notes = append(notes, card.Title+": "+card.Note)
			}
		}
		choice := q.Fields[0]
		fields = append(fields, choice.Hinted(strings.Join(notes, "\n")))
		if choice.Value == q.After {
			fields = append(fields, OpenFields(q.FollowUps)...)
		}
	}
	return fields
}

// Keep puts what was typed back into some questions, so that a refused form loses nothing.
func Keep(questions []Question, typed url.Values) {
	for _, q := range questions {
		form.Keep(q.Fields, typed)
		Keep(q.FollowUps, typed)
	}
}
