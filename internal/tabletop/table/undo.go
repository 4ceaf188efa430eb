package table

// Each entry of the log lists the values that its step changed, with what they were before. To undo a step:
//
//  1. Read the log from that step on. A later step depends on it if it changed any of the same values, or any that an
//     earlier dependent step changed.
//  2. If there are dependent steps, and the referee has not agreed to undo them too, refuse and list them.
//  3. Put the old values back, from the last of those steps to the first.
//  4. Have the game check the result, since a later step can refer to what an earlier one made without changing it.
//
// The undo is itself a step. The steps that it takes back stay in the log, marked as undone.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// maxUndone is the most steps that are undone at once.
const maxUndone = 200

// DependentSteps refuses an undo. It lists the later steps that touched the same values.
type DependentSteps []int

func (later DependentSteps) Error() string {
	const message = "later steps touched the same values (%d of them), and would have to be undone too"
	return fmt.Sprintf(message, len(later))
}

type undoArgs struct {
	Seq   int  `json:"seq" range:"1,1000000000" doc:"The step's number in the log."`
	Later bool `json:"later,omitempty" doc:"Also undo the later steps that touched the same values."`
}

func undo(s *step, args undoArgs) error {
	entries, err := s.withDependents(args.Seq)
	if err != nil {
		return err
	}
	var seqs []int
	for _, entry := range entries {
		seqs = append(seqs, entry.Seq)
	}
	if len(entries) > 1 && !args.Later {
		return refusal.New(refusal.Conflict, "%w", DependentSteps(seqs[1:]))
	}
	state := s.record.State
	for _, entry := range slices.Backward(entries) {
		for _, change := range entry.Changes {
			state = put(state, change.Path, change.Before)
		}
		sayUndone(s.scene, entry)
	}
	state, err = s.contents.withState(state).checkedState()
	if err != nil {
		return errors.New("later steps depend on that one; undo them first")
	}
	s.record.State = state
	s.entry.Undoes = seqs
	return nil
}

// sayUndone names an undone step by its first line that everyone saw. If there is none, only the referee is told.
func sayUndone(sc *scene.Scene, entry Entry) {
	public, visible := entry.seenBy(Seat{})
	if visible && len(public.Lines) > 0 {
		sc.Say(scene.Neutral, "Undone: %s", public.Lines[0].Text)
	} else {
		sc.Whisper("Step %d is undone.", entry.Seq)
	}
}

// withDependents gives the entry of a step, and of every later one that would be wrong without it.
func (s *step) withDependents(seq int) ([]Entry, error) {
	var entries []Entry
	var touched []Change
	for entry, err := range s.log(seq - 1) {
		if err != nil {
			return nil, err
		}
		if entry.Seq == seq && !entry.Undoable() {
			return nil, errors.New("that step changed nothing, or is undone already")
		}
		dependent := entry.Undoable() && anyOverlap(entry.Changes, touched)
		if entry.Seq != seq && !dependent {
			continue
		}
		entries = append(entries, entry)
		touched = append(touched, entry.Changes...)
		if len(entries) > maxUndone {
			const message = "more than %d later steps touched the same values; change the numbers by hand"
			return nil, fmt.Errorf(message, maxUndone)
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("there is no step %d", seq)
	}
	return entries, nil
}
