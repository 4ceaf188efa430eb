package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/importer"
)

func BenchmarkImport(b *testing.B) {
	var text []byte
	for n := 1; n <= 1000; n++ {
		text = fmt.Appendf(text, "%d\n\n%sYou find 12 Coins. Lose 1 Endurance.\n\nIf you have code K4, turn to %d. To go on, turn to %d.\n\n",
			n, strings.Repeat("The road bends round a wood, and the light is going. ", 10), 1+n*7%1000, 1+n%1000)
	}
	for b.Loop() {
		if r, err := importer.Import("road.txt", text, nil); err != nil || r.Links != 2000 {
			b.Fatal(err)
		}
	}
	within(b, time.Second)
}
