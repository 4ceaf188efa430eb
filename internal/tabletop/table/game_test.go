package table_test

// The tests of this package play a small game of their own, in which each player keeps counters.

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

type state struct {
	Counters map[scene.ID]*counter `json:"counters"`
	Leader   scene.ID              `json:"leader,omitempty"` // which must be one of the counters
	Plot     string                `json:"plot,omitempty"`   // the referee's secret
}

type counter struct {
	Seat  int `json:"seat"`
	Value int `json:"value"`
}

// A pack is written as one number, which is where new counters start.
type pack struct {
	Start  int
	Secret string
}

type (
	act    = table.Act[state, pack]
	person = tabletest.Person[state, pack]
)

var counting = &table.Rules[state, pack]{
	ID:       "counting",
	Title:    "Counting",
	Referee:  "Umpire",
	NewState: func() *state { return &state{Counters: map[scene.ID]*counter{}} },
	Packs:    table.Packs[pack]{BuiltIn: builtIn, ReadOver: readPack},
	Hide:     hide,
	Check:    check,
	Commands: append(
		table.ForReferee(table.Define("plot", "Write a secret.", plot)),
		table.Define("make", "Make a counter.", makeCounter),
		table.Define("add", "Add to a counter.", add),
		table.Define("lead", "Name a counter as the leader.", lead),
	),
}

func builtIn() *pack { return &pack{Secret: "built in"} }

func readPack(_ *pack, file string, text []byte) (*pack, error) {
	start, err := strconv.Atoi(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s is not a number", file)
	}
	return &pack{Start: start, Secret: "uploaded"}, nil
}

// hide takes out the plot, and the values of other players' counters.
func hide(s *state, p *pack, player table.Seat) *pack {
	s.Plot = ""
	for _, c := range s.Counters {
		if c.Seat != player.No {
			c.Value = 0
		}
	}
	return &pack{Start: p.Start}
}

func check(s *state) error {
	if s.Leader != 0 && s.Counters[s.Leader] == nil {
		return errors.New("the leader is missing")
	}
	return nil
}

type plotArgs struct {
	Text string `json:"text,omitempty" range:"0,2000000"`
}

func plot(a *act, args plotArgs) error {
	a.State.Plot = args.Text
	a.Scene.Whisper("The plot is written.")
	return nil
}

type makeArgs struct {
	Seat int `json:"seat,omitempty"`
}

func makeCounter(a *act, args makeArgs) error {
	seat, err := a.SeatFor(args.Seat)
	if err != nil {
		return err
	}
	a.State.Counters[a.FirstID] = &counter{Seat: seat, Value: a.Pack.Start}
	a.Scene.Say(scene.Neutral, "A counter is made.")
	return nil
}

type addArgs struct {
	table.Actor
	Amount int `json:"amount" range:"-99,99" doc:"How much."`
}

// add changes the state before it refuses, as rules may.
func add(a *act, args addArgs) error {
	c := a.State.Counters[args.Who]
	c.Value += args.Amount
	a.Scene.Whisper("It stands at %d.", c.Value)
	a.Scene.Say(scene.Neutral, "%d is added.", args.Amount)
	return a.Owns(c.Seat, "that counter")
}

func lead(a *act, args table.Actor) error {
	a.State.Leader = args.Who
	return nil
}

func newStore(t *testing.T) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// newTable seats a referee and two players, which takes steps 1 to 3.
func newTable(t *testing.T) (referee, ann, bob person) {
	t.Helper()
	referee = tabletest.NewTable(t, newStore(t), counting)
	ann = referee.Invite("Ann")
	bob = referee.Invite("Bob")
	return referee, ann, bob
}

// reopen gives the person's seat as another program on the same store has it.
func reopen(t *testing.T, db *store.Store, p person) person {
	t.Helper()
	place, err := table.NewHall(db, counting.Game()).Sit(t.Context(), p.Token)
	must(t, err)
	return p.At(place, p.Token)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func refused(t *testing.T, err error, reason refusal.Reason, words string) {
	t.Helper()
	got, ok := refusal.As(err)
	if !ok || got.Reason != reason || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a refusal for reason %d with %q", err, reason, words)
	}
}

func wholeLog(t *testing.T, p person) []table.Entry {
	t.Helper()
	entries, _, err := p.Place.Log(t.Context(), 0)
	must(t, err)
	return entries
}

func seqs(entries []table.Entry) []int {
	var list []int
	for _, entry := range entries {
		list = append(list, entry.Seq)
	}
	return list
}
