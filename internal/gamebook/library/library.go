// Package library is the shelf of books: the sample, those that were uploaded, and those on disk, which are read
// again when they change.
package library

import (
	"bytes"
	"context"
	"errors"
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

	mu     sync.Mutex
	parsed map[string]*shelved
}

// A Volume is a book on the shelf.
type Volume struct {
	*book.Book
	Path    string // on disk, if it is read from there
	BuiltIn bool
	Faults  error // of the file as it is now; the volume is the last edition that had none
}

type shelved struct {
	Volume
	source []byte
	stamp  string // of the files on disk when they were last read
}

// New opens the shelf.
func New(s *store.Store) *Library { return &Library{store: s, parsed: map[string]*shelved{}} }

// Volumes lists the books.
func (l *Library) Volumes(ctx context.Context) (volumes []Volume, err error) {
	ids, err := l.store.BookIDs(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(ids, content.SampleID) {
		ids = append([]string{content.SampleID}, ids...)
	}
	for _, id := range ids {
		v, err := l.Volume(ctx, id)
		if err != nil {
			return nil, err
		}
		volumes = append(volumes, v)
	}
	return volumes, nil
}

// Volume finds a book by its id. The id "" is any printed book.
func (l *Library) Volume(ctx context.Context, id string) (Volume, error) {
	if id == "" {
		return Volume{Book: systems.Paper(), BuiltIn: true}, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	stored, err := l.store.Book(ctx, id)
	if errors.Is(err, store.ErrNotFound) && id == content.SampleID {
		return Volume{Book: content.Sample().Book, BuiltIn: true}, nil
	} else if err != nil {
		return Volume{}, err
	}
	s := l.parsed[id]
	if s == nil || s.Path != stored.Path || !bytes.Equal(s.source, stored.Source) {
		b, err := systems.All.Parse(stored.File, stored.Source)
		if err != nil {
			return Volume{}, err
		}
		b.ID = id
		s = &shelved{Volume: Volume{Book: b, Path: stored.Path}, source: stored.Source}
		l.parsed[id] = s
	}
	if now := book.Stamp(s.Path, s.Pictures); s.Path != "" && (now != s.stamp || s.Faults != nil) {
		s.stamp = now
		s.Faults = l.readAgain(ctx, s)
	}
	return s.Volume, nil
}

func (l *Library) readAgain(ctx context.Context, s *shelved) error {
	e, err := systems.All.LoadFile(s.Path)
	if err != nil {
		return err
	}
	e.ID = s.ID // saves keep their book even if its title changes
	stored := store.Book{ID: e.ID, File: e.File, Path: s.Path, Source: e.Source}
	if err := l.store.PutBook(ctx, stored, e.Files); err != nil {
		return err
	}
	s.Book = e.Book
	s.source = e.Source
	return nil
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
