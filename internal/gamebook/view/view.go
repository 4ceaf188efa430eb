// Package view is what a front end draws of a game in a book. It is plain data: names, numbers and the words on
// buttons.
//
// A system fills these in, and pages and the terminal lay them out. Neither knows anything else of the other.
package view

import "github.com/rollbook/rollbook/internal/text/chart"

// A Choice is a button: a move, or a closed link with what it needs.
type Choice struct {
	Move   string // the move's name in a form, or "" if it is closed
	Text   string
	Detail string // its price, or what it needs
	About  string // the item that it stands beside, if any
	Target string // the section of a link, for the links inside sentences
	Minor  bool   // it is not the obvious next thing
}

// A Situation is what waits for the reader under the story. Any part can be missing.
type Situation struct {
	Task   *Task
	Fight  *Fight
	Shop   *Shop
	Burden *Burden
}

// A Task is a check or a roll that is still to be made.
type Task struct{ Title, Detail string }

// A Fight shows both sides.
type Fight struct {
	Begun         bool
	Friends, Foes []Fighter
	Circumstances []string
	Status        string // whose move it is, where that is not obvious
}

// A Fighter is a row in a fight, or a companion on the sheet.
type Fighter struct {
	Name   string
	Life   Gauge
	Scores string
	State  string // such as "has yielded"
	Out    bool   // of the fight
}

// A Shop lists what can be bought and sold.
type Shop struct {
	Merchant, Purse string
	Wares, Offers   []Item
}

// A Burden is more than the reader can carry. They must lose some of it before they go on.
type Burden struct {
	Notice string
	Items  []Item
}

// Odds are a small table of the chances of a check or a fight.
type Odds struct {
	Columns []string
	Rows    []OddsRow
	Note    string
}

// An OddsRow is one way to go about it.
type OddsRow struct {
	Label   string
	Chances []string
}

// Add adds a row, with a chance for each column.
func (o *Odds) Add(label string, chances ...float64) {
	row := OddsRow{Label: label}
	for _, chance := range chances {
		row.Chances = append(row.Chances, chart.Percent(chance))
	}
	o.Rows = append(o.Rows, row)
}
