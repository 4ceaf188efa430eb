package quill

import (
	"slices"
	"strconv"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// depends reports if a later change rests on an earlier one to a different value.
func depends(later, earlier table.Change) bool {
	if c := table.Made[rules.Challenge](later, "challenges"); c != nil {
		return challengeDepends(c, earlier)
	}
	switch {
	case startsOrEndsFight(earlier):
		return later.Under("npcs") || later.Under("adventurers", "*", "phase") || takesTurn(later)
	case earlier.Under("fight", "round"), earlier.Under("fight", "phase"):
		return takesTurn(later)
	case earlier.Under("npcs", "*", "health") && earlier.CrossesZero():
		return later.Under("npcs", earlier.Path[1])
	case earlier.Under("adventurers", "*", "*") && later.Under("adventurers", earlier.Path[1], "*"):
		return dependsOnSheet(later, earlier)
	}
	return false
}

func startsOrEndsFight(change table.Change) bool {
	return change.Under("fight", "round") && change.CrossesZero()
}

// challengeDepends is depends for the calling of a Challenge, which rests on those it names and on their Traits.
func challengeDepends(c *rules.Challenge, earlier table.Change) bool {
	if a := table.Made[rules.Adventurer](earlier, "adventurers"); a != nil {
		return a.ID == c.Who
	}
	if npc := table.Made[rules.NPC](earlier, "npcs"); npc != nil {
		return npc.ID == c.Target || npc.ID == c.Attacker
	}
	if startsOrEndsFight(earlier) {
		return c.IsAttack()
	}
	return earlier.Under("adventurers", strconv.Itoa(int(c.Who)), "traits")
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
	return cause == "phase" && effect == "acted"
}
