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

// byHandEvent says which tool a step used.
func byHandEvent(step Step) scene.Event {
	return scene.Event{Kind: ByHand, Text: "By hand: " + step.Choice}
}

// Tell sorts steps into blocks.
func Tell(steps ...Step) (blocks []Block) {
	for i, step := range steps {
		account := step.Account
		if step.ByHand && step.Choice != "" {
			account = append([]scene.Event{byHandEvent(step)}, account...)
		}
		for j, e := range account {
			blocks = addEvent(blocks, e, j == 0)
			blocks[len(blocks)-1].Fresh = i == len(steps)-1
		}
	}
	for i := range blocks {
		blocks[i].fold()
	}
	return blocks
}

// addEvent puts an event into the last block, or starts a new one with it.
func addEvent(blocks []Block, e scene.Event, startsStep bool) []Block {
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
	case startsStep && (last.Earlier != nil || slices.ContainsFunc(last.Events, isRoll)):
		// Only the newest step's dice stay in view.
		last.Earlier = append(last.Earlier, last.Events...)
		last.Events = []scene.Event{e}
	default:
		last.Events = append(last.Events, e)
	}
	return blocks
}

func isRoll(e scene.Event) bool { return e.Workings != nil }

// maxUnfolded is how many rolls stay in view: a turn of a small fight.
const maxUnfolded = 4

// fold puts away all but the last few results of the dice. What was done by hand stays in view.
func (b *Block) fold() {
	rolls := 0
	for i, e := range slices.Backward(b.Events) {
		if isRoll(e) {
			rolls++
		}
		if rolls > maxUnfolded {
			folded, kept := b.Events[:i+1], b.Events[i+1:]
			byHand := slices.DeleteFunc(slices.Clone(folded), func(e scene.Event) bool { return e.Kind != ByHand })
			b.Earlier = append(b.Earlier, folded...)
			b.Events = slices.Concat(byHand, kept)
			return
		}
	}
}
