package quill_test

import (
	"fmt"
	"slices"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

func TestUndoingInitiativeUndoesTheTurnsAndTheLatecomers(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"bring","npc":"Thug"}`)
	started := p.master.Do(`{"type":"start-fight","dice":[1,9,9]}`)
	acted := p.ann.Do(`{"type":"end-turn","who":%d}`, p.wick)
	late := p.master.Make(`{"type":"create"}`)
	joined := p.master.Do(`{"type":"join-fight","who":%d}`, late)
	p.master.Undo(started, acted, joined)
	equal(t, "the faults", faults(p.master.Stored()), nil)
	p.startFight()
	p.ann.Do(`{"type":"end-turn","who":%d}`, p.wick)
}

func TestUndoingAnNPCUndoesAnAttackThatMissedIt(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"bring","npc":"Thug"}`)
	p.master.Do(`{"type":"start-fight","dice":[1,9,9]}`)
	dog := p.master.Make(`{"type":"bring","npc":"Yard Dog"}`)
	brought := p.master.View().Seq
	challenge := p.ann.Make(attack, p.wick, dog)
	missed := p.ann.Do(`{"type":"answer","challenge":%d,"up":1,"dice":[1,6]}`, challenge)
	p.master.Undo(brought, missed-1, missed)
	equal(t, "Wick's points", p.sheet(p.wick).Points, 3)
}

func TestAnImportedTableIsMendedAndPlaysOn(t *testing.T) {
	p := newParty(t)
	p.master.Do(`{"type":"bring","npc":"Thug"}`)
	state := p.master.State()
	state.Adventurers.Get(p.wick).Acted = true
	state.Adventurers.Get(p.moss).Phase = rules.After
	state.House.Traits = []string{"Agility", "Luck"}
	master := p.master.Reimport(state)
	equal(t, "the faults that can be seen", faults(master.State()), nil)
	master.Do(`{"type":"start-fight","dice":[6,9,2]}`)
	master.Do(`{"type":"challenge","trait":"Luck","die":"d8"}`)
	state = master.Stored()
	equal(t, "Wick has a Turn", state.Due(state.Adventurers.Get(p.wick)), true)
}

func TestAfterAnyUndoTheRulesAllowTheStateAndPlayGoesOn(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := newParty(t)
			play := tabletest.RandomPlay[rules.State, rules.Pack]{
				People: []person{p.master, p.ann, p.bob},
				Weights: map[string]int{
					"attack": 20, "answer": 15, "menace": 3, "start-fight": 4, "join-fight": 6, "bring": 2,
					"call-initiative": 4, "condition": 6, "lift": 3,
				},
				Values: values,
				Faults: faults,
			}
			play.Run(seed, 150)
			playsANewFight(t, p)
		})
	}
}

// playsANewFight checks that everyone who is standing gets exactly one Turn in the first Round of a new fight.
func playsANewFight(t *testing.T, p party) {
	_, _ = p.master.Try(`{"type":"end-fight"}`) // if there is one
	lift := func(id scene.ID, conditions scene.Conditions) {
		for _, condition := range conditions {
			p.master.Do(`{"type":"lift","targets":[%d],"name":%q}`, id, condition.Name)
		}
	}
	for _, a := range p.master.State().Adventurers {
		lift(a.ID, a.Conditions)
	}
	for _, npc := range p.master.State().NPCs {
		lift(npc.ID, npc.Conditions)
	}
	_, _ = p.master.Try(`{"type":"bring","npc":"Thug"}`)
	p.master.Do(`{"type":"start-fight"}`)
	state := p.master.State()
	standing := state.Adventurers.Where(func(a *rules.Adventurer) bool { return !a.Fallen() })
	turns := 0
	for ; state.Fight.Round == 1; state = p.master.State() {
		due := state.Adventurers.Where(state.Due)
		if len(due) == 0 {
			equal(t, "the phase in which no Adventurer is due", state.Fight.Phase, rules.NPCPhase)
			p.master.Do(`{"type":"next-phase"}`)
			continue
		}
		p.master.Do(`{"type":"end-turn","who":%d}`, due[0].ID)
		turns++
	}
	equal(t, "the Turns", turns, len(standing))
}

func values(s *rules.State, command, argument string) []any {
	var adventurers, npcs, challenges []any
	for _, a := range s.Adventurers {
		adventurers = append(adventurers, a.ID)
	}
	for _, npc := range s.NPCs {
		npcs = append(npcs, npc.ID)
	}
	for _, c := range s.Challenges {
		challenges = append(challenges, c.ID)
	}
	dice := []any{"d4", "d8", "d20"}
	byName := map[string][]any{
		"who": adventurers, "npc": npcs, "challenge": challenges,
		"die": dice, "defence": dice, "attack": dice,
		"target":       slices.Concat(adventurers, npcs),
		"id":           slices.Concat(adventurers, npcs, challenges),
		"targets":      slices.Concat(adventurers, npcs),
		"amount":       {"2", "2d6"},
		"spend":        {0, 1},
		"title":        {"The quay", "The loft"},
		"bring npc":    {"Thug", "Dockside Bruiser", "Pantry Imp"},
		"count":        {1, 2},
		"seat":         {2, 3},
		"up":           {0, 1},
		"down":         {0, 1},
		"change":       {-10, -4, 1, 5},
		"damage":       {"0", "6"},
		"trait":        {"Agility", "Agility", "Might", "Brawn"},
		"traits":       {"Agility, Brawn, Wits, Heart", "Agility, Might"},
		"skill":        {"Hiding"},
		"abilities":    {"Been Here Before"},
		"ability name": {"Been Here Before"},

		"condition name": {"Dazed", "Stung"},
		"lift name":      {"Dazed", "Stung"},
		"inflicts":       {"Dazed"},
		"rounds":         {"1", "2"},
		"save":           {"Agility"},
		"timer name":     {"Dusk"},
		"timer minutes":  {"10", "30"},
	}
	if special, ok := byName[command+" "+argument]; ok {
		return special
	}
	return byName[argument]
}

// faults lists what no table should ever show.
func faults(s *rules.State) (list []string) {
	must := func(holds bool, what string) {
		if !holds {
			list = append(list, "it is not so that "+what)
		}
	}
	for _, a := range s.Adventurers {
		must(a.Health >= 0 && a.Health <= a.MaxHealth, "health is within bounds")
		must(s.Fight.On() || a.Phase == "" && !a.Acted, "phases and Turns are only in a fight")
		must(a.Modifier == 0 || s.Fight.On() && a.Phase == "", "a modifier is for a roll that is to come")
		for _, trait := range s.House.Traits {
			must(a.Traits.Index(trait) >= 0, "everyone has the house's Traits")
		}
	}
	waits := slices.ContainsFunc(s.Adventurers, s.Due)
	if s.Fight.Phase == rules.InitiativePhase {
		must(s.Fight.Round == 1, "initiative comes before the first Round")
		waits = slices.ContainsFunc(s.Adventurers, s.OwesInitiative)
	}
	for _, c := range s.Challenges {
		must(s.Adventurers.Get(c.Who).Traits.Index(c.Trait) >= 0, "a Challenge can be rolled")
		isSave := c.Ends != "" || c.Threat.Any()
		waits = waits || isSave && s.Fight.On()
		if foe := c.Target + c.Attacker; foe != 0 {
			npc := s.NPCs.Get(foe)
			must(npc != nil && npc.Fighting() && !s.Adventurers.Get(c.Who).Fallen(), "an attack has two sides")
			waits = true
		}
	}
	for _, npc := range s.NPCs {
		must(npc.Waiting != s.Fight.On(), "NPCs are met just when there is a fight")
		waits = waits || s.Fight.Phase == rules.NPCPhase && npc.Due()
	}
	able := func(npc *rules.NPC) bool { return npc.Fighting() && !npc.Conditions.TakeTurn() }
	ready := func(a *rules.Adventurer) bool { return a.Phase != "" && !a.Fallen() && !a.Conditions.TakeTurn() }
	if s.Fight.On() && len(s.NPCs.Where(able))+len(s.Adventurers.Where(ready)) == 0 {
		waits = slices.ContainsFunc(s.NPCs, (*rules.NPC).Fighting) // for the Game Master, as every Turn is lost
	}
	must(waits == s.Fight.On(), "a fight waits for someone")
	return list
}
