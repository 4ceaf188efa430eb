package solve_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/solvetest"
)

// These tests are of the general method. The conformance suite in package systems holds it to the plain search.

// story parses a book with no rules. A ";" ends a line, and the sections "won" and "lost" are added.
func story(t *testing.T, text string) *book.Book {
	t.Helper()
	text = "---;title: T;rules: none;" + text + ";## won;@ending victory;## lost;@ending defeat"
	b, err := systems.All.Parse("t.md", []byte(strings.ReplaceAll(text, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func solved(t *testing.T, s *solve.Solver) *solve.Solution {
	t.Helper()
	solution, err := s.Solve(t.Context(), solve.Starts(s.Book)[0])
	if err != nil {
		t.Fatal(err)
	}
	solution.Describe(t.Context())
	return solution
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// A fair bet of one takes 3 to 9 one time in three.
const gamble = "counters: {Purse: [0, 9]};items: {Straw: {}, Wish: {use: gain 1 Purse}};---;" +
	"## 1;@take Straw;@take Wish;@set Purse 2;- [Sit](#table);" +
	"## table;- [Wait](#table);- [Leave](#lost);- [Bet](#bet) @if Purse > 0;- [Buy](#won) @if Purse = 9;" +
	"## bet;@roll 1d2;- 1: [Lose](#table) @lose 1 Purse;- 2: [Win](#table) @gain 1 Purse"

func TestBestPlayNeverWaitsForEverAndWinsAsOftenAsItIsSolvedTo(t *testing.T) {
	b := story(t, gamble)
	got := solved(t, solve.New(b))
	if !got.Exact || got.Hero != "reader" || !near(got.Victory, 1.0/3) || !solvetest.EndingsAddUp(got.Result) {
		t.Fatalf("got %+v", got.Result)
	}
	played, _ := solve.Simulate(t.Context(), b, play.RulesOf(b).Presets().Recipes[0], 3000, 1, got)
	if math.Abs(played.Victory-1.0/3) > 0.03 || played.Outcomes[play.Stuck] > 0 {
		t.Errorf("best play came to %v", played.Outcomes)
	}
}

func TestWhatNothingReadsAgainMakesNoStates(t *testing.T) {
	text := "---"
	for n := 1; n <= 40; n++ {
		text += fmt.Sprintf(";## %d;- [Left](#%d) @note K%[1]d;- [Right](#%[2]d)", n, n+1)
	}
	got := solved(t, solve.New(story(t, text+";## 41;- [On](#won) @if K40;- [Off](#lost)")))
	if !got.Exact || got.Victory != 1 || got.States != 44 {
		t.Errorf("got %+v", got.Result)
	}
}

func TestASearchThatIsCutShortGivesBoundsAndSaysWhy(t *testing.T) {
	const throws = "counters: {Sum: [0, 9999]};---;## 1;@roll 1d4;- 1: [On](#2);- 2-3: [On](#won);- 4: [On](#lost);" +
		"## 2;@recurring;@gain 1d6 Sum;@if Sum < 200;@go 2;@end;- [On](#won)"
	got := solved(t, solve.New(story(t, throws)))
	if got.Exact || math.Abs(got.Lower-0.5) > 1e-6 || !near(got.Upper, 0.75) || got.Large != solve.StepTooLarge("2") {
		t.Errorf("got %+v", got.Result)
	}

	small := solve.New(story(t, gamble))
	small.Budget.Memory = 20_000
	got = solved(t, small)
	if got.Exact || got.Lower > 1.0/3 || got.Upper < 1.0/3 || !strings.Contains(got.Large, "alone has") {
		t.Errorf("got %+v", got.Result)
	}
}

func TestALoopThatWinsVerySeldomIsNotCalledExactlyHopeless(t *testing.T) {
	text := "---"
	for n := 1; n <= 6; n++ {
		text += fmt.Sprintf(";## %d;@roll 1d20;- 1: [On](#%d);- 2-20: [Back](#1)", n, n+1)
	}
	got := solved(t, solve.New(story(t, text+";## 7;@go won")))
	if got.Exact || got.Upper != 1 || !strings.Contains(got.Large, "can go on too long") {
		t.Errorf("it is won in the end, and got %+v", got.Result)
	}
}

func TestGamesThatCanComeToNoEndAreSoonGivenUp(t *testing.T) {
	b := story(t, "---;## 1;- [On](#2);## 2;- [On](#3);## 3;- [Back](#2)")
	s, _ := solve.Simulate(t.Context(), b, play.RulesOf(b).Presets().Recipes[0], 10, 1, nil)
	if s.Outcomes[play.Stuck] != 10 || s.Links.Reached != 3 {
		t.Errorf("got %+v", s)
	}
	if got := solved(t, solve.New(b)); len(got.Endings) != 1 || got.Endings[0].Outcome != play.Stuck {
		t.Errorf("got %+v", got.Result)
	}
}

func TestWhatIsCutShortClaimsNothingThatItDidNotFinish(t *testing.T) {
	b := story(t, "items: {Straw: {}};---;## 1;@recurring;@take Straw;- [Again](#1);- [On](#2);## 2;- [Stay](#2)")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	solution, _ := solve.New(b).Solve(t.Context(), solve.Starts(b)[0])
	if solution.Search.Faults(t.Context()) == nil || solution.Search.Faults(ended) != nil {
		t.Error("want the trap to be found only while there is time")
	}
	solution.Describe(ended)
	if solution.Endings != nil {
		t.Errorf("got the endings %v", solution.Endings)
	}
	if survey := solve.New(b).Survey(ended); survey.Whole || survey.Farms != nil {
		t.Errorf("got %+v", survey)
	}
	s, err := solve.Simulate(ended, b, play.RulesOf(b).Presets().Recipes[0], 10, 1, nil)
	if err == nil || s.Runs != 0 || s.Victory != 0 {
		t.Errorf("got %+v and %v", s, err)
	}
}
