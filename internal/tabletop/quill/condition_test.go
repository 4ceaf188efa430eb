package quill_test

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
)

const waspPack = `
format: 1
conditions:
  Stung: {damage: 2, rolls: worse, save: Might}
npcs:
  Wasp: {health: 20, defence: d8, attack: d8, damage: 1, save: Might, save difficulty: hard, inflicts: Stung}
`

func TestAnNPCsHitCallsForASaveAndItsConditionRunsItsCourse(t *testing.T) {
	p := newParty(t)
	p.master.SetPack(waspPack)
	wasp := p.master.Make(`{"type":"bring","npc":"Wasp"}`)
	p.startFight()
	answer := func(succeeds bool) {
		p.master.Do(`{"type":"answer","challenge":%d,"succeeds":%t}`, p.master.State().Challenges[0].ID, succeeds)
	}
	p.ann.Do(`{"type":"end-turn","who":%d}`, p.wick)
	p.master.Do(`{"type":"menace","npc":%d,"target":%d}`, wasp, p.moss)
	answer(false)
	equal(t, "the save's die", p.master.State().Challenges[0].Die, 12)
	equal(t, "the phase, which waits", p.master.State().Fight.Phase, rules.NPCPhase)
	answer(false)
	contest, _, _ := p.sheet(p.moss).Contest(&rules.Challenge{Trait: "Agility", Die: 8}, rules.Bid{}, "")
	equal(t, "Moss's Agility", contest.Trait, 10)
	p.bob.Do(`{"type":"end-turn","who":%d}`, p.moss)
	equal(t, "Moss's health", p.sheet(p.moss).Health, 7)
	answer(true)
	equal(t, "Moss's conditions", p.sheet(p.moss).Conditions, nil)
}

func TestAHeldNPCIsEasierToHitAndLosesItsTurn(t *testing.T) {
	p := newParty(t)
	p.master.SetPack(waspPack)
	wasp := p.master.Make(`{"type":"bring","npc":"Wasp"}`)
	p.startFight()
	const net = `{"type":"condition","targets":[%d],"name":"Netted","defence":"worse","losesTurn":true,"rounds":"1"}`
	p.master.Do(net, wasp)
	equal(t, "its defence, as Ann sees it", p.ann.State().NPCs.Get(wasp).DefenceNow(), 6)
	p.ann.Do(`{"type":"end-turn","who":%d}`, p.wick)
	equal(t, "the phase", p.master.State().Fight.Phase, rules.After)
	p.bob.Do(`{"type":"end-turn","who":%d}`, p.moss)
	equal(t, "its conditions", p.master.State().NPCs.Get(wasp).Conditions, nil)
}
