package reader_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	herobook "github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/store"
)

func TestADieThatNobodyOwnsSaysHowToRollIt(t *testing.T) {
	for sides, want := range map[int]string{
		1:   "There is nothing to roll: it is always 1.",
		2:   "Roll a d6: 1 to 3 is 1, and 4 to 6 is 2.",
		3:   "Roll a d6: 1 or 2 is 1, 3 or 4 is 2, and 5 or 6 is 3.",
		4:   "",
		5:   "Roll a d6, and roll again if it shows 6.",
		6:   "",
		7:   "Roll a d8, and roll again if it shows 8.",
		14:  "Roll a d20, and roll again if it shows more than 14.",
		20:  "",
		30:  "Roll a d100, and roll again if it shows more than 30.",
		100: "",
		120: "Roll a d10 for each of 3 digits, counting 10 as 0. Roll them all again unless they make 1 to 120.",
	} {
		wanted := reader.DieWanted{Sides: sides}
		if got := wanted.How(); got != want {
			t.Errorf("d%d: got %q, want %q", sides, got, want)
		}
	}
}

func TestADieForATargetSaysWhoIsWhich(t *testing.T) {
	f := newFixture(t)
	b := f.edition(
		"foes:", "companions: {Mira: {dexterity: 3, evasion: 3, endurance: 9}}\nfoes:",
		"@gain 1d100 coins\n- [On](#2)", "@recruit Mira\n@fight 2 Ogre\n- win: [On](#2)",
	)
	recipe, err := play.RulesOf(b).Recipe("")
	must(t, err)
	r, err := reader.Begin(t.Context(), f, b, reader.Save{Owner: store.Host, RealDice: true}, recipe, reader.Typed{})
	must(t, err)

	meanings := map[string][]string{} // by what is asked
	var typed reader.Typed
	for range 20 {
		err := r.Move(t.Context(), play.Move{Verb: herobook.Resolve}.String(), typed)
		wanted, asks := errors.AsType[*reader.DieWanted](err)
		if !asks {
			t.Fatalf("got %v, want a die", err)
		}
		if wanted.Meanings != nil {
			meanings[wanted.Error()] = wanted.Meanings
		}
		typed.Faces = append(typed.Faces, 1)
	}
	want := map[string][]string{
		"Roll a d2 for Mira: a target":   {"Ogre 1", "Ogre 2"},
		"Roll a d2 for Ogre 1: a target": {"You", "Mira"},
		"Roll a d2 for Ogre 2: a target": {"You", "Mira"},
	}
	if diff := cmp.Diff(want, meanings); diff != "" {
		t.Error(diff)
	}
}
