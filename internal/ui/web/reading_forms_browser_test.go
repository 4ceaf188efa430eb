package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

// These tests hold a reader's taps, keys and forms to what was meant.

var tower = `---
title: Rain
rules: none
---
## 1
[Climb](#2) or [wait](#1).
## 2
[Climb](#3) or [wait](#2).
## 3
` + strings.Repeat("The stair winds on.\n\n", 40) + `@roll 3d20
- [Out](#top)
## top
@ending victory
`

func openTower(t *testing.T) (*browsertest.Browser, *browsertest.Tab) {
	t.Helper()
	browser := browsertest.Start(t)
	return browser, browser.Open(withStory(t, tower).url+storyPath, 360)
}

func section(tab *browsertest.Tab) string {
	return browsertest.Eval[string](tab, `return document.querySelector("main").dataset.section`)
}

func TestADoubleTapFollowsOneLinkAndEntersOneDie(t *testing.T) {
	_, tab := openTower(t)
	tab.TapIn("#choices", "wait") // so that the title page is gone, and the next section's link takes this one's place
	tab.DoubleTap(".prose", "Climb")
	wantText(t, "the section", section(tab), "2")

	tab.TapIn(".prose", "Climb")
	tab.TapIn("#dice-options", "Dice")
	tab.Tap("I roll real dice")
	tab.TapIn("#choices", "Roll")
	tab.DoubleTap(".faces", "5")
	tab.Shows("So far: 5")
	for _, key := range []string{"1", "7", "2", "7", kb.Enter} { // there is no 27
		tab.Press(key)
	}
	tab.Shows("So far: 5, 17")
	tab.Audit()
	tab.Press("1")
	tab.Press(kb.Enter)
	tab.Shows("You roll 23.")
}

func TestAByHandFormOutlivesAStepInAnotherWindow(t *testing.T) {
	browser, tab := openTower(t)
	other := browser.OpenBeside(tab, browsertest.Eval[string](tab, "return location.href"), 1280)
	openCodes := func(tab *browsertest.Tab) {
		tab.Tap("By hand")
		tab.Tap("Change codes")
	}
	openCodes(tab)
	tab.Fill("[name=codes]", "K1 K2")
	openCodes(other)
	other.Fill("[name=memorized-section]", "top")
	other.Tap("Write it in")
	other.Shows("By hand: Change codes")

	tab.Tap("Write it in")
	tab.Shows("has changed since you opened this")
	wantText(t, "what was typed", tab.Value("[name=codes]"), "K1 K2")
	wantText(t, "what the other window changed", tab.Value("[name=memorized-section]"), "top")
	tab.Tap("Write it in")
	tab.Shows("You note K1.")
}

func TestTheResultOfAToolIsInViewAndNoPlayIsLostByGoingBack(t *testing.T) {
	_, tab := openTower(t)
	for range 2 {
		tab.TapIn(".prose", "Climb")
	}
	tab.Tap("By hand")
	tab.Tap("Roll dice")
	tab.TapIn("form", "Roll")
	tab.InView(".events li")
	tab.TapIn("#choices", "Roll")
	tab.TapIn("#choices", "Out")

	tab.Tap("The way you took")
	tab.Tap("Return here: 1")
	tab.Tap("Step forward")
	wantText(t, "the section", section(tab), "2")
	tab.Shows("Skip ahead to Section top")
	tab.Audit()
	tab.TapIn("#choices", "wait")
	tab.Tap("Journal")
	tab.Audit()
	tab.TapIn("#others", "Go there")
	tab.Shows("Victory")
}

func TestAFormWithNoScriptKeepsOnlyWhatWasChanged(t *testing.T) {
	v := withStory(t, tower).guest()
	save := v.get(storyPath).path
	stale := "&stamp=" + v.field("stamp")
	const form = "tool=codes&was-codes=&was-memorized-section=&codes=%s&memorized-section=%s"
	first := fmt.Sprintf(form, "", "top") + stale
	v.post(save, first)
	v.post(save, first).sees(409, "nothing was done twice")
	v.post(save, fmt.Sprintf(form, "K1", "")+stale)
	v.sees(409, `name="codes" value="K1"`, `name="memorized-section" value="top"`)
}
