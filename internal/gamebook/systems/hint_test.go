package systems_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/solve/plain"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func begun(b *book.Book, seed uint64) (*play.Game, *scene.Scene) {
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: seed}, Quiet: true}
	starts := solve.Starts(b)
	g := play.New(b, starts[int(seed)%len(starts)])
	g.Begin(sc)
	return g, sc
}

// followHints plays a game by its hints, and gives the chores that they advised.
func followHints(t *testing.T, g *play.Game, sc *scene.Scene) (chores []string) {
	t.Helper()
	solver := solve.New(g.Book)
	for range 300 {
		hint, err := solver.Hint(t.Context(), g)
		if g.Outcome() != "" || err != nil || hint.Victory == 0 {
			return chores
		}
		if !slices.Contains(g.Moves(), hint.Move) {
			t.Fatalf("the hint %v is no move in section %s", hint.Move, g.Section)
		}
		if !slices.Contains(g.Ways(), hint.Move) {
			choice := g.Describe(hint.Move)
			chores = append(chores, choice.About+": "+choice.Text)
		}
		g.Do(sc, hint.Move)
	}
	t.Fatalf("the hints go round for ever through section %s", g.Section)
	return nil
}

const hintFront = `---
title: Hints
items:
  Potion: {use: gain 5 endurance}
  Whistle: {use: note K1}
foes: {Rat: {dexterity: 2, power: 1, evasion: 2, endurance: 2}}
---
## 1
`

const hintEndings = "\n## won\n@ending victory\n## lost\n@ending defeat"

func TestAHintAdvisesOnlyTheChoresThatGainSomething(t *testing.T) {
	t.Parallel()
	const check = "@check evasion 10\n- success: [On](#2)\n"
	const fight = "\n## 2\n@fight Rat\n- win: [On](#won)\n"
	const loop = "\n- [On](#2)\n## 2\n- [On](#3)\n## 3\n- [Back](#2)\n- [On](#won)"
	for name, c := range map[string]struct {
		sections string
		chores   int
	}{
		"a check before a fight":      {check + "- fail: [On](#lost)" + fight, 0},
		"a check that is tried again": {check + "- fail: [Again](#1)" + fight, 0},
		"a check that is no matter":   {"@check power 10\n- success: [On](#2)\n- fail: [On](#2)" + fight, 0},
		"a fight that is no matter":   {"@fight Rat\n- win: [On](#won)\n- lose: [On](#won)", 0},
		"a potion in a loop":          {"@take Potion" + loop, 0},
		"a whistle in a loop":         {"@take Whistle" + loop + " @if K1", 1},
	} {
		t.Run(name, func(t *testing.T) {
			b, err := systems.All.Parse("book.md", []byte(hintFront+c.sections+hintEndings))
			if err != nil {
				t.Fatal(err)
			}
			for seed := range uint64(3) { // a human, an elf and a dwarf
				g, sc := begun(b, seed)
				if chores := followHints(t, g, sc); len(chores) != c.chores {
					t.Errorf("the %s is told %q", play.NameOf(b, g.State), chores)
				}
			}
		})
	}
}

// corridor writes a book in which every hero wins, with anything in hand and without using anything. It has loops, and
// under the hero rules checks and fights.
func corridor(system string, seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 12))}
	g.line("---\ntitle: Corridor\nrules: %s\ncounters: {Tide: [0, 3]}", system)
	g.line("items: {Key: {}, Charm Stone: {use: %s}}", g.pick("gain 1 Tide", "note K1", "drop Key"))
	tests := []string{"", "@roll 1d2\n- 1: [On](#NEXT)\n- 2: [On](#BACK)"}
	if system == hero.System.Name {
		g.line("foes: {Rat: {dexterity: 2, power: 1, evasion: 2, endurance: 2}}")
		tests = append(tests,
			"@check power 9\n- success: [On](#NEXT)\n- fail: [On](#BACK)",
			"@check evasion 9\n- success: [On](#NEXT)\n- fail: [On](#NEXT)",
			"@fight Rat\n- win: [On](#NEXT)\n- lose: [On](#NEXT)")
	}
	g.line("---")
	const sections = 4
	for n := 1; n <= sections; n++ {
		g.line("## %d\n@take %s", n, g.pick("Key", "Charm Stone", "Charm Stone"))
		body := g.pick(tests...)
		if body == "" {
			body = "- [Back](#BACK)\n- [On](#NEXT) @if K1 or Tide >= 1\n- [On](#NEXT)"
		}
		g.line("%s", strings.NewReplacer("NEXT", fmt.Sprint(n+1), "BACK", fmt.Sprint(1+g.IntN(n))).Replace(body))
	}
	g.line("## %d\n@ending victory", sections+1)
	return g.text.String()
}

func TestWhereNoChoreIsNeededTheHintsWinWithoutOne(t *testing.T) {
	t.Parallel()
	for _, system := range systems.All {
		for seed := range uint64(40) {
			text := corridor(system.Name, seed)
			g, sc := begun(parse(t, system, text), seed)
			if chores := followHints(t, g, sc); chores != nil || g.Outcome() != play.Victory {
				t.Errorf("seed %d ends in %q, by %q:\n%s", seed, g.Outcome(), chores, text)
			}
		}
	}
}

func TestFollowingHintsNeverGoesRoundForEverAndHasNoChoreThatCouldWait(t *testing.T) {
	t.Parallel()
	for _, system := range systems.All {
		for seed := range uint64(150) {
			t.Run(fmt.Sprint(system.Name, "/", seed), func(t *testing.T) {
				text := generatedBook(system.Name, seed)
				t.Log(text)
				b := parse(t, system, text)
				g, sc := begun(b, 0)
				sc.Dice = &play.SeededDice{Seed: seed}
				if reference := plain.Solve(b, solve.Starts(b)[0], 2000); reference != nil {
					followHints(t, g, sc)
					checkChores(t, b, reference)
				}
			})
		}
	}
}

// checkChores fails where a hint is a chore, outside any loop, and some way on is as good.
func checkChores(t *testing.T, b *book.Book, reference *plain.Search) {
	t.Helper()
	solver := solve.New(b)
	chart := live.Of(b)
	for i := 1; i < len(reference.Games); i += 1 + len(reference.Games)/10 {
		g := reference.Games[i]
		if g.Outcome() != "" || chart.At(g.Here()).Looped {
			continue
		}
		hint, err := solver.Hint(t.Context(), g)
		if err != nil || hint.Victory == 0 || slices.Contains(g.Ways(), hint.Move) {
			continue
		}
		for _, way := range g.Ways() {
			if reference.After(g, way) > reference.Values[i]-1e-12 {
				t.Errorf("in section %s the hint is %v, and %v is as good", g.Section, hint.Move, way)
			}
		}
	}
}

func TestAHintChangesGearThatHelpsAndLeavesTheWeaponInHand(t *testing.T) {
	t.Parallel()
	front := strings.Replace(hintFront, "items:", "items:\n  Mail: {kind: armor, armor: 2}", 1)
	const sections = "@take Mail\n@fight Ogre\n- win: [On](#won)"
	front = strings.Replace(front, "{Rat:", "{Ogre: {dexterity: 12, power: 4, evasion: 2, endurance: 9}, Rat:", 1)
	b, err := systems.All.Parse("book.md", []byte(front+sections+hintEndings))
	if err != nil {
		t.Fatal(err)
	}
	g, sc := begun(b, 0)
	sheet := &hero.StateOf(g).Hero
	mail := sheet.Find("Mail")
	if sheet.Pack.At(mail).InUse {
		g.Do(sc, play.Move{Verb: hero.Equip, Index: mail})
	}
	if chores := followHints(t, g, sc); len(chores) != 1 || !strings.HasPrefix(chores[0], "Mail") {
		t.Errorf("the hero is told %q", chores)
	}
}

func TestAHeroWithVastScoresGetsBoundsAndNoHint(t *testing.T) {
	t.Parallel()
	const gain = "@gain 9999 max endurance\n@gain 9999 max magic\n"
	for _, sections := range []string{gain + "- [On](#won)", "- [On](#2)\n## 2\n" + gain + "- [On](#won)"} {
		b, err := systems.All.Parse("book.md", []byte(hintFront+sections+hintEndings))
		if err != nil {
			t.Fatal(err)
		}
		g, _ := begun(b, 0)
		if _, err := solve.New(b).Hint(t.Context(), g); !errors.Is(err, solve.ErrNoHint) {
			t.Errorf("the hint gives %v", err)
		}
		got, _ := solve.New(b).Solve(t.Context(), solve.Starts(b)[0])
		if got.Exact || got.Upper != 1 || !strings.Contains(got.Large, "too much Endurance and Magic in section") {
			t.Errorf("got %+v", got.Result)
		}
	}
}
