package quill_test

import (
	"math"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
)

func TestEachPlayerRollsInitiativeOnceTheFoesAreSeen(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug"}`)
	p.master.Do(`{"type":"call-initiative","modifier":-1,"dice":[8]}`)
	equal(t, "the NPCs that Ann sees", len(p.ann.State().NPCs), 1)
	const join = `{"type":"join-fight","who":%d,%s}`
	p.ann.Refused("nobody can bump it", join, p.wick, `"abilities":["Been Here Before"]`)
	p.ann.Refused("Moss is not yours", join, p.moss, `"up":0`)
	p.bob.Sees(p.ann.Do(join, p.wick, `"up":1,"skill":"Hiding","dice":[7]`),
		"Wick bumps with 1 Adventure Point: Agility d12 up to d20.",
		"Wick acts in the Before phase: 7 + Hiding 2 -1 = 8 on Agility d20, against 8.")
	p.ann.Refused("when everyone has rolled", attack, p.wick, thug)
	p.master.Refused("Wick has no initiative", `{"type":"modify-initiative","who":%d,"modifier":1}`, p.wick)
	p.master.Do(`{"type":"modify-initiative","who":%d,"modifier":3}`, p.moss)
	p.ann.Sees(p.master.Do(`{"type":"roll-initiative","dice":[4]}`),
		"Moss acts in the After phase: 4 +3 = 7 on Agility d12, against 8.",
		"Round 1: the Before phase.")
	p.master.Refused("nobody has initiative", `{"type":"roll-initiative"}`)
	p.ann.Do(attack, p.wick, thug)
}

func TestTheOddsOfInitiativeAreAgainstTheNumberThatWasRolled(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"bring","npc":"Thug"}`)
	p.master.Do(`{"type":"call-initiative","modifier":-1,"dice":[8]}`)
	state := p.ann.State()
	wick := state.Adventurers.Get(p.wick)
	best, err := wick.BestSplit(state.InitiativeChallenge(wick), rules.Bid{Skill: "Hiding"}, 3, rules.ToAdventurer)
	if err != nil || best.Split != (rules.Split{Up: 1}) || math.Abs(best.Odds-14.0/20) > 1e-9 {
		t.Errorf("got %+v at %v, %v; want one point up, for 7 or more on a d20", best.Split, best.Odds, err)
	}
}

func TestTheFirstRoundWaitsForNobodyWhoIsGoneOrPassedOver(t *testing.T) {
	for _, step := range []string{
		`{"type":"health","who":%d,"change":-10}`,
		`{"type":"remove","id":%d}`,
		`{"type":"set","who":%d,"phase":"After"}`,
		"",
	} {
		p := newParty(t)
		p.master.Do(`{"type":"bring","npc":"Thug"}`)
		p.master.Do(`{"type":"call-initiative","dice":[1]}`)
		p.ann.Do(`{"type":"join-fight","who":%d}`, p.wick)
		if step == "" {
			p.master.Do(`{"type":"next-phase"}`)
		} else {
			p.master.Do(step, p.moss)
		}
		equal(t, step, p.ann.State().Fight, rules.Fight{Round: 1, Phase: rules.Before, Initiative: 1})
	}
}

func TestWhatWasDeclaredCountsUnlessTheRollHasItsOwnBid(t *testing.T) {
	p := newParty(t)
	p.ann.Do(`{"type":"ready","who":%d,"up":1}`, p.wick)
	p.bob.Do(`{"type":"ready","who":%d,"up":1}`, p.moss)
	p.master.Do(`{"type":"bring","npc":"Thug"}`)
	p.master.Do(`{"type":"call-initiative"}`)
	p.ann.Do(`{"type":"join-fight","who":%d}`, p.wick)
	p.bob.Do(`{"type":"join-fight","who":%d,"up":0}`, p.moss)
	equal(t, "the points", []int{p.sheet(p.wick).Points, p.sheet(p.moss).Points}, []int{2, 3})
}

func TestUndoingTheCallForInitiativeUndoesItsModifiersAndRolls(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"bring","npc":"Thug"}`)
	called := p.master.Do(`{"type":"call-initiative"}`)
	modified := p.master.Do(`{"type":"modify-initiative","who":%d,"modifier":2}`, p.moss)
	rolled := p.ann.Do(`{"type":"join-fight","who":%d,"up":1}`, p.wick)
	p.master.Undo(called, modified, rolled)
	equal(t, "the faults", faults(p.master.Stored()), nil)
	equal(t, "Wick's points", p.sheet(p.wick).Points, 3)
}
