package solver

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/testing/solvetest"
)

var shelf = book.Systems{System}

const references = "../../../../../testdata/books/"

func load(t testing.TB, path string) *book.Book {
	t.Helper()
	e, err := shelf.LoadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return e.Book
}

func solved(t testing.TB, s *solve.Solver, who string) *solve.Solution {
	t.Helper()
	recipe, _ := play.RulesOf(s.Book).Recipe(who)
	solution, err := s.Solve(t.Context(), recipe.Typical())
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func TestEveryReferenceRowIsSolvedExactlyAndPlaysAsItIsSolved(t *testing.T) {
	data, err := os.ReadFile(references + "expected.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var want struct {
			Book, Hero string
			Victory    float64
		}
		_ = json.Unmarshal([]byte(line), &want)
		t.Run(want.Book+" "+want.Hero, func(t *testing.T) {
			t.Parallel()
			got := solved(t, solve.New(load(t, references+want.Book)), want.Hero)
			if !got.Exact || math.Abs(got.Victory-want.Victory) > 1e-9 {
				t.Fatalf("got %+v, want %v", got.Result, want.Victory)
			}
			agrees(t, got, want.Hero)
		})
	}
}

// agrees holds the endings, and games played through the real engine, to the solved chance.
func agrees(t *testing.T, s *solve.Solution, who string) {
	t.Helper()
	s.Describe(t.Context())
	if !solvetest.EndingsAddUp(s.Result) {
		t.Errorf("the endings or the route of %+v are wrong", s.Result)
	}
	b := s.Search.(*search).explorer.analysis.book
	recipe, _ := play.RulesOf(b).Recipe(who)
	played, _ := solve.Simulate(t.Context(), b, recipe, 1000, 1, s)
	margin := 4*math.Sqrt(s.Victory*(1-s.Victory)/1000) + 0.002
	if math.Abs(played.Victory-s.Victory) > margin {
		t.Errorf("best play won %v of its games, and not %v: %v", played.Victory, s.Victory, played.Outcomes)
	}
}

func TestBestPlayOfTheSampleBookAgreesWithItsSolution(t *testing.T) {
	for _, who := range []string{"human thief", "female elf troubadour string", "dwarf wizard"} {
		t.Run(who, func(t *testing.T) {
			t.Parallel()
			agrees(t, solved(t, solve.New(load(t, "../../../../content/books/sample.md")), who), who)
		})
	}
}

// twoEndings are the last sections of a small book.
const twoEndings = "## 3\n@ending victory\n## 4\n@ending defeat\n"

// parseSections gives the book that has some sections.
func parseSections(t *testing.T, sections string) *book.Book {
	t.Helper()
	b, err := shelf.Parse("t.md", []byte("---\ntitle: T\n---\n"+sections))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// hasBounds reports if a result is not exact, and has some bounds.
func hasBounds(r solve.Result, lower, upper, tolerance float64) bool {
	return !r.Exact && math.Abs(r.Lower-lower) <= tolerance && math.Abs(r.Upper-upper) <= tolerance
}

func TestWhatGrowsWithoutEndGetsBoundsThatSaySomething(t *testing.T) {
	for _, c := range []struct {
		text    string
		victory float64
		large   string
	}{
		{
			// A fair bet of one Coin takes 10 Coins to 30 one time in three.
			text: "## 1\n- [Bet](#2) @pay 1\n- [Buy](#3) @if coins >= 30\n" +
				"## 2\n@roll 1d2\n- 1: [Lose](#1)\n- 2: [Win](#1) @gain 2 coins\n",
			victory: 1.0 / 3,
			large:   "amounts of money",
		},
		{
			text: "## 1\n- [Train](#2) @gain 1 max endurance\n- [Go](#3) @if endurance > 8\n" +
				"## 2\n@roll 1d2\n- 1: [Fall](#4)\n- 2: [Rest](#1)\n",
			victory: 1.0 / 8,
			large:   "scores",
		},
	} {
		b := parseSections(t, c.text+twoEndings)
		got := solved(t, solve.New(b), "human knight").Result
		if !hasBounds(got, c.victory, c.victory, 1e-9) || !strings.Contains(got.Large, c.large) {
			t.Errorf("got %+v, want %v and %q", got, c.victory, c.large)
		}
	}
}

func TestAStepThatCanGoTooManyWaysIsCutShortAndNamed(t *testing.T) {
	const throws = "@recurring\n@gain 1d6 coins\n@if coins < 200\n@go 2\n@end\n" +
		"@roll 1d2\n- 1: [On](#3)\n- 2: [On](#4)\n"
	for name, c := range map[string]struct {
		text         string
		lower, upper float64
	}{
		"in the first section": {
			text:  "## 2\n" + throws,
			lower: 0,
			upper: 1,
		},
		"behind a roll": {
			text:  "## 1\n@roll 1d4\n- 1: [On](#2)\n- 2-3: [On](#3)\n- 4: [On](#4)\n## 2\n" + throws,
			lower: 0.5,
			upper: 0.75,
		},
		"with no loop": {
			text:  "## 2\n@recurring\n" + strings.Repeat("@gain 1d6 coins\n", 15) + "- [On](#3) @if coins > 9\n",
			lower: 0,
			upper: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := parseSections(t, c.text+twoEndings)
			got := solved(t, solve.New(b), "human knight").Result
			isNamed := strings.Contains(got.Large, "section 2 can go too many ways")
			if !hasBounds(got, c.lower, c.upper, 1e-6) || !isNamed {
				t.Errorf("got %+v", got)
			}
			if survey := solve.New(b).Survey(t.Context()); survey.Whole || survey.Closed != nil {
				t.Errorf("got %+v", survey)
			}
		})
	}
}

func TestASurveyEndsHoweverManyScoresAreCompared(t *testing.T) {
	longCondition := strings.Repeat("(power < 3 or charm < 3) and ", 30) + "Elf"
	for text, whole := range map[string]bool{
		"@if power < 3 or charm < 3\n@go 1\n@end\n- [On](#2)\n": false,
		"- [On](#2)\n- [Or](#2) @if " + longCondition + "\n":    true,
	} {
		b := parseSections(t, "## 1\n"+text+"## 2\n@ending victory\n")
		if survey := solve.New(b).Survey(t.Context()); survey.Whole != whole || survey.Closed != nil {
			t.Errorf("%s: got %+v", text, survey)
		}
	}
}

func TestALoopThatWinsVeryRarelyIsNotCalledExactlyHopeless(t *testing.T) {
	text := ""
	for n := 1; n <= 9; n++ {
		text += fmt.Sprintf("## %d\n@roll 1d100\n- 1: [On](#%d)\n- 2-100: [Back](#1)\n", n, n+1)
	}
	b := parseSections(t, text+"## 10\n@ending victory\n")
	got := solved(t, solve.New(b), "human knight").Result
	if got.Exact || got.Upper != 1 || !strings.Contains(got.Large, "can go on too long") {
		t.Errorf("it is won in the end, and got %+v", got)
	}
}
