package reader_test

import (
	"errors"
	"net/url"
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

type shelf struct {
	t *testing.T
	*store.Store
}

func newShelf(t *testing.T) shelf {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return shelf{t, db}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s shelf) edition(edits ...string) *book.Book {
	b, err := systems.All.Parse("test.md", []byte(strings.NewReplacer(edits...).Replace(text)))
	must(s.t, err)
	return b
}

func (s shelf) begin(seed uint64) *reader.Reading {
	b := s.edition()
	recipe, _ := play.RulesOf(b).Recipe("")
	r, err := reader.Begin(s.t.Context(), s, b, reader.Save{Owner: store.Host, Seed: seed}, recipe, reader.Typed{})
	must(s.t, err)
	return r
}

func (s shelf) reopen(r *reader.Reading, edits ...string) *reader.Reading {
	save, err := s.Save(s.t.Context(), store.Host, r.Save.ID)
	must(s.t, err)
	r, err = reader.Open(s.t.Context(), s, s.edition(edits...), save)
	must(s.t, err)
	return r
}

// first takes the first choice n times.
func (s shelf) first(r *reader.Reading, n int) *reader.Reading {
	for range n {
		must(s.t, r.Move(s.t.Context(), r.Page().Choices[0].Move, reader.Typed{}))
	}
	return r
}

func TestTheSameSeedAndChoicesGiveTheSameGameAfterAStepBack(t *testing.T) {
	s := newShelf(t)
	straight, wavering := s.first(s.begin(7), 5), s.first(s.begin(7), 4)
	for range 3 {
		must(t, wavering.Back(t.Context()))
	}
	if s.first(s.reopen(wavering), 4).Game.Key() != straight.Game.Key() {
		t.Error("stepping back changed the dice")
	}
	if s.first(s.begin(8), 5).Game.Key() == straight.Game.Key() {
		t.Error("another seed gave the same game")
	}
}

func TestAFightInOneTapMeetsTheSameDice(t *testing.T) {
	s := newShelf(t)
	slow, quick := s.first(s.begin(7), 2), s.first(s.begin(7), 2)
	must(t, quick.Move(t.Context(), play.Move{Verb: herobook.Resolve}.String(), reader.Typed{}))
	for slow.Page().Fight != nil {
		s.first(slow, 1)
	}
	if slow.Game.Key() != quick.Game.Key() {
		t.Errorf("blow by blow: %+v\nin one tap: %+v", slow.Game.Key(), quick.Game.Key())
	}
}

func TestOfTwoFrontEndsOnOneSaveTheSecondIsStale(t *testing.T) {
	s := newShelf(t)
	terminal := s.begin(1)
	browser := s.first(s.reopen(terminal), 1)
	if err := terminal.Move(t.Context(), terminal.Page().Choices[0].Move, reader.Typed{}); !errors.Is(err, reader.ErrStale) {
		t.Errorf("got %v", err)
	}
	if s.reopen(terminal).Game.Key() != browser.Game.Key() {
		t.Error("the stale move was stored")
	}
}

func TestAnEditedSectionIsReadAgainButDoesNotRunAgain(t *testing.T) {
	s := newShelf(t)
	before := s.first(s.begin(1), 1)
	after := s.reopen(before, "Old words.", "New words.\n- [Back](#1)")
	if page := after.Page(); page.Story[1].Prose != "New words." || len(page.Choices) != 2 || after.Stamp() == before.Stamp() {
		t.Errorf("got %+v", page)
	}
	if s.first(after, 1).Game.State.Key() != before.Game.State.Key() || after.Game.Section != "1" {
		t.Errorf("got %+v", after.Game.Key())
	}
}

func TestIfItsSectionIsGoneASaveOffersTheLastThatExists(t *testing.T) {
	s := newShelf(t)
	r := s.reopen(s.first(s.begin(1), 3), "## 3", "## three", "#3", "#three")
	page := r.Page()
	if page.Notice != "The book has changed, and no longer has section 3." || page.Refuge.Place != "Two" {
		t.Fatalf("got %+v", page)
	}
	must(t, r.ReturnTo(t.Context(), page.Refuge.Step))
	if s.first(r, 1).Game.Section != "three" {
		t.Errorf("came to %s", r.Game.Section)
	}
}

func TestABookmarkOutlivesAStepBack(t *testing.T) {
	s := newShelf(t)
	r := s.first(s.begin(1), 2)
	marked := r.Game.Key()
	must(t, errors.Join(r.Bookmark(t.Context()), r.ReturnTo(t.Context(), 1), r.ByHand(t.Context(), "rest", url.Values{}, reader.Typed{})))
	if events := r.Journal()[0].Rules.Events; len(r.Journal()) != 1 || events[1].Kind != reader.ByHand {
		t.Errorf("the journal is %+v", r.Journal())
	}
	must(t, r.ReturnTo(t.Context(), s.reopen(r).Save.Bookmarks[0].Step))
	if r.Game.Key() != marked {
		t.Error("the bookmark leads elsewhere")
	}
}

func TestRealDiceAreAskedForAndNothingIsStoredUntilAllAreIn(t *testing.T) {
	s := newShelf(t)
	r := s.first(s.begin(1), 3)
	must(t, r.SetOptions(t.Context(), true, false))
	attack, stamp := r.Page().Choices[0].Move, r.Stamp()
	err := r.Move(t.Context(), attack, reader.Typed{Faces: []int{6, 7}})
	if err == nil || err.Error() != "Roll a d6 for Ogre: evasion" || s.reopen(r).Stamp() != stamp {
		t.Fatalf("got %v", err)
	}
	must(t, r.Move(t.Context(), attack, reader.Typed{Faces: []int{6, 1, 6, 1}, RollRest: true}))
	if left := r.Page().Fight.Foes[0].Life.Now; left != 21 {
		t.Errorf("the Ogre has %d Endurance", left)
	}
}
