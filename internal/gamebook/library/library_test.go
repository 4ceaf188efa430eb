package library

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/store"
)

func TestABookOnDiskIsReadAgainAndOutlivesItsFaults(t *testing.T) {
	dir := t.TempDir()
	db, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	path := filepath.Join(dir, "book.md")
	write := func(title, body string) {
		t.Helper()
		if err := os.WriteFile(path, []byte("---\ntitle: "+title+"\n---\n## 1\n"+body), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(l *Library, title, fault string) {
		t.Helper()
		v, err := l.Volume(t.Context(), "First")
		if err != nil {
			t.Fatal(err)
		}
		if v.Title != title {
			t.Errorf("the title is %q, want %q", v.Title, title)
		}
		if fault == "" {
			if v.Faults != nil {
				t.Errorf("got the faults %v, want none", v.Faults)
			}
		} else if v.Faults == nil || !strings.Contains(v.Faults.Error(), fault) {
			t.Errorf("got the faults %v, want %q", v.Faults, fault)
		}
	}

	shelf := New(db)
	write("First", "")
	if _, err := shelf.AddFile(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	expect(shelf, "First", "")
	write("Second", "")
	expect(shelf, "Second", "")
	write("Third", "@bogus")
	expect(shelf, "Second", "book.md:5: no rule named @bogus")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	expect(New(db), "Second", "cannot read")
}
