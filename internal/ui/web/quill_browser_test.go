package web

import (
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
	bob.Tap("Bump your next initiative")
	bob.TapIn("#ready", "Light on the Tiles")
	bob.Tap("Declare")
	bob.Shows("declared")
	if !browsertest.Eval[bool](bob, `return document.querySelector("#ready [name=abilities]").defaultChecked`) {
		t.Error("the form forgets an ability that is declared")
	}
	master.Shows("Moss")
	master.Tap("Make up an NPC")
	master.Fill("#invent [name=npc]", "Thug")
	master.Tap("Set it out")
	roll(master, "6 9 2 11", "Roll initiative")
	master.Shows("Wick acts in the Before phase", "Moss acts in the After phase: 2 on Agility d20",
		"Real dice that were not needed: 11")
	for _, round := range []string{"Round 1", "Round 2"} {
		ann.Shows(round)
		ann.Tap("Attack with Agility")
		roll(ann, "9 1 2", "Roll ·")
		master.Tap("Attack Moss")
		roll(bob, "1 8", "Roll ·")
		bob.Shows("Your Turn")
		bob.Audit()
		bob.TapIn("#turn", "End Turn")
	}
	ann.Shows("Round 3", "Thug takes 2 damage")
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
