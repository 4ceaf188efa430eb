// Package solvetest holds a book's solver to the plain search, under any system.
package solvetest

import (
	"math"
	"slices"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/solve/plain"
)

// mostStates is where the plain search is given up.
const mostStates = 6000

// MatchesPlainSearch checks the chance of victory, about as many hints as are asked for, the endings, the faults and
// the bounds. It reports false if the book is too large to compare.
func MatchesPlainSearch(t *testing.T, b *book.Book, start play.State, hints int) bool {
	t.Helper()
	want := plain.Solve(b, start, mostStates)
	if want == nil {
		return false
	}
	solver := solve.New(b)
	solver.Budget.Memory = 32 << 20
	got, _ := solver.Solve(t.Context(), start)
	if differ(got.Lower, want.Values[0]) || differ(got.Upper, want.Values[0]) || !got.Exact && got.States < 1000 {
		t.Fatalf("got %+v, want %v", got.Result, want.Values[0])
	}
	if !got.Exact { // a state that stands for many may go on round a gainful loop that would kill any real hero
		return false
	}
	checkHints(t, solver, want, hints)
	got.Describe(t.Context())
	if !EndingsAddUp(got.Result) {
		t.Fatalf("the endings of %+v are wrong", got.Result)
	}
	checkFaults(t, want, got.Search.Faults(t.Context()))
	checkClosedLinks(t, want, solver.Survey(t.Context()))

	solver.Budget.Memory = 300 * got.States // about half of what it needs
	part, _ := solver.Solve(t.Context(), start)
	if part.Lower > got.Victory+1e-9 || part.Upper < got.Victory-1e-9 {
		t.Fatalf("the bounds %+v do not hold %v", part.Result, got.Victory)
	}
	return true
}

func differ(a, b float64) bool { return math.Abs(a-b) > 1e-9 }

// EndingsAddUp reports if a result's endings cover every game, agree with its chance, and come with a route.
func EndingsAddUp(r solve.Result) bool {
	var all, won float64
	for _, e := range r.Endings {
		all += e.Chance
		if e.Outcome == play.Victory {
			won += e.Chance
		}
	}
	return math.Abs(all-1) < 1e-8 && math.Abs(won-r.Victory) < 1e-8 && (r.Victory == 0 || r.Route != nil)
}

func checkHints(t *testing.T, solver *solve.Solver, want *plain.Search, hints int) {
	t.Helper()
	for i := 1; i < len(want.Games); i += 1 + len(want.Games)/hints {
		g := want.Games[i]
		if want.Values[i] == 0 || g.Outcome() != "" {
			continue
		}
		hint, err := solver.Hint(t.Context(), g)
		if err != nil || differ(hint.Victory, want.Values[i]) || differ(want.After(g, hint.Move), hint.Victory) {
			t.Fatalf("the hint in %+v is %+v (%v), want %v", g.Key(), hint, err, want.Values[i])
		}
	}
}

// checkFaults fails where a hero is said to be caught and cannot be, or can be and is not said to.
func checkFaults(t *testing.T, search *plain.Search, faults []solve.Fault) {
	t.Helper()
	games := search.Games[1:]
	// A solver forgets what is of no use, and so never drops in its place what would have been a way on.
	overloads := slices.ContainsFunc(games, func(g *play.Game) bool { return g.Situation().Burden != nil })
	hopeless := map[string]bool{}
	for i, g := range games {
		if g.Outcome() != "" {
			continue
		}
		if search.Values[i+1] == 0 {
			hopeless[g.Section] = true
		}
		reported := slices.ContainsFunc(faults, func(f solve.Fault) bool { return f.Section == g.Here() })
		if isStuck(g) && !overloads && !reported {
			t.Fatalf("section %s is a dead end, and is not among %+v", g.Section, faults)
		}
	}
	for _, f := range faults {
		if f.Kind != solve.EndlessFight && !hopeless[f.Section.Name] {
			t.Fatalf("section %s is called a %s, and every game there can be won", f.Section.Name, f.Kind)
		}
	}
}

func isStuck(g *play.Game) bool {
	isUseful := func(chore play.Move) bool { return g.State.Purpose(chore) == play.Useful }
	return len(g.Ways()) == 0 && !slices.ContainsFunc(g.Chores(), isUseful)
}

func checkClosedLinks(t *testing.T, search *plain.Search, survey solve.Survey) {
	t.Helper()
	for _, closed := range survey.Closed {
		follow := play.Move{Verb: play.Follow, Index: closed.Link.Index}
		for _, g := range search.Games[1:] {
			if g.Here() == closed.Section && slices.Contains(g.Ways(), follow) {
				t.Fatalf("the link %q in section %s is called never-open", closed.Link.Text, g.Section)
			}
		}
	}
}
