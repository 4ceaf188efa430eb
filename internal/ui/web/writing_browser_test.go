package web

import (
	"bytes"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/testing/browsertest"
	"github.com/rollbook/rollbook/internal/ui/web/writing"
)

// newDesk serves the author's page for the starter book, and gives a function that edits the book.
func newDesk(t *testing.T) (address string, edit func(old, now string)) {
	t.Helper()
	path, text := filepath.Join(t.TempDir(), "mill.md"), content.Starter("The Mill")
	edit = func(old, now string) {
		text = bytes.Replace(text, []byte(old), []byte(now), 1)
		_ = os.WriteFile(path, text, 0o600)
	}
	edit("", "")
	desk, err := writing.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(Local(desk.Handler()))
	t.Cleanup(server.Close)
	return server.URL, edit
}

func TestAnAuthorsPageFollowsTheFile(t *testing.T) {
	address, edit := newDesk(t)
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
}
