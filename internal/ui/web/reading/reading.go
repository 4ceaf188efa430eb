// Package reading serves a reader's pages: a new hero, the book in play, the by-hand tools and the journal.
// It knows neither the database nor who is asking.
package reading

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"net/url"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

//go:embed templates
var files embed.FS

var templates = page.Parse(files)

// A Shelf gives the pages their books and saves.
type Shelf interface {
	reader.Keeper
	// Book finds a book, with a word of warning if there is one. The id "" is any printed book.
	Book(r *http.Request, id string) (b *book.Book, warning string, err error)
	// Save finds one of the visitor's saves.
	Save(r *http.Request, id string) (reader.Save, error)
	// Owner names the visitor, who is about to start a save.
	Owner(w http.ResponseWriter, r *http.Request) (string, error)
}

type pages struct {
	shelf Shelf
	alone bool
}

// Register adds the reader's routes.
func Register(mux *http.ServeMux, shelf Shelf) { pages{shelf: shelf}.register(mux) }

func (p pages) register(mux *http.ServeMux) {
	for pattern, handler := range map[string]page.Handler{
		"GET /books/{book}": p.newHero, "POST /books/{book}": p.begin, "GET /paper": p.newHero, "POST /paper": p.begin,
		"GET /saves/{save}": p.read, "POST /saves/{save}": p.act,
		"GET /saves/{save}/hand/{tool}": p.tool, "GET /saves/{save}/journal": p.journal,
	} {
		mux.Handle(pattern, handler)
	}
}

// A view is what every page of a reading has.
type view struct {
	page.Frame
	*reader.Reading
	Book    *book.Book
	Warning string
	Advice  string // a hint, if one was asked for
}

// Path is where the save is read, and where its forms are sent.
func (v view) Path() string { return "/saves/" + v.Save.ID }

// BookPath is where a new hero is made.
func (v view) BookPath() string {
	if v.Book.OnPaper() {
		return "/paper"
	}
	return "/books/" + url.PathEscape(v.Book.ID)
}

// HTML renders the book's Markdown.
func (v view) HTML(md string) template.HTML { return prose.HTML(md, v.BookPath()+"/picture?path=") }

func (p pages) open(r *http.Request) (v view, err error) {
	save, err := p.shelf.Save(r, r.PathValue("save"))
	if err != nil {
		return v, err
	}
	if v.Book, v.Warning, err = p.shelf.Book(r, save.Book); err != nil {
		return v, err
	}
	v.Frame = page.Frame{Title: v.Book.Title, Style: "reading", Alone: p.alone}
	v.Reading, err = reader.Open(r.Context(), p.shelf, v.Book, save)
	return v, err
}

func (p pages) read(w http.ResponseWriter, r *http.Request) error {
	v, err := p.open(r)
	if err != nil {
		return err
	}
	return v.draw(r.Context(), w, http.StatusOK)
}

func (v view) draw(ctx context.Context, w http.ResponseWriter, status int) error {
	data := struct {
		view
		Page     reader.Page
		Odds     *reader.Odds
		Exchange *reader.Block // the last blows, which stand under the fight
	}{view: v, Page: v.Page(), Odds: v.Odds(ctx)}
	if story := data.Page.Story; data.Page.Fight != nil && v.Game.Fight.Begun() && story[len(story)-1].Events != nil {
		data.Page.Story, data.Exchange = story[:len(story)-1], &story[len(story)-1]
	}
	data.Title = data.Page.Place + " · " + v.Title
	return templates.Render(w, status, "read", data)
}

func (p pages) journal(w http.ResponseWriter, r *http.Request) error {
	v, err := p.open(r)
	if err != nil {
		return err
	}
	v.Title = "Journal · " + v.Title
	return templates.Render(w, http.StatusOK, "journal", v)
}

// refused gives the reason if an error is the reader's to mend.
func refused(err error) (string, bool) {
	if refused, ok := refusal.As(err); ok {
		return refused.Error(), true
	}
	return "", false
}
