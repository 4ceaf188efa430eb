// Package publish turns a book into one that can be played with pencil and dice alone.
//
// [Set] gives a [Paper]: numbered passages of plain blocks, in which every rule has become a sentence. HTML, EPUB, Twee
// and package pdf each only draw that, so they cannot disagree with one another, or with play.
package publish

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// The kinds of block that prose does not have.
const (
	Rule   prose.Kind = "rule"
	Choice prose.Kind = "choice"
	Table  prose.Kind = "table"
	Form   prose.Kind = "form" // a table to write in
)

// TickBox is drawn wherever it stands in a text.
const TickBox = book.TickBoxSign

// A Block is prose, a rule, a choice or a table. A span's target is a passage's label.
type Block struct {
	prose.Block
	Rows [][]string // the first holds the headings
}

// A Passage is a section, or a part of one that not every reader should see.
type Passage struct {
	Key    string // the section's name, and for a part, a count after it
	Label  string // what the reader turns to
	Title  string
	Blocks []Block
}

// A Paper is a book ready to be drawn.
type Paper struct {
	*book.Edition
	Rules, Sheet, Opening Passage
	Passages              []*Passage
	Pictures              map[string]Picture // by path
}

// Front lists what stands before the numbered passages. A book in which nothing is written down has no sheet.
func (p *Paper) Front() []*Passage {
	if p.Sheet.Blocks == nil {
		return []*Passage{&p.Rules, &p.Opening}
	}
	return []*Passage{&p.Rules, &p.Sheet, &p.Opening}
}

// Lang gives the book's language. Its rules are in English whatever that is.
func (p *Paper) Lang() string { return cmp.Or(p.Language, "en") }

// Set sets a book with numbered passages. It keeps the numbers that it is given, and brings them up to date.
func Set(e *book.Edition, numbers Numbers) (*Paper, error) {
	p, err := compose(e)
	if err != nil {
		return nil, err
	}
	numbers.assign(p)
	p.label(func(passage *Passage) string { return strconv.Itoa(numbers[passage.Key]) })
	slices.SortFunc(p.Passages, func(a, b *Passage) int { return numbers[a.Key] - numbers[b.Key] })
	p.Pictures = map[string]Picture{}
	for _, name := range slices.Sorted(maps.Keys(e.Files)) {
		p.Pictures[name], err = develop(name, e.Files[name])
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

// pending stands for a passage's label until it has one. A span's target is the passage's place until then.
const pending = "\ue000"

func (p *Paper) label(label func(*Passage) string) {
	for _, passage := range p.Passages {
		passage.Label = label(passage)
	}
	for _, passage := range append(p.Front(), p.Passages...) {
		for _, b := range passage.Blocks {
			for j, s := range b.Spans {
				if place, err := strconv.Atoi(s.Target); err == nil {
					to := p.Passages[place].Label
					b.Spans[j].Target = to
					b.Spans[j].Text = strings.ReplaceAll(s.Text, pending, to)
				}
			}
		}
	}
}
