package solve

import (
	"cmp"
	"fmt"
	"math"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/text/chart"
)

// A Result is what is known of one hero in a book.
type Result struct {
	Hero    string  `json:"hero"`
	Victory float64 `json:"victory"` // if it is not exact, the lower bound
	Exact   bool    `json:"exact"`
	Lower   float64 `json:"lower"`
	Upper   float64 `json:"upper"`
	States  int     `json:"states"`
	Large   string  `json:"large,omitempty"` // what made the book too large

	Endings []Ending `json:"endings,omitempty"` // the likeliest first
	Route   []string `json:"route,omitempty"`
}

// Figure writes the chance of victory, or its bounds. Those are rounded outward.
func (r Result) Figure() string {
	if r.Exact {
		return chart.Percent(r.Victory)
	}
	if r.Upper-r.Lower < 0.02 {
		return fmt.Sprintf("%.2f%% to %.2f%%", math.Floor(1e4*r.Lower)/100, math.Ceil(1e4*r.Upper-1e-7)/100)
	}
	return fmt.Sprintf("%.0f%% to %.0f%%", math.Floor(100*r.Lower), math.Ceil(100*r.Upper-1e-9))
}

// An Ending is one place where best play ends, and how.
type Ending struct {
	Section string       `json:"section"`
	Outcome play.Outcome `json:"outcome"`
	Chance  float64      `json:"chance"`
}

// EndingChances adds up the chances of endings. Its keys have no Chance of their own.
type EndingChances map[Ending]float64

// List gives the endings, without those whose chance is only rounding.
func (chances EndingChances) List() (endings []Ending) {
	for ending, chance := range chances {
		if chance > 1e-12 {
			ending.Chance = chance
			endings = append(endings, ending)
		}
	}
	return endings
}

func likeliestFirst(a, b Ending) int {
	return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Section, b.Section), cmp.Compare(a.Outcome, b.Outcome))
}

// A Fault is one of a book's that shows only in play.
type Fault struct {
	Kind    FaultKind
	Section *book.Section
	Line    int
	Hero    string
	Route   []string   // the sections on a shortest way to it
	Game    *play.Game // at the end of the route, less what cannot matter from there
}

// A FaultKind is named as a checker names it.
type FaultKind string

// The kinds of fault.
const (
	DeadEnd      FaultKind = "dead-end"
	Trap         FaultKind = "trap"
	EndlessFight FaultKind = "endless-fight"
	Farming      FaultKind = "farming"
)

// A Survey is what holds for every hero that a reader can make.
type Survey struct {
	Whole  bool         // if it is not, the budget ran out, and Closed is empty
	Large  string       // what made the book too large
	Closed []ClosedLink // in the sections that some hero can come to
	Farms  []Fault
}

// A ClosedLink is one that no hero can take.
type ClosedLink struct {
	Section *book.Section
	Link    *book.Link
}

// ClosedLinks lists the links that were not taken in the sections that were entered.
func ClosedLinks(b *book.Book, entered map[*book.Section]bool, taken map[*book.Link]bool) (closed []ClosedLink) {
	for _, section := range b.Sections() {
		for _, link := range section.Links {
			if entered[section] && !taken[link] {
				closed = append(closed, ClosedLink{section, link})
			}
		}
	}
	return closed
}
