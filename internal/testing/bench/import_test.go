package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/importer"
)

func BenchmarkImport(b *testing.B) {
	const sections = 1000
	var text []byte
	for n := 1; n <= sections; n++ {
		text = fmt.Appendf(text, "%d\n\n", n)
		text = append(text, strings.Repeat("The road bends round a wood, and the light is going. ", 10)...)
		text = append(text, "You find 12 Coins. Lose 1 Endurance.\n\n"...)
		text = fmt.Appendf(text, "If you have code K4, turn to %d. ", 1+n*7%sections)
		text = fmt.Appendf(text, "To go on, turn to %d.\n\n", 1+n%sections)
	}
	for b.Loop() {
		r, err := importer.Import("road.txt", text, nil)
		must(b, err)
		if r.Links != 2*sections {
			b.Fatalf("got %d links, want %d", r.Links, 2*sections)
		}
	}
	within(b, time.Second)
}
