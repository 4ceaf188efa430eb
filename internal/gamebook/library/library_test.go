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
	path, shelf := filepath.Join(dir, "book.md"), New(db)
	write := func(title, body string) {
		_ = os.WriteFile(path, []byte("---\ntitle: "+title+"\n---\n## 1\n"+body), 0o600)
	}
	expect := func(l *Library, title, fault string) {
		t.Helper()
		v, err := l.Volume(t.Context(), "First")
		if err != nil || v.Title != title || (v.Faults == nil) != (fault == "") || v.Faults != nil && !strings.Contains(v.Faults.Error(), fault) {
			t.Fatalf("got %+v, %v", v, err)
		}
	}
	write("First", "")
	if _, err := shelf.AddFile(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	expect(shelf, "First", "")
	write("Second", "")
	expect(shelf, "Second", "")
	write("Third", "@bogus")
	expect(shelf, "Second", "book.md:5: no rule named @bogus")
	_ = os.Remove(path)
	expect(New(db), "Second", "cannot read")
}
