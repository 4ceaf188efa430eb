package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file says how a sheet differs from an earlier copy of itself. The journal's account of a change by hand is made
// that way, so it also names what changed as a consequence, such as a score that moved with its maximum.

// Tell says that something in a box has changed, with its old and new value, unless they are equal. "" is none.
func Tell[T comparable](sc *scene.Scene, box scene.Box, name string, was, now T) {
	if was == now {
		return
	}
	words := func(value T) string { return cmp.Or(fmt.Sprint(value), "none") }
	sc.SayAbout(scene.Neutral, box, "%s: was %s, now %s.", name, words(was), words(now))
}

// TellEach is [Tell] for things that come and go, each under its name.
func TellEach[T comparable](sc *scene.Scene, box scene.Box, was, now map[string]T) {
	var names []string
	for name := range was {
		names = append(names, name)
	}
	for name := range now {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		Tell(sc, box, name, was[name], now[name])
	}
}

// TellChanges says how the record differs from what it was. label gives a code as the book shows it.
func (r *Record) TellChanges(sc *scene.Scene, was Record, label func(code string) string) {
	Tell(sc, "", "Name", was.Name, r.Name)
	for _, c := range r.Counters.All() {
		Tell(sc, c.Name, string(c.Name), was.Counter(c.Name), c.Value)
	}
	for _, code := range r.Codes.Names() {
		if !was.Codes.Has(code) {
			sc.SayAbout(scene.Neutral, CodesBox, "You note %s.", label(code))
		}
	}
	for _, code := range was.Codes.Names() {
		if !r.Codes.Has(code) {
			sc.SayAbout(scene.Neutral, CodesBox, "You erase %s.", label(code))
		}
	}
	Tell(sc, MemoryBox, "Memorized section", was.Memorized, r.Memorized)
	Tell(sc, MemoryBox, "Second section", was.Recalled, r.Recalled)
	tellNotes(sc, was.Notes, r.Notes)
}

// tellNotes quotes only the lines that changed, since notes grow long.
func tellNotes(sc *scene.Scene, was, now string) {
	before, after := strings.Split(was, "\n"), strings.Split(now, "\n")
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	erased, added := oneLine(before), oneLine(after)
	switch {
	case was == now:
	case erased == added:
		sc.Say(scene.Neutral, "Notes: only the blank lines changed.")
	case erased == "":
		sc.Say(scene.Neutral, "Notes: added “%s”.", added)
	case added == "":
		sc.Say(scene.Neutral, "Notes: erased “%s”.", erased)
	default:
		Tell(sc, "", "Notes", "“"+erased+"”", "“"+added+"”")
	}
}

// oneLine joins the lines that are not blank.
func oneLine(lines []string) string {
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), isBlank), " / ")
}
