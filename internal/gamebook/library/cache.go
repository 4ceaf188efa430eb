package library

import (
	"bytes"
	"context"
	"errors"
	"sync"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A cachedBook is what came of parsing one book, faults included, so that no text is parsed at every request. Each has
// its own lock, so that a long book holds up no reader of another.
type cachedBook struct {
	mu sync.Mutex

	stored       store.Book
	book         *book.Book // nil if what is stored has faults
	storedFaults error

	fileFaults error          // of the file on disk
	pictures   []book.Picture // those of the file on disk, which are watched with it
	stamp      string         // of those files when they were last read; "" to read them again
}

// holds reports if an edition is the one that was last parsed.
func (c *cachedBook) holds(stored store.Book) bool {
	return c.stored.ID == stored.ID && c.stored.Path == stored.Path && bytes.Equal(c.stored.Source, stored.Source)
}

// faults gives what has to be mended in a book that cannot be read: its file, if it has one.
func (c *cachedBook) faults() error {
	if c.fileFaults != nil {
		return c.fileFaults
	}
	return c.storedFaults
}

// update parses what is stored, and then what is on disk, if either has changed. The caller holds c.mu.
func (c *cachedBook) update(ctx context.Context, s *store.Store, stored store.Book) {
	if !c.holds(stored) {
		c.parseStored(stored)
	}
	if stored.Path == "" {
		return
	}
	if stamp := book.Stamp(stored.Path, c.pictures); stamp != c.stamp {
		c.stamp = stamp
		c.fileFaults = c.readFile(ctx, s)
	}
}

func (c *cachedBook) parseStored(stored store.Book) {
	c.stored = stored
	c.book = nil
	c.fileFaults = nil
	c.pictures = nil
	c.stamp = ""
	b, err := systems.All.Parse(stored.File, stored.Source)
	c.storedFaults = err
	if err == nil {
		b.ID = stored.ID
		c.book = b
		c.pictures = b.Pictures
	}
}

// readFile reads the book from disk and stores it. If the file has faults, the book stays as it was.
func (c *cachedBook) readFile(ctx context.Context, s *store.Store) error {
	path := c.stored.Path
	e, err := systems.All.LoadFile(path)
	if _, inText := errors.AsType[source.Problems](err); inText {
		c.pictures = picturesOf(path) // one that is missing may be all that is wrong
		return err
	}
	if err != nil {
		c.stamp = "" // an editor may only have had the file open, and to try again costs little
		return err
	}
	e.ID = c.stored.ID // saves keep their book even if its title changes
	stored := store.Book{ID: e.ID, File: e.File, Path: path, Source: e.Source}
	// The new edition is for everyone, even if the visitor who found it has gone.
	if err := s.PutBook(context.WithoutCancel(ctx), stored, e.Files); err != nil {
		c.stamp = ""
		return err
	}
	c.stored = stored
	c.book = e.Book
	c.storedFaults = nil
	c.pictures = e.Pictures
	return nil
}

// picturesOf lists the pictures that a file shows, or none if its text has faults.
func picturesOf(path string) []book.Picture {
	text, err := source.ReadFile(path)
	if err != nil {
		return nil
	}
	b, err := systems.All.Parse(path, text)
	if err != nil {
		return nil
	}
	return b.Pictures
}
