// Package storymap draws a book's sections and links, as SVG or as DOT.
package storymap

import (
	"fmt"
	"math"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A Colouring says what a section's colour shows.
type Colouring string

// The colourings.
const (
	Danger  Colouring = "danger"
	Traffic Colouring = "traffic"
)

// A Map is a book, and how some games of it went.
type Map struct {
	Book   *book.Book
	Crowd  solve.Crowd // no games leave it uncoloured
	Colour Colouring
}

// A scale is five colours, each with the share from which it is used.
type scale struct {
	caption string
	from    [5]float64
	colours [5]string
}

var scales = map[Colouring]scale{
	Danger: {
		caption: "Of the random games that come to a section, those that die there",
		from:    [5]float64{0, 1e-9, .05, .15, .4},
		colours: [5]string{paper, "#f9e3b4", "#f5bf83", "#ec946b", "#dd6a58"},
	},
	Traffic: {
		caption: "The random games that come to a section",
		from:    [5]float64{0, .01, .1, .3, .6},
		colours: [5]string{paper, "#e2ecdf", "#bcd9d0", "#92bfcb", "#6fa0c8"},
	},
}

const (
	paper  = "#fdf9ee"
	ink    = "#2a2219"
	pencil = "#8f8167"
	accent = "#963521"
	green  = "#33602f"
)

func (m Map) fill(s *book.Section) string {
	visits, sc := m.Crowd.Traffic[s.Name], scales[m.Colour]
	share := float64(visits.Games) / math.Max(1, float64(m.Crowd.Games))
	if m.Colour == Danger {
		share = float64(visits.Deaths) / math.Max(1, float64(visits.Games))
	}
	colour := paper
	for i, from := range sc.from {
		if share >= from {
			colour = sc.colours[i]
		}
	}
	return colour
}

func (m Map) missed(s *book.Section) bool {
	return m.Crowd.Games > 0 && m.Crowd.Traffic[s.Name].Games == 0
}

func (m Map) describe(s *book.Section) string {
	text := strings.TrimSuffix(s.Name+": "+s.Title, ": ") + fmt.Sprintf(", line %d.", s.Line)
	if visits := m.Crowd.Traffic[s.Name]; visits.Games > 0 {
		come := chart.Percent(float64(visits.Games) / float64(m.Crowd.Games))
		die := chart.Percent(float64(visits.Deaths) / float64(visits.Games))
		text += fmt.Sprintf(" %s of games come here, and %s of those die here.", come, die)
	}
	return text
}

// ending gives the best ending that a section can be, or "".
func ending(s *book.Section) (best book.Ending) {
	for _, rule := range s.Rules() {
		if e, ok := rule.Effect.(book.Ending); ok && best != book.Victory {
			best = e
		}
	}
	return best
}

// DOT writes the map for Graphviz.
func (m Map) DOT() string {
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	quoted := func(text string) string { return `"` + escaper.Replace(text) + `"` }
	var out strings.Builder
	fmt.Fprintf(&out, "digraph %s {\n  node [shape=box, style=\"filled,rounded\"];\n", quoted(m.Book.Title))
	outline := m.Book.Outline()
	for _, s := range m.Book.Sections() {
		border := prose.Either(ending(s) != "", "2", "1")
		fmt.Fprintf(&out, "  %s [fillcolor=%q, peripheries=%s, tooltip=%s];\n",
			quoted(s.Name), m.fill(s), border, quoted(m.describe(s)))
		for _, to := range outline.Next(s) {
			fmt.Fprintf(&out, "  %s -> %s;\n", quoted(s.Name), quoted(to.Name))
		}
	}
	return out.String() + "}\n"
}
