package book

import (
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// This file is the first part of the boundary round a book's rules: what a system gives for reading and printing a
// book. Package play has the second part, for playing one.

// A System is one value of the front matter's "rules" key.
type System struct {
	Name string
	// New gives fresh rules for one book. declaration is that key's value, which is empty if it was left out.
	New func(declaration source.Value) Rules
}

// DefaultSystem is the system of a book, or of a save, that names none.
const DefaultSystem = "hero"

// Rules are a system as one book sets it up. They change while the book is parsed, and never after.
type Rules interface {
	// Vocabulary gives the system's own words.
	Vocabulary() Vocabulary
	// ItemWords gives an item's name in print, with all that a reader must copy to the sheet.
	ItemWords(w *Wording, item Item) string
	// Manual gives the system's part of the printed rules. w says what the sections have used.
	Manual(w *Wording) Manual
}

// A Vocabulary is what a system adds to the words that every book has. Any part can be left out, but for ReadItem.
type Vocabulary struct {
	// Keys read the system's own keys of the front matter.
	Keys map[string]func(*Parser, source.Value)
	// ReadItem reads one entry under "items".
	ReadItem func(*Parser, source.Value) Item
	// ReadStarts reads "start" where it is a mapping.
	ReadStarts func(*Parser, source.Value) []Start
	// Resolve runs once every key has been read, so that one can name what another declares further down.
	Resolve func(*Parser)

	Items  []Item       // those that need no entry
	Boxes  []*Box       // the numbers that "@gain", "@lose", "@set" and comparisons take
	Codes  []SystemCode // those that no book has to note
	Labels []Label      // of the system's tests

	Verbs map[string]Verb
	// LinkWords stand alone on a link, and close it unless their condition holds.
	LinkWords map[string]Condition
	// Conditions read a condition that is a word and then a name, by that word.
	Conditions map[string]func(p *Parser, name string) Condition

	// Respell turns other spellings of a box's name, in lower case, into its own.
	Respell *strings.Replacer
	// Advice fills in error messages.
	Advice Advice
}

// A SystemCode is a code that the rules themselves give, such as that of a race.
type SystemCode struct {
	Code      string
	Name      string    // a word that tests it, or ""
	Condition Condition // tests it, in its own words
}

// Advice is the parts of error messages that depend on the system.
type Advice struct {
	Box        string // a name to use in examples, such as "endurance"
	Boxes      string // what to write in place of an unknown box
	Conditions string // some conditions to write in place of an unknown one
	// ForName says what to write where a name stands alone as a condition, or gives "". It can be nil.
	ForName func(name string) string
}

// A Verb is the first word of a rule.
type Verb struct {
	Kind   Kind
	Places Places
	Read   func(p *Parser, args string) Effect
	// NeverOnce is for a rule that "@once" cannot use up, such as the name of a shop.
	NeverOnce bool
}

// A Kind says when a rule takes effect.
type Kind uint8

// The kinds of rule.
const (
	ChangeKind Kind = iota // at once; its effect is a [Change]
	OfferKind              // for as long as the reader stays, as a shop does
	TestKind               // when the reader makes it; its effect is a [Test]
	GoKind                 // it leaves the section; its effect is a [Go]
	EndingKind             // it ends the game; its effect is an [Ending]
)

// Places says where a rule can stand.
type Places uint8

// The places.
const (
	InSection Places = 1 << iota
	OnLink
	InUse
	Anywhere = InSection | OnLink | InUse
)

// An Effect is what a rule does. Each says here, and nowhere else, what it touches and how it is worded.
type Effect interface {
	// Subject names what the rule is about, without its amounts. Saves store it in marks, so it must never change.
	Subject() string
	// Touches lists what the rule reads and changes. The solver and the checker know nothing else of it.
	Touches() []Touch
	// Words gives the rule in print: whole sentences for a test or an offer, and for any other rule a clause.
	Words(w *Wording) string
}

// A Change is an effect that changes the sheet.
type Change interface {
	Effect
	// Apply makes the change. It reports false if it is still to be had, as a companion is for whom there was no room.
	Apply(sc *scene.Scene, s Sheet) bool
}

// A Test is an effect whose result selects links.
type Test interface {
	Effect
	// Results lists those that need a link.
	Results() []Result
}

// A Find is an effect that can count once in a playthrough with no "@once", unless its section recurs.
type Find interface{ CountsOnce() bool }

// A Payment is a change that a link can make only if the reader can afford it. It runs before the link's other rules.
type Payment interface {
	// AddTo gives the price of this payment after some earlier ones. Either price can be nil, for free.
	AddTo(earlier Condition) Condition
}

// A Sheet is a system's state, as the words that every book has see it.
type Sheet interface {
	Common() *record.Record
	Take(sc *scene.Scene, item Item)
	// Drop loses one of an item, if it is carried.
	Drop(sc *scene.Scene, item string)
	Count(item string) int
}

// A Game is what a condition can ask about.
type Game interface {
	Sheet() Sheet
	HasVisited(section string) bool
	// Passes answers a comparison. A search may answer in the sheet's place.
	Passes(c *Compare) bool
}

// A Condition is a question about the game.
type Condition interface {
	Holds(g Game) bool
	// Touches lists what it reads.
	Touches() []Touch
	// Words says in print that it holds, or that it does not.
	Words(w *Wording, holds bool) string
	// Lack says what the reader would need for it to come out as wanted. It never names a code.
	Lack(g Game, want bool) string
}
