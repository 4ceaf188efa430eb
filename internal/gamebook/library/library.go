// Package library is the shelf of books: the sample, those that were uploaded, and those on disk, which are read
// again when they change.
package library

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/store"
)

// A Library is safe for concurrent use.
type Library struct {
	store *store.Store

	mu    sync.Mutex // guards the map, and not its books
	cache map[string]*cachedBook
}

// A Volume is a book on the shelf.
type Volume struct {
	*book.Book
	Path    string // on disk, if it is read from there
	BuiltIn bool
	Faults  error // of the file as it is now; the volume is the last edition that had none
}

// An Unreadable is a stored book that this release finds faults in. Its saves wait for an edition that has none.
type Unreadable struct {
	ID     string
	Faults error
}

func (u *Unreadable) Error() string {
	return fmt.Sprintf("the book %q cannot be read until these are mended, and it is added again:\n%v", u.ID, u.Faults)
}

// New opens the shelf.
func New(s *store.Store) *Library {
	return &Library{store: s, cache: map[string]*cachedBook{}}
}

// Volumes lists the books that can be read.
func (l *Library) Volumes(ctx context.Context) ([]Volume, error) {
	volumes, _, err := l.List(ctx)
	return volumes, err
}

// List lists the books that can be read, and those that cannot.
func (l *Library) List(ctx context.Context) (volumes []Volume, unreadable []*Unreadable, err error) {
	ids, err := l.store.BookIDs(ctx)
	if err != nil {
		return nil, nil, err
	}
	if !slices.Contains(ids, content.SampleID) {
		ids = append([]string{content.SampleID}, ids...)
	}
	for _, id := range ids {
		v, err := l.Volume(ctx, id)
		faulty, isFaulty := errors.AsType[*Unreadable](err)
		switch {
		case err == nil:
			volumes = append(volumes, v)
		case isFaulty:
			unreadable = append(unreadable, faulty)
		case !errors.Is(err, store.ErrNotFound): // or else it was removed just now
			return nil, nil, err
		}
	}
	return volumes, unreadable, nil
}

// Volume finds a book by its id. The id "" is any printed book. Its error may be an [Unreadable].
func (l *Library) Volume(ctx context.Context, id string) (Volume, error) {
	if id == "" {
		return Volume{Book: systems.Paper(), BuiltIn: true}, nil
	}
	stored, err := l.store.Book(ctx, id)
	if errors.Is(err, store.ErrNotFound) && id == content.SampleID {
		return Volume{Book: content.Sample().Book, BuiltIn: true}, nil
	}
	if err != nil {
		return Volume{}, err
	}
	c := l.cached(id)
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.holds(stored) { // another request may have stored a newer edition while this one waited
		stored, err = l.store.Book(ctx, id)
		if err != nil {
			return Volume{}, err
		}
	}
	c.update(ctx, l.store, stored)
	if c.book == nil {
		return Volume{}, &Unreadable{ID: id, Faults: c.faults()}
	}
	return Volume{Book: c.book, Path: stored.Path, Faults: c.fileFaults}, nil
}

func (l *Library) cached(id string) *cachedBook {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cache[id] == nil {
		l.cache[id] = &cachedBook{}
	}
	return l.cache[id]
}

// AddFile shelves a book on disk, and gives its id.
func (l *Library) AddFile(ctx context.Context, path string) (string, error) {
	e, err := systems.All.LoadFile(path)
	if err != nil {
		return "", err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return e.ID, l.store.PutBook(ctx, store.Book{ID: e.ID, File: path, Path: path, Source: e.Source}, e.Files)
}

// Add shelves a copy of a book.
func (l *Library) Add(ctx context.Context, e *book.Edition) error {
	return l.store.PutBook(ctx, store.Book{ID: e.ID, File: e.File, Source: e.Source}, e.Files)
}

// Picture gives one of a book's pictures.
func (l *Library) Picture(ctx context.Context, id, path string) ([]byte, error) {
	data, err := l.store.Picture(ctx, id, path)
	builtIn := content.Sample().Files[path]
	if errors.Is(err, store.ErrNotFound) && id == content.SampleID && builtIn != nil {
		return builtIn, nil
	}
	return data, err
}
