// Package play is a reader's game: what is open now, and what follows.
//
// It runs the words that every book has: sections, "@if", links, what counts once, "@go", "@roll" and endings. The rest
// is up to the book's system, through the interfaces in system.go.
//
// It is as pure as the rules are. [Game.Moves] lists what can be done, and [Game.Do] does one of those things with the
// dice of a scene. Pages, the terminal and the solver all drive it.
package play

import (
	"cmp"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Game is one reader's place in a book. Copy it with [Game.Clone].
type Game struct {
	_    [0]sync.Mutex // so that go vet refuses a plain copy, which would share the state
	Book *book.Book
	Progress
	State State
	Watch *Watch // nil in play

	entered *book.Section // the last, which saves looking it up
}

// Progress is the part of a game that is the same under every system. It can be compared with ==.
type Progress struct {
	Section  string        `json:"section"`
	Branches uint64        `json:"branches,omitempty,string"` // which of the section's "@if" blocks held
	Result   book.Result   `json:"result,omitempty"`          // of the section's test
	Visited  immutable.Set `json:"visited,omitempty"`         // only the sections that the book asks about
	Done     Marks         `json:"done,omitzero"`
	Ending   book.Ending   `json:"ending,omitempty"`
}

// A Watch lets a search or a simulation look on.
type Watch struct {
	Entered func(*book.Section)
	// Compared, if it is set and reports true, answers a comparison in place of the sheet.
	Compared func(*book.Compare) (passes, answered bool)
}

// The events that a game adds to the rules' own.
const (
	Arrival scene.Kind = "section" // its text is the section's name
	Title   scene.Kind = "title"
	Chapter scene.Kind = "chapter"
	Prose   scene.Kind = "prose" // its text is Markdown
)

// New gives a game that has not begun, with its own copy of a state.
func New(b *book.Book, start State) *Game { return &Game{Book: b, State: start.Clone()} }

// Start makes a hero and opens the book at their first section.
func Start(sc *scene.Scene, b *book.Book, recipe Recipe) (*Game, error) {
	state, err := recipe.Make(sc)
	if err != nil {
		return nil, err
	}
	g := &Game{Book: b, State: state}
	g.Begin(sc)
	return g, nil
}

// Begin opens the book at its first section.
func (g *Game) Begin(sc *scene.Scene) {
	g.Fit()
	g.turnTo(sc, g.FirstSection())
}

// FirstSection names the section in which the book begins for this reader.
func (g *Game) FirstSection() string {
	for _, start := range g.Book.Starts {
		if g.Holds(start.If) {
			return start.Section
		}
	}
	return "1" // of a printed book
}

// Fit gives the sheet the book's counters and limits, which an edit to the book may have changed.
func (g *Game) Fit() {
	g.State.Common().FitCounters(g.Book.Counters)
	g.State.Fit(g.Book)
}

// Clone gives a copy of the game that can be played on by itself.
func (g *Game) Clone() *Game {
	return &Game{Book: g.Book, Progress: g.Progress, State: g.State.Clone(), Watch: g.Watch, entered: g.entered}
}

// CopyProgress makes the game the same as another in all but its state. It is for a search that copies the state
// itself, into one that it has already, where Clone would allocate millions.
func (g *Game) CopyProgress(from *Game) {
	g.Book = from.Book
	g.Progress = from.Progress
	g.Watch = from.Watch
	g.entered = from.entered
}

// A Key is all that decides how a game goes on, for use in a map.
type Key struct {
	Progress Progress
	State    any
}

// Key gives the game's key.
func (g *Game) Key() Key { return Key{g.Progress, g.State.Key()} }

// NameOf names a state's kind of hero in reports, as "--hero" would.
func NameOf(b *book.Book, s State) string {
	return cmp.Or(strings.ToLower(s.Calling()), RulesOf(b).Noun())
}

// An Outcome is how a game ended: one of the book's endings, or one of the two below.
type Outcome string

// The outcomes that no book declares.
const (
	Death Outcome = "death"
	Stuck Outcome = "stuck" // no link is open, or the game goes round for ever
)

// Victory is the outcome that best play aims for.
const Victory = Outcome(book.Victory)

// Outcome gives the ending or death that the game has come to, or "".
func (g *Game) Outcome() Outcome {
	if g.State.Dead() {
		return Death
	}
	return Outcome(g.Ending)
}

// Here gives the section that the reader is in. It is nil in a printed book, and if an edit has removed it.
func (g *Game) Here() *book.Section {
	if g.entered != nil && g.entered.Name == g.Section {
		return g.entered
	}
	return g.Book.Section(g.Section)
}

// Holds tests a condition. The nil condition holds.
func (g *Game) Holds(c book.Condition) bool { return c == nil || c.Holds(g) }

// Sheet is part of [book.Game].
func (g *Game) Sheet() book.Sheet { return g.State }

// HasVisited is part of [book.Game].
func (g *Game) HasVisited(section string) bool { return g.Visited.Has(section) }

// Passes is part of [book.Game].
func (g *Game) Passes(c *book.Compare) bool {
	if g.Watch != nil && g.Watch.Compared != nil {
		passes, answered := g.Watch.Compared(c)
		if answered {
			return passes
		}
	}
	return c.Passes(c.Box.Read(g.State))
}
