// Package record holds the part of a reader's sheet that is the same under every set of rules.
package record

import (
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// MaxNumber bounds every number on a sheet, either side of 0.
const MaxNumber = 9999

// A Record is what a story writes down about its reader. Each system's sheet embeds one.
type Record struct {
	Name      string                  `json:"name"`
	Codes     immutable.Set           `json:"codes"`
	Counters  immutable.List[Counter] `json:"counters,omitzero"`
	Memorized string                  `json:"memorized,omitempty"` // a section to turn to later
	Recalled  string                  `json:"recalled,omitempty"`  // a second one
	Notes     string                  `json:"notes,omitempty"`
}

// The parts of a sheet that hold no number.
const (
	CodesBox  scene.Box = "codes"
	MemoryBox scene.Box = "memory"
	PackBox   scene.Box = "pack"
)

// A Bar is a number held between limits.
type Bar struct {
	Value int `json:"value"`
	Low   int `json:"low"`
	High  int `json:"high"`
}

// At gives the bar set as near to value as its limits allow.
func (b Bar) At(value int) Bar {
	b.Value = max(b.Low, min(b.High, value))
	return b
}

// A Counter is a bounded number of the author's own.
type Counter struct {
	Name scene.Box `json:"name"`
	Bar
}

func (r *Record) counterIndex(name scene.Box) int {
	return r.Counters.Index(func(c Counter) bool { return c.Name == name })
}

// Counter gives a counter's value, or 0 if there is none of that name.
func (r *Record) Counter(name scene.Box) int {
	i := r.counterIndex(name)
	if i < 0 {
		return 0
	}
	return r.Counters.At(i).Value
}

// MoveCounter adds delta to a counter, as far as its limits allow.
func (r *Record) MoveCounter(sc *scene.Scene, name scene.Box, delta int) {
	i := r.counterIndex(name)
	if i < 0 {
		return
	}
	before := r.Counters.At(i)
	after := Counter{Name: name, Bar: before.At(before.Value + delta)}
	r.Counters = r.Counters.With(i, after)
	if sc.Quiet {
		return
	}
	if after == before {
		sc.Say(scene.Neutral, "No change: you still have %d %s.", before.Value, name)
	} else {
		sc.SayAbout(scene.Neutral, name, "%s is now %d.", name, after.Value)
	}
}

// FitCounters adds the counters that the record lacks, and gives the others their new limits.
func (r *Record) FitCounters(declared []Counter) {
	for _, c := range declared {
		i := r.counterIndex(c.Name)
		if i < 0 {
			r.Counters = r.Counters.Append(c)
			continue
		}
		c.Bar = c.At(r.Counters.At(i).Value)
		r.Counters = r.Counters.With(i, c)
	}
}
