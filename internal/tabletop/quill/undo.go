package quill

import (
	"slices"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// depends reports if a later change rests on an earlier one to a different value.
func depends(later, earlier table.Change) bool {
	switch {
	case earlier.Under("fight", "round") && earlier.CrossesZero(): // a fight started or ended
		initiative := later.Under("adventurers", "*", "phase") || later.Under("adventurers", "*", "modifier")
		return later.Under("npcs") || initiative || takesTurn(later)
	case earlier.Under("shown"): // a title and its text go together
		return later.Under("shown")
	case earlier.Under("fight", "round"), earlier.Under("fight", "phase"):
		return takesTurn(later)
	case earlier.Under("npcs", "*", "health") && earlier.CrossesZero():
		return later.Under("npcs", earlier.Path[1])
	case earlier.Under("*", "*", "conditions"): // they decide if a creature has its Turn
		return later.Under(earlier.Path[0], earlier.Path[1], "acted")
	case earlier.Under("adventurers", "*", "*") && later.Under("adventurers", earlier.Path[1], "*"):
		return dependsOnSheet(later, earlier)
	}
	return false
}

// takesTurn reports if a change uses up a Turn, or moves the fight on.
func takesTurn(change table.Change) bool {
	movesOn := change.Under("fight", "round") || change.Under("fight", "phase")
	return movesOn || change.Under("*", "*", "acted")
}

// dependsOnSheet is depends for two changes to one Adventurer.
func dependsOnSheet(later, earlier table.Change) bool {
	cause := earlier.Path[2]
	effect := later.Path[2]
	if cause == "health" && earlier.CrossesZero() { // they fell, or got up
		return slices.Contains([]string{"phase", "acted"}, effect)
	}
	if cause == "modifier" { // their initiative was rolled with it
		return effect == "phase"
	}
	return cause == "phase" && effect == "acted"
}
