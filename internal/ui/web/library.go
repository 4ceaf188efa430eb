package web

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
	"github.com/rollbook/rollbook/internal/ui/web/page"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

type libraryPage struct {
	page.Frame
	Host     bool
	Volumes  []library.Volume
	Saves    []reader.Save
	Problems source.Problems
	Games    []*table.Game
	Tables   []store.TableName // the host's
	Seats    []tables.Held
	Guests   store.Usage
}

// TitleOf gives the title of a save's book.
func (p libraryPage) TitleOf(save reader.Save) string {
	if i := slices.IndexFunc(p.Volumes, func(v library.Volume) bool { return v.ID == save.Book }); i >= 0 {
		return p.Volumes[i].Title
	}
	if save.Book == "" {
		return systems.Paper().Title
	}
	return save.Book + " (not in the library)"
}

func (s *Server) library(w http.ResponseWriter, r *http.Request) error {
	return s.drawLibrary(w, r, http.StatusOK, libraryPage{})
}

func (s *Server) drawLibrary(w http.ResponseWriter, r *http.Request, status int, p libraryPage) (err error) {
	p.Host = s.IsHost(r)
	p.Volumes, err = s.Library.Volumes(r.Context())
	if err != nil {
		return err
	}
	p.Saves, err = s.Store.Saves(r.Context(), s.welcome(w, r))
	if err != nil {
		return err
	}
	p.Games = s.tables.Hall.Games()
	p.Seats = s.tables.Held(r)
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
	if problems, ok := errors.AsType[source.Problems](err); ok {
		return s.drawLibrary(w, r, http.StatusUnprocessableEntity, libraryPage{Problems: problems})
	} else if err != nil {
		return s.drawLibrary(w, r, http.StatusUnprocessableEntity, libraryPage{Frame: page.Frame{Error: err.Error()}})
	}
	if err := s.Library.Add(r.Context(), e); err != nil {
		return err
	}
	return page.SeeOther(w, r, "/")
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
