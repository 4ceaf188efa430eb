package table_test

import (
	"errors"
	"testing"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

func TestUndoPutsBackOneStepAndKeepsItOnRecord(t *testing.T) {
	referee, ann, bob := newTable(t)
	anns := ann.Make(`{"type":"make"}`)
	bobs := bob.Make(`{"type":"make"}`)
	added := ann.Do(`{"type":"add","who":%d,"amount":1}`, anns)
	bob.Do(`{"type":"add","who":%d,"amount":5}`, bobs)
	ann.Refused("only the Umpire", `{"type":"undo","seq":%d}`, added)

	undone := referee.Do(`{"type":"undo","seq":%d}`, added)
	equal(t, "Ann's counter", referee.State().Counters[anns].Value, 0)
	equal(t, "Bob's counter", referee.State().Counters[bobs].Value, 5)
	bob.Sees(undone, "Undone: 1 is added.") // and not the secret line before that one
	bob.Sees(added, "1 is added.")
	for _, log := range [][]table.Entry{referee.View().Log, wholeLog(t, referee)} {
		equal(t, "marked as undone", log[added-1].Undone, true)
		equal(t, "what the undo undoes", log[undone-1].Undoes, []int{added})
	}
	referee.Refused("undone already", `{"type":"undo","seq":%d}`, added)
	referee.Refused("changed nothing", `{"type":"undo","seq":%d}`, undone)
	referee.Refused("changed nothing", `{"type":"undo","seq":1}`)
	referee.Refused("there is no step 99", `{"type":"undo","seq":99}`)
}

func TestUndoTakesDependentStepsOnlyIfItIsToldTo(t *testing.T) {
	referee, ann, bob := newTable(t)
	anns := ann.Make(`{"type":"make"}`) // step 4
	bobs := bob.Make(`{"type":"make"}`)
	first := ann.Do(`{"type":"add","who":%d,"amount":1}`, anns)
	bob.Do(`{"type":"add","who":%d,"amount":5}`, bobs)
	second := ann.Do(`{"type":"add","who":%d,"amount":2}`, anns)

	_, err := referee.Try(`{"type":"undo","seq":4}`)
	refused(t, err, refusal.Conflict, "(2 of them)")
	later, _ := errors.AsType[table.DependentSteps](err)
	equal(t, "the dependent steps", later, table.DependentSteps{first, second})

	undone := referee.Do(`{"type":"undo","seq":4,"later":true}`)
	bob.Sees(undone, "Undone: 2 is added.", "Undone: 1 is added.", "Undone: A counter is made.")
	counters := referee.State().Counters
	if counters[anns] != nil || counters[bobs].Value != 5 {
		t.Errorf("the counters are %v and %v", counters[anns], counters[bobs])
	}
}

func TestUndoLeavesNoStateThatTheRulesRefuse(t *testing.T) {
	referee, ann, _ := newTable(t)
	id := ann.Make(`{"type":"make"}`) // step 4
	led := ann.Do(`{"type":"lead","who":%d}`, id)
	referee.Do(`{"type":"plot","text":"It stays."}`)
	_, err := referee.Try(`{"type":"undo","seq":4}`)
	later, _ := errors.AsType[table.DependentSteps](err)
	equal(t, "the step that relies on the counter", later, table.DependentSteps{led})
	referee.Do(`{"type":"undo","seq":4,"later":true}`)
	want := counting.NewState()
	want.Plot = "It stays."
	equal(t, "the state", referee.State(), want)
}

func TestUndoGoesAnyDistanceBackButNeverToAStateThatIsRefused(t *testing.T) {
	referee, ann, bob := newTable(t)
	anns := ann.Make(`{"type":"make"}`) // step 4
	bobs := bob.Make(`{"type":"make"}`)
	led := ann.Do(`{"type":"lead","who":%d}`, anns)
	for range 201 {
		bob.Do(`{"type":"add","who":%d,"amount":1}`, bobs)
	}
	referee.Refused("undo them first", `{"type":"undo","seq":4,"later":true}`)
	referee.Do(`{"type":"undo","seq":%d}`, led)
	referee.Do(`{"type":"undo","seq":4}`)
	equal(t, "the counters", referee.State().Counters, map[scene.ID]*counter{bobs: {Seat: 3, Value: 201}})
}

func TestUndoingASecretStepIsSecret(t *testing.T) {
	referee, ann, _ := newTable(t)
	referee.Do(`{"type":"notes","text":"First."}`)
	second := referee.Do(`{"type":"notes","text":"Second."}`)
	undone := referee.Do(`{"type":"undo","seq":%d}`, second)
	equal(t, "the notes", referee.View().Notes, "First.")
	referee.Sees(undone, "Step 5 is undone.")
	ann.Sees(undone)
}

func TestUndoTakesAtMost200Steps(t *testing.T) {
	referee, ann, _ := newTable(t)
	id := ann.Make(`{"type":"make"}`) // step 4
	for range 200 {
		ann.Do(`{"type":"add","who":%d,"amount":1}`, id)
	}
	referee.Refused("more than 200 later steps", `{"type":"undo","seq":4,"later":true}`)
	referee.Do(`{"type":"undo","seq":5,"later":true}`)
	equal(t, "the value", referee.State().Counters[id].Value, 0)
}
