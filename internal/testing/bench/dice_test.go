package bench

import (
	"math"
	"os/exec"
	"testing"
	"time"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func BenchmarkOddsBesideIcepool(b *testing.B) {
	for _, text := range []string{"100d6", "1000d6", "100d100", "20d20kh10", "100d20kh50", "10d10!", "10d10!!kh5"} {
		b.Run(text, func(b *testing.B) {
			var odds *dice.Odds
			for b.Loop() {
				expr, err := dice.Parse(text)
				must(b, err)
				odds, err = expr.Odds(b.Context())
				must(b, err)
			}
			exact, _ := odds.Mean()
			mean, _ := exact.Float64()
			besideIcepool(b, text, mean)
		})
	}
	b.Run("duel", func(b *testing.B) {
		sheet, err := hero.QuickHeroes()[0].Make(&scene.Scene{})
		must(b, err)
		sheet.Now.Endurance = 30
		var e hero.Encounter
		twin := hero.Foe{Fighter: hero.Fighter{Name: "Twin", Scores: sheet.Now}}
		must(b, e.Add(twin, 1))
		var odds tactics.Forecast
		for b.Loop() {
			odds, err = tactics.Fight(b.Context(), hero.NewFight(e), sheet, tactics.MostMemory)
			must(b, err)
		}
		besideIcepool(b, "duel", odds.Best.Win)
	})
}

// besideIcepool holds a finished benchmark against Icepool's time and result.
func besideIcepool(b *testing.B, name string, result float64) {
	b.Helper()
	peer, ok := timePeer(b, python(), "testdata/time_icepool.py", name)
	if !ok {
		return
	}
	compare(b, peer, 50)
	if math.Abs(peer.Result-result) > 1e-6 {
		b.Errorf("we find %v, and Icepool %v", result, peer.Result)
	}
}

func BenchmarkRollBesideRPGDiceRoller(b *testing.B) {
	expr, err := dice.Parse("4d6kh3+2")
	must(b, err)
	source := dice.Random()
	for _, way := range []struct {
		name   string
		target float64
		roll   func()
	}{
		{"Total", 50, func() { _, _ = expr.Total(source) }},
		{"WithEveryDie", 1, func() { _, _ = expr.Roll(source) }},
	} {
		b.Run(way.name, func(b *testing.B) {
			for b.Loop() {
				way.roll()
			}
			if peer, ok := timePeer(b, "node", "testdata/time-roller.cjs"); ok {
				compare(b, peer, way.target)
			}
		})
	}
}

func BenchmarkStartAndRoll(b *testing.B) {
	program := build(b)
	for b.Loop() {
		roll := exec.CommandContext(b.Context(), program, "roll", "d20") //nolint:gosec // built above
		must(b, roll.Run())
	}
	within(b, 30*time.Millisecond)
}
