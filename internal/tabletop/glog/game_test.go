package glog_test

import (
	"fmt"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/glog"
)

func TestPlayersKnowOnlyAMonstersNameAndIfItLives(t *testing.T) {
	p := newParty(t)
	imp := p.referee.Make(`{"type":"summon","monster":"Imp"}`)
	equal(t, "the monsters before the fight", len(p.ann.State().Monsters), 0)
	p.ann.Refused("that monster is not in the fight", `{"type":"attack","who":%d,"target":%d}`, p.ada, imp)

	p.referee.Do(`{"type":"start-fight","surprised":true}`)
	equal(t, "the monster", *p.ann.State().Monsters.Get(imp), rules.Monster{
		Member: scene.Member{ID: imp},
		Named:  scene.Named{Name: "Imp"},
		Kind:   "Imp",
		Hit:    "easy",
		HP:     1,
	})
	equal(t, "its real HP", p.referee.State().Monsters.Get(imp).HP, 7)

	p.referee.Do(`{"type":"menace","target":%d}`, p.ada)
	equal(t, "the damage that Ann sees", p.ann.State().Asks[0].Damage, scene.Dice{})
	equal(t, "the real damage", p.referee.State().Asks[0].Damage, scene.Dice{Plus: 2})
}

func TestPlayersSeeNothingThatIsPlannedOrIsAnothersNote(t *testing.T) {
	p := newParty(t)
	p.ann.Do(`{"type":"write","who":%d,"notes":"I took it."}`, p.ada)
	p.referee.Do(`{"type":"hex","q":1,"r":0,"terrain":"Hills","note":"Gold","seen":true}`)
	p.referee.Do(`{"type":"hex","q":2,"r":0,"terrain":"Marsh"}`)
	p.referee.Do(`{"type":"place","place":"dungeon","dungeon":"Cellar"}`)
	p.referee.Do(`{"type":"room","room":2}`)
	p.referee.Do(`{"type":"encounter","action":"draw","table":"Attic"}`)

	bobs := p.bob.View()
	equal(t, "Ada's notes for Bob", bobs.State.Characters.Get(p.ada).Notes, "")
	equal(t, "Ada's notes for Ann", p.ann.State().Characters.Get(p.ada).Notes, "I took it.")
	equal(t, "the map", bobs.State.Map.Hexes, map[string]rules.Hex{"1,0": {Terrain: "Hills", Mark: "▲", Seen: true}})
	equal(t, "the clock", bobs.State.Clock, rules.Clock{Place: rules.Dungeon})
	hidden := len(bobs.Pack.Monsters) + len(bobs.Pack.Dungeons) + len(bobs.Pack.Encounters) + len(bobs.Pack.Spells)
	equal(t, "the referee's entries in Bob's pack", hidden, 0)
	equal(t, "the referee's note", p.referee.State().Map.Hexes["1,0"].Note, "Gold")
}

func TestAStateThatTheRulesCouldNotRunIsRefused(t *testing.T) {
	const badSheet = "the sheet of Ada has numbers that cannot be"
	p := newParty(t)
	for i, test := range []struct {
		spoil func(*rules.State)
		want  string
	}{
		{func(*rules.State) {}, "<nil>"},
		{func(s *rules.State) { s.Map.Hexes = nil }, "the map or the settings are missing"},
		{func(s *rules.State) { s.Settings.TorchDie = 0 }, "the map or the settings are missing"},
		{
			func(s *rules.State) { s.Asks = append(s.Asks, &rules.Ask{Who: 1}) },
			"a roll waits for a character who is not there",
		},
		{func(s *rules.State) { s.Characters[0].Wounds = -1 }, badSheet},
		{func(s *rules.State) { s.Characters[0].Magic.Dice = -1 }, badSheet},
		{func(s *rules.State) { s.Characters[0].Fortitude = 11 }, badSheet},
		{func(s *rules.State) { s.Characters[0].Templates = make([]string, 5) }, badSheet},
	} {
		state := p.referee.State()
		test.spoil(state)
		equal(t, fmt.Sprint("case ", i), fmt.Sprint(glog.Rules.Check(state)), test.want)
	}
}

func TestRememberedOddsFollowTheFight(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"remove","id":%d}`, p.ben)
	imp := p.referee.Make(`{"type":"summon","monster":"Imp"}`)
	weak := glog.Foresee(p.referee.State())
	equal(t, "the odds, asked again", glog.Foresee(p.referee.State()), weak)
	p.referee.Do(`{"type":"set-monster","id":%d,"hp":20}`, imp)
	strong := glog.Foresee(p.referee.State())
	if strong.Ready.Win >= weak.Ready.Win || strong.Surprised.Win >= strong.Ready.Win {
		t.Errorf("the odds are %+v against 7 HP, and %+v against 20", weak, strong)
	}
}
