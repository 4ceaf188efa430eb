package record_test

import (
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestOnlyTheChangedLinesOfNotesAreQuoted(t *testing.T) {
	for _, c := range []struct{ was, now, want string }{
		{"a", "a", ""},
		{"", "a\nb", "Notes: added “a / b”."},
		{"a\nc", "a\nb\nc", "Notes: added “b”."},
		{"a\na", "a", "Notes: erased “a”."},
		{"a\nb\nc", "a\nx\nc", "Notes: was “b”, now “x”."},
		{"a\nb", "a\n\nb", "Notes: only the blank lines changed."},
	} {
		sc := &scene.Scene{}
		now := record.Record{Notes: c.now}
		now.TellChanges(sc, record.Record{Notes: c.was}, strings.ToUpper)
		said := ""
		for _, e := range sc.Account {
			said += e.Text
		}
		if said != c.want {
			t.Errorf("%q to %q: said %q, want %q", c.was, c.now, said, c.want)
		}
	}
}
