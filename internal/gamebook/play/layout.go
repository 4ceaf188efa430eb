package play

import (
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// This file lays out the parts of a game that are the same under every system.

// Describe gives a move's button.
func (g *Game) Describe(m Move) (c view.Choice) {
	if m.Verb == Follow {
		c = g.describeLink(g.Here().Links[m.Index])
	} else if _, isRoll := g.rollFor(m); isRoll {
		c.Text = "Roll"
	} else {
		c = g.State.Describe(g, m)
	}
	c.Move = m.String()
	return c
}

func (g *Game) describeLink(link *book.Link) view.Choice {
	c := view.Choice{Text: link.Text, Target: link.Target}
	if price := g.price(link); price != nil {
		c.Detail = "Pay " + price.Lack(g, true)
	}
	return c
}

// Choices gives the buttons that carry the story on: the moves of a test, or else the links, open and closed.
func (g *Game) Choices() (choices []view.Choice) {
	if g.Outcome() != "" {
		return nil
	}
	_, held := g.State.AppendWays(g, nil)
	if held || g.Test() != nil {
		for i, m := range append(g.Ways(), g.Shortcuts()...) {
			choices = append(choices, g.Describe(m))
			choices[i].Minor = i > 0
		}
		return choices
	}
	for link := range g.Links() {
		if g.Open(link) {
			choices = append(choices, g.Describe(Move{Verb: Follow, Index: link.Index}))
		} else {
			choices = append(choices, view.Choice{Text: link.Text, Target: link.Target, Detail: g.Needs(link)})
		}
	}
	return choices
}

// ChoreChoices gives the buttons of the chores that match.
func (g *Game) ChoreChoices(match func(Move) bool) (choices []view.Choice) {
	for _, m := range g.Chores() {
		if match(m) {
			choices = append(choices, g.Describe(m))
		}
	}
	return choices
}

// Situation lays out what waits for the reader under the story.
func (g *Game) Situation() view.Situation {
	if g.Outcome() != "" {
		return view.Situation{}
	}
	situation := g.State.Situation(g)
	if roll, ok := g.rollFor(Move{Verb: Roll}); ok {
		situation.Task = &view.Task{Title: "Roll " + roll.Dice.Spaced()}
	}
	return situation
}

// Records lays out the book's counters and the remembered sections.
func (g *Game) Records(changed view.Changes) (records []view.Record) {
	add := func(label, value string, changed bool) {
		records = append(records, view.Record{Label: label, Value: value, Changed: changed})
	}
	r := g.State.Common()
	for _, c := range r.Counters.All() {
		if c.Value != 0 { // until then its name may give the story away
			add(string(c.Name), strconv.Itoa(c.Value), changed[c.Name])
		}
	}
	if r.Memorized != "" {
		add("Memorized", r.Memorized, changed[record.MemoryBox])
	}
	if r.Recalled != "" {
		add("Kept in mind", r.Recalled, changed[record.MemoryBox])
	}
	return records
}

// CodeLabels lists the codes on the sheet, each with its name if it has one.
func (g *Game) CodeLabels() (labels []string) {
	for _, code := range g.State.Common().Codes.Names() {
		labels = append(labels, g.Book.CodeLabel(code))
	}
	return labels
}
