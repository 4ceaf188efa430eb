// Package reading serves a reader's pages: a new game, the book in play, the by-hand tools and the journal.
// It knows neither the database nor who is asking, and of a book's rules only their [view].
package reading

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"net/url"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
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
	// SavesOf lists the visitor's saves.
	SavesOf(r *http.Request) ([]reader.Save, error)
	// Owner names the visitor, who is about to start a save.
	Owner(w http.ResponseWriter, r *http.Request) (string, error)
}

type pages struct {
	shelf Shelf
	alone bool // there is one book, and no library to go back to
}

// Register adds the reader's routes.
func Register(mux *http.ServeMux, shelf Shelf) { pages{shelf: shelf}.register(mux) }

func (p pages) register(mux *http.ServeMux) {
	for pattern, handler := range map[string]page.Handler{
		"GET /books/{book}":             p.newGame,
		"POST /books/{book}":            p.begin,
		"GET /paper":                    p.newGame,
		"POST /paper":                   p.begin,
		"GET /saves/{save}":             p.read,
		"POST /saves/{save}":            p.act,
		"GET /saves/{save}/hand/{tool}": p.tool,
		"GET /saves/{save}/journal":     p.journal,
	} {
		mux.Handle(pattern, handler)
	}
}

// A screen is what every page of a book has. Reading is nil until a game has begun.
type screen struct {
	page.Frame
	*reader.Reading
	Book    *book.Book
	Warning string
	Advice  string // a hint, if one was asked for
}

func savePath(id string) string { return "/saves/" + id }

// Path is where the save is read, and where its forms are sent.
func (s screen) Path() string { return savePath(s.Save.ID) }

// BookPath is where a new game begins.
func (s screen) BookPath() string {
	if s.Book.OnPaper() {
		return "/paper"
	}
	return "/books/" + url.PathEscape(s.Book.ID)
}

// NewGame gives the words of a button that leads there.
func (s screen) NewGame() string { return reader.NewGame(s.Book) }

// HTML renders the book's Markdown.
func (s screen) HTML(md string) template.HTML { return prose.HTML(md, s.BookPath()+"/picture?path=") }

func (p pages) bookScreen(r *http.Request, id string) (screen, error) {
	b, warning, err := p.shelf.Book(r, id)
	if err != nil {
		return screen{}, err
	}
	return screen{Frame: page.Frame{Title: b.Title, Style: "reading", Alone: p.alone}, Book: b, Warning: warning}, nil
}

// open gives the screen of the save that a request names.
func (p pages) open(r *http.Request) (screen, error) {
	save, err := p.shelf.Save(r, r.PathValue("save"))
	if err != nil {
		return screen{}, err
	}
	s, err := p.bookScreen(r, save.Book)
	if err != nil {
		return screen{}, err
	}
	s.Reading, err = reader.Open(r.Context(), p.shelf, s.Book, save)
	return s, err
}

func (p pages) read(w http.ResponseWriter, r *http.Request) error {
	s, err := p.open(r)
	if err != nil {
		return err
	}
	return s.draw(r.Context(), w, http.StatusOK)
}

func (s screen) draw(ctx context.Context, w http.ResponseWriter, status int) error {
	data := struct {
		screen
		Page     reader.Page
		Odds     *view.Odds
		Exchange *reader.Block // the last blows, which stand under the fight
	}{screen: s, Page: s.Page(), Odds: s.Odds(ctx)}
	story, fight := data.Page.Story, data.Page.Fight
	if last := len(story) - 1; fight != nil && fight.Begun && story[last].Events != nil {
		data.Page.Story = story[:last]
		data.Exchange = &story[last]
	}
	data.Title = data.Page.Place + " · " + s.Title
	return templates.Render(w, status, "read", data)
}

func (p pages) journal(w http.ResponseWriter, r *http.Request) error {
	s, err := p.open(r)
	if err != nil {
		return err
	}
	journal, err := s.Journal(r.Context())
	if err != nil {
		return err
	}
	s.Title = "Journal · " + s.Title
	return templates.Render(w, http.StatusOK, "journal", struct {
		screen
		reader.Journal
	}{s, journal})
}

// refused gives the reason if an error is the reader's to mend.
func refused(err error) (string, bool) {
	if refused, ok := refusal.As(err); ok {
		return refused.Error(), true
	}
	return "", false
}
