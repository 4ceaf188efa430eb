package table

// Each entry of the log lists the values that its step changed, with what they were before. To undo a step:
//
//  1. Read the log from that step on. A later step depends on it if it changed any of the same values, or values that
//     the game says rest on them. So does a step that depends on a dependent one.
//  2. A step can also rely on values that it did not change. To find those, go back to before the undone step, and put
//     the later ones in again in order. One is dependent if the game no longer allows the state that it leaves.
//  3. If there are dependent steps, and the referee has not agreed to undo them too, refuse and list them.
//  4. Put the old values back, from the last of those steps to the first.
//  5. Have the game mend the result. It needs that only if it was faulty before, or if part 2 had too much to try.
//
// The undo is itself a step. The steps that it takes back stay in the log, marked as undone.

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// maxUndone is the most steps that are undone at once.
const maxUndone = 200

// DependentSteps refuses an undo. It lists the later steps that depend on the one to be undone.
type DependentSteps []int

func (later DependentSteps) Error() string {
	const message = "later steps depend on that one (%d of them), and would have to be undone too"
	return fmt.Sprintf(message, len(later))
}

type undoArgs struct {
	Seq   int  `json:"seq" range:"1,1000000000" doc:"The step's number in the log."`
	Later bool `json:"later,omitempty" doc:"Also undo the later steps that depend on it."`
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
	state, faults, err := s.contents.withState(without(s.record.State, entries)).mendedState()
	if err != nil {
		return errors.New("later steps depend on that one; undo them first")
	}
	for _, entry := range slices.Backward(entries) {
		sayUndone(s.scene, entry)
	}
	sayMended(s.scene, faults)
	s.record.State = state
	s.entry.Undoes = seqs
	return s.sayIfPictureChanged()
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
	var undone []Entry
	var since []Entry // every step that stands, from that one on, until there are too many to try
	for entry, err := range s.log(seq - 1) {
		if err != nil {
			return nil, err
		}
		if entry.Seq == seq && !entry.Undoable() {
			return nil, errors.New("that step changed nothing, or is undone already")
		}
		if !entry.Undoable() {
			continue
		}
		if len(since) <= maxUndone {
			since = append(since, entry)
		}
		if entry.Seq == seq || s.dependsOnAny(entry, undone) {
			undone = append(undone, entry)
		}
		if len(undone) > maxUndone {
			const message = "more than %d later steps would have to be undone too; change the numbers by hand"
			return nil, fmt.Errorf(message, maxUndone)
		}
	}
	if undone == nil {
		return nil, fmt.Errorf("there is no step %d", seq)
	}
	if len(since) > maxUndone || len(since)*len(s.record.State) > maxReplayed {
		return undone, nil
	}
	return s.replay(since), nil
}

// maxReplayed bounds the bytes of state that one replay checks, which keeps it to about a second.
const maxReplayed = 8 << 20

// replay goes back to before the last steps, and puts in all but the first of them again, as far as the game allows.
// It gives the steps that are left out.
func (s *step) replay(entries []Entry) []Entry {
	state := without(s.record.State, entries)
	leftOut := []Entry{entries[0]}
	for i := 1; i < len(entries); i++ {
		entry := entries[i]
		if s.dependsOnAny(entry, leftOut) {
			leftOut = append(leftOut, entry)
			continue
		}
		next := with(state, entry)
		// A step is not to blame if the state was faulty after it anyway.
		if !s.allows(next) && s.allows(without(s.record.State, entries[i+1:])) {
			leftOut = append(leftOut, entry)
			continue
		}
		state = next
	}
	return leftOut
}

// allows reports if the game finds no fault in a state.
func (s *step) allows(state json.RawMessage) bool {
	_, faults, err := s.contents.withState(state).mendedState()
	return err == nil && len(faults) == 0
}

// dependsOnAny reports if any change of a later step depends on a change of some earlier ones.
func (s *step) dependsOnAny(later Entry, earlier []Entry) bool {
	for _, entry := range earlier {
		for _, cause := range entry.Changes {
			depends := func(change Change) bool { return s.contents.depends(change, cause) }
			if slices.ContainsFunc(later.Changes, depends) {
				return true
			}
		}
	}
	return false
}
