package table_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

func TestAStepRecordsWhoSentItAndWhatItChanged(t *testing.T) {
	referee, ann, _ := newTable(t)
	id := ann.Make(`{"type":"make"}`)
	seq := ann.Do(`{"type":"add","who":%d,"amount":7}`, id)
	entry := wholeLog(t, referee)[seq-1]
	equal(t, "its sender", table.Seat{No: entry.Seat, Name: entry.Name}, ann.Place.Seat())
	equal(t, "its type", entry.Type, "add")
	equal(t, "its changes", entry.Changes, []table.Change{{
		Path:   []string{"game", "counters", "4000", "value"},
		Before: json.RawMessage("0"),
		After:  json.RawMessage("7"),
	}})
}

func TestBadCommandsSayWhy(t *testing.T) {
	_, ann, _ := newTable(t)
	for _, test := range []struct{ command, want string }{
		{`[`, "a command is a JSON object"},
		{`[]`, "a command is a JSON object"},
		{`{"type":"make"} {}`, "a command is a JSON object"},
		{`{"type":"rol"}`, "did you mean roll?"},
		{`{"type":"plot"}`, "only the Umpire can do that"},
		{`{"type":"notes"}`, "only the Umpire can do that"},
		{`{"type":"roll","exp":"d6"}`, "expr is missing"},
		{`{"type":"roll","expr":null}`, "expr is missing"},
		{`{"type":"say","text":"\u0001"}`, "text is missing"},
		{`{"type":"roll","expr":"d6","lable":"x"}`, "did you mean label?"},
		{`{"type":"roll","expr":{}}`, "expr holds an object or a nested list"},
		{`{"type":"add","who":1,"amount":100}`, `amount: type a whole number from -99 to 99, not "100"`},
		{`{"type":"add","who":-1,"amount":1}`, "who: type a whole number from 0 to 1125899906842624"},
		{`{"type":"roll","expr":"2d6","dice":[1,7]}`, "real die number 2 is a d6, which cannot show 7"},
		{`{"type":"roll","expr":"d6","dice":["six"]}`, `whole numbers with spaces between, not "six"`},
		{`{"type":"roll","expr":"d6","dice":[1` + strings.Repeat(",1", 1000) + `]}`, "at most 1000 real dice"},
	} {
		ann.Refused(test.want, "%s", test.command)
	}
}

func TestAFormMayHoldWhatItsCommandDoesNotKnow(t *testing.T) {
	_, ann, _ := newTable(t)
	request, err := table.FromForm(url.Values{"type": {"roll"}, "expr": {"3d6"}, "dice": {"1, 2", "3.4"}, "who": {"x"}})
	must(t, err)
	seq, err := ann.Place.Do(t.Context(), request)
	must(t, err)
	entry := wholeLog(t, ann)[seq-1]
	equal(t, "the total", entry.Roll.Total, 6)
	equal(t, "real dice", entry.RealDice, true)
	equal(t, "the dice that no roll needed", entry.Spare, []int{4})
}

func TestReadFormGivesAllOfTheArgumentsOrNone(t *testing.T) {
	args, err := table.ReadForm[addArgs](url.Values{"who": {"123000"}, "amount": {"-2"}})
	must(t, err)
	equal(t, "the arguments", args, addArgs{Actor: table.Actor{Who: 123000}, Amount: -2})
	args, err = table.ReadForm[addArgs](url.Values{"who": {"123000"}})
	if err == nil || args != (addArgs{}) {
		t.Errorf("got %+v, %v", args, err)
	}
}

func TestAKeyThatItsSeatHasUsedGetsTheFirstAnswer(t *testing.T) {
	_, ann, bob := newTable(t)
	var got []int
	for _, sender := range []person{ann, ann, bob} {
		seq, err := sender.Place.Do(t.Context(), table.Request{Type: "make", Key: "k"})
		must(t, err)
		got = append(got, seq)
	}
	equal(t, "the steps", got, []int{4, 4, 5})
}

func TestPeopleActingAtOnceLoseNothing(t *testing.T) {
	referee, ann, _ := newTable(t)
	id := ann.Make(`{"type":"make"}`)
	var all sync.WaitGroup
	for range 20 {
		all.Go(func() {
			if _, err := ann.Try(`{"type":"add","who":%d,"amount":1}`, id); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	equal(t, "the value", referee.State().Counters[id].Value, 20)
}

func TestTwoProgramsOnOneStoreLoseNothing(t *testing.T) {
	db := newStore(t)
	first := tabletest.NewTable(t, db, counting)
	id := first.Make(`{"type":"make"}`)
	second := reopen(t, db, first)
	first.Do(`{"type":"add","who":%d,"amount":1}`, id)
	second.Do(`{"type":"add","who":%d,"amount":2}`, id)
	first.Do(`{"type":"add","who":%d,"amount":4}`, id)
	equal(t, "the value", first.State().Counters[id].Value, 7)
}

// A breakableKeeper stores nothing while it has a fault.
type breakableKeeper struct {
	table.Keeper
	fault error
}

func (k *breakableKeeper) Commit(ctx context.Context, c table.Commit) error {
	if k.fault != nil {
		return k.fault
	}
	return k.Keeper.Commit(ctx, c)
}

func TestAStepThatIsNotStoredIsNotSeen(t *testing.T) {
	keeper := &breakableKeeper{Keeper: newStore(t)}
	referee := tabletest.NewTable(t, keeper, counting)
	referee.Invite("Ann")
	before := referee.View()
	keeper.fault = errors.New("the disk is full")
	for _, command := range []string{`{"type":"make"}`, `{"type":"remove-seat","seat":2}`} {
		_, err := referee.Try("%s", command)
		if !errors.Is(err, keeper.fault) {
			t.Errorf("%s gave %v", command, err)
		}
	}
	equal(t, "the view", referee.View(), before)
}

func TestAPackIsUsedAndKeptUntilItIsTakenAway(t *testing.T) {
	db := newStore(t)
	referee := tabletest.NewTable(t, db, counting)
	ann := referee.Invite("Ann")
	refused(t, ann.Place.SetPack(t.Context(), table.Pack{Text: "5"}), refusal.Forbidden, "only the Umpire")
	bad := table.Pack{File: "bad.yaml", Text: "five"}
	refused(t, referee.Place.SetPack(t.Context(), bad), refusal.Invalid, "bad.yaml is not a number")

	id := ann.Make(`{"type":"make"}`)
	referee.SetPack("5")
	next := ann.Make(`{"type":"make"}`)
	for _, p := range []person{referee, reopen(t, db, referee)} {
		view := p.View()
		equal(t, "the old counter", view.State.Counters[id].Value, 0)
		equal(t, "the new counter", view.State.Counters[next].Value, 5)
		equal(t, "the pack", *view.Pack, pack{Start: 5, Secret: "uploaded"})
		equal(t, "its file", view.PackFile, "p.yaml")
	}
	must(t, referee.Place.SetPack(t.Context(), table.Pack{}))
	equal(t, "the pack", *referee.View().Pack, pack{Secret: "built in"})
}
