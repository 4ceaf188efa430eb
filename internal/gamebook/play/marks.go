package play

import (
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// Marks record what counts once in a playthrough and has done so. Package book gives each such rule its mark.
// They are stored as a set of texts, in which a test's mark is followed by "=" and its result.
type Marks struct{ set immutable.Set }

// Has reports if a change or a link has run. Nothing has the mark "".
func (m Marks) Has(mark string) bool { return m.set.Has(mark) }

// With adds the mark of a change or a link.
func (m Marks) With(mark string) Marks { return Marks{m.set.With(mark)} }

// Result gives the result that a test has kept, and reports if it has one.
func (m Marks) Result(mark string) (book.Result, bool) {
	result, kept := m.set.After(mark + "=")
	return book.Result(result), kept
}

// WithResult keeps a test's result.
func (m Marks) WithResult(mark string, result book.Result) Marks {
	return Marks{m.set.With(mark + "=" + string(result))}
}

// Only gives the marks that are wanted, with their results.
func (m Marks) Only(wanted func(mark string) bool) Marks {
	var kept []string
	for _, text := range m.set.Names() {
		equals := strings.LastIndex(text, "=") // a name can have one too, but a result cannot
		if wanted(text) || equals >= 0 && wanted(text[:equals]) {
			kept = append(kept, text)
		}
	}
	return Marks{immutable.SetOf(kept...)}
}

// MarshalJSON writes an array.
func (m Marks) MarshalJSON() ([]byte, error) { return m.set.MarshalJSON() }

// UnmarshalJSON reads an array.
func (m *Marks) UnmarshalJSON(data []byte) error { return m.set.UnmarshalJSON(data) }
