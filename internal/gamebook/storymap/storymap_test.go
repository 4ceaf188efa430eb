package storymap

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
)

func TestNoTwoSectionsOverlapAndEveryLinkIsShown(t *testing.T) {
	long, err := systems.All.LoadFile("../../../testdata/books/long-400.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range []*book.Book{long.Book, content.Sample().Book} {
		var drawn []string
		for _, row := range layOut(b) {
			for i := 1; i < len(row); i++ {
				left, right := row[i-1], row[i]
				gap := (right.x - right.width/2) - (left.x + left.width/2)
				if gap < 10 {
					t.Errorf("%s touches %s", right.Name, left.Name)
				}
			}
			for _, s := range row {
				if s.lane {
					continue
				}
				drawn = append(drawn, s.Name)
				shown := len(s.below) + len(s.backs) + len(s.far)
				if s.loops {
					shown++
				}
				if want := len(b.Outline().Next(s.Section)); shown != want {
					t.Errorf("%s shows %d links, want %d", s.Name, shown, want)
				}
			}
		}
		var sections []string
		for _, s := range b.Sections() {
			sections = append(sections, s.Name)
		}
		slices.Sort(drawn)
		slices.Sort(sections)
		if diff := cmp.Diff(sections, drawn); diff != "" {
			t.Errorf("the sections of %s, -written +drawn:\n%s", b.Title, diff)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const text = `---
title: <script>&
---
## a"<b>
@title </title><script>
@ending victory
`
	b, err := systems.All.Parse("t.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	m := Map{Book: b, Colour: Danger}
	svg := m.SVG()
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Errorf("the SVG is not XML: %v\n%s", err, svg)
	}
	if strings.Contains(svg, "<script") {
		t.Errorf("the SVG has a script:\n%s", svg)
	}
	if dot := m.DOT(); !strings.Contains(dot, `"a\"<b>" [`) {
		t.Errorf("the DOT does not quote the section's name:\n%s", dot)
	}
}
