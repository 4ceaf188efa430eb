package reading

import (
	"net/http"
	"path"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// A Single is one book read by one reader, with no library round it.
type Single struct {
	*reader.Notebook
	// Edition gives the book as it is now, or nil if it cannot be played, with a word of warning if there is one.
	Edition func() (*book.Edition, string)
}

// Register adds the reader's routes, and a cover at "/".
func (s Single) Register(mux *http.ServeMux) {
	pages{s, true}.register(mux)
	mux.Handle("GET /", page.Handler(s.cover))
	mux.Handle("GET /static/{file}", page.Handler(page.ServeStatic))
	mux.Handle("GET /books/{book}/picture", page.Handler(func(w http.ResponseWriter, r *http.Request) error {
		name := path.Clean(r.FormValue("path"))
		if e, _ := s.Edition(); e != nil && e.Files[name] != nil {
			return page.ServePicture(w, r, name, e.Files[name])
		}
		return refusal.New(refusal.NotFound, "the book has no such picture")
	}))
	mux.Handle("POST /saves/{save}/delete", page.Handler(func(w http.ResponseWriter, r *http.Request) error {
		if err := s.Delete(r.PathValue("save")); err != nil {
			return err
		}
		return page.SeeOther(w, r, "/")
	}))
}

func (s Single) cover(w http.ResponseWriter, r *http.Request) error {
	v, err := pages{s, true}.bookScreen(r, "")
	if err != nil {
		return err
	}
	saves, err := s.Saves()
	if err != nil {
		return err
	} else if saves == nil {
		return page.SeeOther(w, r, v.BookPath())
	}
	return templates.Render(w, http.StatusOK, "cover", struct {
		screen
		Saves []reader.Save
	}{v, saves})
}

// Book is part of [Shelf].
func (s Single) Book(*http.Request, string) (*book.Book, string, error) {
	e, warning := s.Edition()
	if e == nil {
		return nil, "", refusal.New(refusal.Invalid, "%s", warning)
	}
	return e.Book, warning, nil
}

// Save is part of [Shelf].
func (s Single) Save(_ *http.Request, id string) (reader.Save, error) {
	save, err := s.Find(id)
	if err == nil && save.ID == "" {
		err = refusal.New(refusal.NotFound, "there is no such game among your saves")
	}
	return save, err
}

// SavesOf is part of [Shelf].
func (s Single) SavesOf(*http.Request) ([]reader.Save, error) { return s.Saves() }

// Owner is part of [Shelf].
func (Single) Owner(http.ResponseWriter, *http.Request) (string, error) { return "", nil }
