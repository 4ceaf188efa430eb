package glog_test

import (
	"fmt"
	"slices"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/tabletest"
)

func TestUndoingAFellingBlowUndoesTheDeathThatFollowed(t *testing.T) {
	p := newParty(t)
	p.ann.Do(`{"type":"hp","who":%d,"change":-7}`, p.ada)
	felled := p.ann.Do(`{"type":"hp","who":%d,"change":-1}`, p.ada)
	p.ann.Do(`{"type":"write","who":%d,"notes":"Ouch."}`, p.ada)
	p.bob.Do(`{"type":"hp","who":%d,"change":-2}`, p.ben)
	died := p.ann.Do(`{"type":"hp","who":%d,"change":-10}`, p.ada)
	p.referee.Refused("(1 of them)", `{"type":"undo","seq":%d}`, felled)
	p.referee.Undo(felled, died)
	equal(t, "Ada", p.sheet(p.ada).Vitals, rules.Vitals{HP: 1})
	equal(t, "her notes", p.sheet(p.ada).Notes, "Ouch.")
	equal(t, "Ben's HP", p.sheet(p.ben).HP, 6)
}

func TestUndoingTheStartOfAFightUndoesItsTurns(t *testing.T) {
	p := newParty(t)
	imp := p.referee.Make(`{"type":"summon","monster":"Imp"}`)
	started := p.referee.Do(`{"type":"start-fight"}`)
	hit := p.ann.Do(`{"type":"attack","who":%d,"item":"Sword","target":%d,"dice":[15,4]}`, p.ada, imp)
	p.referee.Undo(started, hit)
	equal(t, "the Imp's HP", p.referee.State().Monsters.Get(imp).HP, 7)
	equal(t, "Ada's turn", p.sheet(p.ada).Turn, rules.Turn{})
}

func TestUndoingAFullHPUndoesTheHealingThatNeededIt(t *testing.T) {
	p := newParty(t)
	raised := p.referee.Do(`{"type":"set","who":%d,"maxHP":12}`, p.ada)
	p.bob.Do(`{"type":"hp","who":%d,"change":-2}`, p.ben)
	healed := p.ann.Do(`{"type":"hp","who":%d,"change":4}`, p.ada)
	p.referee.Undo(raised, healed)
}

func TestAnImportedTableIsMendedAndPlaysOn(t *testing.T) {
	p := newParty(t)
	imp := p.referee.Make(`{"type":"summon","monster":"Imp"}`)
	state := p.referee.State()
	state.Characters.Get(p.ada).Vitals = rules.Vitals{HP: 1, Wounds: 10, Dead: true}
	state.Characters.Get(p.ben).Turn.Over = true
	state.Characters.Get(p.ben).Hands.Off = "Axe"
	state.Asks = append(state.Asks, &rules.Ask{Member: scene.Member{ID: 1}, Who: p.ben, Monster: imp})
	referee := p.referee.Reimport(state)
	equal(t, "the faults that can be seen", faults(referee.State()), nil)

	started := referee.Do(`{"type":"start-fight"}`)
	referee.Sees(started, "A fight!", "Round 1: the party acts.",
		"Mended: Ada's HP and Wounds did not agree with the rest of the sheet, and are now 0 and 10.",
		"Mended: Ben does not carry the Axe, and no longer holds it.",
		"Mended: A roll was waiting for or against someone who is gone, and is called off.",
		"Mended: Turns or monsters were left from a fight that is over, and are cleared.")
	referee.Undo(started)
	equal(t, "the faults that are stored", faults(referee.Stored()), nil)
}

func TestAfterAnyUndoTheRulesAllowTheStateAndPlayGoesOn(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := newParty(t)
			p.referee.Do(`{"type":"place","place":"dungeon","dungeon":"Cellar"}`)
			p.referee.Do(`{"type":"set","who":%d,"fullDice":6,"spellDice":6}`, p.ben)
			p.referee.Do(`{"type":"learn","who":%d,"kind":"Spell","name":"Local Hail"}`, p.ben)
			play := tabletest.RandomPlay[rules.State, rules.Pack]{
				People: []person{p.referee, p.ann, p.bob},
				Weights: map[string]int{
					"attack": 40, "cast": 20, "answer": 10, "stabilize": 10, "menace": 6, "start-fight": 8, "hp": 4,
					"take": 8, "hand": 8, "hold": 4, "use": 4, "carouse": 10, "level": 5, "room": 3, "summon": 3,
					"extra": 4, "amend": 3, "place": 3, "look-for": 6, "offer": 4, "buy": 10, "trade": 3,
					"condition": 12, "lift": 6, "next-side": 2,
				},
				Values: values,
				Faults: faults,
			}
			play.Run(seed, 150)
			playsANewFight(t, p)
		})
	}
}

// playsANewFight checks that everyone who can act gets a turn in a new fight, and that the monsters then get theirs.
func playsANewFight(t *testing.T, p party) {
	_, _ = p.referee.Try(`{"type":"end-fight"}`) // if there is one
	for _, m := range p.referee.State().Monsters {
		p.referee.Do(`{"type":"remove","id":%d}`, m.ID)
	}
	for _, c := range p.referee.State().Characters {
		for _, condition := range c.Conditions {
			p.referee.Do(`{"type":"lift","targets":[%d],"name":%q}`, c.ID, condition.Name)
		}
	}
	p.referee.Do(`{"type":"create","class":"Porter"}`)
	p.referee.Do(`{"type":"summon","monster":"Imp"}`)
	p.referee.Do(`{"type":"start-fight"}`)
	for _, c := range p.referee.State().Party() {
		if c.Standing() || c.Dying() {
			state := p.referee.State()
			equal(t, c.Name+" has a turn", state.Due(state.Characters.Get(c.ID)), true)
			p.referee.Do(`{"type":"end-turn","who":%d}`, c.ID)
		}
	}
	equal(t, "the fight", p.referee.State().Fight, rules.Fight{Round: 1, Monsters: true})
}

func values(s *rules.State, command, argument string) []any {
	var characters, monsters, asks, wants []any
	for _, c := range s.Characters {
		characters = append(characters, c.ID)
	}
	for _, m := range s.Monsters {
		monsters = append(monsters, m.ID)
	}
	for _, ask := range s.Asks {
		asks = append(asks, ask.ID)
	}
	for _, want := range s.Wants {
		wants = append(wants, want.ID)
	}
	anyone := slices.Concat(characters, monsters)
	byName := map[string][]any{
		"who": characters, "to": characters, "brave": characters, "ask": asks,
		"target": anyone, "targets": anyone, "id": slices.Concat(anyone, asks),
		"offer id": wants, "buy id": wants, "stop-looking id": wants, "damage who": anyone, "heal who": anyone,
		"amount":           {"3", "2d6"},
		"text":             {"a mule"},
		"title":            {"The gate"},
		"danger":           {"a pit"},
		"rename-scar scar": {"a pit", "a bad wound", "Imp"},
		"invent attack":    {"Wail"},
		"menace monster":   monsters,
		"attack target":    monsters,
		"attack thrown":    {false, false, true},
		"menace target":    characters,
		"attack":           {0},
		"monster":          {"Imp"},
		"count":            {1, 2},
		"invest":           {1, 2, 3},
		"room":             {1, 2, 2},
		"seat":             {2, 3},
		"q":                {0, 1},
		"r":                {0, 1},
		"change":           {-10, -8, -3, -1, 1, 4},
		"invent hp":        {"3"},
		"damage":           {"6"},
		"item": {
			"Sword", "Sword", "Torch", "Shield", "Maul", "Dagger", "Darts", "Healing Draught", "Bag of Gems",
		},
		"spend":   {"Torch", "Bag of Gems"},
		"want":    {"Dagger"},
		"revel":   {"Celebrate", "Throw a feast"},
		"name":    {"Darn", "Local Hail", "Lifting"},
		"spell":   {"Darn", "Local Hail"},
		"class":   {"Porter"},
		"dungeon": {"Cellar"},
		"table":   {"Attic"},
		"terrain": {"Hills"},

		"condition name": {"Dazed", "Itching"},
		"lift name":      {"Dazed", "Itching"},
		"inflicts":       {"Dazed"},
		"rounds":         {"1", "2"},
		"save":           {"Fortitude"},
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
	for _, c := range s.Characters {
		must(c.HP >= 0 && c.HP <= c.MaxHP, "HP are within bounds")
		must(c.Wounds < 10 || c.Dead && c.HP == 0, "ten Wounds kill")
		must(s.Fight.On() || c.Turn == rules.Turn{}, "turns are taken only in a fight")
		must(c.Hands.Main == "" || c.Carried(c.Hands.Main) > 0, "what is in hand is carried")
		must(c.Hands.Off == "" || c.Carried(c.Hands.Off) > 0, "what is in the off hand is carried")
		must(s.Fight.On() || !c.TorchDown, "a torch is set down only in a fight")
		must(c.Leader == 0 || s.Characters.Get(c.Leader) != nil, "a Follower has a leader")
		for _, thought := range c.Psyche {
			must(thought.Follower == 0 || s.Characters.Get(thought.Follower) != nil, "a Follower is at the table")
		}
	}
	for _, ask := range s.Asks {
		must(s.Characters.Get(ask.Who).InPlay(), "only those in play roll")
		m := s.Monsters.Get(ask.Monster)
		must(ask.Monster == 0 || m != nil && m.Fighting(), "an attack has an attacker")
		must(ask.Ends == "" || s.Characters.Get(ask.Who).Conditions.Has(ask.Ends), "a save has something to end")
	}
	for _, want := range s.Wants {
		must(s.Characters.Get(want.Who) != nil, "a want is someone's")
	}
	foes := s.Monsters.Where((*rules.Monster).Fighting)
	must(s.Fight.On() == (len(foes) > 0), "there is a fight just when there are foes")
	return list
}
