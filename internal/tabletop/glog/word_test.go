package glog_test

// The referee's word on rolls, blows and turns.

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
)

// fight starts one against a monster, and gives its id.
func (p party) fight(monster string, surprised bool) scene.ID {
	id := p.referee.Make(`{"type":"summon","monster":%q}`, monster)
	p.referee.Do(`{"type":"start-fight","surprised":%t}`, surprised)
	return id
}

func TestARulingWinsOverThePlayersChipsForOneRoll(t *testing.T) {
	p := newParty(t)
	imp := p.fight("Imp", false)
	p.referee.Do(`{"type":"next-roll","who":%d,"difficulty":"hard","edge":-1}`, p.ada)
	const attack = `{"type":"attack","who":%d,"target":%d,"difficulty":"normal","advantage":true,"dice":%s}`
	ruled := p.ann.Do(attack, p.ada, imp, "[19,12]")
	p.ann.Sees(ruled, "Ada misses Imp: 12 + 8 = 20 against hard (20). The referee ruled it hard, with disadvantage.")
	equal(t, "what is left of the ruling", p.sheet(p.ada).Next, rules.Ruling{})

	p.ann.Do(`{"type":"extra","who":%d}`, p.ada)
	p.ann.Sees(p.ann.Do(attack, p.ada, imp, "[2,7]"), "Ada misses Imp: 7 + 8 = 15 against normal (15).")
}

func TestAnAttackCanBeResistedAndAmended(t *testing.T) {
	p := newParty(t)
	p.fight("Wraith", true)
	menaced := p.referee.Do(`{"type":"menace","target":%d}`, p.ada)
	p.bob.Sees(menaced, "Wraith attacks Ada: Wail.", "Your hair turns white.")
	ask := p.ann.State().Asks[0]
	equal(t, "the roll", []string{ask.Verb(), ask.Text}, []string{"Resist with Willpower", "Your hair turns white."})
	equal(t, "its kinds", ask.Kinds, nil)

	amended := p.referee.Do(`{"type":"amend","ask":%d,"stat":"Dexterity","difficulty":"easy","edge":1}`, ask.ID)
	dodge := rules.Trial{Stat: rules.Dexterity, Difficulty: "easy", Kinds: []string{"dodge"}, Danger: "Wraith", Edge: 1}
	equal(t, "the amended roll", p.ann.State().Asks[0].Trial, dodge)
	p.referee.Undo(amended)
	p.ann.Do(`{"type":"answer","ask":%d,"dice":[1]}`, ask.ID)
	equal(t, "HP after 3 damage, not doubled, less Armor", p.sheet(p.ada).HP, 6)
}

func TestTheRefereeTwistsAnAttackThatDoesNoDamage(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"invent","name":"Bore","hp":"3","hit":"easy","dodge":"easy","attack":"Anecdote"}`)
	equal(t, "the chance of a fall", glog.Foresee(p.referee.State()).Surprised.Falls, 0)
	p.referee.Do(`{"type":"start-fight","surprised":true}`)
	ask := p.referee.Make(`{"type":"menace","target":%d,"stat":"Fortitude","difficulty":"hard","edge":-1}`, p.ada)
	answered := p.ann.Do(`{"type":"answer","ask":%d,"dice":[20,5]}`, ask)
	p.ann.Sees(answered, "Ada fails to resist with Fortitude: 5 + 8 = 13 against hard (20).",
		"Round 1: the party acts.")
}

func TestTheForecastRollsTheStatThatResists(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"remove","id":%d}`, p.ben)
	p.referee.Do(`{"type":"summon","monster":"Wraith"}`)
	strong := glog.Foresee(p.referee.State()).Surprised
	p.referee.Do(`{"type":"set","who":%d,"willpower":2}`, p.ada)
	weak := glog.Foresee(p.referee.State()).Surprised
	p.referee.Do(`{"type":"next-roll","who":%d,"difficulty":"easy"}`, p.ada)
	helped := glog.Foresee(p.referee.State()).Surprised
	if weak.Falls <= strong.Falls || helped.Falls >= weak.Falls {
		t.Errorf("Ada falls in %v when strong, %v when weak, and %v when helped",
			strong.Falls, weak.Falls, helped.Falls)
	}
}

func TestAFailedRollBringsItsDamageAndNamesTheScar(t *testing.T) {
	p := newParty(t)
	ask := p.referee.Make(`{"type":"ask","stat":"Dexterity","difficulty":"normal","damage":"9","danger":"a pit"}`)
	p.bob.Do(`{"type":"answer","ask":%d,"dice":[8]}`, ask+1)
	p.ann.Do(`{"type":"answer","ask":%d,"dice":[7]}`, ask)
	equal(t, "Ben's HP", p.sheet(p.ben).HP, 8)
	equal(t, "Ada", p.sheet(p.ada).Vitals, rules.Vitals{FelledBy: "a pit"})

	p.ann.Do(`{"type":"heal","who":%d,"amount":"1d4","dice":[3]}`, p.ada)
	p.ann.Do(`{"type":"scar","who":%d,"in":"inventory"}`, p.ada)
	p.ann.Refused("no Scar from", `{"type":"rename-scar","who":%d,"scar":"Sword","name":"falls"}`, p.ada)
	p.ann.Do(`{"type":"rename-scar","who":%d,"scar":"a pit","name":"falls"}`, p.ada)
	equal(t, "her Scars", p.sheet(p.ada).Scars(), []string{"falls"})
}

func TestTypedDamageIsOneBlowForAll(t *testing.T) {
	p := newParty(t)
	imp := p.referee.Make(`{"type":"summon","monster":"Imp"}`)
	p.ann.Refused("not yours", `{"type":"damage","who":[%d,%d],"amount":1}`, p.ada, p.ben)
	p.ann.Refused("not at the table", `{"type":"damage","who":%d,"amount":1}`, imp)
	p.ann.Do(`{"type":"damage","who":%d,"amount":6}`, p.ada)
	const blast = `{"type":"damage","who":[%d,%d,%d,%[1]d],"amount":"2d6","armor":true,"danger":"fire","dice":[2,3]}`
	p.ann.Sees(p.referee.Do(blast, p.ada, p.ben, imp), "2d6 comes to 5.", "The danger: fire.",
		"Armor takes 1 off 5.", "Ada takes 4 damage, and is dying.",
		"Armor takes 1 off 5.", "Ben takes 4 damage, and has 4 HP.")
	equal(t, "Ada's Wounds", p.sheet(p.ada).Wounds, 0)

	p.referee.Do(`{"type":"start-fight"}`)
	for _, want := range []string{"badly wounded", "wounded", ""} { // at 3, 5 and 7 of 7 HP
		equal(t, "its look to Ann", p.ann.State().Monsters[0].Looks(), want)
		equal(t, "its look to the referee", p.referee.State().Monsters[0].Looks(), want)
		p.referee.Do(`{"type":"heal","who":%d,"amount":2}`, imp)
	}
}

func TestTheDyingGainAWoundEachTenMinutesOutOfAFight(t *testing.T) {
	p := newParty(t)
	p.fight("Imp", true)
	p.ann.Do(`{"type":"damage","who":%d,"amount":8}`, p.ada)
	p.referee.Do(`{"type":"end-fight"}`)
	equal(t, "Wounds for the fight's own 10 minutes", p.sheet(p.ada).Wounds, 0)
	p.referee.Do(`{"type":"time","rooms":30}`)
	equal(t, "Wounds after half an hour", p.sheet(p.ada).Wounds, 3)
	p.referee.Do(`{"type":"time","rooms":100}`)
	equal(t, "her condition", p.sheet(p.ada).Condition(), "dead")
}

func TestAnExtraActionIsOneActionInTurnOrOut(t *testing.T) {
	p := newParty(t)
	imp := p.fight("Imp", true)
	const miss = `{"type":"attack","who":%d,"item":"Sword","target":%d,"dice":[1]}`
	declared := p.ann.Do(`{"type":"extra","who":%d,"as":"reaction","why":"It runs past."}`, p.ada)
	p.bob.Sees(declared, "Ada takes a reaction. It runs past.")
	p.ann.Refused("already", `{"type":"extra","who":%d}`, p.ada)
	reacted := p.ann.Do(miss, p.ada, imp)
	p.ann.Refused("the monsters' turn", miss, p.ada, imp)
	p.referee.Undo(declared, reacted)

	p.referee.Do(`{"type":"next-side"}`)
	p.ann.Do(`{"type":"extra","who":%d}`, p.ada)
	for range 2 {
		equal(t, "Ada can act", p.ann.State().CanAct(p.sheet(p.ada)), true)
		p.ann.Do(miss, p.ada, imp)
	}
	equal(t, "Ada can act", p.ann.State().CanAct(p.sheet(p.ada)), false)
	p.ann.Refused("has acted", miss, p.ada, imp)
}
