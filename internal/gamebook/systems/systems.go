// Package systems lists the values that a book's "rules" key can have, and reads books under any of them.
// It is the one place outside their own folders where they are named. CONTRIBUTING.md says how to add one.
package systems

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/solver"
	"github.com/rollbook/rollbook/internal/gamebook/systems/none"
)

// All holds every system, the default first.
var All = book.Systems{solver.System, none.System}

// Names lists the systems' names.
func Names() (names []string) {
	for _, system := range All {
		names = append(names, system.Name)
	}
	return names
}

// Paper gives a book with no sections, for keeping the sheet of a printed one.
func Paper() *book.Book { return book.Paper(All[0]) }
