package reader

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Stop is one section in the journal of the way taken.
type Stop struct {
	Heading
	Step  int   // to return to, or 0 if the book did not wait here
	Rules Block // with the choices made, and what was done by hand
}

// A Journal is the way that the reader took, and the others that they went back from.
type Journal struct {
	Stops  []Stop
	Others []OtherWay // the newest first
}

// An OtherWay is the last step of some play that the reader went back from.
type OtherWay struct {
	Step   int
	Place  string
	Ending string // as the page gave it, or ""
	Parts  string // the last place that it shares with the present way
}

// Journal reads the whole save.
func (r *Reading) Journal(ctx context.Context) (Journal, error) {
	steps, err := r.keeper.Steps(ctx, r.Save)
	if err != nil {
		return Journal{}, err
	}
	trail := tree(steps).trailTo(r.Save.Head)
	others, err := r.otherWays(ctx, steps, trail)
	return Journal{Stops: stopsOf(trail), Others: others}, err
}

func (r *Reading) otherWays(ctx context.Context, steps tree, trail []Step) (ways []OtherWay, err error) {
	b := r.Game.Book
	isOnTrail := map[int]bool{}
	for _, step := range trail {
		isOnTrail[step.No] = true
	}
	for _, end := range steps.ends() {
		if isOnTrail[end.No] {
			continue
		}
		fork := end
		for !isOnTrail[fork.No] {
			fork = steps.step(fork.Parent)
		}
		_, state, err := r.keeper.Step(ctx, r.Save, end.No)
		if err != nil {
			return nil, err
		}
		g, err := play.Load(b, state)
		if err != nil {
			return nil, err
		}
		ways = append(ways, OtherWay{
			Step:   end.No,
			Place:  place(b, end.Section),
			Ending: endings[g.Outcome()],
			Parts:  place(b, fork.Section),
		})
	}
	return ways, nil
}

type journal []Stop

func stopsOf(trail []Step) []Stop {
	j := journal{{Heading: Heading{Title: "A new hero"}}} // for the dice that made one, if any did
	wasByHand := false
	for _, step := range trail {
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
