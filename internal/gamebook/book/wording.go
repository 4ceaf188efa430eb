package book

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Wording is what effects and conditions need to word themselves for print, in Markdown.
// It remembers which topics their sentences have used, so that the rules chapter explains those and no others.
type Wording struct {
	Book *Book
	// Number gives a section's printed number, as a link.
	Number func(*Section) string

	used      map[string]bool
	tickBoxes map[string]int // by the mark that each stands for
	giving    []string       // the items whose uses are being worded
}

// The topics that every book can use. A box is a topic under its name, and a system adds its own.
const (
	CodesTopic     = "codes"
	MemoryTopic    = "memory"
	ItemsTopic     = "items"
	UseTopic       = "use"
	ProvisosTopic  = "provisos"
	SixesTopic     = "six-sided dice"
	OtherDiceTopic = "other dice"
)

// A Manual is a system's part of what stands before the printed sections.
type Manual struct {
	Making   string           // what to do before the first section, as in "Make your hero", or ""
	Needs    string           // what a reader needs at hand, or "" to have it follow from the topics
	Choices  string           // when a choice is open, or "" for the same
	Chapter  string           // Markdown, under headings of the third level
	Records  []string         // more entries for the list of what the sheet records
	Counters []record.Counter // the bounded numbers to explain
	Forms    []Table          // the sheet
}

// A Table is rows of cells. The first row holds the headings.
type Table [][]string

// BlankTable gives a table to write in. Each label starts a row.
func BlankTable(headings []string, labels ...string) Table {
	table := Table{headings}
	for _, label := range labels {
		row := make([]string, len(headings))
		row[0] = label
		table = append(table, row)
	}
	return table
}

// NumberTables gives a space on the sheet for each of some numbers, and for the remembered ones if they are used.
func (w *Wording) NumberTables(names []string) (tables []Table) {
	if w.Uses(MemoryTopic) {
		names = append(names, "Memorized", "In mind")
	}
	for row := range slices.Chunk(names, 6) {
		tables = append(tables, BlankTable(row, ""))
	}
	return tables
}

// A Tabled effect has a table under its words, such as a fight's foes.
type Tabled interface{ Table() Table }

// A Ticked effect has sentences of its own for where it counts once, since its box is not ticked at once.
type Ticked interface {
	TickedWords(w *Wording, box string) string
}

// Use notes that a sentence needs a topic explained.
func (w *Wording) Use(topic string) {
	if w.used == nil {
		w.used = map[string]bool{}
	}
	w.used[topic] = true
}

// Uses reports if some sentence needs a topic explained.
func (w *Wording) Uses(topic string) bool { return w.used[topic] }

// TickBoxSign is drawn as a box wherever it stands in a text.
const TickBoxSign = "☐"

// TickBox names the box on the sheet that stands for a mark.
func (w *Wording) TickBox(mark string) string {
	if w.tickBoxes == nil {
		w.tickBoxes = map[string]int{}
	}
	if w.tickBoxes[mark] == 0 {
		w.tickBoxes[mark] = len(w.tickBoxes) + 1
	}
	return fmt.Sprint("box ", TickBoxSign, w.tickBoxes[mark])
}

// VisitBox names the box that is ticked once a section has been visited.
func (w *Wording) VisitBox(section string) string { return w.TickBox("visited " + section) }

// TickBoxes counts the boxes that have been named.
func (w *Wording) TickBoxes() int { return len(w.tickBoxes) }

// Bold gives a name in bold.
func Bold(name string) string { return "**" + prose.Escape(name) + "**" }

// Capital starts a text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Code names a code.
func (w *Wording) Code(code string) string {
	w.Use(CodesTopic)
	return "code " + prose.Escape(code)
}

// Dice gives a number or some dice.
func (w *Wording) Dice(d scene.Dice) string {
	switch {
	case d.Count == 0:
	case d.Sides == 6:
		w.Use(SixesTopic)
	default:
		w.Use(OtherDiceTopic)
	}
	return d.Spaced()
}

// TurnTo sends the reader to a section, or to a remembered number.
func (w *Wording) TurnTo(target string) string {
	if s := w.Book.Section(target); s != nil {
		return "turn to " + w.Number(s)
	}
	w.Use(MemoryTopic)
	if source.Fold(target) == Memorized {
		return "turn to the number that you memorized"
	}
	return "turn to the number that you are keeping in mind"
}

// Item gives an item's name, and in brackets some notes, what it is used for, and some more notes.
func (w *Wording) Item(item Item, before, after []string) string {
	w.Use(ItemsTopic)
	notes := slices.Concat(before, []string{w.itemUse(item)}, after)
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	if len(notes) == 0 {
		return Bold(item.Name)
	}
	return Bold(item.Name) + " (" + strings.Join(notes, "; ") + ")"
}

func (w *Wording) itemUse(item Item) string {
	use := w.Book.uses[item.Use]
	if use == nil || slices.Contains(w.giving, item.Name) { // two items could give each other for ever
		return ""
	}
	w.Use(UseTopic)
	w.giving = append(w.giving, item.Name)
	words := use.Effect.Words(w)
	w.giving = w.giving[:len(w.giving)-1]
	return "use it up to " + words
}

// Proviso opens a sentence with a condition.
func (w *Wording) Proviso(c Condition) string {
	w.Use(ProvisosTopic)
	text := c.Words(w, true)
	if code, ok := strings.CutPrefix(text, "you have code "); ok && !strings.Contains(code, " ") {
		return "With code " + code
	}
	if code, ok := strings.CutPrefix(text, "you do not have code "); ok && !strings.Contains(code, " ") {
		return "Without code " + code
	}
	return "If " + text
}
