package web

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestTheRefereeSignsOutALostPhoneAfterItsOwnerHasRejoined(t *testing.T) {
	_, referee, lost, borrowed := gather(t, "GLOG")
	referee.Tap("Settings")
	referee.Tap("Link to rejoin: Ann")
	referee.Shows("Was a phone lost?")
	referee.Audit()
	borrowed.Go(browsertest.Eval[string](referee, `return document.querySelector(".link a")?.href`))
	borrowed.Tap("Take my seat")
	borrowed.Shows("A new character")

	referee.Tap("Sign out the old phone")
	referee.Shows("Ann is signed out")
	lost.Shows("You have no seat here")
	borrowed.TapIn("#tabs", "Dice and log")
	borrowed.Fill("[name=expr]", "d1+40")
	borrowed.TapIn("#free-roll", "Roll")
	borrowed.Shows("41")
}

func TestWhatComesOfTheLibrarysFormsIsInViewOnAPhone(t *testing.T) {
	browser, s := browsertest.Start(t), newSite(t)
	tab := browser.Open(s.url, 360)
	for _, title := range []string{"One", "Two", "Three", "Four"} { // added meanwhile, and enough to fill the screen
		s.host().upload("/books", map[string]string{"a.md": string(content.Starter(title))})
	}
	addBook := func(text []byte) {
		path := filepath.Join(t.TempDir(), "mill.md")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		tab.Do(chromedp.SetUploadFiles("#files", []string{path}))
		tab.Tap("Add to the library")
	}
	addBook([]byte("---\ntitle: Mill\n---\n## 1\n@bogus"))
	tab.Shows("That book was not added")
	tab.InView("#refused")
	addBook(content.Starter("Mill"))
	tab.Shows("Mill Added to the library")
	tab.InView("#added .notice")
	tab.Audit()

	tab.Fill("[name=name]", "  ")
	tab.Tap("Start GLOG")
	tab.Shows("A name has from 1")
	tab.InView("#refused")
	tab.InView("[name=name]")
}
