package book_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/source"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// In faults.md, what follows "⇐" is part of the message that its line must get.
func TestAFaultyBookGetsAllItsErrorsAtOnce(t *testing.T) {
	lines := strings.Split(readFile(t, "testdata/faults.md"), "\n")
	want := map[int]string{} // by line number
	for i, line := range lines {
		if text, message, ok := strings.Cut(line, " ⇐ "); ok {
			lines[i] = text
			want[i+1] = message
		}
	}
	_, err := systems.All.Parse("faults.md", []byte(strings.Join(lines, "\n")))
	problems, _ := errors.AsType[source.Problems](err)
	for _, p := range problems {
		if p.File != "faults.md" {
			t.Errorf("%v names the wrong file", p)
		}
		message, ok := want[p.Line]
		if !ok {
			t.Errorf("got %v, want no error there", p)
		} else if !strings.Contains(p.Message, message) {
			t.Errorf("got %v, want %q", p, message)
		}
		delete(want, p.Line)
	}
	for line, message := range want {
		t.Errorf("line %d: no error, want %q", line, message)
	}
}

func TestTheFormatsOwnExampleIsABook(t *testing.T) {
	_, example, _ := strings.Cut(readFile(t, "../../../docs/book-format.md"), "```markdown\n")
	example, _, _ = strings.Cut(example, "```")
	b, err := systems.All.Parse("ferry.md", []byte(example))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, s := range b.Sections() {
		names = append(names, s.Name)
	}
	if want := []string{"bank", "river", "across"}; !slices.Equal(names, want) {
		t.Errorf("got the sections %q, want %q", names, want)
	}
}

func TestAPictureCannotBeOutsideTheBooksFolder(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "secret")
	writeFile(t, secret, "x")
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "b.md"), "---\ntitle: T\n---\n## 1\n![](map.png)")
	if err := os.Symlink(secret, filepath.Join(folder, "map.png")); err != nil {
		t.Skip(err)
	}
	const want = "b.md:5: cannot read the picture map.png"
	_, err := systems.All.LoadFile(filepath.Join(folder, "b.md"))
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(readFile(f, "testdata/faults.md")))
	f.Add([]byte(readFile(f, "../../../testdata/books/market.md")))
	f.Add([]byte(readFile(f, "../../../testdata/books/company.md")))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := systems.All.Parse("fuzz.md", data)
		if b != nil {
			return
		}
		problems, _ := errors.AsType[source.Problems](err)
		if len(problems) == 0 || problems[0].Line < 1 {
			t.Errorf("an error with no line: %v", err)
		}
	})
}
