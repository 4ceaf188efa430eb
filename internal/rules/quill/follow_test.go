package quill

import "testing"

func TestAnNPCFollowsItsEntryExceptWhereSetByHand(t *testing.T) {
	was := NPC{Health: 5, Defence: 6, Attack: 6}
	npc := NPC{Health: 2, Defence: 12, Attack: 6}
	if npc.follow(was, was) {
		t.Error("it followed an entry that has not changed")
	}
	changed := npc.follow(was, NPC{Health: 9, Defence: 8, Attack: 10})
	if !changed || npc.Health != 2 || npc.Defence != 12 || npc.Attack != 10 {
		t.Errorf("got %+v, want only its attack changed", npc)
	}
}
