// Package book turns a book's Markdown into sections and rules with every name resolved, or into a list of all its
// faults. The format is described in docs/book-format.md. Running the rules is package play's job.
package book

import (
	"iter"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Book is immutable once it is parsed.
type Book struct {
	ID, Title, Author, Language, Blurb string
	Preface                            string // Markdown
	// Unwritten lists a draft's broken links, which are closed choices. In any other book they are errors.
	Unwritten source.Problems

	Honor, Infamy record.Bar
	Rest          hero.Rest
	Counters      []record.Counter

	Items      source.Names[hero.Item] // starting gear included
	Foes       source.Names[hero.Foe]
	Companions source.Names[hero.Companion]
	Boxes      source.Names[hero.Box] // everything that holds a number
	CodeNames  map[string]string
	Pictures   []Picture

	sections source.Names[*Section]
	codes    source.Names[string] // by code and by name
	start    map[string]string    // by race code
	uses     map[string]Effect
}

// A Picture is a file that the prose shows.
type Picture struct {
	Path string
	Line int
}

// Paper gives a book with no sections, for keeping the sheet of a printed one.
func Paper() *Book {
	b := &Book{
		Title: "A printed book", Honor: hero.DefaultBar, Infamy: hero.DefaultBar, Rest: hero.DefaultRest,
		CodeNames: map[string]string{}, start: map[string]string{}, uses: map[string]Effect{},
	}
	for _, item := range hero.StartingGear {
		b.Items.Add(item.Name, item)
	}
	for _, box := range hero.Characteristics {
		b.Boxes.Add(string(box), box)
		b.Boxes.Add(string(box.Max()), box.Max())
	}
	for _, box := range []hero.Box{hero.Copper, hero.Coins, hero.Gold, hero.Honor, hero.Infamy, hero.Time} {
		b.Boxes.Add(string(box), box)
	}
	for _, o := range hero.Origins {
		b.codes.Add(o.Code, o.Code)
	}
	return b
}

// OnPaper reports if the book is a printed one, of which only the sheet is kept here.
func (b *Book) OnPaper() bool { return len(b.Sections()) == 0 }

// Sections lists the sections as they stand in the file.
func (b *Book) Sections() []*Section { return b.sections.Values() }

// Section finds a section by name, or gives nil.
func (b *Book) Section(name string) *Section {
	s, ok := b.sections.Get(name)
	if !ok {
		s, _ = b.sections.Get(anchor(name))
	}
	return s
}

// SectionNames lists what can follow "#" in a link.
func (b *Book) SectionNames() []string { return b.sections.Names() }

// anchor spells a heading as links do.
func anchor(name string) string { return strings.Join(strings.Fields(name), "-") }

// Start gives the first section for a hero.
func (b *Book) Start(s *hero.Sheet) string {
	if name, ok := b.start[s.Which(hero.Races).Code]; ok {
		return name
	}
	if b.OnPaper() {
		return "1"
	}
	return b.Sections()[0].Name
}

// A Section is one numbered or named passage.
type Section struct {
	Name, Title, Chapter string
	Index, Line          int // its place among the sections, and in the file
	Body                 []Node
	Links                []*Link // all of them, whatever block they stand in
	Digest               string  // changes when the section's text does
	Tests                bool    // it holds a check, a roll or a fight
	Watched              bool    // a condition asks if it was visited
}

// A Node is a *Prose, a *Rule, a *Link or an *If.
type Node interface{ node() }

func (*Prose) node() {}
func (*Rule) node()  {}
func (*Link) node()  {}
func (*If) node()    {}

// Prose is a run of Markdown.
type Prose struct{ Text string }

// A Rule is one "@" line, or one "@" on a link.
type Rule struct {
	Line   int
	Effect Effect
	// Mark is set if the rule counts once in a playthrough. It is made from the rule's words and not its place, so
	// that saves outlive edits.
	Mark string
	Once bool // the author said so: a fight then keeps any result, not only a win
}

// A Link leads to another section.
type Link struct {
	Index   int // in its section's Links
	Line    int
	Text    string
	Target  string // a section, Memorized or Recalled, or "" in a draft that lacks the section
	Inline  bool   // it stands in a sentence of the prose above it
	Label   Label
	If      Condition // nil for none
	Special bool
	Rules   []*Rule
	Mark    string // set if its rules run once
}

// The targets that lead to the hero's remembered numbers.
const (
	Memorized = "memorized"
	Recalled  = "recalled"
)

// MaxIfs is how many "@if" blocks a section can have: their outcomes fit one word of a game's state.
const MaxIfs = 64

// An If chooses between two blocks.
type If struct {
	Index      int // among its section's, from 0
	Line       int
	Condition  Condition
	Then, Else []Node
}

// Walk yields the section's prose, rules and links from the top. It asks holds about each "@if" as it comes to it.
func (s *Section) Walk(holds func(*If) bool) iter.Seq[Node] {
	return func(yield func(Node) bool) { walk(s.Body, holds, yield) }
}

func walk(nodes []Node, holds func(*If) bool, yield func(Node) bool) bool {
	for _, n := range nodes {
		var more bool
		if block, ok := n.(*If); !ok {
			more = yield(n)
		} else if holds(block) {
			more = walk(block.Then, holds, yield)
		} else {
			more = walk(block.Else, holds, yield)
		}
		if !more {
			return false
		}
	}
	return true
}
