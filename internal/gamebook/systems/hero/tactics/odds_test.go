package tactics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func randomFight(r *rand.Rand) (hero.Fight, hero.Sheet) {
	quiet := &scene.Scene{Quiet: true}
	fighter := func(name string) hero.Fighter {
		endurance := 1 + r.IntN(3)
		scores := hero.Scores{Dexterity: r.IntN(6), Power: r.IntN(4), Evasion: r.IntN(6), Armor: r.IntN(2), Endurance: endurance}
		return hero.Fighter{Name: name, Scores: scores, MaxEndurance: endurance, Shoots: r.IntN(3) == 0, ShotPower: 2}
	}
	s, _ := hero.QuickHeroes()[r.IntN(18)].Make(quiet)
	s.Now.Endurance, s.Now.Magic, s.Honor = 1+r.IntN(3), r.IntN(4), record.Bar{}
	if r.IntN(3) == 0 {
		s.Take(quiet, hero.Item{Name: "Bow", Kind: hero.Ranged, Bonus: hero.Scores{Power: 2}})
	}
	if r.IntN(3) == 0 {
		s.Recruit(quiet, hero.Companion{Fighter: fighter("Ally")}, false)
	}
	e := hero.Encounter{Surprised: r.IntN(4) == 0, Escape: r.IntN(2) * 11, Retreat: r.IntN(5) / 4 * 2, NonCombatants: r.IntN(2)}
	_ = e.Add(hero.Foe{Fighter: fighter("Foe")}, 1+r.IntN(3)/2)
	return hero.NewFight(e), s
}

// plainWorth searches every whole state, and improves their values until they stand still.
func plainWorth(fight hero.Fight, sheet hero.Sheet, fled float64) float64 {
	type state struct {
		fight hero.Fight
		sheet hero.Sheet
	}
	states, index := []state{{fight, sheet}}, map[state]int{{fight, sheet}: 0}
	var moves [][]map[int]float64
	var chance scene.Chance
	for i := 0; i < len(states); i++ {
		from := states[i]
		moves = append(moves, nil)
		for _, a := range from.fight.Actions(&from.sheet) {
			var to state
			ways := map[int]float64{}
			chance.Each(func(sc *scene.Scene) { to = from; to.fight.Act(sc, &to.sheet, a) }, func(p float64) {
				if _, known := index[to]; !known {
					index[to], states = len(states), append(states, to)
				}
				ways[index[to]] += p
			})
			moves[i] = append(moves[i], ways)
		}
	}
	values := make([]float64, len(states))
	for moved := true; moved; {
		moved = false
		for i := len(states) - 1; i >= 0; i-- {
			best := map[hero.Stage]float64{hero.Won: 1, hero.Fled: fled}[states[i].fight.Stage]
			for _, ways := range moves[i] {
				value := 0.0
				for to, p := range ways {
					value += p * values[to]
				}
				best = max(best, value)
			}
			values[i], moved = best, moved || best > values[i]+1e-13
		}
	}
	return values[0]
}

func TestFightOddsEqualAPlainSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 120 {
		fight, sheet := randomFight(r)
		got, err := Fight(t.Context(), fight, sheet)
		if err != nil {
			t.Fatal(err)
		}
		near := func(what string, got, want float64) {
			if math.Abs(got-want) > 1e-9 {
				t.Errorf("fight %d, %s: got %v, want %v", i, what, got, want)
			}
		}
		near("win", got.Best.Win, plainWorth(fight, sheet, 0))
		if got.Surviving != nil {
			near("survive", got.Surviving.Win+got.Surviving.Flee, plainWorth(fight, sheet, 1))
		}
		sheet.Now.Magic = 0
		near("win with no Magic", got.NoMagic.Win, plainWorth(fight, sheet, 0))
	}
}

func TestPickingAResultWholeEqualsRollingEveryFace(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	side := func(magic bool) hero.Side {
		scores := hero.Scores{Dexterity: r.IntN(7), Power: r.IntN(5), Evasion: r.IntN(7), Armor: r.IntN(3), MagicArmor: r.IntN(2)}
		return hero.Side{Scores: scores, Modifier: r.IntN(3) - 1, Unarmed: r.IntN(3) == 0, Magic: magic}
	}
	var quick scene.Chance // kept, so that what it has counted is used again
	for i := range 300 {
		blow, gap := hero.Blow{Attacker: side(i%3 == 1), Defender: side(i%3 == 2)}, map[int]float64{}
		var damage int
		strike := func(sc *scene.Scene) { damage = blow.Strike(sc) }
		quick.Each(strike, func(p float64) { gap[damage] += p })
		(&scene.Chance{EveryFace: true}).Each(strike, func(p float64) { gap[damage] -= p })
		for damage, p := range gap {
			if math.Abs(p) > 1e-12 {
				t.Errorf("%+v: %d damage is off by %g", blow, damage, p)
			}
		}
	}
}

func TestAFightThatIsTooLargeIsRefused(t *testing.T) {
	sheet, _ := hero.QuickHeroes()[0].Make(&scene.Scene{})
	var e hero.Encounter
	_ = e.Add(hero.Foe{Fighter: hero.Fighter{Name: "Rat", Scores: hero.Scores{Endurance: 6}}}, 12)
	if _, err := Fight(t.Context(), hero.NewFight(e), sheet); err != ErrTooLarge { //nolint:errorlint // it is not wrapped
		t.Errorf("got %v", err)
	}
}
