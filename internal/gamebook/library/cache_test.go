package library

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/text/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const top = "---\ntitle: Mill\n---\n## 1\n"

// shelfWithMill gives a library with one book on disk, and that book's path.
func shelfWithMill(t *testing.T) (*Library, string) {
	dir := t.TempDir()
	db, err := store.Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	path := filepath.Join(dir, "mill.md")
	must(t, os.WriteFile(path, []byte(top), 0o600))
	l := New(db)
	_, err = l.AddFile(t.Context(), path)
	must(t, err)
	return l, path
}

func faultsOfMill(t *testing.T, l *Library) source.Problems {
	t.Helper()
	v, err := l.Volume(t.Context(), "Mill")
	must(t, err)
	problems, _ := errors.AsType[source.Problems](v.Faults)
	return problems
}

func TestABookWithATypoIsParsedOnceAndAgainWhenItChanges(t *testing.T) {
	l, path := shelfWithMill(t)
	must(t, os.WriteFile(path, []byte(top+"@bogus"), 0o600))
	first, second := faultsOfMill(t, l), faultsOfMill(t, l)
	if &first[0] != &second[0] {
		t.Error("it was parsed again")
	}

	must(t, os.WriteFile(path, []byte(top+"![A map](map.svg)"), 0o600))
	if got := faultsOfMill(t, l).Error(); !strings.Contains(got, "map.svg is missing") {
		t.Errorf("got the faults %q", got)
	}
	must(t, os.WriteFile(filepath.Join(filepath.Dir(path), "map.svg"), []byte("<svg/>"), 0o600))
	if got := faultsOfMill(t, l); got != nil {
		t.Errorf("with its picture there, it has the faults %v", got)
	}
}

func TestAStoredBookThatNoLongerParsesIsSetAsideUntilItIsMended(t *testing.T) {
	l, path := shelfWithMill(t)
	faulty := []byte(top + "@bogus")
	must(t, os.WriteFile(path, faulty, 0o600))
	must(t, l.store.PutBook(t.Context(), store.Book{ID: "Mill", File: path, Path: path, Source: faulty}, nil))
	must(t, l.store.PutBook(t.Context(), store.Book{ID: "Uploaded", File: "up.md", Source: faulty}, nil))
	volumes, unreadable, err := l.List(t.Context())
	must(t, err)
	if len(volumes) != 1 || len(unreadable) != 2 || !strings.Contains(unreadable[1].Error(), "up.md:5: no rule named") {
		t.Fatalf("got %d books, and set aside %v", len(volumes), unreadable)
	}

	must(t, os.WriteFile(path, []byte(top), 0o600))
	volumes, unreadable, err = l.List(t.Context())
	must(t, err)
	if len(volumes) != 2 || len(unreadable) != 1 {
		t.Errorf("with one file mended, got %d books, and set aside %v", len(volumes), unreadable)
	}
}
