package tactics

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// against sets a Human Adventurer, who has 4 in each shared score, against n foes.
func against(t *testing.T, n int, scores hero.Scores) (hero.Fight, hero.Sheet) {
	t.Helper()
	sheet, err := hero.QuickHeroes()[0].Make(&scene.Scene{})
	if err != nil {
		t.Fatal(err)
	}
	var e hero.Encounter
	if err := e.Add(hero.Foe{Fighter: hero.Fighter{Name: "Rat", Scores: scores}}, n); err != nil {
		t.Fatal(err)
	}
	return hero.NewFight(e), sheet
}

func TestTheOddsOfACheckAreThoseCountedByHand(t *testing.T) {
	_, sheet := against(t, 1, hero.Scores{})
	odds := Check(hero.Check{Scores: immutable.ListOf(hero.Power), Difficulty: 12}, sheet, false)
	near(t, "2 to 6", odds[hero.Fail], 15.0/36)
	near(t, "7 to 9", odds[hero.Moderate], 15.0/36)
	near(t, "10 to 12", odds[hero.Great], 6.0/36)
}

func TestTheOddsOfADuelToTheFirstWoundAreThoseCountedByHand(t *testing.T) {
	fight, sheet := against(t, 1, hero.Scores{Dexterity: 4, Power: 4, Evasion: 4, Endurance: 1})
	sheet.Now.Endurance = 1
	got, err := Fight(t.Context(), fight, sheet, MostMemory)
	if err != nil {
		t.Fatal(err)
	}
	wounds := 21.0 / 36 * 33.0 / 36 // either side's blow hits, and then does damage
	win := wounds / (1 - (1-wounds)*(1-wounds))
	near(t, "win", got.Best.Win, win)
	near(t, "lose", got.Best.Lose, 1-win)
	near(t, "1 Endurance left", got.Best.Endurance[1], win)
}

func TestFightOddsEqualAPlainSearch(t *testing.T) {
	forRandomFights(t, 120, func(t *testing.T, fight hero.Fight, sheet hero.Sheet) {
		got, err := Fight(t.Context(), fight, sheet, MostMemory)
		if err != nil {
			t.Fatal(err)
		}
		plain := searchPlainly(fight, sheet, offeredActions)
		near(t, "win", got.Best.Win, plain.worth(0))
		if got.Surviving != nil {
			near(t, "survive", got.Surviving.Win+got.Surviving.Flee, plain.worth(1))
		}
		sheet.Now.Magic = 0
		near(t, "win with no Magic", got.NoMagic.Win, searchPlainly(fight, sheet, offeredActions).worth(0))
	})
}

func TestPickingAResultWholeEqualsRollingEveryFace(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	side := func(magic bool) hero.Side {
		scores := hero.Scores{
			Dexterity:  r.IntN(7),
			Power:      r.IntN(5),
			Evasion:    r.IntN(7),
			Armor:      r.IntN(3),
			MagicArmor: r.IntN(2),
		}
		return hero.Side{Scores: scores, Modifier: r.IntN(3) - 1, Unarmed: r.IntN(3) == 0, Magic: magic}
	}
	var quick scene.Chance // kept, so that what it has counted is used again
	everyFace := scene.Chance{EveryFace: true}
	for i := range 300 {
		blow := hero.Blow{Attacker: side(i%3 == 1), Defender: side(i%3 == 2)}
		gap := map[int]float64{}
		var damage int
		strike := func(sc *scene.Scene) { damage = blow.Strike(sc) }
		quick.Each(strike, func(p float64) { gap[damage] += p })
		everyFace.Each(strike, func(p float64) { gap[damage] -= p })
		for damage, p := range gap {
			if math.Abs(p) > 1e-12 {
				t.Errorf("%+v: %d damage is off by %g", blow, damage, p)
			}
		}
	}
}

func TestAFightThatIsTooLargeIsRefused(t *testing.T) {
	fight, sheet := against(t, 12, hero.Scores{Endurance: 6})
	if _, err := Fight(t.Context(), fight, sheet, MostMemory); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too many positions give %v", err)
	}
	fight, sheet = against(t, 1, hero.Scores{Endurance: 6})
	sheet.Now.Endurance = 9999
	sheet.Now.Magic = 9999
	if _, err := Fight(t.Context(), fight, sheet, MostMemory); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too many cells give %v", err)
	}
}

func TestACancelledSearchStops(t *testing.T) {
	fight, sheet := against(t, 1, hero.Scores{Endurance: 6})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fight(ctx, fight, sheet, MostMemory); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
