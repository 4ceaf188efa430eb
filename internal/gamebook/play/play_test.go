package play_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// These tests are of the words that every book has, so their books have no rules.

// A session plays with scripted dice.
type session struct {
	*play.Game
	t    *testing.T
	told string // by the last step
}

func parse(t *testing.T, text string) *book.Book {
	t.Helper()
	const front = "---;title: T;rules: none;counters: {Tide: [0, 9]};items: {Key: {}, Map: {use: go far}};---;## 1;"
	const far = ";## far;@ending neutral"
	b, err := systems.All.Parse("t.md", []byte(strings.ReplaceAll(front+text+far, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// open starts a book in section 1. A ";" ends a line.
func open(t *testing.T, text string) *session {
	t.Helper()
	b := parse(t, text)
	s := &session{Game: play.New(b, play.RulesOf(b).Blank()), t: t}
	return s.step(s.Begin)
}

func (s *session) step(do func(*scene.Scene), faces ...int) *session {
	s.t.Helper()
	sc := &scene.Scene{Dice: &play.SeededDice{}}
	typed := sc.UseTyped(faces)
	do(sc)
	if typed.Gap != nil || typed.Used != len(faces) {
		s.t.Fatalf("the step did not take the dice %v", faces)
	}
	var lines []string
	for _, e := range sc.Account {
		lines = append(lines, e.Text)
	}
	s.told = strings.Join(lines, "|")
	return s
}

// choose makes the move whose button has some text.
func (s *session) choose(text string, faces ...int) *session {
	s.t.Helper()
	for _, m := range s.Moves() {
		if s.Describe(m).Text == text {
			return s.step(func(sc *scene.Scene) { s.Do(sc, m) }, faces...)
		}
	}
	s.t.Fatalf("%q is not among %+v", text, s.Choices())
	return nil
}

// shows checks what the last step told, and the buttons. A closed one is followed by what it needs.
func (s *session) shows(told string, buttons ...string) *session {
	s.t.Helper()
	var got []string
	for _, c := range s.Choices() {
		got = append(got, strings.TrimSuffix(c.Text+": "+c.Detail, ": "))
	}
	if s.told != told || !slices.Equal(got, buttons) {
		s.t.Fatalf("got %q and %q, want %q and %q", s.told, got, told, buttons)
	}
	return s
}

func TestABlockStaysAsItWasRead(t *testing.T) {
	open(t, "@if not K1;First.;@note K1;- [Again](#1);@else;Once more.;@end").
		shows("1|First.|You note K1.", "Again").
		choose("Again").shows("1|Once more.")
}

func TestWhatStandsBelowARollWaitsForIt(t *testing.T) {
	open(t, "@roll 2d6;It lands.;- 2-6: [Low](#1);- 7-12: [High](#1);- [Any](#1)").
		shows("1", "Roll").
		choose("Roll", 3, 4).shows("You roll 7.|It lands.", "High", "Any")
}

func TestAFindCountsOnceUnlessItsSectionRecurs(t *testing.T) {
	open(t, "@gain 2 Tide;@lose 1 Tide;- [Again](#1)").choose("Again").shows("1|Tide is now 0.", "Again")
	open(t, "@recurring;@gain 2 Tide;- [Again](#1)").choose("Again").shows("1|Tide is now 4.", "Again")
}

func TestALinkOrARollThatRunsOnceKeepsWhatItDid(t *testing.T) {
	open(t, "- [Dig](#1) @once @take Key").
		choose("Dig").shows("You take the Key.|1", "Dig").
		choose("Dig").shows("1", "Dig")
	open(t, "@roll 1d6 @once;- 1-3: [Low](#1);- 4-6: [High](#1)").choose("Roll", 5).
		choose("High").shows("1|This was settled when you were last here.", "High")
}

func TestAClosedLinkSaysWhatItNeedsButNeverACode(t *testing.T) {
	s := open(t, "- [A](#1) @if has Key and Tide > 2;- [B](#1) @if K1;- [C](#memorized);- [D](#1) @if not visited")
	s.shows("1",
		"A: Needs the Key and Tide over 2",
		"B: Needs something that you have not learned or done",
		"C: Needs a section that you remember",
		"D",
	)
}

func TestALinkLeadsToTheNumberRememberedBeforeItsOwnRulesRun(t *testing.T) {
	s := open(t, "@memorize 2;- [On](#memorized) @memorize 3;## 2;## 3").choose("On")
	if s.Section != "2" || s.State.Common().Memorized != "3" {
		t.Errorf("got %+v", s.Key())
	}
}

func TestUsingAnItemCanLeaveTheSection(t *testing.T) {
	s := open(t, "@take Map;@roll 1d6;- [On](#1)").choose("Use up").shows("You use up the Map.|far")
	if s.Outcome() != play.Outcome(book.Neutral) || s.Moves() != nil {
		t.Errorf("got %+v", s.Key())
	}
}

func TestSectionsThatGoRoundForEverLeaveTheReaderStuck(t *testing.T) {
	s := open(t, "@go 2;## 2;@go 1")
	if !strings.HasSuffix(s.told, "for ever.") || s.Run(&scene.Scene{}, play.RandomPlay(nil), nil) != play.Stuck {
		t.Errorf("got %+v", s.Key())
	}
}

func TestAnEditedSectionIsReadAgainWithoutItsChangesOrItsRoll(t *testing.T) {
	s := open(t, "@take Key;@roll 1d6;- 1-6: [Old](#1)").choose("Roll", 2)
	data, _ := s.Save()
	answers := s.Answers()
	s.Game, _ = play.Load(parse(t, "New.;@take Map;@roll 1d6;- 2: [Two](#1);- 3: [Three](#1)"), data)
	s.step(func(sc *scene.Scene) { s.Reread(sc, answers) }).shows("1|New.", "Two")
}

func TestMarksKeepTheirResultsWhateverTheirNames(t *testing.T) {
	marks := play.Marks{}.With("a=b take key").WithResult("a=b roll", "7").With("c take key")
	kept := marks.Only(func(mark string) bool {
		return strings.HasPrefix(mark, "a=b") && !strings.HasSuffix(mark, "7")
	})
	data, _ := json.Marshal(kept)
	if result, _ := kept.Result("a=b roll"); result != "7" || string(data) != `["a=b roll=7","a=b take key"]` {
		t.Errorf("got %s", data)
	}
}
