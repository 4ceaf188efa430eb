//go:build unix

package proof

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/testing/pinned"
	"github.com/rollbook/rollbook/internal/testing/programtest"
	"github.com/rollbook/rollbook/internal/ui/web/reading"
)

var (
	openChoice = regexp.MustCompile(`name="move" value="([^"]+)" data-key`)
	dropButton = regexp.MustCompile(`name="move" value="(drop-[^"]+)"`)
)

// playOn takes the first open choice of a save until its book ends. A finished game steps back first, and a printed
// book is played until its check or fight is over.
func playOn(t *testing.T, s *programtest.Server, id string) {
	t.Helper()
	page := ""
	send := func(method string, form url.Values) {
		t.Helper()
		if stamp := stampField.FindStringSubmatch(page); stamp != nil {
			form.Set("stamp", stamp[1])
		}
		body, err := s.Send(t.Context(), method, "/saves/"+id, form.Encode(), formHeader...)
		if err != nil {
			t.Fatalf("save %s, %v: %v", id, form, err)
		}
		page = string(body)
	}
	isOver := func() bool { return strings.Contains(page, `id="ending"`) || strings.Contains(page, `id="turn"`) }

	send(http.MethodGet, url.Values{})
	if strings.Contains(page, "has been edited") {
		t.Errorf("save %s takes its book for another edition", id)
	}
	if strings.Contains(page, `id="ending"`) {
		send(http.MethodPost, url.Values{"back": {""}})
	}
	moves := 0
	for ; !isOver(); moves++ {
		move := openChoice.FindStringSubmatch(page)
		if move == nil {
			move = dropButton.FindStringSubmatch(page) // the pack is too full
		}
		if move == nil || moves == 1000 {
			t.Fatalf("save %s comes to no end", id)
		}
		send(http.MethodPost, url.Values{"move": {move[1]}, "roll-rest": {""}})
	}
	if moves == 0 && !strings.Contains(page, `id="turn"`) {
		t.Errorf("save %s offered no move", id)
	}
}

func TestTheSavesOfAReleasesPlayablePageCanBePlayedOn(t *testing.T) {
	dir := pinned.Path("testdata/kept/2")
	e, err := systems.All.LoadFile(filepath.Join(dir, "book.md"))
	must(t, err)
	var stored map[string]string
	decode(t, readFile(t, dir, "page-saves.json"), &stored)
	notebook := &reader.Notebook{Texts: &reader.Memory{}}
	must(t, notebook.Texts.Write(stored))
	mux := http.NewServeMux()
	reading.Single{Notebook: notebook, Edition: func() (*book.Edition, string) { return e, "" }}.Register(mux)
	site := httptest.NewServer(mux)
	defer site.Close()

	saves, err := notebook.Saves()
	must(t, err)
	if len(saves) != 5 {
		t.Fatalf("got %d saves, want 5", len(saves))
	}
	for _, save := range saves {
		playOn(t, &programtest.Server{URL: site.URL, Client: site.Client()}, save.ID)
	}
}
