package reading

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/token"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// newGame shows the form that makes a hero. A book that has none opens at its first section.
func (p pages) newGame(w http.ResponseWriter, r *http.Request) error {
	s, err := p.bookScreen(r, r.PathValue("book"))
	if err != nil {
		return err
	}
	if maker, hasHero := s.Book.Rules.(play.HeroMaker); hasHero {
		return s.drawHeroForm(w, maker, nil)
	}
	// Looking at a book twice must not leave two saves.
	unplayed, err := p.unplayedSave(r, s.Book)
	if err != nil {
		return err
	}
	if unplayed != "" {
		return page.SeeOther(w, r, savePath(unplayed))
	}
	return p.start(w, r, s, nil)
}

// unplayedSave gives the id of the visitor's save that stands at the very start of a book, or "" if they have none.
func (p pages) unplayedSave(r *http.Request, b *book.Book) (string, error) {
	saves, err := p.shelf.SavesOf(r)
	if err != nil {
		return "", err
	}
	for _, save := range saves {
		if save.Book != b.ID || save.Steps > 1 {
			continue
		}
		reading, err := reader.Open(r.Context(), p.shelf, b, save)
		if err == nil && reading.IsNew() { // one that does not open is of no use here
			return save.ID, nil
		}
	}
	return "", nil
}

// drawHeroForm draws the questions. typed is what was sent and refused, or nil.
func (s screen) drawHeroForm(w http.ResponseWriter, maker play.HeroMaker, typed url.Values) error {
	questions := maker.NewForm().Questions()
	status := http.StatusOK
	if typed != nil {
		status = http.StatusUnprocessableEntity
		view.Keep(questions, typed)
	}
	return templates.Render(w, status, "hero", struct {
		screen
		Questions []view.Question
		ID        string
		Form      url.Values
	}{s, questions, token.ID(), typed})
}

// begin answers the form that makes a hero.
func (p pages) begin(w http.ResponseWriter, r *http.Request) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	s, err := p.bookScreen(r, r.PathValue("book"))
	if err != nil {
		return err
	}
	err = p.start(w, r, s, r.PostForm)
	maker, hasHero := s.Book.Rules.(play.HeroMaker)
	if reason, isRefusal := refused(err); isRefusal && hasHero {
		s.Error = reason
		return s.drawHeroForm(w, maker, r.PostForm)
	}
	return err
}

// start begins a game with some answers, and sends the reader to it.
func (p pages) start(w http.ResponseWriter, r *http.Request, s screen, answers url.Values) error {
	recipe, err := recipeOf(s.Book, answers)
	if err != nil {
		return refusal.Mark(err)
	}
	save, err := newSave(answers)
	if err != nil {
		return err
	}
	save.Owner, err = p.shelf.Owner(w, r)
	if err != nil {
		return err
	}
	reading, err := reader.Begin(r.Context(), p.shelf, s.Book, save, recipe, typedDice(answers))
	if wanted, ok := errors.AsType[*reader.DieWanted](err); ok {
		return p.askForDie(w, r, wanted)
	}
	if err != nil && !errors.Is(err, reader.ErrStale) { // which says that this form has made its hero already
		return err
	}
	return page.SeeOther(w, r, savePath(reading.Save.ID))
}

func recipeOf(b *book.Book, answers url.Values) (play.Recipe, error) {
	maker, hasHero := b.Rules.(play.HeroMaker)
	if !hasHero {
		return play.RulesOf(b).Recipe("")
	}
	heroForm := maker.NewForm()
	if err := form.Fill(view.AllFields(heroForm.Questions()), answers); err != nil {
		return nil, err
	}
	return heroForm.Recipe(), nil
}

var saveID = regexp.MustCompile(`^[a-z0-9]{12}$`)

// newSave reads the answers that are about the save, and not the hero.
func newSave(answers url.Values) (reader.Save, error) {
	save := reader.Save{Seed: rand.Uint64(), RealDice: answers.Has("real-dice")}
	if id := answers.Get("save"); saveID.MatchString(id) {
		save.ID = id // the form names its save, so that sending it twice makes one hero
	}
	if text := answers.Get("seed"); text != "" {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return save, refusal.New(refusal.Invalid, "a seed is a whole number, such as 7")
		}
		save.Seed = seed
	}
	return save, nil
}
