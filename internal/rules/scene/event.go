package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Event is one thing that happened. A reader's save stores it as it is, and a table's log as a [Line].
type Event struct {
	Kind     Kind      `json:"kind"`
	Text     string    `json:"text"`
	Box      Box       `json:"box,omitempty"` // the part of the sheet that changed
	Workings []Working `json:"workings,omitempty"`
	Dice     []Die     `json:"dice,omitempty"`   // those that decided it, where no working shows them
	Secret   bool      `json:"secret,omitempty"` // for the referee alone
	About    string    `json:"about,omitempty"`  // see [Scene.Quote]
}

// A Kind says how an event should be shown.
type Kind string

// The kinds of event that rules report: how it went for the players.
const (
	Good    Kind = "good"
	Bad     Kind = "bad"
	Neutral Kind = "neutral"
)

// GoodIf gives Good or Bad.
func GoodIf(good bool) Kind {
	if good {
		return Good
	}
	return Bad
}

// A Die is one that was rolled.
type Die struct {
	Sides int `json:"sides"`
	Face  int `json:"face"`
}

// A Line is an event with the JSON keys that tables store and send.
type Line struct {
	Text   string `json:"text"`
	Tone   Kind   `json:"tone,omitempty"` // left out for Neutral
	Dice   []Die  `json:"dice,omitempty"`
	Secret bool   `json:"secret,omitempty"`
	About  string `json:"about,omitempty"` // if it is set, Text is the pack's Markdown about the thing of this name
}

// Long reports if the line would crowd out the results beside it.
func (l Line) Long() bool { return len(l.Text) > 120 || strings.Contains(l.Text, "\n") }

// Lines gives the account as a table stores it. The pack's texts come after the results, each once.
func (sc *Scene) Lines() (lines []Line) {
	var quoted []Line
	for _, e := range sc.Account {
		line := Line{Text: e.Text, Dice: e.Dice, Secret: e.Secret, About: e.About}
		if e.Kind != Neutral {
			line.Tone = e.Kind
		}
		isSame := func(l Line) bool { return l.About == e.About && l.Text == e.Text }
		switch {
		case e.About == "":
			lines = append(lines, line)
		case !slices.ContainsFunc(quoted, isSame):
			quoted = append(quoted, line)
		}
	}
	return append(lines, quoted...)
}

// A Working is the arithmetic behind a result.
type Working struct {
	Title   string `json:"title"`
	Sum     Sum    `json:"sum"`
	Against Sum    `json:"against,omitempty"`
}

func (w Working) String() string {
	if w.Against == nil {
		return fmt.Sprintf("%s: %v", w.Title, w.Sum)
	}
	return fmt.Sprintf("%s: %v against %v", w.Title, w.Sum, w.Against)
}

// A Term is a die, if it has Sides, or else a score or modifier.
type Term struct {
	Label string `json:"label,omitempty"`
	Value int    `json:"value"`
	Sides int    `json:"sides,omitempty"`
}

// Size gives the value without its sign.
func (t Term) Size() int { return max(t.Value, -t.Value) }

// A Sum is dice and scores added together.
type Sum []Term

// Total adds the terms.
func (s Sum) Total() (total int) {
	for _, t := range s {
		total += t.Value
	}
	return total
}

// Terms writes the sum without its total, as in "4 + Power 3".
func (s Sum) Terms() string {
	var words []string
	for i, t := range s {
		if t.Value < 0 {
			words = append(words, "-")
		} else if i > 0 {
			words = append(words, "+")
		}
		words = append(words, strings.TrimSpace(t.Label+" "+strconv.Itoa(t.Size())))
	}
	return strings.Join(words, " ")
}

func (s Sum) String() string {
	if len(s) <= 1 {
		return s.Terms()
	}
	return fmt.Sprintf("%s = %d", s.Terms(), s.Total())
}

// withoutZeros leaves out the terms that are 0, unless there is only one term.
func (s Sum) withoutZeros() (kept Sum) {
	for _, t := range s {
		if t.Value != 0 || len(s) == 1 {
			kept = append(kept, t)
		}
	}
	return kept
}
