package hero_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestABlockStaysAsItWasRead(t *testing.T) {
	r := open(t, "elf thief", "@if not K1;First time.;@note K1;- [Again](#1);@else;Once more.;@end")
	r.tells("First time.")
	equal(t, r.Ways(), []play.Move{link(0)})
	r.do(link(0)).tells("Once more.")
	equal(t, r.Ways(), nil)
}

func TestProseBelowATestWaitsForItsResult(t *testing.T) {
	r := open(t, "elf thief", "@roll 2d6;@if magic > 0;The coin lands.;@end;- 2-6: [Low](#2);- 7-12: [High](#3);- [Any](#3)")
	equal(t, strings.Contains(r.told(), "lands"), false)
	r.do(roll, 3, 4).tells("You roll 7.", "The coin lands.")
	equal(t, r.Ways(), []play.Move{link(1), link(2)})
}

func TestVisitedMeansBeforeNow(t *testing.T) {
	r := open(t, "elf thief", "- [Stay](#1) @if not visited;- [Leave](#2) @if visited")
	equal(t, r.do(link(0)).Ways(), []play.Move{link(1)})
}

func TestSectionsThatGoRoundForEverLeaveTheReaderStuck(t *testing.T) {
	r := open(t, "elf thief", "@go 2;## 2;@go 1")
	equal(t, r.Run(&scene.Scene{}, wild(1), nil), play.Stuck)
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
	r := open(t, "elf thief", "@sells Rope for 1 @once;@sells Draught for 6;- [Again](#1)").do(play.Move{Verb: hero.Buy}).do(link(0))
	equal(t, len(r.Situation().Shop.Wares), 1)
	equal(t, r.do(play.Move{Verb: hero.Buy}).can(play.Move{Verb: hero.Buy}), false)
}

func TestTenThousandRandomGamesOfTheSampleBookEnd(t *testing.T) {
	b := content.Sample().Book
	outcomes, read := map[play.Outcome]int{}, map[string]bool{}
	for seed := range uint64(10_000) {
		recipe, pick := rules.QuickHeroes()[seed%18], rand.New(rand.NewPCG(seed, 1))
		recipe.Sex, recipe.Instrument = rules.Sexes[pick.IntN(2)], rules.Instruments[pick.IntN(3)]
		sc := &scene.Scene{Dice: dice.Seeded(seed)}
		g, _ := play.Start(sc, b, hero.RulesOf(b).RecipeOf(recipe))
		outcomes[g.Run(sc, wild(seed), func(play.Move) {
			if fault := brokenInvariant(g); fault != "" {
				t.Fatalf("seed %d, section %s: %s", seed, g.Section, fault)
			}
		})]++
		for _, e := range sc.Account {
			read[e.Text] = read[e.Text] || e.Kind == play.Arrival
		}
	}
	if t.Log(outcomes); outcomes[play.Stuck] > 0 || len(outcomes) != 4 {
		t.Errorf("want victory, defeat, neutral and death, got %v", outcomes)
	}
	for _, s := range b.Sections() {
		if !read[s.Name] {
			t.Errorf("no game came to section %s", s.Name)
		}
	}
}

func brokenInvariant(g *play.Game) string {
	s := &hero.StateOf(g).Hero
	for _, box := range rules.Characteristics {
		if s.Read(box) > s.Read(box.Max()) {
			return string(box) + " is over its maximum"
		}
	}
	inUse := map[rules.Kind]int{}
	for _, c := range s.Pack.All() {
		if c.InUse {
			inUse[c.Kind]++
		}
	}
	switch {
	case s.Now.Magic < 0 || s.Purse.Loose < 0 || s.Purse.Gold < 0:
		return "Magic or money is below 0"
	case s.Honor != s.Honor.At(s.Honor.Value) || s.Infamy != s.Infamy.At(s.Infamy.Value):
		return "a bar is out of bounds"
	case inUse[rules.Weapon]+inUse[rules.Shield] > 2 || inUse[rules.Suit] > 1:
		return "too much gear is in use"
	case s.Overloaded() && len(g.Ways()) > 0:
		return "an overloaded hero can go on"
	case hero.StateOf(g).Fight.Over() || hero.StateOf(g).Fighting() && !hero.StateOf(g).Fight.Foes.Any(hero.StateOf(g).Fight.Standing):
		return "a fight outlives its end"
	case s.Party.Any(func(c rules.Companion) bool { return c.Code != "" && s.Codes.Has(c.Code) != c.Alive() }):
		return "a companion's code is wrong"
	}
	return ""
}
