package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestAReaderPlaysTheSampleBookToAnEnding(t *testing.T) {
	tab := browsertest.Start(t).Open(newSite(t).url, 360)
	for _, text := range []string{"Begin", "Dwarf", "Barbarian"} {
		tab.Tap(text)
	}
	tab.TapIn("details", "Dice")
	tab.Fill("[name=seed]", "2")
	tab.Tap("Begin")
	tab.Shows("The Assay", "You gain 2 Coins")
	tab.Press("1")
	tab.Shows("Mr. Pask")
	tab.Tap("Bookmark")
	tab.TapIn(".prose", "look up Thrupp")
	tab.Shows("The Ledger")
	tab.Tap("Step back")
	tab.Shows("Mr. Pask", "Marked")

	const pageText = `return document.querySelector("main").textContent`
	const lastChoice = `return [...document.querySelectorAll("#choices :enabled > span")].at(-1).firstChild.data`
	pages, fights := 0, 0
	for ; !tab.Has("#ending"); pages++ {
		tab.Fits()
		if pages > 400 {
			t.Fatal("the book does not end")
		}
		if tab.Has("#fight") {
			fights++
			tab.TapIn("#choices", "")
			before := browsertest.Eval[string](tab, pageText)
			tab.Do(chromedp.Reload())
			if diff := cmp.Diff(before, browsertest.Eval[string](tab, pageText)); diff != "" {
				t.Fatalf("reloading changed the fight:\n%s", diff)
			}
			continue
		}
		// The last open choice never takes a bribe to go home early.
		tab.TapIn("#choices", browsertest.Eval[string](tab, lastChoice))
	}
	if pages < 30 || fights == 0 {
		t.Errorf("the book ended after %d pages and %d exchanges:\n%s", pages, fights, tab.Text())
	}
	tab.Tap("The way you took")
	tab.Tap("Go there")
	tab.Shows("Mr. Pask")
}

func TestAPrintedBookIsPlayedByHandWithRealDice(t *testing.T) {
	tab := browsertest.Start(t).Open(newSite(t).url+"/paper", 1280)
	tab.TapIn("details", "Dice")
	tab.Tap("I roll real dice")
	tab.Tap("Begin")
	tab.Fill("#section", "217")
	tab.TapIn("#turn", "Turn")
	tab.Press("\r")
	tab.Tap("Start a fight")
	tab.Fill("[name=name]", "Toad")
	tab.Tap("Set it up")
	tab.Tap("Begin the fight")
	tab.Tap("Attack Toad")
	for _, face := range strings.Split("6161", "") {
		tab.Shows("Roll a d6")
		tab.Press(face)
	}
	tab.Shows("You hit Toad for 9 damage.", "You win the fight.")
	tab.Tap("Journal")
	tab.Shows("217", "By hand: Start a fight")
}
