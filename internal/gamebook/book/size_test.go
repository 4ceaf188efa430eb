package book_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/source"
)

// draftOf reads a book with one section, whose body starts on line 5.
func draftOf(body string) (*book.Book, source.Problems) {
	b, err := systems.All.ParseDraft("book.md", []byte("---\ntitle: T\n---\n## 1\n"+body))
	problems, _ := errors.AsType[source.Problems](err)
	return b, problems
}

func TestTextThatWouldCostFarMoreThanItsSizeIsRefusedUnread(t *testing.T) {
	const markup = "book.md:5: there is too much markup"
	for name, c := range map[string]struct{ body, want string }{
		"links that never close":     {strings.Repeat("[a](", 20_000), markup},
		"quotes in quotes":           {strings.Repeat(">", 20_000) + " a", markup},
		"lists in lists":             {strings.Repeat("1. ", 20_000) + "a", markup},
		"emphasis that never closes": {strings.Repeat("*a_ ", 20_000), markup},
		"blank lines":                {strings.Repeat("\n", 600_000), "book.md:500001: a book has at most"},
	} {
		b, problems := draftOf(c.body)
		if len(problems) != 1 || !strings.HasPrefix(problems.Error(), c.want) || b.Sections() != nil {
			t.Errorf("%s: got %v, want %q", name, problems, c.want)
		}
	}
}

func TestMuchOrdinaryMarkupIsRead(t *testing.T) {
	const paragraph = "> 1. A *dark* and __stormy__ night_fall, and so [on](#1).\n\n"
	if _, problems := draftOf(strings.Repeat(paragraph, 5000)); problems != nil {
		t.Error(problems)
	}
}

func TestReadingStopsWhereASectionIsPastMending(t *testing.T) {
	const lastLine = "- [On](#1)\n"
	for line, want := range map[string]struct {
		problems int
		first    string
	}{
		"@if K1\n":       {1, "book.md:69: a section has at most 64 @if blocks"},
		"@if K1\n@end\n": {1, "book.md:133: a section has at most 64 @if blocks"},
		"@gian 1\n":      {501, "book.md:5: no rule named @gian"},
	} {
		b, problems := draftOf(strings.Repeat(line, 2000) + lastLine)
		if len(problems) != want.problems || !strings.HasPrefix(problems.Error(), want.first) {
			t.Errorf("%q: got %d problems: %.200v", line, len(problems), problems.Error())
		}
		if b.Sections()[0].Links != nil {
			t.Errorf("%q: the last line was read", line)
		}
	}
}

func TestALinksConditionsMakeOneFlatList(t *testing.T) {
	b, _ := draftOf("- [On](#1)" + strings.Repeat(" @if K1", 1000))
	if list, _ := b.Sections()[0].Links[0].If.(book.All); len(list) != 1000 {
		t.Errorf("the list has %d", len(list))
	}
}
