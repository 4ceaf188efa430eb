package quill

import (
	"cmp"
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Unrolled lists the Adventurers who have yet to roll their initiative.
func (v *view) Unrolled() scene.Roster[rules.Adventurer] {
	return v.State.Adventurers.Where(v.State.OwesInitiative)
}

// Owes says what the table needs from an Adventurer, or "".
func (v *view) Owes(a *rules.Adventurer) string {
	challenged := slices.ContainsFunc(v.State.Challenges, func(c *rules.Challenge) bool { return c.Who == a.ID })
	switch {
	case challenged || v.State.OwesInitiative(a):
		return "to roll"
	case v.State.Due(a):
		return "to act"
	}
	return ""
}

// WaitingFor names those who are holding up the Round.
func (v *view) WaitingFor() (names []string) {
	if v.NextAttacker() != nil {
		master := "the Game Master"
		if v.Me.Referee() {
			master = "you"
		}
		names = append(names, master)
	}
	for _, a := range v.State.Adventurers {
		if v.Owes(a) != "" {
			names = append(names, a.Name)
		}
	}
	return names
}

// NextAttacker gives the NPC whose Turn is next in the NPC phase, or nil.
func (v *view) NextAttacker() *rules.NPC {
	due := v.Foes().Where((*rules.NPC).Due)
	if v.State.Fight.Phase != rules.NPCPhase || len(due) == 0 {
		return nil
	}
	return due[0]
}

// Looks says how hurt an NPC looks. A player's copy has only the words, and the Game Master's only the health.
func (*view) Looks(npc *rules.NPC) string { return cmp.Or(npc.Looks, npc.Wounds()) }

// Kinds lists the NPCs as they act, with neighbours of one kind together, so that their description is given once.
func (v *view) Kinds() (kinds [][]placedNPC) {
	var previous *rules.NPC
	for i, npc := range v.State.InOrder() {
		if previous == nil || npc.Kind != previous.Kind {
			kinds = append(kinds, nil)
		}
		last := len(kinds) - 1
		kinds[last] = append(kinds[last], placedNPC{NPC: npc, Place: i})
		previous = npc
	}
	return kinds
}

// A placedNPC has its place among the NPCs, from 0.
type placedNPC struct {
	*rules.NPC
	Place int
}
