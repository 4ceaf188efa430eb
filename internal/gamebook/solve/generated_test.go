package solve

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/plain"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// TestGeneratedBooksAreSolvedAsThePlainSearchSolvesThem takes more seeds from SCRIBBLES.
func TestGeneratedBooksAreSolvedAsThePlainSearchSolvesThem(t *testing.T) {
	t.Parallel()
	seeds, _ := strconv.ParseUint(cmp.Or(os.Getenv("SCRIBBLES"), "120"), 10, 64)
	compared := uint64(0)
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if text, recipe := scribble(seed); matchesThePlainSearch(t, text, recipe, 5) {
				compared++
			}
		})
	}
	if t.Log(compared, "books were compared"); compared < seeds/2 {
		t.Error("too few were small enough")
	}
}

func TestEachBookThatNeedsCareIsSolvedAsThePlainSearchSolvesIt(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/careful.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			first, sections, _ := strings.Cut(string(file.Data), "\n")
			who, wand, _ := strings.Cut(first, ": ")
			recipe, _ := hero.ParseRecipe(who)
			if !matchesThePlainSearch(t, fmt.Sprintf(scribbledFront, cmp.Or(wand, "rest"))+sections, recipe, 100) {
				t.Error("it is too large to compare")
			}
		})
	}
}

// matchesThePlainSearch checks the chance, some hints, the endings, the findings and the bounds. It reports if it could.
func matchesThePlainSearch(t *testing.T, text string, recipe hero.Recipe, hints int) bool {
	t.Helper()
	fail := func(format string, args ...any) {
		_, ownPart, _ := strings.Cut(text, "  Wand:")
		t.Fatalf("%v: %s\n  Wand:%s", recipe, fmt.Sprintf(format, args...), ownPart)
	}
	b, err := book.Parse("scribble.md", []byte(text))
	if err != nil {
		fail("%v", err)
	}
	solver := New(b)
	sheet := solver.Quick(recipe)
	sheet.Max.Endurance, sheet.Max.Magic = 4, min(1, sheet.Max.Magic)
	sheet.Now = sheet.Max
	want := plain.Solve(b, sheet, 6000)
	if want == nil {
		return false
	}
	solver.Budget.Memory = 32 << 20
	got, _ := solver.Solve(t.Context(), sheet)
	if math.Abs(got.Lower-want.Values[0]) > 1e-9 || math.Abs(got.Upper-want.Values[0]) > 1e-9 || !got.Exact && got.States < 1000 {
		fail("got %+v, want %v", got.Result, want.Values[0])
	}
	if !got.Exact { // a node stands for every Endurance, so it goes on round a gainful loop that kills any real hero
		return false
	}
	for i := 1; i < len(want.States); i += 1 + len(want.States)/hints {
		g := play.Game{Book: b, State: want.States[i]}
		if hint, err := solver.Hint(t.Context(), g); want.Values[i] > 0 && g.Outcome() == "" &&
			(err != nil || math.Abs(hint.Victory-want.Values[i]) > 1e-9 || math.Abs(want.After(g, hint.Move)-hint.Victory) > 1e-9) {
			fail("the hint in %+v is %v for %v (%v), want %v", g.State, hint.Move, hint.Victory, err, want.Values[i])
		}
	}
	if got.Describe(t.Context()); !endingsAddUp(got.Result) {
		fail("the endings of %+v are wrong", got.Result)
	}
	if section := misjudgedSnag(b, want, got.Snags()); section != "" {
		fail("section %s is misjudged in %+v", section, got.Snags())
	}
	if link := takenThoughClosed(b, want, solver.Survey(t.Context())); link != nil {
		fail("the link on line %d was called never-open", link.Line-strings.Count(scribbledFront, "\n"))
	}
	solver.Budget.Memory = got.explorer.size / 2
	if part, _ := solver.Solve(t.Context(), sheet); part.Lower > got.Victory+1e-9 || part.Upper < got.Victory-1e-9 {
		fail("the bounds %+v do not hold %v", part.Result, got.Victory)
	}
	return true
}

func takenThoughClosed(b *book.Book, search *plain.Search, survey Survey) *book.Link {
	for _, closed := range survey.Closed {
		for _, state := range search.States {
			if g := (play.Game{Book: b, State: state}); g.Here() == closed.Section {
				for _, m := range g.Ways() {
					if m.Verb == play.Follow && m.Index == closed.Index {
						return closed.Link
					}
				}
			}
		}
	}
	return nil
}

// misjudgedSnag gives a section where a hero is said to be caught and cannot be, or can be and is not said to.
func misjudgedSnag(b *book.Book, search *plain.Search, snags []Snag) string {
	hopeless := map[string]bool{}
	// The solver forgets what is of no use, and so never drops in its place what would have been a way on.
	overloads := slices.ContainsFunc(search.States, func(s play.State) bool { return s.Hero.Overloaded() })
	for i, state := range search.States[1:] {
		g := play.Game{Book: b, State: state}
		hopeless[g.Section] = hopeless[g.Section] || search.Values[i+1] == 0 && g.Outcome() == ""
		stuck := g.Outcome() == "" && !overloads && !slices.ContainsFunc(g.Moves(), func(m play.Move) bool {
			return m.Verb != play.Equip && m.Verb != play.Drop && m.Verb != play.Give
		})
		if stuck && !slices.ContainsFunc(snags, func(s Snag) bool { return s.Section.Name == g.Section }) {
			return g.Section
		}
	}
	for _, s := range snags {
		if s.Kind != EndlessFight && !hopeless[s.Section.Name] {
			return s.Section.Name
		}
	}
	return ""
}
