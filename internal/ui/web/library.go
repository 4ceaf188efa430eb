package web

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/web/page"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

type libraryPage struct {
	page.Frame
	Host       bool
	Volumes    []library.Volume
	Unreadable []*library.Unreadable
	Saves      []reader.Save
	Games      []*table.Game
	Tables     []store.TableName // the host's
	Seats      []tables.Held
	Guests     store.Usage
	Shared     bool // others can reach the server

	// What came of the last form.
	Added     string          // the id of a book
	SignedOut bool            // the host's other browsers were
	Form      string          // the path of the one that was refused, beside which its reason is shown
	TableName string          // as it was typed
	Problems  source.Problems // of a book
}

// RefusedAt reports if the form that is sent to a path was refused.
func (p libraryPage) RefusedAt(path string) bool { return p.Form == path }

// ErrorIsBesideForm reports if the reason for a refusal has a better place than the top of the page.
func (p libraryPage) ErrorIsBesideForm() bool {
	return slices.Contains([]string{"/books", "/tables", "/tables/import"}, p.Form)
}

// TitleOf gives the title of a save's book.
func (p libraryPage) TitleOf(save reader.Save) string {
	if i := slices.IndexFunc(p.Volumes, func(v library.Volume) bool { return v.ID == save.Book }); i >= 0 {
		return p.Volumes[i].Title
	}
	if save.Book == "" {
		return systems.Paper().Title
	}
	if slices.ContainsFunc(p.Unreadable, func(u *library.Unreadable) bool { return u.ID == save.Book }) {
		return save.Book + " (cannot be read)"
	}
	return save.Book + " (not in the library)"
}

func (s *Server) library(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	p := libraryPage{Added: query.Get("added"), SignedOut: query.Has("signed-out")}
	return s.drawLibrary(w, r, http.StatusOK, p)
}

// RefuseInLibrary answers one of the library's forms with the library again, the reason, and what was typed.
func (s *Server) RefuseInLibrary(w http.ResponseWriter, r *http.Request, reason error) error {
	p := libraryPage{Form: r.URL.Path, TableName: r.Form.Get("name")}
	status, message := page.ExplainFor(r, reason)
	p.Error = message
	if p.RefusedAt("/books") {
		p.Problems, _ = errors.AsType[source.Problems](reason)
	}
	return s.drawLibrary(w, r, status, p)
}

func (s *Server) drawLibrary(w http.ResponseWriter, r *http.Request, status int, p libraryPage) (err error) {
	p.Host = s.IsHost(r)
	p.Shared = s.Shared != ""
	p.Volumes, p.Unreadable, err = s.Library.List(r.Context())
	if err != nil {
		return err
	}
	p.Saves, err = s.Store.Saves(r.Context(), s.welcome(w, r))
	if err != nil {
		return err
	}
	p.Games = s.tables.Hall.Games()
	p.Seats = s.tables.Held(w, r)
	if p.Host {
		p.Tables, err = s.Store.Tables(r.Context())
		if err != nil {
			return err
		}
		p.Guests, err = s.Store.GuestUsage(r.Context())
		if err != nil {
			return err
		}
		p.Seats = slices.DeleteFunc(p.Seats, func(h tables.Held) bool { return h.Referee })
	}
	return templates.Render(w, status, "library", p)
}

func (s *Server) addBook(w http.ResponseWriter, r *http.Request) error {
	e, err := uploadedBook(r)
	if err != nil {
		return s.RefuseInLibrary(w, r, refusal.Mark(err))
	}
	if err := s.Library.Add(r.Context(), e); err != nil {
		return s.RefuseInLibrary(w, r, err)
	}
	return page.SeeOther(w, r, "/?added="+url.QueryEscape(e.ID)+"#added")
}

func uploadedBook(r *http.Request) (*book.Edition, error) {
	files, err := page.Uploads(r)
	if err != nil {
		return nil, err
	}
	var texts []string
	for name := range files {
		if !book.IsPicture(name) {
			texts = append(texts, name)
		}
	}
	if len(texts) != 1 {
		return nil, fmt.Errorf("choose one Markdown file and any pictures that it shows; "+
			"found %d that are not pictures", len(texts))
	}
	return systems.All.Load(texts[0], files[texts[0]], func(picture string) ([]byte, error) {
		for name, data := range files {
			if strings.EqualFold(name, path.Base(picture)) {
				return data, nil
			}
		}
		return nil, fs.ErrNotExist
	})
}

func (s *Server) removeBook(w http.ResponseWriter, r *http.Request) error {
	if err := s.Store.DeleteBook(r.Context(), r.PathValue("book")); err != nil {
		return err
	}
	return page.SeeOther(w, r, "/")
}

func (s *Server) deleteSave(w http.ResponseWriter, r *http.Request) error {
	if err := s.Store.DeleteSave(r.Context(), s.owner(r), r.PathValue("save")); err != nil {
		return err
	}
	return page.SeeOther(w, r, "/")
}

func (s *Server) deleteGuestSaves(w http.ResponseWriter, r *http.Request) error {
	if err := s.Store.DeleteGuestSaves(r.Context()); err != nil {
		return err
	}
	return page.SeeOther(w, r, "/")
}

func (s *Server) picture(w http.ResponseWriter, r *http.Request) error {
	name := path.Clean(r.FormValue("path"))
	data, err := s.Library.Picture(r.Context(), r.PathValue("book"), name)
	if err != nil {
		return orMissing(err, "the book has no such picture")
	}
	return page.ServePicture(w, r, name, data)
}
