package glog

import (
	"slices"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// depends reports if a later change rests on an earlier one to a different value.
func depends(later, earlier table.Change) bool {
	switch {
	case earlier.Under("fight", "round") && earlier.CrossesZero(): // a fight started or ended
		return later.Under("monsters") || later.Under("clock", "minutes") || takesTurn(later)
	case earlier.Under("fight"): // the other side began to act
		return takesTurn(later)
	case earlier.Under("monsters", "*", "waiting"), earlier.Under("monsters", "*", "hp") && earlier.CrossesZero():
		return later.Under("monsters", earlier.Path[1])
	case earlier.Under("monsters", "*", "conditions"): // they decide if it has its turn
		return later.Under("monsters", earlier.Path[1], "attacked")
	case movesParty(earlier):
		return later.Under("stash") || later.Under("left") || later.Under("wants") || later.Under("shown")
	case earlier.Under("characters", "*", "*") && later.Under("characters", earlier.Path[1], "*"):
		return dependsOnSheet(later, earlier)
	}
	return false
}

// movesParty reports if a change takes the party to another site, which has its own ground, wants and scene.
func movesParty(change table.Change) bool {
	return change.Under("clock", "place") || change.Under("clock", "dungeon") || change.Under("map", "at")
}

// takesTurn reports if a change uses up a turn, or moves the fight on.
func takesTurn(change table.Change) bool {
	return change.Under("fight") || change.Under("characters", "*", "turn") || change.Under("monsters", "*", "attacked")
}

// dependsOnSheet is depends for two changes to one character.
func dependsOnSheet(later, earlier table.Change) bool {
	cause := earlier.Path[2]
	effect := later.Path[2]
	fellOrRose := cause == "hp" && earlier.CrossesZero() || cause == "dead"
	if fellOrRose || earlier.Under("characters", "*", "magic", "doomed") {
		return !slices.Contains([]string{"name", "notes", "seat"}, effect)
	}
	return cause == "inventory" && effect == "hands" || cause == "conditions" && effect == "turn"
}
