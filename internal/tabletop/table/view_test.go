package table_test

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"sync"
	"testing"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

func TestEachSeatHasItsOwnView(t *testing.T) {
	referee, ann, bob := newTable(t)
	referee.SetPack("5")
	id := ann.Make(`{"type":"make"}`)
	referee.Do(`{"type":"plot","text":"The butler."}`)
	referee.Do(`{"type":"notes","text":"Buy milk."}`)

	equal(t, "what Bob sees of Ann's counter", bob.State().Counters[id].Value, 0)
	equal(t, "Ann's pack", *ann.View().Pack, pack{Start: 5})
	anns, err := ann.Place.AnyView()
	must(t, err)
	got, err := json.Marshal(anns)
	must(t, err)
	want := fmt.Sprintf(`{"id":%q,"rules":"counting","name":"Test","seq":7,"me":{"no":2,"name":"Ann"},`+
		`"seats":[{"no":1,"name":"Umpire"},{"no":2,"name":"Ann"},{"no":3,"name":"Bob"}],`+
		`"state":{"counters":{"5000":{"seat":2,"value":5}}}}`, ann.Place.Table.ID)
	equal(t, "Ann's view", string(got), want)

	// Hiding things from the players has taken nothing from the referee.
	view := referee.View()
	equal(t, "the counter", view.State.Counters[id].Value, 5)
	equal(t, "the plot", view.State.Plot, "The butler.")
	equal(t, "the notes", view.Notes, "Buy milk.")
	must(t, referee.Place.Table.CheckInvitation(view.Invite))
}

func TestAnotherGamesRulesGiveNoView(t *testing.T) {
	referee, _, _ := newTable(t)
	other := table.Rules[int, int]{ID: "other"}
	_, err := other.View(referee.Place)
	equal(t, "the error", fmt.Sprint(err), "the table plays counting, not other")
}

// follow gives the entries that are there already, without waiting for more.
func follow(t *testing.T, p person, after int) []table.Entry {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return slices.Collect(p.Place.Follow(ctx, after))
}

func TestEveryWayToReadTheLogHasTheSameFilter(t *testing.T) {
	referee, ann, bob := newTable(t)
	id := ann.Make(`{"type":"make"}`)                         // 4
	added := ann.Do(`{"type":"add","who":%d,"amount":1}`, id) // 5, with a secret line
	ann.Do(`{"type":"roll","expr":"d6","secret":true}`)       // 6
	referee.Do(`{"type":"say","text":"Hush","secret":true}`)  // 7
	referee.Do(`{"type":"plot","text":"Hush"}`)               // 8, with only a secret line
	referee.Do(`{"type":"undo","seq":%d}`, added)             // 9

	for _, test := range []struct {
		viewer person
		want   []int
	}{
		{referee, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}},
		{ann, []int{1, 2, 3, 4, 5, 6, 9}},
		{bob, []int{1, 2, 3, 4, 5, 9}},
	} {
		earlier, _, err := test.viewer.Place.Earlier(t.Context(), 100)
		must(t, err)
		ways := map[string][]table.Entry{
			"View":    test.viewer.View().Log,
			"Log":     wholeLog(t, test.viewer),
			"Earlier": earlier,
			"Follow":  follow(t, test.viewer, 0),
		}
		seat := test.viewer.Place.Seat()
		for way, entries := range ways {
			equal(t, way+" for "+seat.Name, seqs(entries), test.want)
			if !seat.Referee() && slices.ContainsFunc(entries, holdsASecret) {
				t.Errorf("%s gave %s a secret: %+v", way, seat.Name, entries)
			}
		}
	}
	ann.Sees(added, "1 is added.")
	referee.Sees(added, "It stands at 1.", "1 is added.")
}

func holdsASecret(entry table.Entry) bool {
	for _, line := range entry.Lines {
		if line.Secret {
			return true
		}
	}
	return entry.Changes != nil || entry.Undoes != nil
}

// numbers lists first to last.
func numbers(first, last int) []int {
	var list []int
	for n := first; n <= last; n++ {
		list = append(list, n)
	}
	return list
}

func TestALongLogIsReadInPages(t *testing.T) {
	referee, _, _ := newTable(t)
	file, err := referee.Place.Export(t.Context())
	must(t, err)
	for file.Seq < 1100 {
		file.Seq++
		file.Entries = append(file.Entries, table.Entry{Seq: file.Seq})
	}
	long := importTable(t, referee, file)

	equal(t, "the view's log", seqs(long.View().Log), numbers(1041, 1100))
	long.Do(`{"type":"make"}`)
	equal(t, "the view's log after a step", seqs(long.View().Log), numbers(1042, 1101))

	entries, more, err := long.Place.Log(t.Context(), 10)
	must(t, err)
	equal(t, "a page", seqs(entries), numbers(11, 510))
	equal(t, "more after it", more, true)
	entries, more, err = long.Place.Log(t.Context(), 601)
	must(t, err)
	equal(t, "the last page", seqs(entries), numbers(602, 1101))
	equal(t, "more after the last", more, false)

	entries, first, err := long.Place.Earlier(t.Context(), 300)
	must(t, err)
	equal(t, "an earlier page", seqs(entries), numbers(200, 299))
	equal(t, "its first", first, 200)

	var followed []int
	for entry := range long.Place.Follow(t.Context(), 50) {
		followed = append(followed, entry.Seq)
		if entry.Seq == 1101 {
			break
		}
	}
	equal(t, "what a follower gets", followed, numbers(51, 1101))
}

func TestAFollowerGetsNewStepsUntilItsSeatIsRemoved(t *testing.T) {
	referee, ann, _ := newTable(t)
	next, stop := iter.Pull(ann.Place.Follow(t.Context(), 3))
	defer stop()
	var sender sync.WaitGroup
	sender.Go(func() {
		if _, err := referee.Try(`{"type":"say","text":"Hello"}`); err != nil {
			t.Error(err)
		}
	})
	entry, _ := next()
	sender.Wait()
	equal(t, "the step", entry.Seq, 4)
	referee.Do(`{"type":"remove-seat","seat":2}`)
	if entry, ok := next(); ok {
		t.Errorf("a removed seat got %+v", entry)
	}
}
