package publish

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/pinned"
)

// markedText gives a passage's blocks, one a line, with their kinds and their emphasis.
func markedText(passage *Passage) string {
	var lines strings.Builder
	for _, b := range passage.Blocks {
		fmt.Fprintf(&lines, "%s: %s", b.Kind, b.Marker)
		for _, s := range b.Spans {
			lines.WriteString(s.Mark() + s.Text + s.Mark())
		}
		for _, row := range b.Rows {
			fmt.Fprintf(&lines, "%q", row)
		}
		lines.WriteString("\n")
	}
	return lines.String()
}

// A short book is pinned word for word, and a long one by a digest of each passage.
func TestThePrintedTextIsAsItWasPinned(t *testing.T) {
	var text strings.Builder
	for _, path := range pinned.Books() {
		e, err := systems.All.LoadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		p, err := Set(e, Numbers{})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(&text, "#", e.Title)
		for _, passage := range append(p.Front(), p.Passages...) {
			lines := markedText(passage)
			if len(p.Passages) > 100 {
				fmt.Fprintf(&text, "## %s (%s) %.6x\n", passage.Key, passage.Label, sha256.Sum256([]byte(lines)))
			} else {
				fmt.Fprintf(&text, "## %s (%s)\n%s", passage.Key, passage.Label, lines)
			}
		}
	}
	pinned.Equal(t, "printed.txt", text.String())
}
