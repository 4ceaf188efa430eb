package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// A skirmish is four players on small phones against five monsters, in a room of the starter dungeon.
type skirmish struct {
	api     seat
	referee *browsertest.Tab
	players []*browsertest.Tab
	taps    int
}

var (
	skirmishNames   = []string{"Odo", "Wren", "Tam", "Pell"}
	skirmishClasses = []string{"Almanacker", "Gatekeeper", "Poacher", "Midwife"}
)

func newSkirmish(t *testing.T) *skirmish {
	t.Helper()
	browser, s := browsertest.Start(t), newSite(t)
	k := &skirmish{api: s.newTable("glog")}
	sit := func(no int, width, height int64) *browsertest.Tab {
		tab := browser.Open(s.url+k.api.linkTo(no), width)
		tab.Resize(width, height)
		tab.Tap("Take my seat")
		return tab
	}
	for i, name := range skirmishNames {
		player := k.api.join(name + "'s player")
		player.do(`{"type":"create","name":%q,"class":%q,"dice":[6,6,6]}`, name, skirmishClasses[i])
		k.players = append(k.players, sit(i+2, 360, 640))
	}
	k.referee = sit(1, 1280, 800)
	k.api.do(`{"type":"place","place":"dungeon","dungeon":"The Hundred-Year Cheese"}`)
	for _, action := range []string{"set-out", "show"} {
		k.api.do(`{"type":"room","room":2,"action":%q}`, action)
	}
	for _, monster := range []string{"Lettered Rat", "Wick Moth"} {
		k.api.do(`{"type":"summon","monster":%q}`, monster)
	}
	type state struct{ Monsters map[string]struct{ ID int } }
	for _, m := range decode[struct{ State state }](k.api.get(k.api.base)).State.Monsters {
		k.api.do(`{"type":"set-monster","id":%d,"hp":40}`, m.ID) // so that all five live to attack
	}
	k.api.do(`{"type":"start-fight"}`)
	return k
}

// tap counts a tap, and fails the test if it needs a scroll.
func (k *skirmish) tap(tab *browsertest.Tab, selector, text string) {
	k.taps++
	tab.TapInView(selector, text)
}

func TestARoundOfFourAgainstFiveTakesTwentyTapsAndNoScroll(t *testing.T) {
	k := newSkirmish(t)
	k.referee.Sees("#waiting", "Odo, Wren, Tam, Pell")
	k.referee.Sees("#battleground", "An easy fight")
	for _, rule := range []string{"will chase a thrown ration", "will stop any fight", "the target's torch goes out"} {
		k.referee.Sees("#fight", rule)
	}
	caster := k.players[0]
	inView := []string{"Salting Room", "Wick Moth", "Local Hail", "Morning Fog", "Weather Lore", "End turn"}
	for _, text := range inView {
		caster.Sees("#pane-now", text)
	}
	caster.Audit()

	// Every player picks a target other than the one that is ticked.
	for i, foe := range []string{"Cheese Mite 2", "Cheese Mite 3", "Lettered Rat", "Wick Moth"} {
		k.tap(k.players[i], ".targets", foe)
		k.tap(k.players[i], ".actions", "Attack with")
		k.players[i].Sees("#dock", skirmishNames[i])
	}
	caster.Sees("#dock", "Cheese Mite 2") // their own result, after three others have acted

	// One monster uses its second attack. The others use the one that is ticked.
	k.referee.Sees("#waiting", "you")
	k.referee.Audit()
	victims := []int{0, 1, 2, 3, 0}
	for i, victim := range victims {
		if i == 3 {
			k.tap(k.referee, "#fight", "Flung tack")
		}
		k.tap(k.referee, ".victims", skirmishNames[victim])
	}
	k.referee.Sees("#waiting", "Odo, Wren, Tam, Pell")
	k.referee.Shows("Lettered Rat attacks Pell: Flung tack")
	caster.Shows("the target's torch goes out")
	for _, victim := range victims {
		k.tap(k.players[victim], "#pane-now", "Dodge")
	}
	k.referee.Shows("Round 2: the party acts")
	if k.taps > 20 {
		t.Errorf("the round took %d taps", k.taps)
	}
}

func TestWhatNeedsAPlayerComesToThemUnlessTheyAreTyping(t *testing.T) {
	p, who := newGlogParty(t)
	title := func() string { return browsertest.Eval[string](p.ann, "return document.title") }
	p.ann.TapIn("#tabs", "Dice and log")
	p.ann.Tap("Chime and vibrate")
	browsertest.Eval[bool](p.ann, "navigator.vibrate = () => { window.buzzed = true; }; return true")
	p.ann.TapIn("#tabs", "Sheet")
	p.api.do(`{"type":"ask","who":%s,"stat":"Willpower","difficulty":"hard"}`, who)
	p.ann.Sees("#pane-now", "Roll Willpower, hard")
	browsertest.Eval[bool](p.ann, "return window.buzzed")
	wantText(t, "the title", title(), "● Roll Willpower · Test · Rollbook")
	p.ann.Tap("Roll Willpower, hard")
	wantText(t, "the title", title(), "Test · Rollbook")

	p.ann.TapIn("#tabs", "Dice and log")
	p.ann.Fill("[name=expr]", "2d")
	p.api.do(`{"type":"ask","stat":"Dexterity","difficulty":"easy"}`)
	browsertest.Eval[bool](p.ann, `return document.querySelector("#tab-now[data-dot]") && true`)
	wantText(t, "what is in focus", p.ann.Value(":focus"), "2d")
}

func TestTheRefereeHasTheWordOnEachRoll(t *testing.T) {
	p, who := newGlogParty(t)
	p.api.do(`{"type":"invent","name":"Hag","hp":"20","hit":"easy","dodge":"easy","damage":"2"}`)
	p.referee.Tap("Start the fight")
	p.referee.Tap("Next roll of Tam")
	p.referee.TapIn("[popover]", "hard")
	p.ann.Sees("#fight", "The referee rules your next roll: hard")
	roll(p.ann, "10", "Attack with")
	p.ann.Sees("#dock", "against hard")

	p.referee.Tap("Change the roll")
	p.referee.Fill("#aim [name=stat]", "Willpower")
	p.referee.TapIn(".victims", "Tam")
	p.referee.TapIn("#requests", "Tam")
	p.referee.TapIn("#requests", "disadvantage")
	p.ann.Shows("disadvantage")
	roll(p.ann, "20 20", "Resist with Willpower, easy")

	p.ann.Tap("End turn")
	p.ann.Tap("acting out of turn")
	p.ann.Tap("Take a reaction")
	p.ann.TapIn(".actions", "Local Hail")
	p.referee.Shows("reaction", "Tam casts Local Hail")
	p.referee.Tap("Damage or heal")
	for _, name := range []string{"Tam", "Hag"} {
		p.referee.TapIn("#blow", name)
	}
	p.referee.Fill("#blow [name=amount]", "1d1+7")
	p.referee.Fill("#blow [name=danger]", "a pit")
	p.referee.TapIn("#blow form", "Damage")
	p.ann.Sees("#fight", "wounded")
	p.ann.Shows("is dying, with 0 of the 10 Wounds")

	p.ann.TapIn("#strip", "/6 HP")
	p.ann.Fill("#own-harm [name=amount]", "3")
	p.ann.TapIn("#own-harm", "Heal")
	p.ann.Shows("A Scar, from a pit")
	wantText(t, "whose sheet it is", p.ann.Value("#rolls [name=who]"), who)
}

func TestOverpayingAsksFirst(t *testing.T) {
	p, who := newGlogParty(t)
	p.api.do(`{"type":"loot","item":"Bag of Gems","to":%s}`, who)
	p.api.do(`{"type":"place","place":"town"}`)
	p.ann.TapIn("#town", "Bag of Gems")
	p.ann.TapIn("#town", "Trade")
	p.ann.TapIn("#trade", "Trade what is ticked")
	p.ann.Sees("#dock", "Do it anyway")
	if strings.Contains(p.referee.Text(), "trades") {
		t.Error("the trade was made without asking")
	}
	p.ann.Tap("Do it anyway")
	p.referee.Shows("Tam trades")
}

func TestTheRulesPageLeadsBackToTheTable(t *testing.T) {
	v := newSite(t).guest()
	for from, want := range map[string]string{"/tables/abc/2?as=7": "/tables/abc/2?as=7", "//elsewhere": "/"} {
		v.header.Set("Referer", v.site.url+from)
		v.get("/rules/glog").sees(200, fmt.Sprintf(`href=%q>Back`, want))
	}
}
