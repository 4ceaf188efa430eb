package hero_test

import (
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
)

func TestProseBelowATestWaitsForItsResult(t *testing.T) {
	r := open(t, "elf thief", "@roll 2d6;@if magic > 0;The coin lands.;@end;"+
		"- 2-6: [Low](#2);- 7-12: [High](#3);- [Any](#3)")
	equal(t, strings.Contains(r.told(), "lands"), false)
	r.do(roll, 3, 4).tells("You roll 7.", "The coin lands.")
	equal(t, r.Ways(), []play.Move{link(1), link(2)})
}

func TestVisitedMeansBeforeNow(t *testing.T) {
	r := open(t, "elf thief", "- [Stay](#1) @if not visited;- [Leave](#2) @if visited")
	r.do(link(0))
	equal(t, r.Ways(), []play.Move{link(1)})
}

func TestAClosedLinkSaysWhatItLacks(t *testing.T) {
	for condition, want := range map[string]string{
		"@if Thief and has Rope":       "Needs the Rope",
		"@if Dwarf or Adventurer":      "Needs a Dwarf or an Adventurer",
		"@if not (Elf or has Dagger)":  "Needs anyone but an Elf and you to be without the Dagger",
		"@if honor >= 2 and time != 0": "Needs Honor of 2 or more and Time other than 0",
		"@pay 12 coins":                "Needs 12 Coins",
	} {
		r := open(t, "elf thief", "- [On](#2) "+condition)
		equal(t, r.Needs(r.Here().Links[0]), want)
	}
}

func TestAOneOffWareSellsOut(t *testing.T) {
	buyFirst := play.Move{Verb: hero.Buy}
	r := open(t, "elf thief", "@sells Rope for 1 @once;@sells Draught for 6;- [Again](#1)")
	r.do(buyFirst).do(link(0))
	wares := r.Situation().Shop.Wares
	if len(wares) != 1 || wares[0].Name != "Draught" {
		t.Fatalf("the shop has %+v, want only the Draught", wares)
	}
	r.do(buyFirst)
	equal(t, r.can(buyFirst), false) // the money has run out
}
