package view

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Sheet is the reader's adventure sheet. One with no parts is not shown.
type Sheet struct {
	Title, Subtitle string
	Gauges          []Gauge // always in view; the first is drawn largest
	Parts           []Part
}

// A Gauge is a number out of some maximum.
type Gauge struct {
	Name     string
	Now, Max int
	Note     string // such as what weapons add
	Changed  bool   // by the last step
}

// A Part is a heading of the sheet, with whichever of these lists it has.
type Part struct {
	Title   string
	Changed bool
	Edit    *Edit

	Scores     []Gauge
	Records    []Record
	Items      []Item
	Companions []Companion
	Codes      []string
	Notes      string
}

// An Edit is a link from a part of the sheet to the tool that changes it by hand.
type Edit struct {
	Tool       string // its id
	Verb, What string // as in "Add" and "an item"
}

// A Record is a line of the sheet with a label and a value.
type Record struct {
	Label, Value string
	Changed      bool
}

// An Item is something that is carried or on sale, and what can be done with it.
type Item struct {
	Name, Summary string
	InUse         bool
	Choices       []Choice
}

// A Companion is a member of the party, and what can be taken from them.
type Companion struct {
	Fighter Fighter
	Notes   string
	Choices []Choice
}

// IsEmpty reports if nothing is written under the heading.
func (p Part) IsEmpty() bool {
	return len(p.Scores)+len(p.Records)+len(p.Items)+len(p.Companions)+len(p.Codes)+len(p.Notes) == 0
}

// Touched reports if the last step changed anything but the gauges.
func (s Sheet) Touched() bool { return slices.ContainsFunc(s.Parts, Part.touched) }

func (p Part) touched() bool {
	return p.Changed ||
		slices.ContainsFunc(p.Scores, func(g Gauge) bool { return g.Changed }) ||
		slices.ContainsFunc(p.Records, func(r Record) bool { return r.Changed })
}

// Changes are the boxes of a sheet that a step changed.
type Changes map[scene.Box]bool

// ChangesIn finds them in the step's account.
func ChangesIn(account []scene.Event) Changes {
	changes := Changes{}
	for _, event := range account {
		changes[event.Box] = true
	}
	return changes
}

// Any reports if one of the boxes was changed, or its maximum.
func (c Changes) Any(boxes ...scene.Box) bool {
	return slices.ContainsFunc(boxes, func(box scene.Box) bool { return c[box] || c[box.Max()] })
}
