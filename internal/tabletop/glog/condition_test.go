package glog_test

import (
	"math"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/dice"
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
)

// homebrew leaves little to chance: a Gnat fails every hard save.
const homebrew = `
format: 1
conditions:
  Dazed: {loses turn: true, rounds: 1}
  Itching: {damage: 2, save: Fortitude}
  Woozy: {rolls: worse, minutes: 20}
monsters:
  Gnat: {hp: 30, hit: easy, saves: 0, attacks: [{name: Nip, damage: 1, save: Fortitude, inflicts: Itching}]}
  Gong: {hp: 30, attacks: [{name: Boom, targets: all, inflicts: Dazed}]}
spells:
  Sleet: {school: Brine, damage: "[dice]d6 + [sum]", targets: all}
  Lull: {school: Song, save: Willpower, save difficulty: hard, inflicts: Dazed, rounds: "[dice] + 1"}
classes:
  Porter: {equipment: [Sword]}
  Bosun:
    equipment: [Sword]
    school: Brine
    choices: [{name: Past, pick: 2, skills: [Knots, Tides], items: [Helmet]}]
    templates:
      A:
        - {name: Heave, attack with: Fortitude, weapon die: 1, extra attacks: 1}
        - {name: Roar, reaction: true, uses: 1, per: fight, targets: all, damage: 3}
        - name: Lore
          spell dice: 2
          grants: {random spells: 5}
          choices: [{name: Trick, abilities: [{name: Hum, spell dice: 1, grants: {spells: [Lull]}}]}]
hexes:
  "1, 0": {name: Mill, terrain: Hills, read: Sails turn., monsters: [Gnat], loot: [Rope]}
`

func newHomebrewParty(t *testing.T) party {
	p := newParty(t)
	p.referee.SetPack(homebrew)
	return p
}

func (p party) meet(kind string) scene.ID {
	id := p.referee.Make(`{"type":"summon","monster":%q}`, kind)
	p.referee.Do(`{"type":"start-fight"}`)
	return id
}

func (p party) answer(faces string) int {
	return p.referee.Do(`{"type":"answer","ask":%d,"dice":[%s]}`, p.referee.State().Asks[0].ID, faces)
}

func (p party) bosun() scene.ID {
	id := p.referee.Make(`{"type":"create","name":"Cy","class":"Bosun","dice":[6,1,6]}`)
	p.referee.Do(`{"type":"choose","who":%d,"choice":"Trick"}`, id)
	return id
}

func TestAHitCallsForASaveAndItsConditionHurtsUntilAnotherEndsIt(t *testing.T) {
	p := newHomebrewParty(t)
	gnat := p.meet("Gnat")
	p.referee.Do(`{"type":"next-side"}`)
	p.referee.Do(`{"type":"menace","monster":%d,"target":%d}`, gnat, p.ada)
	p.answer("2")
	equal(t, "the fight, which waits for the save", p.referee.State().Fight, rules.Fight{Round: 1, Monsters: true})
	p.answer("2")
	equal(t, "Ada itches", p.sheet(p.ada).Conditions.Has("Itching"), true)
	p.referee.Do(`{"type":"next-side"}`)
	equal(t, "her HP, after a nip that her Helmet stops and the itch", p.sheet(p.ada).HP, 6)
	p.answer("19")
	equal(t, "her conditions", p.sheet(p.ada).Conditions, nil)
}

func TestASideThatHasLostItsTurnIsPassedOver(t *testing.T) {
	p := newHomebrewParty(t)
	p.meet("Gong")
	p.referee.Do(`{"type":"next-side"}`)
	p.referee.Do(`{"type":"menace"}`)
	p.answer("2")
	p.answer("2")
	equal(t, "the fight", p.referee.State().Fight, rules.Fight{Round: 2, Monsters: true})
	equal(t, "Ben's conditions", p.sheet(p.ben).Conditions, nil)
}

func TestConditionsChangeRollsOnBothSidesAndRunOutWithTheClock(t *testing.T) {
	p := newHomebrewParty(t)
	gnat := p.meet("Gnat")
	p.referee.Do(`{"type":"condition","targets":[%d,%d],"name":"woozy"}`, gnat, p.ben)
	p.ann.Do(`{"type":"attack","who":%d,"item":"Sword","target":%d,"dice":[1,15,4]}`, p.ada, gnat)
	p.bob.Do(`{"type":"check","who":%d,"stat":"Willpower","dice":[20,1]}`, p.ben)
	log := p.referee.View().Log
	equal(t, "Ben's roll", log[len(log)-1].Lines[0].Tone, scene.Bad)
	equal(t, "the Gnat's HP", p.referee.State().Monsters.Get(gnat).HP, 26)
	p.referee.Do(`{"type":"timer","name":"The tide","minutes":"15"}`)
	p.referee.Do(`{"type":"end-fight"}`)
	p.ann.Sees(p.referee.Do(`{"type":"time"}`), "Ten minutes pass.", "Time is up: The tide.", "Ben is no longer Woozy.")
}

func TestAMonsterThatFailsItsSaveLosesItsTurnsAndOneThatBurnsCanEndTheFight(t *testing.T) {
	p := newHomebrewParty(t)
	cy := p.bosun()
	gnat := p.meet("Gnat")
	p.referee.Do(`{"type":"cast","who":%d,"spell":"Lull","invest":1,"target":%d,"dice":[2]}`, cy, gnat)
	p.referee.Do(`{"type":"next-side"}`)
	p.referee.Do(`{"type":"next-side"}`)
	equal(t, "the fight", p.referee.State().Fight, rules.Fight{Round: 3})
	p.referee.Do(`{"type":"condition","targets":[%d],"name":"Melting","damage":"30","losesTurn":true}`, gnat)
	p.referee.Do(`{"type":"next-side"}`)
	equal(t, "the fight", p.referee.State().Fight, rules.Fight{})
}

func TestAClassOffersChoicesAndDrawsSpellsFromItsSchool(t *testing.T) {
	p := newHomebrewParty(t)
	cy := p.bosun()
	equal(t, "the spells", p.sheet(cy).Thoughts(rules.SpellKind), []string{"Sleet", "Lull"})
	equal(t, "the Spell Dice", p.sheet(cy).Magic.FullDice, 3)
	const choose = `{"type":"choose","who":%d,"choice":"Past","picks":[%s]}`
	p.referee.Refused("pick only 2", choose, cy, `"Knots","Tides","Helmet"`)
	p.referee.Refused("not left to pick", choose, cy, `"Knots","knots"`)
	p.referee.Do(choose, cy, `"Helmet"`)
	equal(t, "the Armor", p.sheet(cy).Armor(), 1)
	equal(t, "the Skills, one drawn by lot", len(p.sheet(cy).Thoughts(rules.Skill)), 1)
	p.referee.Refused("no choice", choose, cy, `"Tides"`)
}

func TestAbilitiesShapeAttacksAndComeBackWithEachFight(t *testing.T) {
	p := newHomebrewParty(t)
	cy := p.bosun()
	gnat := p.meet("Gnat")
	const attack = `{"type":"attack","who":%d,"item":"Sword","target":%d,"dice":[3,10]}` // 3 hits only with Fortitude
	p.referee.Do(attack, cy, gnat)
	equal(t, "the turn is over", p.sheet(cy).Turn.Over, false)
	p.referee.Do(attack, cy, gnat)
	equal(t, "the turn is over", p.sheet(cy).Turn.Over, true)
	const roar = `{"type":"ability","who":%d,"ability":"Roar"}`
	p.referee.Do(roar, cy)
	p.referee.Refused("no use", roar, cy)
	equal(t, "the Gnat's HP", p.referee.State().Monsters.Get(gnat).HP, 7)
	p.referee.Do(`{"type":"end-fight"}`)
	p.referee.Do(roar, cy)
}

func TestASpellsDiceAreRolledOnceForAllItsTargets(t *testing.T) {
	p := newHomebrewParty(t)
	cy := p.bosun()
	p.referee.Do(`{"type":"summon","monster":"Gong"}`)
	p.meet("Gnat")
	p.referee.Do(`{"type":"cast","who":%d,"spell":"Sleet","invest":2,"dice":[1,2,6,5]}`, cy)
	for _, m := range p.referee.State().Monsters {
		equal(t, m.Name+"'s HP", m.HP, 16)
	}
}

func TestAKeyedHexGivesItsMonstersAndLootOnce(t *testing.T) {
	p := newHomebrewParty(t)
	const use = `{"type":"keyed-hex","action":%q}`
	p.referee.Refused("not in a keyed hex", use, "show")
	p.referee.Do(`{"type":"place","place":"outdoors"}`)
	p.referee.Do(`{"type":"travel","q":1,"r":0}`)
	equal(t, "the terrain", p.ann.State().Map.Hexes["1,0"].Terrain, "Hills")
	p.ann.Sees(p.referee.Do(use, "show"), "Sails turn.")
	p.referee.Do(use, "fight")
	p.referee.Do(`{"type":"end-fight"}`)
	p.referee.Refused("fought already", use, "fight")
	p.referee.Do(use, "loot")
	p.referee.Refused("handed out already", use, "loot")
}

func TestTheOddsCountConditions(t *testing.T) {
	p := newHomebrewParty(t)
	gnat := p.referee.Make(`{"type":"summon","monster":"Gnat"}`)
	p.referee.Do(`{"type":"set-monster","id":%d,"hp":9}`, gnat)
	known := []scene.Condition{{Named: scene.Named{Name: "Itching"}, Damage: scene.Dice{Plus: 8}}}
	// The nip alone does at most 1 through a Helmet.
	if f := p.referee.State().Foresee(true, dice.Seeded(1), known...); f.Falls < 0.04 {
		t.Errorf("with an itch that fells, someone falls in %v of fights", f.Falls)
	}
	p.referee.Do(`{"type":"condition","targets":[%d],"name":"Bound","losesTurn":true}`, gnat)
	p.referee.Do(`{"type":"condition","targets":[%d],"name":"Smitten"}`, p.ada)
	if f := p.referee.State().Foresee(true, dice.Seeded(1), known...); math.Abs(f.Win-1)+f.Falls > 1e-9 {
		t.Errorf("against a bound monster the odds are %+v", f)
	}
	equal(t, "what is left out", p.referee.State().LeftOut(known), []string{"Smitten"})
}

func TestFaultsInTheKeysOfConditionsClassesAndHexesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`spells: {A: {inflicts: Nonesuch}}`:                 "no condition named Nonesuch",
		`spells: {A: {damage: "[dice]d"}}`:                  "is not arithmetic",
		`conditions: {A: {save: Luck}}`:                     `save cannot be "Luck"`,
		`classes: {A: {school: Nonesuch}}`:                  "no spell is of the school",
		`classes: {A: {choices: [{name: B, skills: []}]}}`:  "has 0 options",
		`hexes: {north: {name: A}}`:                         "is not a hex",
		`hexes: {"1,1": {dungeon: Nonesuch, terrain: Fen}}`: "no dungeon named",
	} {
		_, err := glog.ReadPack("a.yaml", []byte("format: 1\n"+text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
