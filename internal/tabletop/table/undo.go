package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

type undoArgs struct {
	Seq   int  `json:"seq" range:"1,1000000000" doc:"The step's number in the log."`
	Later bool `json:"later,omitempty" doc:"Also undo the later steps that touched the same values."`
}

func undo(a *Act, args undoArgs) error {
	steps, err := a.step.entangled(args.Seq)
	if err != nil {
		return err
	}
	var seqs []int
	for _, e := range steps {
		seqs = append(seqs, e.Seq)
	}
	if len(steps) > 1 && !args.Later {
		return refusal.New(refusal.Conflict, "%w", Entangled(seqs[1:]))
	}
	state := a.step.record.State
	for _, e := range slices.Backward(steps) {
		for _, c := range e.Changes {
			state = put(state, c.Path, c.Before)
		}
		if seen, ok := e.seenBy(Seat{}); ok && len(seen.Lines) > 0 {
			a.Say(scene.Neutral, "Undone: %s", seen.Lines[0].Text)
		} else {
			a.Whisper("Step %d is undone.", e.Seq)
		}
	}
	game := a.step.table.game
	a.step.entry.Undoes, a.step.document = seqs, document{Game: game.NewState()}
	if json.Unmarshal(state, &a.step.document) != nil || game.Check(a.step.document.Game) != nil {
		return errors.New("later steps depend on that one; undo them first")
	}
	return nil
}

// entangled gives a step, and every later one that would be wrong without it.
func (s *step) entangled(seq int) (steps []Entry, err error) {
	var touched []Change
	for e, err := range s.entries(seq - 1) {
		if err != nil {
			return nil, err
		}
		switch {
		case e.Seq == seq && !e.Undoable():
			return nil, errors.New("that step changed nothing, or is undone already")
		case e.Seq == seq, e.Undoable() && slices.ContainsFunc(e.Changes, func(c Change) bool { return slices.ContainsFunc(touched, c.touches) }):
			if steps, touched = append(steps, e), append(touched, e.Changes...); len(steps) > maxUndone {
				return nil, fmt.Errorf("more than %d later steps touched the same values; change the numbers by hand", maxUndone)
			}
		}
	}
	if steps == nil {
		return nil, fmt.Errorf("there is no step %d", seq)
	}
	return steps, nil
}

// maxUndone is the most steps that go at once.
const maxUndone = 200

// Entangled refuses an undo. It lists the later steps that touched the same values.
type Entangled []int

func (later Entangled) Error() string {
	return fmt.Sprintf("later steps touched the same values (%d of them), and would have to be undone too", len(later))
}
