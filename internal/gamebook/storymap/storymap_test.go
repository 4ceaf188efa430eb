package storymap

import (
	"encoding/xml"
	"strings"
	"testing"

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
		boxes := 0
		for _, row := range layOut(b) {
			for i, s := range row {
				if i > 0 && s.x-s.width/2 < row[i-1].x+row[i-1].width/2+10 {
					t.Errorf("%s touches %s", s.Name, row[i-1].Name)
				}
				if !s.lane {
					shown := len(s.below) + len(s.backs) + len(s.far) + map[bool]int{true: 1}[s.loops]
					if boxes++; shown != len(b.Outline().Next(s.Section)) {
						t.Errorf("%s shows %d links", s.Name, shown)
					}
				}
			}
		}
		if boxes != len(b.Sections()) {
			t.Errorf("%d of %d sections are drawn", boxes, len(b.Sections()))
		}
	}
}

func TestNamesStayText(t *testing.T) {
	b, err := systems.All.Parse("t.md", []byte("---\ntitle: <script>&\n---\n## a\"<b>\n@title </title><script>\n@ending victory\n"))
	if err != nil {
		t.Fatal(err)
	}
	m := Map{Book: b, Colour: Danger}
	if err := xml.Unmarshal([]byte(m.SVG()), new(struct{})); err != nil || strings.Contains(m.SVG(), "<script") {
		t.Errorf("%v: %s", err, m.SVG())
	}
	if !strings.Contains(m.DOT(), `"a\"<b>" [`) {
		t.Error(m.DOT())
	}
}
