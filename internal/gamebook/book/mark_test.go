package book_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/pinned"
)

// Saves store these marks. If one changed, a reader would find the same treasure twice.
func TestTheMarksOfWhatCountsOnceNeverChange(t *testing.T) {
	var marks strings.Builder
	for _, path := range pinned.Books() {
		e, err := systems.All.LoadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(&marks, "#", e.Title)
		for _, s := range e.Sections() {
			for _, rule := range s.Rules() {
				if rule.Mark != "" {
					fmt.Fprintf(&marks, "%d: %s\n", rule.Line, rule.Mark)
				}
			}
			for _, link := range s.Links {
				if link.Mark != "" {
					fmt.Fprintf(&marks, "%d: %s\n", link.Line, link.Mark)
				}
			}
		}
	}
	pinned.Equal(t, "marks.txt", marks.String())
}
