package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/check"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/solve/plain"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
)

func reference(b *testing.B, name string) *book.Book {
	b.Helper()
	e, err := systems.All.LoadFile("../../../testdata/books/" + name)
	must(b, err)
	return e.Book
}

func solveAll(b *testing.B, bk *book.Book) {
	b.Helper()
	var results []solve.Result
	for b.Loop() {
		s := solve.New(bk)
		var err error
		results, err = s.Each(b.Context(), solve.Starts(bk), func(*solve.Solution) {})
		must(b, err)
	}
	for _, r := range results {
		if !r.Exact {
			b.Errorf("the %s is not solved exactly", r.Hero)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	b.Run("long-400/slowest", func(b *testing.B) {
		bk := reference(b, "long-400.md")
		recipe, err := play.RulesOf(bk).Recipe("dwarf wizard")
		must(b, err)
		for b.Loop() {
			_, err := solve.New(bk).Solve(b.Context(), recipe.Typical())
			must(b, err)
		}
		within(b, 3*time.Second)
	})
	b.Run("long-400/all", func(b *testing.B) {
		solveAll(b, reference(b, "long-400.md"))
		within(b, 15*time.Second)
	})
	b.Run("long-60/all", func(b *testing.B) { solveAll(b, reference(b, "long-60.md")) })
	b.Run("sample/all", func(b *testing.B) {
		solveAll(b, content.Sample().Book)
		within(b, time.Minute)
	})
}

// Both sides solve for the human adventurer, who has no Magic and so is the plain search's best case. The whole of
// that search does not fit in 15 GB, so it is stopped after a million states, and the ratio is a lower bound.
func BenchmarkSolveBesidePlainSearch(b *testing.B) {
	bk := reference(b, "long-60.md")
	sheet := solve.Starts(bk)[0]
	var ours *solve.Solution
	for b.Loop() {
		var err error
		ours, err = solve.New(bk).Solve(b.Context(), sheet)
		must(b, err)
	}
	if !ours.Exact {
		b.Error("the solver did not finish")
	}
	start := time.Now()
	if plain.Solve(bk, sheet, 1_000_000) != nil {
		b.Error("the plain search finished, where it should have been stopped")
	}
	compare(b, timing{Seconds: time.Since(start).Seconds()}, 200)
}

// story writes one story as a book and in ink. Each section has a paragraph, and two or three ways on. Some set a
// flag, and some ways need one.
func story(sections int) (markdown, ink string) {
	r := rand.New(rand.NewPCG(1, 1))
	var asBook, asInk strings.Builder
	asBook.WriteString("---\ntitle: The Road\n---\n")
	for flag := range 10 {
		fmt.Fprintf(&asInk, "VAR k%d = false\n", flag)
	}
	asInk.WriteString("-> s1\n")
	for n := 1; n < sections; n++ {
		text := fmt.Sprintf("At the milestone marked %d the road bends round a wood, and forks beyond it.", n)
		fmt.Fprintf(&asBook, "\n## %d\n\n%s\n\n", n, text)
		fmt.Fprintf(&asInk, "\n=== s%d ===\n%s\n", n, text)
		if n%4 == 1 {
			fmt.Fprintf(&asBook, "@note K%d\n\n", n/4%10)
			fmt.Fprintf(&asInk, "~ k%d = true\n", n/4%10)
		}
		steps := []int{1, 2 + r.IntN(4), 2 + r.IntN(8)}
		if n%2 == 0 {
			steps = steps[:2]
		}
		for way, step := range steps {
			to := min(n+step, sections)
			flag := r.IntN(10)
			var ifBook, ifInk string
			if way == 2 {
				ifBook = fmt.Sprintf(" @if K%d", flag)
				ifInk = fmt.Sprintf("{k%d} ", flag)
			}
			fmt.Fprintf(&asBook, "- [Take way %d](#%d)%s\n", way, to, ifBook)
			fmt.Fprintf(&asInk, "+ %s[Take way %d] -> s%d\n", ifInk, way, to)
		}
	}
	fmt.Fprintf(&asBook, "\n## %d\n\nHome.\n\n@ending victory\n", sections)
	fmt.Fprintf(&asInk, "\n=== s%d ===\nHome.\n-> END\n", sections)
	return asBook.String(), asInk.String()
}

func BenchmarkSimulateBesideInk(b *testing.B) {
	const games = 2000
	md, ink := story(400)
	bk, err := systems.All.Parse("road.md", []byte(md))
	must(b, err)
	path := filepath.Join(b.TempDir(), "road.ink")
	must(b, os.WriteFile(path, []byte(ink), 0o600))
	var s solve.Simulation
	for b.Loop() {
		s, err = solve.Simulate(b.Context(), bk, play.RulesOf(bk).Presets().Recipes[0], games, 1, nil)
		must(b, err)
	}
	passed := 0.0
	for _, visits := range s.Traffic {
		passed += float64(visits.Games) / games
	}
	b.ReportMetric(games*float64(b.N)/b.Elapsed().Seconds(), "games/s")
	peer, ok := timePeer(b, "node", "testdata/time-ink.cjs", path)
	if !ok {
		return
	}
	compare(b, timing{Seconds: peer.Seconds * games}, 100)
	if math.Abs(peer.Result/passed-1) > 0.03 {
		b.Errorf("our games pass %.1f sections, and ink's %.1f", passed, peer.Result)
	}
}

func BenchmarkStaticCheck(b *testing.B) {
	for _, sections := range []int{400, 4000} {
		b.Run(fmt.Sprint(sections), func(b *testing.B) {
			md, _ := story(sections)
			path := filepath.Join(b.TempDir(), "road.md")
			must(b, os.WriteFile(path, []byte(md), 0o600))
			for b.Loop() {
				r, err := check.Read(path)
				must(b, err)
				if r.Sections != sections {
					b.Fatalf("got %d sections, want %d", r.Sections, sections)
				}
			}
			within(b, time.Duration(sections/4)*time.Millisecond)
		})
	}
}
