package web

import (
	"errors"
	"net/http"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/store"
)

// shelf gives the reader's pages what the visitor may see.
type shelf struct {
	reader.Keeper
	server *Server
}

// orMissing says that something is not there, in place of the store's own error.
func orMissing(err error, format string, args ...any) error {
	if errors.Is(err, store.ErrNotFound) {
		return refusal.New(refusal.NotFound, format, args...)
	}
	return err
}

func (s shelf) Book(r *http.Request, id string) (*book.Book, string, error) {
	v, err := s.server.Library.Volume(r.Context(), id)
	if unreadable, ok := errors.AsType[*library.Unreadable](err); ok {
		if s.server.IsHost(r) {
			return nil, "", refusal.Mark(unreadable)
		}
		const message = "the book %q cannot be read until the host mends it; its saves stay"
		return nil, "", refusal.New(refusal.Invalid, message, id)
	}
	if v.Faults != nil && s.server.IsHost(r) {
		return v.Book, v.Faults.Error(), nil
	}
	return v.Book, "", orMissing(err, "the library has no book named %q; add it, and its saves will open again", id)
}

func (s shelf) Save(r *http.Request, id string) (reader.Save, error) {
	save, err := s.server.Store.Save(r.Context(), s.server.owner(r), id)
	return save, orMissing(err, "there is no such game among your saves")
}

func (s shelf) SavesOf(r *http.Request) ([]reader.Save, error) {
	return s.server.Store.Saves(r.Context(), s.server.owner(r))
}

func (s shelf) Owner(w http.ResponseWriter, r *http.Request) (string, error) {
	return s.server.welcome(w, r), nil
}
