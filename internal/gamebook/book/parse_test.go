package book_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/source"
)

// In faults.md, what follows "⇐" is part of the message that its line must get.
func TestAFaultyBookGetsAllItsErrorsAtOnce(t *testing.T) {
	data, _ := os.ReadFile("testdata/faults.md")
	lines, want := strings.Split(string(data), "\n"), map[int]string{}
	for i, l := range lines {
		if text, message, ok := strings.Cut(l, " ⇐ "); ok {
			lines[i], want[i+1] = text, message
		}
	}
	_, err := systems.All.Parse("faults.md", []byte(strings.Join(lines, "\n")))
	problems, _ := errors.AsType[source.Problems](err)
	for _, p := range problems {
		if message, ok := want[p.Line]; !ok || !strings.Contains(p.Message, message) || p.File != "faults.md" {
			t.Errorf("got %v, want %q", p, message)
		}
		delete(want, p.Line)
	}
	for line, message := range want {
		t.Errorf("line %d: no error, want %q", line, message)
	}
}

func TestTheFormatsOwnExampleIsABook(t *testing.T) {
	doc, _ := os.ReadFile("../../../docs/book-format.md")
	_, example, _ := strings.Cut(string(doc), "```markdown\n")
	example, _, _ = strings.Cut(example, "```")
	if b, err := systems.All.Parse("ferry.md", []byte(example)); err != nil || len(b.Sections()) != 3 {
		t.Fatal(err)
	}
}

func TestAPictureCannotBeOutsideTheBooksFolder(t *testing.T) {
	inside, outside := t.TempDir(), t.TempDir()
	_ = os.WriteFile(filepath.Join(outside, "secret"), []byte("x"), 0o600)
	_ = os.WriteFile(filepath.Join(inside, "b.md"), []byte("---\ntitle: T\n---\n## 1\n![](map.png)"), 0o600)
	if err := os.Symlink(filepath.Join(outside, "secret"), filepath.Join(inside, "map.png")); err != nil {
		t.Skip(err)
	}
	if _, err := systems.All.LoadFile(filepath.Join(inside, "b.md")); err == nil || !strings.Contains(err.Error(), "b.md:5: cannot read the picture map.png") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range []string{"testdata/faults.md", "../../../testdata/books/market.md", "../../../testdata/books/company.md"} {
		data, _ := os.ReadFile(file)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := systems.All.Parse("fuzz.md", data)
		if problems, _ := errors.AsType[source.Problems](err); b == nil && (len(problems) == 0 || problems[0].Line < 1) {
			t.Errorf("an error with no line: %v", err)
		}
	})
}
