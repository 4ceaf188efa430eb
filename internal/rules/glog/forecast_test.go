package glog_test

import (
	"math"
	"testing"

	"github.com/rollbook/rollbook/dice"
	. "github.com/rollbook/rollbook/internal/rules/glog" //nolint:revive // the tests speak in its nouns
	"github.com/rollbook/rollbook/internal/rules/scene"
	game "github.com/rollbook/rollbook/internal/tabletop/glog"
)

func near(t *testing.T, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

// duel sets out a Dummy with this many HP against Ann alone, who has a Sword.
func duel(t *testing.T, hp int) *table {
	t.Helper()
	tb := newTable(t, "Plain", "Sword")
	tb.Remove(tb.bob)
	tb.ok(tb.SummonLots([]Lot{game.ParseLot("Dummy")}))
	tb.Monsters[0].HP = hp
	return tb
}

func TestAnExactForecastIsThatWorkedOutByHand(t *testing.T) {
	// Half of each side's attacks land, and the first that does ends the fight. So whoever starts wins 2 times in 3.
	tb := duel(t, 1)
	tb.Monsters[0].Attacks = []Attack{{Dodge: Normal, Damage: scene.Dice{Plus: 5}}}
	bleedsOut := math.Pow(0.75, FatalWounds) // a roll to pull through needs 16 or more
	for surprised, win := range map[bool]float64{false: 2.0 / 3, true: 1.0 / 3} {
		f := tb.Foresee(surprised, nil)
		near(t, f.Win, win)
		near(t, f.Falls, 1-win)
		near(t, f.Dies, (1-win)*bleedsOut)
		equal(t, f.Runs, 0)
	}
}

func TestAnExactForecastAgreesWithASimulatedOne(t *testing.T) {
	tb := duel(t, 6)
	exact := tb.Foresee(false, nil)
	equal(t, exact.Runs, 0)
	near(t, exact.Win+exact.Falls, 1)

	// Onlookers who never attack and are never hit make the fight too large to count, and change nothing else.
	for range 3 {
		tb.Characters = append(tb.Characters, &Character{Vitals: Vitals{HP: 1}})
	}
	simulated := tb.Foresee(false, dice.Seeded(1))
	equal(t, simulated.Runs, 10_000)
	near(t, simulated.Margin, 0.0098)
	gap := max(math.Abs(exact.Win-simulated.Win), math.Abs(exact.Dies-simulated.Dies))
	if exact.Win < 0.3 || gap > 2*simulated.Margin {
		t.Errorf("exact %+v, simulated %+v", exact, simulated)
	}
}
