package reader

import (
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Stop is one section in the journal of the way taken.
type Stop struct {
	Heading
	Step  int   // to return to, or 0 if the book did not wait here
	Rules Block // with the choices made, and what was done by hand
}

type journal []Stop

// Journal lists the way taken.
func (r *Reading) Journal() []Stop {
	j := journal{{Heading: Heading{Title: "A new hero"}}} // for the dice that made one, if any did
	wasByHand := false
	for _, step := range r.trail {
		switch {
		case step.ByHand && step.Choice != "":
			j.note(byHandEvent(step))
		case step.ByHand && !wasByHand:
			j.note(scene.Event{Kind: ByHand, Text: "By hand"})
		case step.Choice != "":
			j.note(scene.Event{Kind: Chosen, Text: step.Choice})
		}
		wasByHand = step.ByHand
		for _, e := range step.Account {
			j.add(e)
		}
		if step.turnsPage() {
			j.last().Step = step.No
		}
	}
	for i := range j {
		j[i].Rules.fold()
	}
	if j[0].Rules.Events == nil {
		return j[1:]
	}
	return j
}

func (j *journal) last() *Stop { return &(*j)[len(*j)-1] }

func (j *journal) note(e scene.Event) { j.last().Rules.Events = append(j.last().Rules.Events, e) }

// add takes an event of a step's account. The journal leaves out the prose.
func (j *journal) add(e scene.Event) {
	switch e.Kind {
	case play.Arrival:
		*j = append(*j, Stop{Heading: Heading{Section: e.Text}})
	case play.Title:
		j.last().Title = e.Text
	case play.Chapter:
		j.last().Chapter = e.Text
	case play.Prose:
	default:
		j.note(e)
	}
}
