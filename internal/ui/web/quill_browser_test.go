package web

import (
	"fmt"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestQuillPlaysTheFirstWorkedCaseAndATwoRoundFight(t *testing.T) {
	_, master, ann, bob := gather(t, "Quill")
	for tab, name := range map[*browsertest.Tab]string{ann: "Wick", bob: "Moss"} {
		tab.Fill("[name=name]", name)
	}
	ann.Audit()
	ann.Tap("Roof Runner")
	master.Shows("Wick")
	master.TapIn("#call", "d20")
	master.TapIn("#call", "Agility")
	ann.Tap("Hiding")
	ann.Shows("Roll · 42.50%", "2 points d20+2 against d12 81.25%")
	ann.TapIn("fieldset:has([name=up])", "20")
	ann.Shows("for 1 of your 3 points")
	for _, chance := range []string{"Roll · 61.75%", "Roll · 42.50%"} { // the ability takes the place of the point
		ann.Tap("Light on the Tiles")
		ann.Shows(chance + " for 0 of your 3 points")
	}
	ann.TapIn("fieldset:has([name=down])", "10")
	ann.Shows("for 2 of your 3 points")
	ann.Audit()
	roll(ann, "9 7", "Roll · 76.67%")
	master.Shows("2 Adventure Points: the Challenge d20 down to d10",
		"9 + Hiding 2 = 11 on Agility d12, against 7 on the d10")

	bob.Tap("Roof Runner")
	master.Shows("Moss")
	master.Tap("Make up an NPC")
	master.Fill("#invent [name=npc]", "Thug")
	master.Tap("Set it out")
	roll(master, "6", "Call for initiative")
	bob.Shows("you act before Thug", "Roll · 58.33%")
	master.TapIn("#unrolled", "Moss")
	master.Fill(":popover-open [name=modifier]", "-1")
	master.TapIn(":popover-open", "Set")
	bob.Shows("against 6, at -1", "Roll · 50", "Agility up a step · 2 left")
	bob.Tap("Light on the Tiles")
	bob.Audit()
	master.Audit()
	roll(bob, "2", "Roll · 70")
	roll(master, "9 11", "Roll for the rest")
	master.Shows("Wick acts in the Before phase", "Moss acts in the After phase: 2 -1 = 1 on Agility d20",
		"Real dice that were not needed: 11")
	for _, round := range []string{"Round 1", "Round 2"} {
		ann.Shows(round + " Your Turn")
		if round == "Round 1" {
			roll(ann, "9 1 2", "Attack with Agility")
		} else {
			ann.Tap("By hand")
			ann.Shows("move each die yourself")
			ann.Tap("Attack with Agility")
			roll(ann, "9 1 2", "Roll ·")
		}
		master.TapIn("#aim", "Moss")
		roll(bob, "1 8", "Roll ·")
		bob.Shows("Your Turn")
		bob.Audit()
		bob.TapIn("#fight", "End Turn")
	}
	ann.Shows("Round 3", "badly wounded")
	master.Tap("Damage or heal")
	master.TapIn("#blow", "Thug")
	master.Fill("#blow [name=amount]", "2")
	master.TapIn("#blow form", "Heal")
	master.Shows("Thug has 3 health")
	auditTheRest(master, "Wick")
}

func TestEachOfTwoChallengesSaysWhatItWillSpend(t *testing.T) {
	p := newParty(t, "quill")
	p.pressEnterIn(p.ann, "#create [name=name]", "Wick")
	p.ann.Tap("Roof Runner")
	p.ann.InView("#traits")
	for range 2 {
		p.api.do(`{"type":"challenge","trait":"Agility","die":"d20"}`)
	}
	const first, second = "[data-preview]:first-of-type", "[data-preview]:nth-of-type(2)"
	says := func(form, text string) {
		t.Helper()
		const script = `return document.querySelector(args[0])?.textContent.includes(args[1]) || null`
		browsertest.Eval[bool](p.ann, script, form, text)
	}
	p.ann.TapIn(first+" fieldset:has([name=down])", "10")
	says(first, "for 2 of your 3 points")
	p.ann.TapIn(second+" fieldset:has([name=down])", "12")
	says(second, "for 1 of your 3 points")
	p.api.do(`{"type":"say","text":"Meanwhile."}`)
	p.ann.Shows("Meanwhile.")
	says(first, "for 2 of your 3 points")

	p.ann.TapIn(first, "Roll ·")
	says(first, "for 1 of your 1 points")
	p.ann.TapIn(first, "Roll ·")
	p.referee.Shows("the Challenge d20 down to d10", "the Challenge d20 down to d12")
}

// A quillFight is four players on small phones against five NPCs. It counts the taps, none of which may need a scroll.
type quillFight struct {
	master  *browsertest.Tab
	players []*browsertest.Tab
	taps    int
}

var quillNames = []string{"Wick", "Moss", "Fenna", "Idris"}

// newQuillFight plays up to the first Round, in which two players act before the NPCs and two after.
func newQuillFight(t *testing.T) *quillFight {
	t.Helper()
	browser := browsertest.Start(t)
	s := newSite(t)
	api := s.newTable("quill")
	sit := func(seatNo int, width, height int64) *browsertest.Tab {
		tab := browser.Open(s.url+api.linkTo(seatNo), width)
		tab.Resize(width, height)
		tab.Tap("Take my seat")
		return tab
	}
	f := &quillFight{master: sit(1, 1280, 800)}
	for i, calling := range []string{"Roof Runner", "Barge Hauler", "Margin Witch", "Pass Guide"} {
		api.join(fmt.Sprint("Player ", i+1)).do(`{"type":"create","name":%q,"calling":%q}`, quillNames[i], calling)
		f.players = append(f.players, sit(i+2, 360, 640))
	}
	api.do(`{"type":"show","title":"The quay","text":"Fog lies on the water. A barge knocks at the steps, unlit."}`)
	for _, npc := range []string{"Dockside Bruiser", "Ink Hound", "Yard Dog", "Fencing Mistress", "Mirror Duchess"} {
		api.do(`{"type":"bring","npc":%q,"health":20,"damage":"1"}`, npc)
	}
	f.master.Shows("Call for initiative")
	f.master.Fill("#real-dice", "4")
	f.master.TapInView("#fight", "Call for initiative")
	for i, face := range []string{"6", "6", "1", "1"} {
		f.master.Sees("#waiting", quillNames[i])
		f.players[i].Fill("#real-dice", face)
		f.players[i].TapInView("[data-need]", "Roll ·")
	}
	return f
}

func (f *quillFight) tap(tab *browsertest.Tab, selector, text string) {
	tab.TapInView(selector, text)
	f.taps++
}

// attack has a player pick a foe, and hit it.
func (f *quillFight) attack(player int, foe, trait string) {
	tab := f.players[player]
	f.master.Sees("#waiting", quillNames[player])
	tab.Sees("#fight", "Your Turn")
	for _, text := range []string{"Mirror Duchess", "No Skill", "left", "Attack with Heart", "End Turn"} {
		tab.Sees("#fight", text)
	}
	tab.Sees("#scene", "The quay")
	f.tap(tab, ".targets", foe)
	tab.Fill("#real-dice", "6 1 2")
	f.tap(tab, "#fight", "Attack with "+trait)
	tab.Sees("#dock", foe+" takes 2 damage")
}

func TestAQuillRoundOfFourAgainstFiveTakesFewTapsAndNoScrolls(t *testing.T) {
	f := newQuillFight(t)
	f.attack(0, "Ink Hound", "Agility")
	f.attack(1, "Yard Dog", "Might")
	f.master.Sees("#fight", "She cannot do anything until someone in the room has done it first.")
	for i, npc := range []string{"Dockside Bruiser", "Ink Hound", "Yard Dog", "Fencing Mistress", "Mirror Duchess"} {
		victim := f.players[i%4]
		f.tap(f.master, "#aim", quillNames[i%4])
		f.master.Sees("#waiting", quillNames[i%4])
		victim.Sees("[data-need]", npc+" attacks.")
		victim.Sees("[data-need] .advice", "1 point")
		victim.Sees("#scene", "The quay")
		victim.Fill("#real-dice", "6 1") // a hit could call for a save, which is one more tap
		f.tap(victim, "[data-need]", "Roll ·")
	}
	f.attack(2, "Fencing Mistress", "Wits")
	f.attack(3, "Mirror Duchess", "Wits")
	f.master.Sees("#fight", "Round 2")
	if f.taps > 18 {
		t.Errorf("the Round took %d taps", f.taps)
	}

	// The target and the Skill stay ticked for the next Turn, and points and abilities do not.
	wick := f.players[0]
	wick.TapInView("#fight", "Hiding")
	wick.Shows("d12+2 against d8")
	wick.TapInView("#fight", "Been Here Before")
	wick.Shows("d12+2 against d6")
	wick.TapInView("#fight", "1 point")
	wick.Shows("d12+2 against d4")
	wick.TapInView("#fight", "Attack with Agility")
	wick.Shows("Waiting for Moss")
	wick.Sees("#strip", "2 Adventure Points")
	wantText(t, "the ticks", wick.Ticked("#fight .chips:not(.targets)"), "Hiding +2, No points")
	wick.Shows("d12+2 against d8")
}
