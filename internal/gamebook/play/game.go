// Package play is a reader's game: what is open now, and what follows.
//
// It is as pure as the rules are. A [State] is a plain comparable value, [Game.Moves] lists what can be done in it,
// and [Game.Do] does one of those things with the dice of a scene. Pages, the terminal and the solver all drive it.
package play

import (
	"iter"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A State is everything that decides how a game goes on. Saves store it as JSON.
type State struct {
	Hero     hero.Sheet    `json:"hero"`
	Section  string        `json:"section"`
	Branches uint64        `json:"branches,omitempty,string"` // which of the section's "@if" blocks held
	Result   book.Result   `json:"result,omitempty"`          // of the section's check, roll or fight
	Fight    hero.Fight    `json:"fight,omitzero"`
	OwnFight bool          `json:"ownFight,omitempty"` // the reader set the fight up, so it opens no links
	OwnCheck hero.Check    `json:"ownCheck,omitzero"`  // a check that the reader set up
	Visited  immutable.Set `json:"visited,omitempty"`  // only the sections that the book asks about
	Done     immutable.Set `json:"done,omitempty"`     // the marks of what counts once (rule 23)
	Ending   book.Ending   `json:"ending,omitempty"`
}

// A Game is a state in a book.
type Game struct {
	Book *book.Book
	State
	Watch *Watch // nil in play

	entered *book.Section // the last, which saves looking it up
}

// A Watch lets a search or a simulation look on.
type Watch struct {
	Entered func(*book.Section)
	// Compared, if it is set and reports true, answers a comparison in place of the sheet.
	Compared func(book.Compare) (passes, answered bool)
}

// The events that a game adds to the rules' own.
const (
	Arrival scene.Kind = "section" // its text is the section's name
	Title   scene.Kind = "title"
	Chapter scene.Kind = "chapter"
	Prose   scene.Kind = "prose" // its text is Markdown
)

// Start makes a hero and opens the book at their first section.
func Start(sc *scene.Scene, b *book.Book, recipe hero.Recipe) (Game, error) {
	sheet, err := recipe.Make(sc, b.Items.Values()...)
	if err != nil {
		return Game{}, err
	}
	g := Game{Book: b, State: State{Hero: sheet}}
	g.Begin(sc)
	return g, nil
}

// Begin opens the book at the first section for a hero who is made already.
func (g *Game) Begin(sc *scene.Scene) {
	g.FitSheet()
	g.turnTo(sc, g.Book.Start(&g.Hero))
}

// FitSheet gives the sheet the book's bars and counters, which an edit to the book may have changed.
func (g *Game) FitSheet() {
	s := &g.Hero
	s.Honor, s.Infamy = g.Book.Honor.At(s.Honor.Value), g.Book.Infamy.At(s.Infamy.Value)
	for _, c := range g.Book.Counters {
		if i := s.Counters.Index(func(old record.Counter) bool { return old.Name == c.Name }); i < 0 {
			s.Counters = s.Counters.Append(c)
		} else {
			s.Counters = s.Counters.With(i, record.Counter{Name: c.Name, Bar: c.At(s.Counters.At(i).Value)})
		}
	}
}

// An Outcome is how a game ended: one of the book's endings, or one of the two below.
type Outcome string

// The outcomes that no book declares.
const (
	Death Outcome = "death"
	Stuck Outcome = "stuck" // no link is open, or the game goes round for ever
)

// Outcome gives the ending or death that the game has come to, or "".
func (g *Game) Outcome() Outcome {
	if g.Hero.Dead() {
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

// Fighting reports if a fight is set up or under way.
func (g *Game) Fighting() bool { return g.Fight.Stage != "" }

// nodes yields what the reader's way through the section's "@if" blocks holds.
func (g *Game) nodes() iter.Seq[book.Node] {
	return func(yield func(book.Node) bool) {
		if here := g.Here(); here != nil {
			here.Walk(g.held)(yield)
		}
	}
}

func (g *Game) held(block *book.If) bool { return g.Branches&(1<<block.Index) != 0 }

// decide tests an "@if" and records the answer, so that the section stays as it was read.
func (g *Game) decide(block *book.If) bool {
	g.Branches &^= 1 << block.Index
	if g.Holds(block.Condition) {
		g.Branches |= 1 << block.Index
	}
	return g.held(block)
}

// rules yields the section's rules that ran, the last one included.
func (g *Game) rules() iter.Seq[*book.Rule] {
	return func(yield func(*book.Rule) bool) {
		for n := range g.nodes() {
			if rule, ok := n.(*book.Rule); ok && (!yield(rule) || book.IsLast(rule.Effect)) {
				return
			}
		}
	}
}

// Test gives the section's check, roll or fight if it is still to be made, or else nil.
func (g *Game) Test() *book.Rule {
	if here := g.Here(); g.Result == "" && here != nil && here.Tests {
		for rule := range g.rules() {
			if book.IsTest(rule.Effect) {
				return rule
			}
		}
	}
	return nil
}

// Check gives the check that waits to be rolled, with the bonuses that apply now.
func (g *Game) Check() (hero.Check, bool) {
	if g.OwnCheck != (hero.Check{}) {
		return g.OwnCheck, true
	}
	test := g.Test()
	if test == nil || g.Fighting() {
		return hero.Check{}, false
	}
	check, ok := test.Effect.(book.Check)
	for _, bonus := range check.Bonuses {
		if g.Holds(bonus.If) {
			check.Bonus += bonus.Value
		}
	}
	return check.Check, ok
}
