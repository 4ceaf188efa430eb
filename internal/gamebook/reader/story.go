package reader

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Block is a section's heading, a run of its prose, or a run of what the rules did.
type Block struct {
	Heading *Heading
	Prose   string        // Markdown
	Earlier []scene.Event // folded away, when a run is long
	Events  []scene.Event
	Fresh   bool // the last step brought it
}

// A Heading opens a section.
type Heading struct{ Section, Title, Chapter string }

// Numbered reports if the section's name is a number, which is worth showing beside its title.
func (h Heading) Numbered() bool {
	return h.Section != "" && strings.Trim(h.Section, "0123456789") == ""
}

// The events that a reading adds to a game's own.
const (
	Chosen scene.Kind = "chosen"
	ByHand scene.Kind = "by-hand"
)

// maxUnfolded is how many rolls stay in view: a turn of a small fight.
const maxUnfolded = 4

// Tell sorts steps into blocks.
func Tell(steps ...Step) (blocks []Block) {
	for i, step := range steps {
		account := step.Account
		if step.ByHand && step.Choice != "" {
			account = slices.Insert(slices.Clone(account), 0, scene.Event{Kind: ByHand, Text: "By hand: " + step.Choice})
		}
		for j, e := range account {
			blocks = add(blocks, e, j == 0)
			blocks[len(blocks)-1].Fresh = i == len(steps)-1
		}
	}
	for i := range blocks {
		blocks[i].fold()
	}
	return blocks
}

// fold puts away all but the last few results of the dice. What was done by hand stays in view.
func (b *Block) fold() {
	rolls := 0
	for i, e := range slices.Backward(b.Events) {
		if e.Workings != nil {
			rolls++
		}
		if rolls > maxUnfolded {
			marks := slices.DeleteFunc(slices.Clone(b.Events[:i+1]), func(e scene.Event) bool { return e.Kind != ByHand })
			b.Earlier, b.Events = append(b.Earlier, b.Events[:i+1]...), append(marks, b.Events[i+1:]...)
			return
		}
	}
}

func add(blocks []Block, e scene.Event, startsStep bool) []Block {
	last := &Block{}
	if len(blocks) > 0 {
		last = &blocks[len(blocks)-1]
	}
	switch {
	case e.Kind == play.Arrival:
		return append(blocks, Block{Heading: &Heading{Section: e.Text}})
	case e.Kind == play.Prose:
		return append(blocks, Block{Prose: e.Text})
	case e.Kind == play.Title:
		last.Heading.Title = e.Text
	case e.Kind == play.Chapter:
		last.Heading.Chapter = e.Text
	case last.Events == nil:
		return append(blocks, Block{Events: []scene.Event{e}})
	case startsStep && (last.Earlier != nil || slices.ContainsFunc(last.Events, func(e scene.Event) bool { return e.Workings != nil })):
		last.Earlier, last.Events = append(last.Earlier, last.Events...), []scene.Event{e}
	default:
		last.Events = append(last.Events, e)
	}
	return blocks
}

// onPage gives the steps since the last that turned the page.
func (r *Reading) onPage() []Step {
	if r.reread != nil {
		return []Step{*r.reread}
	}
	first := len(r.trail) - 1
	for first > 0 && !r.trail[first].turnsPage() {
		first--
	}
	return r.trail[first:]
}

// A Stop is one section in the journal of the way taken.
type Stop struct {
	Heading
	Step  int   // to return to, or 0 if the book did not wait here
	Rules Block // with the choices made, and what was done by hand
}

// Journal lists the way taken.
func (r *Reading) Journal() []Stop {
	stops := []Stop{{Heading: Heading{Title: "A new hero"}}}
	note := func(e scene.Event) { stops[len(stops)-1].Rules.Events = append(stops[len(stops)-1].Rules.Events, e) }
	wasByHand := false
	for _, step := range r.trail {
		switch {
		case step.ByHand && step.Choice != "":
			note(scene.Event{Kind: ByHand, Text: "By hand: " + step.Choice})
		case step.ByHand && !wasByHand:
			note(scene.Event{Kind: ByHand, Text: "By hand"})
		case step.Choice != "":
			note(scene.Event{Kind: Chosen, Text: step.Choice})
		}
		wasByHand = step.ByHand
		for _, e := range step.Account {
			switch last := &stops[len(stops)-1]; e.Kind {
			case play.Arrival:
				stops = append(stops, Stop{Heading: Heading{Section: e.Text}})
			case play.Title:
				last.Title = e.Text
			case play.Chapter:
				last.Chapter = e.Text
			case play.Prose:
			default:
				note(e)
			}
		}
		if step.turnsPage() {
			stops[len(stops)-1].Step = step.No
		}
	}
	for i := range stops {
		stops[i].Rules.fold()
	}
	if stops[0].Rules.Events == nil {
		return stops[1:]
	}
	return stops
}
