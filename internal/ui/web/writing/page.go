package writing

import (
	"cmp"
	"embed"
	"net/http"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/storymap"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

//go:embed templates
var files embed.FS

var templates = page.Parse(files)

// Handler gives the author's page, and the reader's pages that it shows in a frame.
func (d *Desk) Handler() http.Handler {
	readerPages := http.NewServeMux()
	d.shelf.Register(readerPages)
	mux := http.NewServeMux()
	mux.Handle("/", readerPages)
	mux.Handle("POST /jump", page.Handler(d.jump))
	mux.Handle("GET /map.svg", page.Handler(d.drawMap))
	mux.Handle("GET /{$}", page.Handler(func(w http.ResponseWriter, r *http.Request) error {
		if r.Header.Get("Sec-Fetch-Dest") == "iframe" {
			return page.SeeOther(w, r, "/cover")
		}
		return d.draw(w, r)
	}))
	return mux
}

// A screen is what the page shows.
type screen struct {
	page.Frame
	status
	Path    string
	Game    string // where the frame opens
	Presets play.Presets
	Heroes  []string // the presets' names
	HasHero bool
}

// Result gives what is known of one cell of the presets' table, or nil.
func (s screen) Result(row, column int) *solve.Result {
	if r, ok := s.Results[s.Heroes[s.Presets.At(row, column)]]; ok {
		return &r
	}
	return nil
}

// Large says what made the book too large to solve, if anything did.
func (s screen) Large() (why string) {
	for _, r := range s.Results {
		why = max(why, r.Large)
	}
	return why
}

// draw draws the page, unless the request says that it has this version already.
func (d *Desk) draw(w http.ResponseWriter, r *http.Request) error {
	now := d.status()
	if r.FormValue("after") == now.Stamp() {
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	b := now.Report.Draft
	s := screen{
		Frame:   page.Frame{Title: cmp.Or(b.Title, d.path), Style: "writing", Error: now.Unreadable},
		status:  now,
		Path:    d.path,
		Game:    "/cover",
		Presets: play.RulesOf(b).Presets(),
		HasHero: play.HasHero(b),
	}
	for _, start := range solve.Starts(b) {
		s.Heroes = append(s.Heroes, play.NameOf(b, start))
	}
	if saves, _ := d.shelf.Saves(); saves != nil {
		s.Game = "/saves/" + saves[0].ID
	}
	return templates.Render(w, http.StatusOK, "desk", s)
}

func (d *Desk) drawMap(w http.ResponseWriter, r *http.Request) error {
	now := d.status()
	m := storymap.Map{Book: now.Report.Draft, Crowd: now.Crowd, Colour: storymap.Danger}
	if r.FormValue("colour") == string(storymap.Traffic) {
		m.Colour = storymap.Traffic
	}
	page.ServeFile(w, r, "map.svg", []byte(m.SVG()))
	return nil
}
