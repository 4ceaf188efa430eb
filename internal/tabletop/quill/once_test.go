package quill_test

// Nothing happens twice, or to someone who is gone.

import "testing"

const attack = `{"type":"attack","who":%d,"trait":"Agility","target":%d}`

func TestAnAttackOnAnNPCThatFallsFirstCostsNothing(t *testing.T) {
	p := newParty(t)
	imp := p.master.Make(`{"type":"bring","npc":"Pantry Imp","count":2}`)
	p.master.Do(`{"type":"start-fight","dice":[1,9,9]}`)
	first := p.ann.Make(attack, p.wick, imp)
	second := p.bob.Make(attack, p.moss, imp)
	p.bob.Sees(p.ann.Do(`{"type":"answer","challenge":%d,"dice":[9,1,2]}`, first),
		"Wick succeeds: 9 on Agility d12, against 1 on the d4.",
		"Pantry Imp 1 takes 2 damage, and falls.",
		"Moss's attack is called off at no cost, as its target is out of the fight.")
	p.bob.Refused("called off", `{"type":"answer","challenge":%d,"up":1}`, second)
	p.master.Refused("Pantry Imp 1 is not in the fight", attack, p.moss, imp)
	p.bob.Do(attack, p.moss, imp+1)
}

func TestAnAttackThatIsCalledOffGivesBackOnlyItsOwnTurn(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug","count":2}`)
	p.startFight()
	p.ann.Do(attack, p.wick, thug)
	for range 3 {
		p.master.Do(`{"type":"next-phase"}`)
	}
	p.ann.Do(`{"type":"end-turn","who":%d}`, p.wick)
	p.master.Do(`{"type":"remove","id":%d}`, thug)
	p.ann.Refused("has had a Turn", attack, p.wick, thug+1)
}

func TestAnNPCsAttackGoesWithTheNPCOrTheFight(t *testing.T) {
	for _, gone := range []string{"remove", "set-npc", "end-fight"} {
		p := newParty(t)
		thug := p.master.Make(`{"type":"bring","npc":"Thug","count":2}`)
		p.startFight()
		p.master.Do(`{"type":"challenge","who":%d,"trait":"Wits","die":"d8"}`, p.moss)
		menace := p.master.Make(`{"type":"menace","npc":%d,"target":%d}`, thug, p.wick)
		switch gone {
		case "remove":
			p.master.Do(`{"type":"remove","id":%d}`, thug)
		case "set-npc":
			p.master.Do(`{"type":"set-npc","npc":%d,"change":-9}`, thug)
		default:
			p.master.Do(`{"type":"end-fight"}`)
		}
		p.ann.Refused("called off", `{"type":"answer","challenge":%d}`, menace)
		equal(t, "the other Challenges after "+gone, len(p.ann.State().Challenges), 1)
	}
}

func TestTheFallenNeitherFightNorFallAgain(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug"}`)
	p.bob.Do(`{"type":"health","who":%d,"change":-10}`, p.moss)
	p.startFight()
	p.bob.Refused("Moss has fallen", `{"type":"health","who":%d,"change":-1}`, p.moss)
	p.bob.Refused("Moss has fallen", `{"type":"join-fight","who":%d}`, p.moss)
	p.master.Refused("Moss has fallen", attack, p.moss, thug)
	p.master.Refused("Moss has fallen", `{"type":"menace","npc":%d,"target":%d}`, thug, p.moss)
	p.master.Refused("not at the table", `{"type":"menace","npc":%d,"target":1}`, thug)
}

func TestAFightGoesOnWhenOnlyAnNPCThatHasActedIsLeft(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug"}`)
	p.bob.Do(`{"type":"health","who":%d,"change":-10}`, p.moss)
	p.startFight()
	p.master.Do(`{"type":"npc-done","npc":%d}`, thug)
	p.ann.Do(`{"type":"health","who":%d,"change":-10}`, p.wick)
	equal(t, "the phase", p.ann.State().Fight.Phase, "NPC")
}
