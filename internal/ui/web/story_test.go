package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// These tests are of books with "rules: none".

const story = `---
title: Rain
rules: none
---
For a wet afternoon.
## 1
It rains.
- [Go in](#2)
## 2
The kettle is on.
@ending neutral
`

const storyPath = "/books/Rain"

func withStory(t *testing.T, text string) *site {
	t.Helper()
	s := newSite(t)
	s.host().upload("/books", map[string]string{"rain.md": text}).sees(http.StatusOK, "Rain")
	return s
}

func TestAStoryOpensAtItsFirstSection(t *testing.T) {
	v := withStory(t, story).guest().get(storyPath).sees(http.StatusOK, "For a wet afternoon.", "It rains.")
	for _, word := range []string{"hero", "Hero", "Sheet", "Hint"} {
		if strings.Contains(v.body, word) {
			t.Errorf("the page says %q:\n%s", word, v.body)
		}
	}
}

func TestOpeningAStoryAgainMakesNoSecondSaveUntilTheFirstIsPlayed(t *testing.T) {
	v := withStory(t, story).guest()
	first := v.get(storyPath).path
	if again := v.get(storyPath).path; again != first {
		t.Errorf("two untouched saves were made: %s and %s", first, again)
	}
	v.post(first, "move="+v.field("move")+"&stamp="+v.field("stamp")).sees(http.StatusOK, "The kettle is on.")
	if next := v.get(storyPath).sees(http.StatusOK, "It rains.").path; next == first {
		t.Error("beginning again took over a finished game")
	}
	v.get(first).sees(http.StatusOK, "The kettle is on.")
}

func TestASaveWaitsWhileItsBookHasOtherRules(t *testing.T) {
	s := withStory(t, story)
	v := s.guest()
	save := v.get(storyPath).path
	s.host().upload("/books", map[string]string{"rain.md": strings.Replace(story, "none", "hero", 1)})
	v.get(save).sees(http.StatusUnprocessableEntity, "begun under rules: none, and the book now has rules: hero")
	s.host().upload("/books", map[string]string{"rain.md": story})
	v.get(save).sees(http.StatusOK, "It rains.")
}

func TestAStorysReaderKeepsTheirOwnDiceNumbersAndNotes(t *testing.T) {
	browser := browsertest.Start(t)
	for _, width := range []int64{360, 1280} {
		tab := browser.Open(withStory(t, story).url+storyPath, width)
		tab.Shows("It rains.")
		tab.Audit()
		if tab.Has("aside") {
			t.Error("a story that uses no sheet shows one")
		}
		byHand := func(tool string) {
			tab.Tap("By hand")
			tab.Tap(tool)
		}

		byHand("Roll dice")
		tab.Fill("[name=dice]", "3d1+4")
		tab.TapIn("form", "Roll")
		tab.Shows("You roll 7.")

		byHand("Keep numbers")
		tab.Fill("[name=new-number]", "Stamina")
		tab.Fill("[name=it-starts-at]", "19")
		tab.Tap("Write it in")
		tab.Shows("Stamina: was none, now 19.")
		tab.Audit()

		byHand("Write notes")
		tab.Fill("[name=notes]", "The <b>key</b> is 42")
		tab.Tap("Write it in")
		if width == 360 {
			tab.Tap("Sheet")
		}
		tab.Shows("The <b>key</b> is 42")
		tab.Fits()
		tab.Press(kb.Escape) // on a phone the sheet covers the page

		byHand("Turn to a section")
		tab.Fill("[name=section]", "2")
		tab.TapIn("form", "Turn")
		tab.Shows("The kettle is on.", "Begin again")
	}
}
