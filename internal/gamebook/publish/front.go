package publish

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// front writes what stands before the numbered passages: the rules that those have needed, a sheet, and the way in.
// The book's system gives its own part of each.
func (c *composer) front() {
	c.Opening = Passage{Key: "opening", Title: "The beginning", Blocks: c.prose(c.Preface, true)}
	manual := c.Book.Rules.Manual(c.words)
	c.Opening.Blocks = append(c.Opening.Blocks, c.starts(manual.Making)...)
	c.Sheet = Passage{Key: "sheet", Title: "Adventure sheet", Blocks: c.sheet(manual.Forms)}
	c.Rules = Passage{Key: "rules", Title: "How to play"}
	for _, b := range prose.Blocks(c.howToPlay(manual)) {
		c.Rules.Blocks = append(c.Rules.Blocks, Block{Block: b})
	}
}

// starts sends the reader to the first section. making is what they must do before that, if anything.
func (c *composer) starts(making string) (blocks []Block) {
	if first := c.FirstSections(); len(first) == 1 {
		words := c.words.TurnTo(first[0].Name) + "."
		if making != "" {
			words = making + ", and " + words
		}
		return []Block{sentence(Choice, words)}
	}
	for _, start := range c.Starts {
		blocks = append(blocks, sentence(Choice, c.words.Proviso(start.If)+", "+c.words.TurnTo(start.Section)+"."))
	}
	return blocks
}

// howToPlay gives the rules chapter, in Markdown.
func (c *composer) howToPlay(manual book.Manual) string {
	const reading = "Do not read the numbered sections in order. " +
		"Read the one that you are sent to, and do what it says from the top. Then pick one of its choices."
	text := cmp.Or(manual.Needs, c.needs()) + "\n" + reading + " " + cmp.Or(manual.Choices, c.openChoices())
	text += "\n\n" + manual.Chapter
	if records := c.records(manual); records != nil {
		text += "\n\n### Records\n\n- " + strings.Join(records, "\n- ")
	}
	return text
}

// needs says what a reader must have at hand, which may be nothing.
func (c *composer) needs() string {
	sixes, others := c.words.Uses(book.SixesTopic), c.words.Uses(book.OtherDiceTopic)
	var things []string
	if c.Sheet.Blocks != nil {
		things = append(things, "a pencil", "an eraser")
	}
	if sixes || others {
		things = append(things, prose.Either(others, "some dice", "ordinary dice"))
	}
	if things == nil {
		return ""
	}
	text := "You need " + prose.List(things, "and") + "."
	if others {
		text += " The number before the *d* is how many to roll, and the number after it is their sides."
	} else if sixes {
		text += " *1d6* means one die, and *2d6+1* two dice and 1 more."
	}
	return text
}

func (c *composer) openChoices() string {
	return prose.Either(c.words.Uses(book.ProvisosTopic), "A choice is open only if you meet what it asks.", "")
}

// records explains each kind of thing that the reader writes down.
func (c *composer) records(manual book.Manual) (records []string) {
	if c.words.Uses(book.CodesTopic) {
		records = append(records, "**Codes,** such as K1, are how the book remembers what you have done.")
	}
	if c.words.TickBoxes() > 0 {
		boxes := "**Boxes,** such as " + TickBox + "1, are on your sheet. Tick one only when you are told to."
		records = append(records, boxes)
	}
	if c.words.Uses(book.MemoryTopic) {
		records = append(records, "You can **memorize** one section's number, and **keep in mind** a second. "+
			"A new one replaces the old. Without the number, a choice that needs it is closed.")
	}
	records = append(records, manual.Records...)
	for _, counter := range manual.Counters {
		records = append(records, fmt.Sprintf("%s starts at %d, and stays between %d and %d.",
			book.Bold(string(counter.Name)), counter.At(0).Value, counter.Low, counter.High))
	}
	return records
}

// sheet gives the system's forms, and then the tick boxes.
func (c *composer) sheet(forms []book.Table) (blocks []Block) {
	if boxes := c.words.TickBoxes(); boxes > 0 {
		forms = append(forms, tickBoxTable(boxes))
	}
	for _, form := range forms {
		blocks = append(blocks, Block{prose.Block{Kind: Form}, form})
	}
	return blocks
}

func tickBoxTable(boxes int) book.Table {
	const columns = 6
	rows := (boxes + columns - 1) / columns
	table := book.BlankTable(make([]string, columns), make([]string, rows)...)
	table[0][0] = "Boxes"
	for i := range boxes {
		table[1+i/columns][i%columns] = fmt.Sprint(TickBox, i+1)
	}
	return table
}
