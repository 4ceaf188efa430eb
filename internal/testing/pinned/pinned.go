// Package pinned finds the project's test data, and compares a result with its pinned copy in testdata/pinned.
package pinned

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Path gives the path of a file, named from the project's root.
func Path(name string) string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, name)
}

// Books lists the books whose marks, print and seeded games are pinned. None of them is ever edited.
func Books() []string {
	return []string{
		Path("testdata/pinned/every-word.md"),
		Path("testdata/books/company.md"),
		Path("testdata/books/market.md"),
		Path("testdata/books/memory.md"),
		Path("testdata/books/mixed-1.md"),
		Path("testdata/kept/1/book.md"),
	}
}

// Equal fails the test unless got is the pinned text. With REPIN=1 it pins got instead.
func Equal(t *testing.T, name, got string) {
	t.Helper()
	path := Path(filepath.Join("testdata/pinned", name))
	if os.Getenv("REPIN") != "" {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("%s has changed (-pinned +now):\n%.6000s", name, diff)
	}
}
