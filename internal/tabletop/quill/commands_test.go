package quill_test

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestAPlayerHasOneAdventurerAndPlaysNoOther(t *testing.T) {
	p := newParty(t)
	p.ann.Refused("you are playing Wick", `{"type":"create"}`)
	p.ann.Refused("Moss is not yours to play", `{"type":"health","who":%d,"change":-1}`, p.moss)
	p.ann.Refused("that Adventurer is not at the table", `{"type":"health","who":1,"change":-1}`)
	p.ann.Refused("only the Game Master gives modifiers", `{"type":"join-fight","who":%d,"modifier":2}`, p.wick)
	p.ann.Refused("only the Game Master", `{"type":"award","points":1}`)
	p.ann.Do(`{"type":"health","who":%d,"change":-3}`, p.wick)
	equal(t, "the health", p.sheet(p.wick).Health, 7)
}

func TestAChallengeWaitsForItsPlayersBid(t *testing.T) {
	p := newParty(t)
	p.master.Refused("a d7 is not on the ladder", `{"type":"challenge","trait":"Agility","die":"d7"}`)
	p.master.Refused("no such Adventurer", `{"type":"challenge","who":1,"trait":"Agility","die":"d8"}`)
	p.bob.Do(`{"type":"health","who":%d,"change":-10}`, p.moss)
	id := p.master.Make(`{"type":"challenge","trait":"Agility","die":"d20"}`)
	equal(t, "the Challenges, with Moss fallen", len(p.ann.State().Challenges), 1)

	p.bob.Refused("Wick is not yours to play", `{"type":"answer","challenge":%d}`, id)
	p.ann.Refused("that takes 4 Adventure Points", `{"type":"answer","challenge":%d,"down":4}`, id)
	p.ann.Refused("no die goes above d20", `{"type":"answer","challenge":%d,"up":2}`, id)
	p.ann.Do(`{"type":"answer","challenge":%d,"down":2,"skill":"Hiding","dice":[9,7]}`, id)
	p.ann.Refused("rolled already", `{"type":"answer","challenge":%d}`, id)
	equal(t, "the points that are left", p.sheet(p.wick).Points, 1)
	p.master.Do(`{"type":"refresh"}`)
	equal(t, "the points, refreshed", p.sheet(p.wick).Points, 3)
}

func TestPointsAreAwardedToOneOrAll(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"award","points":2}`)
	p.master.Do(`{"type":"award","who":%d,"points":-1}`, p.moss)
	equal(t, "the points", []int{p.sheet(p.wick).Points, p.sheet(p.moss).Points}, []int{5, 4})
}

func TestAnNPCsNumbersAreTheGameMastersOrThePacksOrOrdinary(t *testing.T) {
	type numbers struct {
		Name            string
		Health          int
		Defence, Attack rules.Die
		Against         string
		Damage          scene.Dice
	}
	p := newParty(t)
	for args, want := range map[string]numbers{
		`"npc":"helpful stranger","health":9,"attack":"d12"`: {"Helpful Stranger", 9, 8, 12, "Wits", scene.D(4)},
		`"npc":"Thug"`: {"Thug", 5, 8, 8, "Agility", scene.D(4)},
	} {
		id := p.master.Make(`{"type":"bring",%s}`, args)
		npc := p.master.State().NPCs.Get(id)
		equal(t, args, numbers{npc.Name, npc.Health, npc.Defence, npc.Attack, npc.Against, npc.Damage}, want)
	}
}

func TestARoundGoesThroughItsPhases(t *testing.T) {
	p := newParty(t)
	p.master.Refused("there is no fight", `{"type":"next-phase"}`)
	p.master.Refused("there is no fight", `{"type":"end-fight"}`)
	thug := p.master.Make(`{"type":"bring","npc":"Thug"}`)
	p.master.Refused("no Turn to take", `{"type":"npc-done","npc":%d}`, thug)
	p.startFight()
	attack := p.ann.Make(`{"type":"attack","who":%d,"trait":"Agility","target":%d}`, p.wick, thug)
	p.ann.Do(`{"type":"answer","challenge":%d,"dice":[9,1,2]}`, attack)
	equal(t, "the Thug's health", p.master.State().NPCs.Get(thug).Health, 3)
	p.master.Do(`{"type":"npc-done","npc":%d}`, thug)
	p.bob.Do(`{"type":"end-turn","who":%d}`, p.moss)
	equal(t, "the Round", p.ann.State().Fight.Round, 2)
	p.master.Do(`{"type":"end-fight"}`)
	equal(t, "the fight is on", p.ann.State().Fight.On(), false)
}

func TestPlayersAreToldOnlyWhatTheyCouldSeeOfAChangedNPC(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug","count":2}`)
	change := func(args string) int { return p.master.Do(`{"type":"set-npc","npc":%d,%s}`, thug, args) }
	p.ann.Sees(change(`"defence":"d6"`))
	p.startFight()
	secret := change(`"change":2,"attack":"d12"`)
	p.ann.Sees(secret)
	p.master.Sees(secret, "Thug 1 has 7 health, and attacks with a d12.")
	p.ann.Sees(change(`"defence":"d10"`), "Thug 1 now defends with a d10.")
	p.ann.Sees(change(`"change":-99`), "Thug 1 falls.")
	p.ann.Sees(change(`"change":1`), "Thug 1 gets up again.")
	change(`"place":2`)
	equal(t, "the second to act", p.ann.State().InOrder()[1].ID, thug)
}

func TestTheGameMasterChangesASheet(t *testing.T) {
	p := newParty(t)
	set := func(args string) { p.master.Do(`{"type":"set","who":%d,%s}`, p.wick, args) }
	p.master.Refused("that changes nothing", `{"type":"set","who":%d,"trait":"Wits"}`, p.wick)
	p.master.Refused("there is no seat 9", `{"type":"set","who":%d,"seat":9}`, p.wick)
	set(`"maxHealth":6,"seat":3,"trait":"agility","die":"d4","skill":"Hiding","bonus":0`)
	set(`"trait":"Luck","die":"d20","skill":"Locks","bonus":3`)
	p.master.Do(`{"type":"ability","who":%d,"name":"Light on the Tiles"}`, p.wick)
	p.master.Do(`{"type":"ability","who":%d,"name":"Been Here Before","bumps":"own","spell":true}`, p.wick)

	wick := p.sheet(p.wick)
	equal(t, "the health and seat", []int{wick.Health, wick.MaxHealth, wick.Seat}, []int{6, 6, 3})
	dice := map[string]rules.Die{}
	for _, trait := range wick.Traits {
		dice[trait.Name] = trait.Die
	}
	equal(t, "the Traits", dice, map[string]rules.Die{"Agility": 4, "Wits": 10, "Heart": 8, "Might": 6, "Luck": 20})
	equal(t, "the Skills", wick.Skills, []rules.Skill{
		{Named: scene.Named{Name: "Climbing"}, Bonus: 1},
		{Named: scene.Named{Name: "Locks"}, Bonus: 3},
	})
	equal(t, "the abilities", wick.Abilities, []rules.Ability{
		{Named: scene.Named{Name: "Been Here Before"}, Bumps: rules.OwnDie, Steps: 1, Spell: true},
	})
}

func TestAnAdventurerIsRemovedWithTheirChallenges(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"challenge","trait":"Wits","die":"d8"}`)
	p.bob.Sees(p.master.Do(`{"type":"remove","id":%d}`, p.wick), "Wick is taken off the table.")
	p.master.Refused("gone already", `{"type":"remove","id":%d}`, p.wick)
	left := p.bob.State().Challenges
	if len(left) != 1 || left[0].Who != p.moss {
		t.Errorf("the Challenges are %v", left)
	}
	thug := p.master.Make(`{"type":"bring","npc":"Thug"}`)
	p.bob.Sees(p.master.Do(`{"type":"remove","id":%d}`, thug))
}

func TestHouseRulesAreSetAllAtOnce(t *testing.T) {
	p := newParty(t)
	p.master.Refused("with Agility among them", `{"type":"house-rules","traits":"Might, Wits"}`)
	p.master.Refused("a d5 is not on the ladder", `{"type":"house-rules","startingDice":"d8, d5"}`)
	p.master.Do(`{"type":"house-rules","traits":"agility, , Luck","startingDice":"d20,d4","points":0}`)
	want := rules.House{Traits: []string{"Agility", "Luck"}, StartingDice: []rules.Die{20, 4}, Points: new(0)}
	equal(t, "the house rules", p.ann.State().House, want)
	p.master.Do(`{"type":"house-rules","health":6}`)
	equal(t, "the next house rules", p.ann.State().House, rules.House{Health: 6})
}

func TestAnAttackIsRolledAtOnceWithItsPointsSplitTheBestWay(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug","defence":"d20"}`)
	p.startFight()
	const attackWith = `{"type":"attack","who":%d,"trait":"Agility","target":%d,%s}`
	p.ann.Refused("that takes 4 Adventure Points", attackWith, p.wick, thug, `"spend":4`)
	p.ann.Refused("say how many points", attackWith, p.wick, thug, `"skill":"Hiding"`)
	p.bob.Sees(p.ann.Do(attackWith, p.wick, thug, `"spend":2,"skill":"Hiding","dice":[9,7,2]`),
		"Wick attacks Thug.",
		"Wick bumps with 1 Adventure Point: Agility d12 up to d20.",
		"Wick bumps with 1 Adventure Point: the Challenge d20 down to d12.",
		"Wick succeeds: 9 + Hiding 2 = 11 on Agility d20, against 7 on the d12.",
		"Thug takes 2 damage.",
		"Round 1: the NPC phase.")
	equal(t, "the points", p.sheet(p.wick).Points, 1)
}

func TestSeveralAreHurtOrHealedByOneRoll(t *testing.T) {
	p := newParty(t)
	thug := p.master.Make(`{"type":"bring","npc":"Thug"}`)
	p.ann.Sees(p.master.Do(`{"type":"hurt","targets":[%d],"amount":"1"}`, thug))
	p.ann.Sees(p.master.Do(`{"type":"heal","targets":[%d],"amount":"9"}`, thug))
	p.startFight()
	p.master.Refused("no longer at the table", `{"type":"hurt","targets":[%d,1],"amount":"1"}`, p.wick)
	p.master.Refused("give an amount", `{"type":"hurt","targets":[%d],"amount":"0"}`, p.wick)
	p.master.Do(`{"type":"hurt","targets":[%d,%d,%[1]d,%[3]d],"amount":"2d6","dice":[1,3]}`, p.wick, p.moss, thug)
	p.ann.Sees(p.master.Do(`{"type":"heal","targets":[%d,%d],"amount":"2"}`, p.moss, thug),
		"Moss has 8 health.", "Thug is healed.")
	health := []int{p.sheet(p.wick).Health, p.sheet(p.moss).Health, p.master.State().NPCs.Get(thug).Health}
	equal(t, "the health", health, []int{6, 8, 3})
}

func TestASceneIsShownWholeAndTakenAway(t *testing.T) {
	p := newParty(t)
	p.ann.Refused("only the Game Master", `{"type":"show","title":"Mine"}`)
	first := p.master.Do(`{"type":"show","title":"The quay"}`)
	second := p.master.Do(`{"type":"show","title":"The quay","text":"Fog."}`)
	equal(t, "the scene", p.ann.State().Shown, scene.Named{Name: "The quay", Text: "Fog."})
	p.master.Undo(first, second)
	p.master.Do(`{"type":"show","text":"Rain."}`)
	p.ann.Sees(p.master.Do(`{"type":"show"}`), "The scene ends.")
	equal(t, "the scene that has ended", p.ann.State().Shown, scene.Named{})
}
