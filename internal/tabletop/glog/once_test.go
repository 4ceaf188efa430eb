package glog_test

// Nothing happens twice, or to someone who is gone.

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
)

const twoLairs = testPack + `      - {name: Throne, monsters: [The Old Starter]}
`

func inCellar(t *testing.T) party {
	t.Helper()
	p := newParty(t)
	p.referee.SetPack(twoLairs)
	p.referee.Do(`{"type":"place","place":"dungeon","dungeon":"Cellar"}`)
	return p
}

func names(monsters []*rules.Monster) (list []string) {
	for _, m := range monsters {
		list = append(list, m.Name)
	}
	return list
}

// teach gives Ben a spell, and dice to cast it with.
func (p party) teach(spell string) {
	p.referee.Do(`{"type":"set","who":%d,"fullDice":2,"spellDice":2}`, p.ben)
	p.referee.Do(`{"type":"learn","who":%d,"kind":"Spell","name":%q}`, p.ben, spell)
}

// fightImps starts a fight with two, and gives the first.
func (p party) fightImps(surprised bool) scene.ID {
	imp := p.referee.Make(`{"type":"summon","monster":"Imp","count":2}`)
	p.referee.Do(`{"type":"start-fight","surprised":%t}`, surprised)
	return imp
}

func TestARoomsMonstersComeOnce(t *testing.T) {
	p := inCellar(t)
	imp := p.referee.Make(`{"type":"room","room":2,"action":"set-out"}`)
	p.referee.Refused("set out already", `{"type":"room","room":2,"action":"set-out"}`)
	p.referee.Do(`{"type":"room","room":2,"action":"fight"}`)
	monsters := p.referee.State().Monsters
	if len(monsters) != 1 || monsters[0].ID != imp {
		t.Errorf("the monsters are %q", names(monsters))
	}
	p.referee.Refused("in the fight already", `{"type":"room","room":2,"action":"fight","again":true}`)
	p.referee.Do(`{"type":"end-fight"}`)
	p.referee.Refused("fought already", `{"type":"room","room":2,"action":"fight"}`)
	p.referee.Do(`{"type":"room","room":2,"action":"fight","again":true}`)
	equal(t, "the monsters, asked for again", names(p.ann.State().Monsters), []string{"Imp"})
	equal(t, "the rooms that a player knows of", len(p.ann.State().Rooms), 0)
}

func TestMonstersWaitInTheirOwnRoom(t *testing.T) {
	p := inCellar(t)
	p.referee.Do(`{"type":"room","room":2,"action":"set-out"}`)
	impAlone := glog.Foresee(p.referee.State())
	p.referee.Do(`{"type":"room","room":3,"action":"set-out"}`)
	p.referee.Do(`{"type":"room","room":2}`)
	equal(t, "the odds, with a boss elsewhere", glog.Foresee(p.referee.State()), impAlone)
	p.referee.Do(`{"type":"start-fight"}`)
	equal(t, "the foes", names(p.ann.State().Monsters), []string{"Imp"})
	p.referee.Refused("add some monsters", `{"type":"start-fight"}`)
	p.referee.Do(`{"type":"end-fight"}`)

	p.referee.Do(`{"type":"summon","monster":"Imp"}`)
	p.referee.Do(`{"type":"room","room":3,"action":"fight"}`)
	equal(t, "the foes in the boss's room", names(p.ann.State().Monsters), []string{"The Old Starter"})
}

func TestARoomsLootIsHandedOutOnce(t *testing.T) {
	p := inCellar(t)
	const loot = `{"type":"room","room":2,"action":"loot","again":%t}`
	p.referee.Undo(p.referee.Do(loot, false))
	p.referee.Do(loot, false)
	p.referee.Refused("handed out already", loot, false)
	p.referee.Do(loot, true)
	equal(t, "the ropes", p.ann.State().Stash[0].Count, 4)
}

func TestAFindThatBecomesAFollowerIsUsedUp(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"place","place":"town"}`)
	p.referee.Do(`{"type":"loot","item":"Bag of Gems","count":4,"to":%d}`, p.ada)
	for _, find := range []string{"Orphaned Cub", "Spellbook", "Fallen Star"} {
		p.referee.Do(`{"type":"loot","item":%q,"to":%d}`, find, p.ben)
	}
	const carouse = `{"type":"carouse","who":%d,"revel":%q,"spend":["Bag of Gems"]}`
	for _, revel := range []string{"Tame a beast", "Make a celestial pact"} {
		p.ann.Do(carouse, p.ada, revel)
		p.ann.Refused("needs the right find", carouse, p.ada, revel)
	}
	p.ann.Do(carouse, p.ada, "Study a spellbook")
	equal(t, "Ben's spellbooks", p.sheet(p.ben).Carried("Spellbook"), 1)

	p.referee.Do(`{"type":"loot","item":"Orphaned Cub","to":%d}`, p.ada)
	p.ann.Refused("cannot also pay for it",
		`{"type":"carouse","who":%d,"revel":"Tame a beast","spend":["Orphaned Cub","Bag of Gems"]}`, p.ada)
}

func TestTheFirstOfTwoShotsIsTheTurnsAction(t *testing.T) {
	p := newParty(t)
	p.teach("Local Hail")
	p.referee.Do(`{"type":"loot","item":"Dart","weapon":"light ranged","to":%d}`, p.ben)
	p.referee.Do(`{"type":"loot","item":"Bandages","to":%d}`, p.ben)
	p.bob.Do(`{"type":"hold","who":%d,"item":"Dart","grip":"main"}`, p.ben)
	p.ann.Do(`{"type":"hp","who":%d,"change":-8}`, p.ada)
	imp := p.fightImps(false)
	const shoot = `{"type":"attack","who":%d,"item":"Dart","target":%d}`
	p.bob.Do(shoot, p.ben, imp)
	const refusal = "can only shoot again"
	p.bob.Refused(refusal, `{"type":"cast","who":%d,"spell":"Local Hail","invest":1,"targets":[%d]}`, p.ben, imp)
	p.bob.Refused(refusal, `{"type":"use","who":%d,"item":"Torch"}`, p.ben)
	p.bob.Refused(refusal, `{"type":"wear","who":%d,"item":"Helmet"}`, p.ben)
	p.bob.Refused(refusal, `{"type":"stabilize","who":%d,"to":%d}`, p.ben, p.ada)
	p.bob.Do(shoot, p.ben, imp)
	p.bob.Refused("has acted", shoot, p.ben, imp)
}

func TestAnAttackGoesWithItsMonster(t *testing.T) {
	for _, gone := range []string{`{"type":"remove","id":%d}`, `{"type":"set-monster","id":%d,"hp":0}`} {
		p := newParty(t)
		imp := p.fightImps(true)
		dodge := p.referee.Make(`{"type":"menace","monster":%d,"target":%d}`, imp, p.ada)
		p.referee.Do(gone, imp)
		p.ann.Refused("called off", `{"type":"answer","ask":%d}`, dodge)
	}
}

func TestAMonsterAttacksOnlyWhomItWasToldTo(t *testing.T) {
	p := newParty(t)
	imp := p.fightImps(true)
	p.referee.Refused("not at the table", `{"type":"menace","monster":%d,"target":1}`, imp)
	p.referee.Do(`{"type":"set","who":%d,"hp":0,"wounds":9}`, p.ada)
	p.referee.Do(`{"type":"menace","target":%d}`, p.ada)
	due := p.referee.State().Monsters.Where((*rules.Monster).Due)
	equal(t, "those with an attack left", names(due), []string{"Imp 2"})
	p.referee.Refused("Ada is dead", `{"type":"menace","target":%d}`, p.ada)
	p.bob.Sees(p.referee.Do(`{"type":"menace","monster":%d,"target":%d}`, imp, p.ben),
		"The referee lets Imp 1 attack out of turn.", "Imp 1 attacks Ben: Bite.")
}

func TestNothingIsSpentOnATargetThatIsNotThere(t *testing.T) {
	p := newParty(t)
	p.teach("Darn")
	p.referee.Do(`{"type":"learn","who":%d,"kind":"Spell","name":"Local Hail"}`, p.ben)
	p.referee.Do(`{"type":"loot","item":"Healing Draught","to":%d}`, p.ben)
	p.referee.Do(`{"type":"set","who":%d,"inPlay":false}`, p.ada)
	const cast = `{"type":"cast","who":%d,"spell":%q,"invest":1,"targets":[%v]}`
	p.bob.Refused("pick a target for Darn", cast, p.ben, "Darn", "")
	p.bob.Refused("Ada is dead", cast, p.ben, "Darn", p.ada)
	p.bob.Refused("Ada is dead", `{"type":"use","who":%d,"item":"Healing Draught","to":%d}`, p.ben, p.ada)
	p.bob.Do(cast, p.ben, "Local Hail", "") // at a door, say
	imp := p.fightImps(false)
	p.bob.Refused("pick a target for Local Hail", cast, p.ben, "Local Hail", "")
	p.bob.Refused("heals only the party", cast, p.ben, "Darn", imp)
}

func TestTheDeadDoNothingButLeaveTheirThings(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"place","place":"town"}`)
	p.referee.Do(`{"type":"ask","who":%d,"stat":"Willpower","difficulty":"easy"}`, p.ada)
	p.referee.Do(`{"type":"set","who":%d,"wounds":10,"spent":64,"rewards":1}`, p.ada)
	equal(t, "the rolls that wait", len(p.ann.State().Asks), 0)
	for _, command := range []string{
		`"check","stat":"Willpower"`,
		`"hold","item":"Torch","grip":"off"`,
		`"ability","ability":"Any"`,
		`"trade","spend":["Torch"],"want":"Chalk"`,
		`"carouse","spend":["Sword"],"revel":"Celebrate"`,
		`"level","stat":"Dexterity","class":"Porter"`,
		`"reward","kind":"Follower"`,
		`"scar","in":"psyche"`,
	} {
		p.ann.Refused("Ada is dead", `{"who":%d,"type":%s}`, p.ada, command)
	}
	p.referee.Refused("Ada is dead", `{"type":"loot","item":"Rope","to":%d}`, p.ada)
	p.ann.Do(`{"type":"drop","who":%d,"item":"Sword"}`, p.ada)
	p.referee.Do(`{"type":"set","who":%d,"inPlay":true,"hp":5}`, p.ada)
	equal(t, "Ada, brought back", p.sheet(p.ada).Vitals, rules.Vitals{HP: 5, Wounds: 9})
}

func TestWhatIsLeftOutIsNotLost(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"hex","q":1,"r":0,"terrain":"Hills","note":"Gold"}`)
	p.referee.Do(`{"type":"hex","q":1,"r":0,"seen":true}`)
	equal(t, "the note", p.referee.State().Map.Hexes["1,0"].Note, "Gold")
	p.referee.Do(`{"type":"loot","item":"Sword","is":"small"}`)
	equal(t, "a small sword", p.ann.State().Stash[0].Weapon, "medium")
	p.ann.Refused("write the Belief", `{"type":"level","who":%d,"stat":"Dexterity","replaces":"Be kind"}`, p.ada)
}
