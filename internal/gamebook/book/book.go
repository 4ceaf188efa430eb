// Package book turns a book's Markdown into sections and rules with every name resolved, or into a list of all its
// faults. The format is described in docs/book-format.md. Running the rules is package play's job.
//
// The package holds the words that every book has: sections, links, "@if", codes, counters, items, rolls and endings.
// Any other word comes from the [System] that the book names. system.go says what a system gives.
package book

import (
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Book is immutable once it is parsed.
type Book struct {
	ID, Title, Author, Language, Blurb string
	Preface                            string // Markdown

	// Unwritten lists a draft's broken links, which are closed choices. In any other book they are errors.
	Unwritten source.Problems

	System string // the value of "rules:"
	Rules  Rules  // that system, with what this book declares for it

	Counters  []record.Counter
	Items     source.Names[Item]
	Boxes     source.Names[*Box] // everything that holds a number
	CodeNames map[string]string
	Starts    []Start // the first whose condition holds is where a game begins
	Pictures  []Picture

	vocabulary Vocabulary
	sections   source.Names[*Section]
	codes      source.Names[string] // by code and by name
	uses       map[string]*Rule     // by the text of an item's use
}

// An Item is something that can be carried.
type Item struct {
	Name    string
	Use     string // a change in the book's own words, which uses the item up
	Hurts   bool   // taking it or losing it can kill
	Details any    // all else that the book's system knows of it
}

// A Start is a first section.
type Start struct {
	If      Condition // nil for everyone
	Section string
}

// A Picture is a file that the prose shows.
type Picture struct {
	Path string
	Line int
}

// Paper gives a book with no sections, for keeping the sheet of a printed one.
func Paper(system System) *Book {
	b := &Book{Title: "A printed book"}
	b.adopt(system, source.Value{})
	return b
}

// adopt gives the book its rules, and the names that those bring with them.
func (b *Book) adopt(system System, declaration source.Value) {
	b.System = system.Name
	b.Rules = system.New(declaration)
	b.vocabulary = b.Rules.Vocabulary()
	b.CodeNames = map[string]string{}
	b.uses = map[string]*Rule{}
	for _, item := range b.vocabulary.Items {
		b.Items.Add(item.Name, item)
	}
	for _, box := range b.vocabulary.Boxes {
		b.Boxes.Add(string(box.Name), box)
	}
	for _, code := range b.vocabulary.Codes {
		b.codes.Add(code.Code, code.Code)
	}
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

// SectionAt gives the section that a line stands in, or nil.
func (b *Book) SectionAt(line int) *Section {
	sections := b.Sections()
	below := sort.Search(len(sections), func(i int) bool { return sections[i].Line > line })
	if below == 0 {
		return nil
	}
	return sections[below-1]
}

// anchor spells a heading as links do.
func anchor(name string) string { return strings.Join(strings.Fields(name), "-") }

var usualCode = regexp.MustCompile(`^(?i)[a-z]{1,2}\d{1,4}$`)

// Code finds a code by itself or by its name. Any letter and number is a code, whether the book knows it or not.
func (b *Book) Code(name string) (string, bool) {
	if code, ok := b.codes.Get(name); ok {
		return code, true
	}
	return strings.ToUpper(name), usualCode.MatchString(name)
}

// CodeLabel gives a code as the sheet shows it, with its name if it has one.
func (b *Book) CodeLabel(code string) string {
	if name := b.CodeNames[code]; name != "" {
		return code + ": " + name
	}
	return code
}

// CanBeWon reports if the book has a victory among its endings.
func (b *Book) CanBeWon() bool {
	return slices.ContainsFunc(b.Sections(), func(s *Section) bool { return s.Ends(Victory) })
}

// IsSystemCode reports if a code is one that the rules give and read by themselves.
func (b *Book) IsSystemCode(code string) bool {
	return slices.ContainsFunc(b.vocabulary.Codes, func(c SystemCode) bool { return c.Code == code })
}

// Verbs lists every rule that this book can have, in order.
func (b *Book) Verbs() []string {
	names := slices.Collect(maps.Keys(commonVerbs))
	names = slices.AppendSeq(names, maps.Keys(b.vocabulary.Verbs))
	slices.Sort(names)
	return names
}
