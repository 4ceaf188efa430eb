package quill_test

// No setting wins in silence, and no blank is taken for 0.

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

const generousPack = "format: 1\npoints: 5\nhealth: 20\n"

func traitsOf(a *rules.Adventurer) (list []string) {
	for _, trait := range a.Traits {
		list = append(list, trait.Name+" "+trait.Die.String())
	}
	return list
}

func TestOnlyAHouseRuleThatDiffersWinsOverALaterPack(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"house-rules","traits":"Agility, Might, Wits, Heart","startingDice":"d12, d10, d8, d6",
		"points":3,"refresh":"by hand","health":12,"damage":"1d6","ties":"adventurer"}`)
	equal(t, "the house rules", p.ann.State().House, rules.House{Health: 12})
	p.master.SetPack(generousPack)
	p.master.Sees(p.master.View().Seq,
		"The table has a new pack.", "A house rule is in force. Health: 12 (the pack says 20).")
	a := p.sheet(p.master.Make(`{"type":"create"}`))
	equal(t, "the points and health", []int{a.Points, a.Health}, []int{5, 12})
	p.master.Refused("must do some damage", `{"type":"house-rules","damage":"0"}`)
}

func TestStoredHouseRulesThatOnlyRepeatThePackGiveWayToTheNext(t *testing.T) {
	p := newParty(t)
	state := p.master.State()
	state.House = rules.House{Ties: rules.ToGameMaster}.Over(p.master.View().Pack.House)
	master := p.master.Reimport(state)
	master.SetPack(generousPack)
	equal(t, "the house rules", master.State().House, rules.House{Ties: rules.ToGameMaster})
}

func TestEverythingFollowsAChangeOfTraits(t *testing.T) {
	const traits = "Agility, Brawn, Heart, Luck" // Might is renamed, and Luck takes the place of Wits
	for name, change := range map[string]func(party){
		"house rule": func(p party) { p.master.Do(`{"type":"house-rules","traits":%q}`, traits) },
		"pack":       func(p party) { p.master.SetPack("format: 1\ntraits: [" + traits + "]") },
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t)
			const hauler = `{"type":"create","calling":"Barge Hauler"}`
			const bruiser = `{"type":"bring","npc":"Dockside Bruiser"}`
			early := p.master.Make(hauler)
			p.master.Do(bruiser)
			waiting := p.master.Make(`{"type":"challenge","who":%d,"trait":"Might","die":"d8"}`, early)
			change(p)
			late := p.master.Make(hauler)
			p.master.Do(bruiser)

			for _, a := range []*rules.Adventurer{p.sheet(early), p.sheet(late)} {
				equal(t, "the Traits", len(a.Traits), 4)
				equal(t, "the best Trait", traitsOf(a)[1], "Brawn d12")
				equal(t, "the ability", a.Abilities[0].Text, "Dig in your heels and move your Brawn die up a step.")
			}
			for _, npc := range p.master.State().NPCs {
				equal(t, "the Trait that avoids "+npc.Name, npc.Against, "Brawn")
			}
			p.master.Do(`{"type":"answer","challenge":%d,"abilities":["Lean Into It"]}`, waiting)
			p.master.Do(`{"type":"challenge","trait":"Luck","die":"d8"}`)
		})
	}
}

func TestTraitsAreAddedAndDropped(t *testing.T) {
	p := newParty(t)
	hauler := p.master.Make(`{"type":"create","calling":"Barge Hauler"}`)
	p.ann.Sees(p.master.Do(`{"type":"house-rules","traits":"Agility, Wits, Soul"}`),
		"The Game Master sets the house rules.",
		"A house rule is in force. Traits: Agility, Wits, Soul (the pack says Agility, Might, Wits, Heart).",
		"Might is dropped, and its abilities help any Trait.",
		"Soul takes the place of Heart.")
	equal(t, "the ability helps Wits", p.sheet(hauler).Abilities[0].Helps("Wits"), true)
	p.master.Do(`{"type":"house-rules","traits":"Agility, Wits, Soul, Luck"}`)
	equal(t, "the Traits", traitsOf(p.sheet(p.wick)), []string{"Agility d12", "Wits d10", "Soul d8", "Luck d6"})
}

func TestAnAbilityWithNoLimitIsAlwaysOn(t *testing.T) {
	p := newParty(t)
	guide := p.master.Make(`{"type":"create","name":"Ash","calling":"Pass Guide"}`)
	answer := func(abilities string) int {
		id := p.master.Make(`{"type":"challenge","who":%d,"trait":"Agility","die":"d6"}`, guide)
		return p.master.Do(`{"type":"answer","challenge":%d,"abilities":[%s],"dice":[4,1]}`, id, abilities)
	}
	for _, abilities := range []string{``, `"Sure Feet"`} {
		p.ann.Sees(answer(abilities), "Ash bumps with Sure Feet: Agility d8 up to d10.",
			"Ash succeeds: 4 on Agility d10, against 1 on the d6.")
	}

	p.master.Do(`{"type":"set","who":%d,"trait":"Agility","die":"d20"}`, guide)
	p.master.Do(`{"type":"ability","who":%d,"name":"Dread","bumps":"challenge","steps":3}`, guide)
	p.ann.Sees(answer(``), "Ash bumps with Dread: the Challenge d6 down to d4.",
		"Ash succeeds: 4 on Agility d20, against 1 on the d4.")
	p.master.Do(`{"type":"set","who":%d,"trait":"Agility","die":"d8"}`, guide)
	p.ann.Sees(p.master.Do(`{"type":"ready","who":%d}`, guide), "Ash will roll d10 against d12 for initiative.")
}

func TestABlankIsNotTakenForZero(t *testing.T) {
	p := newParty(t)
	const set = `{"type":"set","who":%d,"maxHealth":9,%s}`
	p.master.Refused("give Hiding a bonus", set, p.wick, `"skill":"Hiding","bonus":""`)
	p.master.Refused("name the Skill", set, p.wick, `"bonus":2`)
	p.master.Refused("no Skill named", set, p.wick, `"skill":"Hidign","bonus":0`)
	p.master.Refused("name the Trait", set, p.wick, `"die":"d4"`)
	p.master.Refused("there is no fight", set, p.wick, `"phase":"After"`)
	p.master.Refused("no ability named", `{"type":"ability","who":%d,"name":"Flight"}`, p.wick)
	harmless := p.master.Make(`{"type":"bring","npc":"Yard Dog","damage":"0"}`)
	equal(t, "the damage", p.master.State().NPCs.Get(harmless).Damage, scene.Dice{})
}
