package quill_test

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestPlayersKnowOnlyTheNameAndDefenceOfAnUnhurtNPC(t *testing.T) {
	p := newParty(t)
	dog := p.master.Make(`{"type":"bring","npc":"Yard Dog"}`)
	equal(t, "the NPCs before the fight", len(p.ann.State().NPCs), 0)
	equal(t, "the NPCs in Ann's pack", len(p.ann.View().Pack.NPCs), 0)
	p.ann.Refused("that NPC is not in the fight", `{"type":"attack","who":%d,"trait":"Might","target":%d}`, p.wick, dog)

	p.startFight()
	equal(t, "the NPC", *p.ann.State().NPCs.Get(dog), rules.NPC{
		Member:  scene.Member{ID: dog},
		Named:   scene.Named{Name: "Yard Dog"},
		Kind:    "Yard Dog",
		Defence: 6,
		Health:  1,
	})
	equal(t, "its real health", p.master.State().NPCs.Get(dog).Health, 4)

	p.master.Do(`{"type":"next-phase"}`)
	p.master.Do(`{"type":"menace","npc":%d,"target":%d}`, dog, p.wick)
	equal(t, "the damage that Ann sees", p.ann.State().Challenges[0].Damage, scene.Dice{})
	equal(t, "the real damage", p.master.State().Challenges[0].Damage, scene.D(4))
}

func TestNotesAreForTheirPlayerAndTheGameMaster(t *testing.T) {
	p := newParty(t)
	p.ann.Do(`{"type":"write","who":%d,"notes":"I took it."}`, p.wick)
	p.bob.Sees(p.ann.Do(`{"type":"write","who":%d,"name":"Taper"}`, p.wick), "Taper's sheet is saved.")
	var got []string
	for _, viewer := range []person{p.bob, p.ann, p.master} {
		got = append(got, viewer.State().Adventurers.Get(p.wick).Notes)
	}
	equal(t, "the notes", got, []string{"", "I took it.", "I took it."})
}

func TestAnAdventurerIsNotUndoneFromUnderAChallenge(t *testing.T) {
	p := newParty(t)
	made := p.master.View().Seq
	called := p.master.Do(`{"type":"challenge","who":%d,"trait":"Wits","die":"d8"}`, p.moss)
	p.master.Refused("later steps depend on that one", `{"type":"undo","seq":%d}`, made)
	p.master.Undo(made, called)
	equal(t, "the Challenges", len(p.master.Stored().Challenges), 0)
}

func TestPlayersSeeAnNPCsWoundsAndNeverItsHealth(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug","health":6}`)
	p.startFight()
	for _, want := range []string{"wounded", "wounded", "badly wounded"} {
		p.master.Do(`{"type":"hurt","targets":[%d],"amount":"1"}`, thug)
		seen := p.ann.State().NPCs.Get(thug)
		equal(t, "its looks", seen.Looks, want)
		equal(t, "its health", []int{seen.Health, seen.MaxHealth}, []int{1, 0})
	}
}
