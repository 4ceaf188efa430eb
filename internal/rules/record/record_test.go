package record

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func counter(name scene.Box, value, high int) Counter {
	return Counter{Name: name, Bar: Bar{Value: value, High: high}}
}

func TestABarStaysBetweenItsLimits(t *testing.T) {
	bar := Bar{Low: -2, High: 3}
	for value, want := range map[int]int{-3: -2, -2: -2, 0: 0, 3: 3, 4: 3} {
		if got := bar.At(value); got != (Bar{Value: want, Low: -2, High: 3}) {
			t.Errorf("at %d it is %+v", value, got)
		}
	}
}

func TestACounterMovesAsFarAsItCanAndSaysSo(t *testing.T) {
	r := Record{Counters: immutable.ListOf(counter("Food", 1, 9), counter("Arrows", 2, 5))}
	var sc scene.Scene
	r.MoveCounter(&sc, "Arrows", 9)
	r.MoveCounter(&sc, "Arrows", 1)
	r.MoveCounter(&sc, "Unknown", 1)
	want := []scene.Event{
		{Kind: scene.Neutral, Box: "Arrows", Text: "Arrows is now 5."},
		{Kind: scene.Neutral, Text: "No change: you still have 5 Arrows."},
	}
	if !reflect.DeepEqual(sc.Account, want) {
		t.Errorf("the account is %+v", sc.Account)
	}
	r.MoveCounter(&scene.Scene{Quiet: true}, "Food", -4)
	for name, want := range map[scene.Box]int{"Arrows": 5, "Food": 0, "Unknown": 0} {
		if got := r.Counter(name); got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}

func TestCountersKeepTheirValuesWhenABookChanges(t *testing.T) {
	r := Record{Counters: immutable.ListOf(counter("Food", 7, 9), counter("Arrows", 2, 5), counter("Old", 1, 1))}
	r.FitCounters([]Counter{counter("New", 3, 4), counter("Arrows", 0, 20), counter("Food", 0, 4)})
	want := []Counter{counter("Food", 4, 4), counter("Arrows", 2, 20), counter("Old", 1, 1), counter("New", 3, 4)}
	if got := r.Counters.Slice(); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestARecordKeepsItsJSONKeys(t *testing.T) {
	const stored = `{"name":"Ann","codes":["A1"],"counters":[{"name":"Food","value":1,"low":0,"high":9}],` +
		`"memorized":"12","recalled":"7","notes":"Go left."}`
	r := Record{
		Name:      "Ann",
		Codes:     immutable.SetOf("A1"),
		Counters:  immutable.ListOf(counter("Food", 1, 9)),
		Memorized: "12",
		Recalled:  "7",
		Notes:     "Go left.",
	}
	if got, err := json.Marshal(r); err != nil || string(got) != stored {
		t.Errorf("it is written as %s and %v", got, err)
	}
	var back Record
	if err := json.Unmarshal([]byte(stored), &back); err != nil || back != r {
		t.Errorf("it is read as %+v and %v", back, err)
	}
}
