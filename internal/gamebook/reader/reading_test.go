package reader_test

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	herobook "github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/store"
)

const text = `---
title: Test
foes: {Ogre: {dexterity: 3, evasion: 3, endurance: 30}}
---
## 1
@gain 1d100 coins
- [On](#2)
## 2
@title Two
@lose 1 endurance
Old words.
- [On](#3) @gain 1d100 coins
## 3
@fight Ogre
- win: [On](#1)
`

// A fixture keeps saves of the book above in a real store.
type fixture struct {
	t *testing.T
	*store.Store
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return fixture{t, db}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// edition parses the book after some edits, which are pairs of old and new text.
func (f fixture) edition(edits ...string) *book.Book {
	b, err := systems.All.Parse("test.md", []byte(strings.NewReplacer(edits...).Replace(text)))
	must(f.t, err)
	return b
}

func (f fixture) begin(seed uint64) *reader.Reading {
	b := f.edition()
	recipe, err := play.RulesOf(b).Recipe("")
	must(f.t, err)
	r, err := reader.Begin(f.t.Context(), f, b, reader.Save{Owner: store.Host, Seed: seed}, recipe, reader.Typed{})
	must(f.t, err)
	return r
}

// reopen opens a save again from the store, in an edition with the given edits.
func (f fixture) reopen(r *reader.Reading, edits ...string) *reader.Reading {
	save, err := f.Save(f.t.Context(), store.Host, r.Save.ID)
	must(f.t, err)
	r, err = reader.Open(f.t.Context(), f, f.edition(edits...), save)
	must(f.t, err)
	return r
}

// advance takes the first choice n times.
func (f fixture) advance(r *reader.Reading, n int) {
	for range n {
		must(f.t, r.Move(f.t.Context(), r.Page().Choices[0].Move, reader.Typed{}))
	}
}

// played begins a game, and takes the first choice a number of times.
func (f fixture) played(seed uint64, moves int) *reader.Reading {
	r := f.begin(seed)
	f.advance(r, moves)
	return r
}

func TestTheSameSeedAndChoicesGiveTheSameGameAfterAStepBack(t *testing.T) {
	f := newFixture(t)
	straight := f.played(7, 5)

	retraced := f.played(7, 4)
	for range 3 {
		must(t, retraced.Back(t.Context()))
	}
	retraced = f.reopen(retraced)
	f.advance(retraced, 4)
	if retraced.Game.Key() != straight.Game.Key() {
		t.Error("stepping back changed the dice")
	}

	other := f.played(8, 5)
	if other.Game.Key() == straight.Game.Key() {
		t.Error("another seed gave the same game")
	}
}

func TestAFightResolvedAtOnceMeetsTheSameDice(t *testing.T) {
	f := newFixture(t)
	slow := f.played(7, 2)
	for slow.Page().Fight != nil {
		f.advance(slow, 1)
	}
	quick := f.played(7, 2)
	must(t, quick.Move(t.Context(), play.Move{Verb: herobook.Resolve}.String(), reader.Typed{}))
	if slow.Game.Key() != quick.Game.Key() {
		t.Errorf("blow by blow: %+v\nat once: %+v", slow.Game.Key(), quick.Game.Key())
	}
}

func TestOfTwoFrontEndsOnOneSaveTheSecondIsStale(t *testing.T) {
	f := newFixture(t)
	terminal := f.begin(1)
	browser := f.reopen(terminal)
	f.advance(browser, 1)
	err := terminal.Move(t.Context(), terminal.Page().Choices[0].Move, reader.Typed{})
	if !errors.Is(err, reader.ErrStale) {
		t.Errorf("got %v, want %v", err, reader.ErrStale)
	}
	if f.reopen(terminal).Game.Key() != browser.Game.Key() {
		t.Error("the stale move was stored")
	}
}

func TestAnEditedSectionIsReadAgainButDoesNotRunAgain(t *testing.T) {
	f := newFixture(t)
	before := f.played(1, 1)
	after := f.reopen(before, "Old words.", "New words.\n- [Back](#1)")
	page := after.Page()
	if got := page.Story[1].Prose; got != "New words." {
		t.Errorf("the prose is %q", got)
	}
	var choices []string
	for _, c := range page.Choices {
		choices = append(choices, c.Text)
	}
	if want := []string{"Back", "On"}; !slices.Equal(choices, want) {
		t.Errorf("the choices are %q, want %q", choices, want)
	}
	if after.Stamp() == before.Stamp() {
		t.Error("the edit did not change the stamp")
	}

	f.advance(after, 1)
	if after.Game.Section != "1" {
		t.Errorf("the new link leads to %s, want 1", after.Game.Section)
	}
	if after.Game.State.Key() != before.Game.State.Key() {
		t.Errorf("the hero was %+v, and is %+v", before.Game.State.Key(), after.Game.State.Key())
	}
}

func TestIfItsSectionIsGoneASaveOffersTheLastThatExists(t *testing.T) {
	f := newFixture(t)
	r := f.reopen(f.played(1, 3), "## 3", "## three", "#3", "#three")
	page := r.Page()
	if page.Notice != "The book has changed, and no longer has section 3." {
		t.Fatalf("the notice is %q", page.Notice)
	}
	if page.Refuge.Place != "Two" {
		t.Errorf("the page offers %q, want Two", page.Refuge.Place)
	}
	must(t, r.ReturnTo(t.Context(), page.Refuge.Step))
	f.advance(r, 1)
	if r.Game.Section != "three" {
		t.Errorf("came to %s, want three", r.Game.Section)
	}
}

func TestABookmarkOutlivesAStepBack(t *testing.T) {
	f := newFixture(t)
	r := f.played(1, 2)
	marked := r.Game.Key()
	must(t, r.Bookmark(t.Context()))
	must(t, r.ReturnTo(t.Context(), 1))
	must(t, r.ByHand(t.Context(), "rest", url.Values{}, reader.Typed{}))
	whole, err := r.Journal(t.Context())
	must(t, err)
	journal := whole.Stops
	if len(journal) != 1 {
		t.Fatalf("the journal is %+v, want only the first section", journal)
	}
	if event := journal[0].Rules.Events[1]; event.Kind != reader.ByHand {
		t.Errorf("got %+v, want a change by hand", event)
	}

	bookmark := f.reopen(r).Save.Bookmarks[0]
	must(t, r.ReturnTo(t.Context(), bookmark.Step))
	if r.Game.Key() != marked {
		t.Error("the bookmark leads elsewhere")
	}
}

func TestRealDiceAreAskedForAndNothingIsStoredUntilAllAreIn(t *testing.T) {
	f := newFixture(t)
	r := f.played(1, 3)
	must(t, r.SetOptions(t.Context(), true, false))
	attack := r.Page().Choices[0].Move
	stamp := r.Stamp()

	const want = "Roll a d6 for Ogre: evasion"
	err := r.Move(t.Context(), attack, reader.Typed{Faces: []int{6, 7}})
	if err == nil || err.Error() != want {
		t.Fatalf("got %v, want %q", err, want)
	}
	if f.reopen(r).Stamp() != stamp {
		t.Fatal("the unfinished move was stored")
	}

	must(t, r.Move(t.Context(), attack, reader.Typed{Faces: []int{6, 1, 6, 1}, RollRest: true}))
	if left := r.Page().Fight.Foes[0].Life.Now; left != 21 {
		t.Errorf("the Ogre has %d Endurance, want 21", left)
	}
}
