package writing

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/check"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/storymap"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

//go:embed templates
var files embed.FS

var templates = page.Parse(files)

// Handler gives the author's page, and the reader's pages that it shows in a frame.
func (d *Desk) Handler() http.Handler {
	reader := http.NewServeMux()
	d.shelf.Register(reader)
	mux := http.NewServeMux()
	mux.Handle("/", reader)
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

type view struct {
	page.Frame
	proof
	Path           string
	Game           string // where the frame opens
	Races, Classes []hero.Origin
}

// Result gives what is known of a hero, or nil.
func (v view) Result(race, class hero.Origin) *solve.Result {
	if r, ok := v.Heroes[strings.ToLower(race.Name+" "+class.Name)]; ok {
		return &r
	}
	return nil
}

// Large says what made the book too large to solve, if anything did.
func (v view) Large() (why string) {
	for _, r := range v.Heroes {
		why = max(why, r.Large)
	}
	return why
}

// draw waits for a change, if the page says which version it has.
func (d *Desk) draw(w http.ResponseWriter, r *http.Request) error {
	p, changed := d.proof()
	if r.FormValue("after") == strconv.Itoa(p.Version) {
		select {
		case <-changed:
		case <-time.After(30 * time.Second):
		case <-r.Context().Done():
		}
		p, _ = d.proof()
	}
	v := view{page.Frame{Title: cmp.Or(p.Report.Draft.Title, d.path), Style: "writing", Error: p.Unreadable}, p, d.path, "/cover", hero.Races, hero.Classes}
	if saves, _ := d.shelf.Saves(); saves != nil {
		v.Game = "/saves/" + saves[0].ID
	}
	return templates.Render(w, http.StatusOK, "desk", v)
}

func (d *Desk) drawMap(w http.ResponseWriter, r *http.Request) error {
	p, _ := d.proof()
	m := storymap.Map{Book: p.Report.Draft, Crowd: p.Crowd, Colour: storymap.Danger}
	if r.FormValue("colour") == string(storymap.Traffic) {
		m.Colour = storymap.Traffic
	}
	page.ServeFile(w, r, "map.svg", []byte(m.SVG()))
	return nil
}

// jump starts a game in the middle of the book: where a finding's route ends, or in any section with any sheet.
func (d *Desk) jump(w http.ResponseWriter, r *http.Request) error {
	b, _, err := d.shelf.Book(r, "")
	if err = cmp.Or(err, page.ParseForm(r)); err != nil {
		return err
	}
	f := r.PostForm
	game, err := reader.BeginWith(r.Context(), d.shelf, b, reader.Save{Seed: rand.Uint64()}, reader.Typed{}, func(sc *scene.Scene, g *play.Game) error {
		if f.Has("finding") {
			return d.replay(sc, g, f.Get("finding"))
		}
		if err := d.dress(r, sc, g, f.Get("hero")); err != nil {
			return err
		}
		return g.Jump(sc, f.Get("section"), strings.FieldsFunc(f.Get("rules"), func(c rune) bool { return c == '@' || c == ';' }))
	})
	if err != nil {
		return err
	}
	return page.SeeOther(w, r, "/saves/"+game.Save.ID)
}

// dress gives a game a quick-made hero, or with no name the one who was last in play.
func (d *Desk) dress(r *http.Request, sc *scene.Scene, g *play.Game, who string) (err error) {
	if saves, _ := d.shelf.Saves(); who == "" && saves != nil {
		_, g.State, err = d.shelf.Trail(r.Context(), saves[0])
		g.Hero.Now.Endurance = max(1, g.Hero.Now.Endurance)
		return err
	}
	recipe, err := hero.ParseRecipe(cmp.Or(who, "human adventurer"))
	if err == nil {
		g.Hero, err = recipe.Make(sc, g.Book.Items.Values()...)
	}
	return err
}

func (d *Desk) replay(sc *scene.Scene, g *play.Game, which string) error {
	p, _ := d.proof()
	i := slices.IndexFunc(p.Report.Findings, func(f check.Finding) bool { return fmt.Sprint(f.Kind, f.Line) == which && f.State != nil })
	if i < 0 {
		return errors.New("the book has changed since that finding")
	}
	g.State = *p.Report.Findings[i].State
	g.FitSheet()
	g.Reread(sc)
	return nil
}
