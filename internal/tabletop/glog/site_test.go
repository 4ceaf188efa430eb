package glog_test

// What belongs to a place, and what players do in town and write on their sheets.

import (
	"encoding/json"
	"errors"
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestNothingStaleFollowsThePartyAndLootStaysWhereItLies(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"place","place":"dungeon","dungeon":"Cellar"}`)
	p.referee.Do(`{"type":"room","room":2,"action":"loot"}`)
	p.referee.Do(`{"type":"room","room":1,"action":"show"}`)
	equal(t, "the scene", p.ann.State().Shown, scene.Named{Name: "Steps", Text: "It is dark."})
	equal(t, "the visit", p.referee.State().VisitTo(1), rules.Visit{Entered: true})
	p.referee.Do(`{"type":"encounter","action":"draw","table":"Attic"}`)
	p.referee.Do(`{"type":"encounter","action":"set-out"}`)
	p.referee.Do(`{"type":"encounter","action":"draw","table":"Attic"}`)
	p.referee.Do(`{"type":"ask","stat":"Dexterity","difficulty":"easy"}`)
	ropes := p.ann.State().Stash

	left := p.referee.Do(`{"type":"place","place":"town"}`)
	s := p.referee.State()
	equal(t, "what followed", len(s.Stash)+len(s.Monsters)+len(s.Asks)+len(s.Shown.Text), 0)
	equal(t, "the encounter", s.Clock.Encounter, nil)
	equal(t, "what Ann knows of other sites", p.ann.State().Left, nil)
	asked := p.ann.Do(`{"type":"look-for","who":%d,"text":"a mule"}`, p.ada)
	p.referee.Undo(left, asked)

	p.referee.Do(`{"type":"place","place":"outdoors"}`)
	p.ann.Do(`{"type":"drop","who":%d,"item":"Sword"}`, p.ada)
	p.referee.Do(`{"type":"show","title":"A ford"}`)
	p.referee.Do(`{"type":"travel","q":1,"r":0}`)
	equal(t, "what followed to the next hex", len(p.ann.State().Stash)+len(p.ann.State().Shown.Name), 0)
	p.referee.Do(`{"type":"place","place":"dungeon"}`)
	equal(t, "the ground on return", p.ann.State().Stash, ropes)
}

func TestAnythingThatIsNotCommonIsTheRefereesToOffer(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"place","place":"town"}`)
	p.ann.Refused("on open sale", `{"type":"trade","who":%d,"spend":"Sword","want":"Homing Boot"}`, p.ada)
	want := p.ann.Make(`{"type":"look-for","who":%d,"text":"a mule"}`, p.ada)
	const buy = `{"type":"buy","id":%d,"spend":%s}`
	p.ann.Refused("no offer", buy, want, `"Sword"`)
	p.referee.Do(`{"type":"offer","id":%d,"refuse":true}`, want)
	equal(t, "it waits", p.ann.State().Wants[0].Waiting(), false)
	p.referee.Do(`{"type":"offer","id":%d,"worth":"valuable"}`, want)
	p.bob.Refused("not yours", buy, want, `"Sword"`)
	p.ann.Refused("worth 4 mundane things, and that offer only 2", buy, want, `"Sword"`)
	p.ann.Do(buy, want, `["Sword","Helmet"]`)
	equal(t, "mules", p.sheet(p.ada).Carried("a mule"), 1)
	p.ann.Refused("nobody is looking", buy, want, `"a mule"`)
}

func TestOnlyACarefulTraderIsAskedBeforeOverpaying(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"place","place":"town"}`)
	const trade = `{"type":"trade","who":%d,"spend":%q,"want":"Torch","careful":%t}`
	_, err := p.ann.Try(trade, p.ada, "Sword", true)
	question, _ := errors.AsType[scene.Question](err)
	equal(t, "the question", question, "You would give the worth of 2 mundane things (Sword) for the worth of 1 "+
		"(Torch). There is no change, so 1 would be lost.")
	p.ann.Do(trade, p.ada, "Torch", true)
	p.ann.Do(trade, p.ada, "Sword", false)
	equal(t, "the last slot", p.sheet(p.ada).Inventory[1].String(), "Torch ×3")
}

func TestAPlayerWritesInItemsAndCounters(t *testing.T) {
	p := newParty(t)
	p.ann.Do(`{"type":"write-in","who":%d,"item":"golden cow"}`, p.ada)
	made := rules.Item{Named: scene.Named{Name: "golden cow"}, Count: 1, Worth: rules.Mundane}
	equal(t, "an item with a secret one's name", p.sheet(p.ada).Inventory[3], made)
	p.ann.Do(`{"type":"write-in","who":%d,"item":"dagger"}`, p.ada)
	equal(t, "a common one", p.sheet(p.ada).Inventory[4].Weapon, "light")

	p.ann.Do(`{"type":"counter","who":%d,"name":"Arrows","value":12}`, p.ada)
	p.ann.Do(`{"type":"counter","who":%d,"name":"arrows","change":-1}`, p.ada)
	equal(t, "arrows", p.sheet(p.ada).Count("Arrows"), 11)
	p.ann.Do(`{"type":"counter","who":%d,"name":"arrows","remove":true}`, p.ada)
	equal(t, "counters", len(p.sheet(p.ada).Counters), 0)
}

func TestBeliefsAreOptionalAndMany(t *testing.T) {
	p := newParty(t)
	none := p.referee.Make(`{"type":"create","ownBeliefs":true}`)
	equal(t, "no Beliefs", p.sheet(none).Thoughts(rules.Belief), nil)
	drawn := p.referee.Make(`{"type":"create"}`)
	equal(t, "Beliefs drawn", len(p.sheet(drawn).Thoughts(rules.Belief)), 1)
	many := p.referee.Make(`{"type":"create","beliefs":["A\r\n\nB","C"]}`)
	p.referee.Do(`{"type":"set","who":%d,"spent":64}`, many)
	p.referee.Do(`{"type":"level","who":%d,"stat":"Willpower","class":"Porter","beliefs":"D\nE","replaces":"B"}`, many)
	equal(t, "many Beliefs", p.sheet(many).Thoughts(rules.Belief), []string{"A", "C", "D", "E"})
}

func TestATableStoredWithoutASettingPlaysWithoutIt(t *testing.T) {
	state := rules.NewState()
	if err := json.Unmarshal([]byte(`{"settings":{"torchDie":8}}`), state); err != nil {
		t.Fatal(err)
	}
	equal(t, "the settings", state.Settings, rules.Settings{TorchDie: 8, EncounterIn: 1})
}
