package play

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file is the second part of the boundary round a book's rules: what a system gives for playing. Package book
// has the first part, for reading and printing. Every system gives [Rules] and a [State]. The interfaces below those
// are optional, and a front end offers only what the system has.

// Rules are a book's rules, as play needs them.
type Rules interface {
	book.Rules
	// Blank gives an empty state, into which a save can be read.
	Blank() State
	// Noun is the word for who plays, in reports: "hero", or "reader".
	Noun() string
	// Recipe reads the words of "--hero". No words give the usual one.
	Recipe(words string) (Recipe, error)
	// Presets lists the starts for which a book is solved and checked.
	Presets() Presets
}

// RulesOf gives a book's rules. Package systems makes sure that those of every system can be played.
func RulesOf(b *book.Book) Rules { return b.Rules.(Rules) }

// A Recipe is the choices that make a hero.
type Recipe interface {
	// Make gives the state before the first section.
	Make(sc *scene.Scene) (State, error)
	// Rolls reports if Make rolls dice.
	Rolls() bool
	// Typical is Make with middling scores in place of any dice.
	Typical() State
}

// Presets are recipes in a table.
type Presets struct {
	Corner        string // the heading over the rows
	Rows, Columns []string
	Recipes       []Recipe // the first column from the top, then the second
}

// At gives the place among the recipes of one cell of the table.
func (p Presets) At(row, column int) int { return column*len(p.Rows) + row }

// A State is a system's part of a game: the sheet, and any fight that is under way.
//
// It is a pointer to a comparable struct. Saves store that struct's JSON keys beside those of [Progress], so the two
// must share none. A system with no tests of its own embeds [NoTests].
type State interface {
	book.Sheet
	Tests

	// Clone gives a copy that shares nothing which can change.
	Clone() State
	// Key gives the struct itself, for use in a map.
	Key() any

	// Calling says what kind of hero this is, as in "Elf Thief", or gives "".
	Calling() string
	Dead() bool
	// Revive undoes a death, for an author who jumps about in their book.
	Revive()
	// Fit brings the state in line with the book, which may have been edited since it was saved.
	Fit(b *book.Book)
	// Arrive runs when the reader comes to a section, before its rules do.
	Arrive(sc *scene.Scene, g *Game)

	// Chores lists the moves that deal with belongings.
	Chores(g *Game) []Move
	// Purpose says what a chore is good for.
	Purpose(chore Move) Purpose
	// Step makes one of the system's own moves.
	Step(sc *scene.Scene, g *Game, m Move)

	// Describe gives the words on the button of one of the system's own moves.
	Describe(g *Game, m Move) view.Choice
	// Sheet lays out the adventure sheet.
	Sheet(g *Game, changed view.Changes) view.Sheet
	// Tools lists what can be done by hand, besides turning to a section and rolling dice.
	Tools(g *Game) []Tool
}

// Tests is the part of a state that runs the system's own tests, such as checks and fights.
// It ends one with [Game.Settle].
type Tests interface {
	// Prepare sets up the section's test, if it needs that.
	Prepare(test *book.Rule)
	// Withdraw undoes Prepare, unless the test has begun.
	Withdraw()
	// Stage says how far a test that takes several moves has come.
	Stage() Stage
	// Improvised reports if the test at hand is one that the reader set up, and not the book's.
	Improvised() bool

	// AppendWays adds the moves of the test at hand, the plainest first.
	// It reports false if nothing of the system's stands between the reader and the book's own roll or links.
	AppendWays(g *Game, moves []Move) ([]Move, bool)
	// Forced gives a move that needs no decision, such as letting a foe attack, and reports if there is one.
	Forced() (Move, bool)
	// Shortcuts lists the moves that play a test out in one tap.
	Shortcuts(g *Game) []Move
	// Situation lays out the test, and any shop.
	Situation(g *Game) view.Situation
}

// A Stage says how far a test of several moves, such as a fight, has come.
type Stage uint8

// The stages.
const (
	Idle     Stage = iota // there is none
	Prepared              // it is set up, and nothing has been rolled
	Begun
)

// NoTests is the [Tests] of a system that has only the book's own "@roll".
type NoTests struct{}

// Prepare is part of [Tests].
func (NoTests) Prepare(*book.Rule) {}

// Withdraw is part of [Tests].
func (NoTests) Withdraw() {}

// Stage is part of [Tests].
func (NoTests) Stage() Stage { return Idle }

// Improvised is part of [Tests].
func (NoTests) Improvised() bool { return false }

// AppendWays is part of [Tests].
func (NoTests) AppendWays(_ *Game, moves []Move) ([]Move, bool) { return moves, false }

// Forced is part of [Tests].
func (NoTests) Forced() (Move, bool) { return Move{}, false }

// Shortcuts is part of [Tests].
func (NoTests) Shortcuts(*Game) []Move { return nil }

// Situation is part of [Tests].
func (NoTests) Situation(*Game) view.Situation { return view.Situation{} }

// A HeroMaker is [Rules] under which the reader makes a hero. Under any others a book opens at its first section.
type HeroMaker interface {
	// NewForm gives the questions, with their first answers chosen.
	NewForm() HeroForm
}

// A HeroForm is the questions that make a hero, and the answers so far.
type HeroForm interface {
	// Questions gives fields that are tied to the answers.
	Questions() []view.Question
	Recipe() Recipe
}

// HasHero reports if the reader of a book makes a hero.
func HasHero(b *book.Book) bool {
	_, has := b.Rules.(HeroMaker)
	return has
}

// An OddsTeller is a [State] that can work out the chances of its tests.
type OddsTeller interface {
	// Odds gives those of the test at hand, or nil if there is none.
	Odds(ctx context.Context, g *Game) *view.Odds
}
