package web

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
	"github.com/rollbook/rollbook/internal/ui/web/writing"
)

// newDesk serves the author's page for the starter book, and gives functions that edit the book and that start the
// command again.
func newDesk(t *testing.T) (address string, edit func(old, now string), restart func()) {
	t.Helper()
	path, text := filepath.Join(t.TempDir(), "mill.md"), content.Starter("The Mill")
	edit = func(old, now string) {
		text = bytes.Replace(text, []byte(old), []byte(now), 1)
		_ = os.WriteFile(path, text, 0o600)
	}
	edit("", "")
	var running atomic.Value
	restart = func() {
		desk, err := writing.Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		running.Store(Local(desk.Handler()))
	}
	restart()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		running.Load().(http.Handler).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, edit, restart
}

func TestAnAuthorsPageFollowsTheFile(t *testing.T) {
	address, edit, restart := newDesk(t)
	tab := browsertest.Start(t).Open(address, 1280)
	inPlay := func(text string) {
		t.Helper()
		const frameText = `document.getElementById("game").contentDocument.body?.innerText`
		browsertest.Eval[bool](tab, "return "+frameText+".includes(args[0]) || null", text)
	}
	tab.Shows("5 sections, 0 findings", "None, in any game", "%")

	tab.Fill("[name=section]", "stairs")
	tab.Fill("[name=rules]", "@take Lantern @lose 2 endurance")
	tab.Tap("Jump")
	inPlay("slick with spilled meal")
	inPlay("You take the Lantern")
	tab.Fill("[name=section]", "stares")
	tab.Tap("Jump")
	tab.Shows("did you mean stairs?")
	edit("slick with", "white with")
	inPlay("white with spilled meal")

	edit("(#shamed)", "(#shame)")
	tab.Shows("broken-link", "did you mean shamed?")
	inPlay("white with spilled meal")
	edit("(#shame)", "(#shamed) @if has Lantern")
	tab.Shows("dead-end", "comes to it by yard, stairs, cellar")
	tab.Audit()
	tab.Tap("Go there")
	inPlay("No way on is open")
	browsertest.Eval[bool](tab, `return document.querySelector('#map .here[data-section="cellar"]') && true`)

	edit("The Mill", "The Old Mill")
	restart()
	tab.Shows("The Old Mill")
	inPlay("Make your hero")
}

func TestTheAuthorsMapZoomsAndFits(t *testing.T) {
	address, _, _ := newDesk(t)
	tab := browsertest.Start(t).Open(address, 1280)
	tab.Shows("None, in any game")
	width := func() float64 {
		return browsertest.Eval[float64](tab, `
			return document.querySelector("#map [data-section] rect")?.getBoundingClientRect().width`)
	}
	whole := width()
	tab.Tap("Zoom in")
	if zoomed := width(); zoomed < 1.3*whole {
		t.Errorf("a section is %v wide, and was %v", zoomed, whole)
	}
	tab.Tap("Fit")
	if fitted := width(); fitted != whole {
		t.Errorf("a section is %v wide, and was %v", fitted, whole)
	}
}
