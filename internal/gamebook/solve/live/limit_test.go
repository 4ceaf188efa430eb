package live_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
)

func TestABookThatTracksTooMuchToChartKeepsEveryFactAndIsStillSolved(t *testing.T) {
	const sections = 1500
	var text strings.Builder
	text.WriteString("## 0\n@roll 1d4\n- 1: [On](#1) @note K1500\n- 2-4: [On](#1)\n")
	for n := 1; n <= sections; n++ {
		fmt.Fprintf(&text, "## %d\n- [On](#%d) @if not K%[1]d\n", n, n+1)
	}
	fmt.Fprintf(&text, "## %d\n@ending victory\n", sections+1)
	for _, system := range systems.All {
		b, err := systems.All.Parse("t.md", []byte("---\ntitle: T\nrules: "+system.Name+"\n---\n"+text.String()))
		if err != nil {
			t.Fatal(err)
		}
		chart := live.Of(b)
		passed := book.Fact{Kind: book.CodeFact, Name: "K1"}
		if !chart.At(b.Section("2")).Arriving.Has(passed) || chart.At(b.Section("1400")).Arriving.Has(passed) {
			t.Errorf("%s: want the last sections charted, and every fact live in the first", system.Name)
		}
		if got, _ := solve.New(b).Solve(t.Context(), solve.Starts(b)[0]); !got.Exact || got.Victory != 0.75 {
			t.Errorf("%s: got %+v", system.Name, got.Result)
		}
	}
}
