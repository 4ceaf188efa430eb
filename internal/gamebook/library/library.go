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
	parsed map[string]*cachedVolume
}

// A Volume is a book on the shelf.
type Volume struct {
	*book.Book
	Path    string // on disk, if it is read from there
	BuiltIn bool
	Faults  error // of the file as it is now; the volume is the last edition that had none
}

// A cachedVolume is a parsed book, with what is needed to tell that it has changed.
type cachedVolume struct {
	Volume
	source []byte
	stamp  string // of the files on disk when they were last read
}

// New opens the shelf.
func New(s *store.Store) *Library {
	return &Library{store: s, parsed: map[string]*cachedVolume{}}
}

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
	}
	if err != nil {
		return Volume{}, err
	}
	v, err := l.parse(id, stored)
	if err != nil {
		return Volume{}, err
	}
	if v.Path == "" {
		return v.Volume, nil
	}
	stamp := book.Stamp(v.Path, v.Pictures)
	if stamp != v.stamp || v.Faults != nil {
		v.stamp = stamp
		v.Faults = l.readAgain(ctx, v)
	}
	return v.Volume, nil
}

// parse parses a stored book, unless it is the same as the last time. The caller holds l.mu.
func (l *Library) parse(id string, stored store.Book) (*cachedVolume, error) {
	v := l.parsed[id]
	if v != nil && v.Path == stored.Path && bytes.Equal(v.source, stored.Source) {
		return v, nil
	}
	b, err := systems.All.Parse(stored.File, stored.Source)
	if err != nil {
		return nil, err
	}
	b.ID = id
	v = &cachedVolume{Volume: Volume{Book: b, Path: stored.Path}, source: stored.Source}
	l.parsed[id] = v
	return v, nil
}

// readAgain reads a volume from disk and stores it. If the file has faults, the volume stays as it was.
func (l *Library) readAgain(ctx context.Context, v *cachedVolume) error {
	e, err := systems.All.LoadFile(v.Path)
	if err != nil {
		return err
	}
	e.ID = v.ID // saves keep their book even if its title changes
	stored := store.Book{ID: e.ID, File: e.File, Path: v.Path, Source: e.Source}
	if err := l.store.PutBook(ctx, stored, e.Files); err != nil {
		return err
	}
	v.Book = e.Book
	v.source = e.Source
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
