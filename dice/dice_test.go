package dice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func mustParse(t testing.TB, text string) *Expr {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

func TestSpellingsOfOtherRollersAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"D20":                 "1d20",
		"d%":                  "1d100",
		"4 d F":               "4dF",
		"4d6k3":               "4d6kh3",
		"4d6d1":               "4d6dl1",
		"4d6ph1pl1":           "4d6dh1dl1",
		"2d20kh":              "2d20kh1",
		"3d6x":                "3d6!",
		"3d6e6":               "3d6!=6",
		"3d6xo":               "3d6xo",
		"2d6rr1r2":            "2d6r=1r=2",
		"2d6mi2ma5":           "2d6min2max5",
		"5d10cs>=8f=1":        "5d10>=8f=1",
		"2d6 >= 7":            "2d6 >= 7",
		"/r 2d6[fire] # ouch": "2d6[fire]",
		"2d(2*4)":             "2d(2 * 4)",
		"1d6 − 1":             "1d6 - 1",
		"d12down":             "1d12down1",
	} {
		if e, err := Parse(text); err != nil || e.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, e, err, want)
		}
	}
}

func TestExplainSaysHowAnExpressionWasRead(t *testing.T) {
	for text, want := range map[string]string{
		"3d6r1!kh2": "3d6 (reroll while a die is exactly 1, then add a die for each that is the highest face, " +
			"then keep the highest 2)",
		"5d10>=8f1":     "5d10 (count each that is at least 8, less each that is exactly 1)",
		"d12down2":      "1d12 (2 steps down the ladder)",
		"2d6 >= 7":      "1 if 2d6 is at least 7, else 0",
		"2d6 until > 4": "2d6, rolled again until it is over 4",
		"max(1d4*2, 3)": "max(1d4 × 2, 3)",
	} {
		if got := mustParse(t, text).Explain(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAnErrorPointsAtThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "1: the expression ends",
		"2d6 damage":                `5: found "damage"`,
		"2d":                        "3: the expression ends where the number of sides",
		"(1d6":                      "1: this bracket is never closed",
		"d1!":                       "3: this would never stop",
		"1d6r<7":                    "4: this would never stop",
		"5d10>=8!":                  "8: dice cannot explode",
		"1/0":                       "2: this divides by zero",
		"9**9**9":                   "2: a number here would pass",
		"4**0.5":                    "2: a power must be a whole number",
		"999999999d999999999":       "1: 999999999 dice are too many",
		"d20up":                     "1: no die goes above d20",
		"d7up":                      "1: a d7 is not on the ladder",
		"2^3":                       `2: found "^"`,
		strings.Repeat("(", 10_000): "1: the expression is too long",
		strings.Repeat("(", 1000):   "101: this is nested too deeply",
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), "at character "+want) {
			t.Errorf("%.20s: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatMayNotBeMeantGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"2d6>=7":    "No die of 2d6>=7 can pass",
		"2d6x10":    "can explode",
		"2d6>4":     "Roll20 includes it",
		"d66":       "write d66t",
		"4d6kh3>=5": "",
	} {
		got := strings.Join(mustParse(t, text).Warnings(), " ")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// script is a Source that gives its faces in order.
type script []int

func (s *script) Roll(int) int {
	face := (*s)[0]
	*s = (*s)[1:]
	return face
}

func TestARollShowsWhatBecameOfEachDie(t *testing.T) {
	got, _ := mustParse(t, "3d6r1!kh3[fire]+2").Roll(&script{1, 6, 2, 4, 3})
	want := Roll{Total: 15, Pools: []Pool{{Expr: "3d6r=1!kh3", Label: "fire", Total: 13, Dice: []Die{
		{Sides: 6, Face: 1, Value: 1, Rerolled: true},
		{Sides: 6, Face: 4, Value: 4},
		{Sides: 6, Face: 6, Value: 6, Exploded: true},
		{Sides: 6, Face: 3, Value: 3},
		{Sides: 6, Face: 2, Value: 2, Dropped: true},
	}}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestANoteSaysWhatBecameOfADie(t *testing.T) {
	for want, die := range map[string]Die{
		"":                              {Face: 3, Value: 3},
		"success":                       {Face: 9, Value: 1, Counted: true},
		"failure":                       {Face: 1, Value: -1, Counted: true},
		"rerolled":                      {Face: 1, Value: 1, Rerolled: true},
		"as 5 and exploded and dropped": {Face: 6, Value: 5, Exploded: true, Dropped: true},
	} {
		if got := die.Note(); got != want {
			t.Errorf("%+v: got %q, want %q", die, got, want)
		}
	}
}

func TestAnAbridgedRollKeepsItsTotalAndSaysWhatIsLeftOut(t *testing.T) {
	roll, _ := mustParse(t, "1d4 + 3d6 + 1d8").Roll(&script{2, 4, 5, 6, 7})
	want := Roll{Total: 24, Pools: []Pool{
		{Expr: "1d4", Total: 2, Dice: []Die{{Sides: 4, Face: 2, Value: 2}}},
		{Expr: "3d6", Total: 15, Label: "and 2 more", Dice: []Die{{Sides: 6, Face: 4, Value: 4}}},
	}}
	if diff := cmp.Diff(want, roll.Abridged(3)); diff != "" {
		t.Error(diff)
	}
}

func TestASmallPoolRollsAsAnyPoolDoes(t *testing.T) {
	modifiers := []string{"", "kh3", "kl2", "dh1", "dl5"}
	for seed := range uint64(200) {
		text := fmt.Sprintf("%dd%d%s", seed%17, 1+seed%7, modifiers[seed%5])
		small := mustParse(t, text)
		general := mustParse(t, text+"min1min1") // which changes nothing, but is no small pool
		want, _ := general.Roll(Seeded(seed))
		got, _ := small.Roll(Seeded(seed))
		total, _ := small.Total(Seeded(seed))
		if total != want.Total || got.Total != want.Total || !slices.Equal(got.Pools[0].Dice, want.Pools[0].Dice) {
			t.Errorf("%s: %v and %d, want %v", text, got, total, want)
		}
	}
}

func TestSeededRollsFollowTheOdds(t *testing.T) {
	const rolls = 40_000
	for _, text := range []string{
		"d20", "4d6kh3+2", "3d6!", "5d10!!kh3", "6d10>=6f=1", "{2d6,1d12}kl1", "d66t", "2d6 until >= 6",
	} {
		e := mustParse(t, text)
		seen := map[int64]float64{}
		source := Seeded(1)
		for range rolls {
			roll, _ := e.Roll(source)
			seen[roll.Total]++
		}
		for _, o := range oddsOf(t, text).Outcomes() {
			if want := o.Chance * rolls; math.Abs(seen[o.Value]-want) > 4.5*math.Sqrt(want)+2 {
				t.Errorf("%s: %d came up %.0f times, not about %.0f", text, o.Value, seen[o.Value], want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"4d6kh3+2", "{2d6,1d12/2}>=8", "(1d4)d6!!>=5r1min2cs>3f=1", "floor(-d%/3)**2[a] # b",
		"2d6 until >= 6", "d8up2! !", "3dF!pkl2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if fault, ok := errors.AsType[*Error](err); ok && fault.Error() != "" {
			return
		}
		again, err := Parse(e.String())
		if len(e.String()) <= maxLength && (err != nil || again.String() != e.String()) {
			t.Fatalf("%q is spelled %q, which reads as %v, %v", text, e, again, err)
		}
		roll, rollErr := e.Roll(Seeded(1))
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if odds, err := e.Odds(ctx); err == nil && rollErr == nil {
			if chance, exact := odds.Chance(roll.Total); exact && chance.Sign() == 0 {
				t.Fatalf("%q rolled %d, which has no chance", text, roll.Total)
			}
			odds.Mean()
			odds.Outcomes()
		}
	})
}
