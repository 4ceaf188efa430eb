package reading

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

func (p pages) newHero(w http.ResponseWriter, r *http.Request) error {
	return p.drawHero(w, r, reader.NewHero(), "")
}

func (p pages) drawHero(w http.ResponseWriter, r *http.Request, h *reader.HeroForm, reason string) error {
	b, warning, err := p.shelf.Book(r, r.PathValue("book"))
	if err != nil {
		return err
	}
	status := http.StatusOK
	if reason != "" {
		status = http.StatusUnprocessableEntity
	}
	return templates.Render(w, status, "hero", struct {
		view
		Hero                               *reader.HeroForm
		ID                                 string
		Form                               url.Values
		Races, Classes, Sexes, Instruments []hero.Origin
		PointsToShare                      int
	}{
		view{Frame: page.Frame{Title: b.Title, Style: "reading", Alone: p.alone, Error: reason}, Book: b, Warning: warning},
		h, token.ID(), r.PostForm, hero.Races, hero.Classes, hero.Sexes, hero.Instruments, hero.PointsToShare,
	})
}

var saveID = regexp.MustCompile(`^[a-z0-9]{12}$`)

func (p pages) begin(w http.ResponseWriter, r *http.Request) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	b, _, err := p.shelf.Book(r, r.PathValue("book"))
	if err != nil {
		return err
	}
	f, h := r.PostForm, reader.NewHero()
	if err := form.Fill(append(h.Fields(), h.PointFields()...), f); err != nil {
		return p.drawHero(w, r, h, err.Error())
	}
	save := reader.Save{Seed: rand.Uint64(), RealDice: f.Has("real-dice")}
	if id := f.Get("save"); saveID.MatchString(id) {
		save.ID = id // the form names its save, so that sending it twice makes one hero
	}
	if f.Get("seed") != "" {
		if save.Seed, err = strconv.ParseUint(f.Get("seed"), 10, 64); err != nil {
			return p.drawHero(w, r, h, "a seed is a whole number, such as 7")
		}
	}
	if save.Owner, err = p.shelf.Owner(w, r); err != nil {
		return err
	}
	reading, err := reader.Begin(r.Context(), p.shelf, b, save, h.Recipe(), typedDice(f))
	if wanted, ok := errors.AsType[*reader.DieWanted](err); ok {
		return p.askForDie(w, r, wanted)
	}
	if reason, ok := refused(err); ok {
		return p.drawHero(w, r, h, reason)
	}
	if err != nil && !errors.Is(err, reader.ErrStale) {
		return err
	}
	return page.SeeOther(w, r, view{Reading: reading}.Path())
}
