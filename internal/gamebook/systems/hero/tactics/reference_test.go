package tactics

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file has the slow and obvious search that the tests hold the package to, and the fights that they try it on.

func forRandomFights(t *testing.T, n int, test func(*testing.T, hero.Fight, hero.Sheet)) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		fight, sheet := randomFight(r)
		t.Run(strconv.Itoa(i), func(t *testing.T) { test(t, fight, sheet) })
	}
}

func randomFighter(r *rand.Rand, name string) hero.Fighter {
	endurance := 1 + r.IntN(3)
	scores := hero.Scores{
		Dexterity: r.IntN(6),
		Power:     r.IntN(4),
		Evasion:   r.IntN(6),
		Armor:     r.IntN(2),
		Endurance: endurance,
	}
	return hero.Fighter{Name: name, Scores: scores, MaxEndurance: endurance, Shoots: r.IntN(3) == 0, ShotPower: 2}
}

func randomFight(r *rand.Rand) (hero.Fight, hero.Sheet) {
	quiet := &scene.Scene{Quiet: true}
	s, _ := hero.QuickHeroes()[r.IntN(18)].Make(quiet)
	s.Now.Endurance = 1 + r.IntN(3)
	s.Now.Magic = r.IntN(4)
	s.Honor = record.Bar{}
	if r.IntN(3) == 0 {
		s.Take(quiet, hero.Item{Name: "Bow", Kind: hero.Ranged, Bonus: hero.Scores{Power: 2}})
	}
	if r.IntN(3) == 0 {
		s.Recruit(quiet, hero.Companion{Fighter: randomFighter(r, "Ally")}, false)
	}
	e := hero.Encounter{Surprised: r.IntN(4) == 0}
	if r.IntN(2) == 1 {
		e.Escape = 11
	}
	if r.IntN(5) == 4 {
		e.Retreat = 2
	}
	e.NonCombatants = r.IntN(2)
	foe := hero.Foe{Fighter: randomFighter(r, "Foe")}
	foes := 1
	if r.IntN(3) == 2 {
		foes = 2
	}
	_ = e.Add(foe, foes)
	return hero.NewFight(e), s
}

type wholeState struct {
	fight hero.Fight
	sheet hero.Sheet
}

// A plainSearch is every whole state that a fight can come to. The first is the start.
type plainSearch struct {
	states []wholeState
	moves  [][]map[int]float64 // for each state and action, the chance of each next state
}

func offeredActions(s wholeState) []hero.Action { return s.fight.Actions(&s.sheet) }

// searchPlainly tries, in each state, the actions that it is given.
func searchPlainly(fight hero.Fight, sheet hero.Sheet, actions func(wholeState) []hero.Action) plainSearch {
	start := wholeState{fight: fight, sheet: sheet}
	p := plainSearch{states: []wholeState{start}}
	index := map[wholeState]int{start: 0}
	var dice scene.Chance
	for i := 0; i < len(p.states); i++ {
		from := p.states[i]
		var moves []map[int]float64
		for _, action := range actions(from) {
			var to wholeState
			act := func(sc *scene.Scene) {
				to = from
				to.fight.Act(sc, &to.sheet, action)
			}
			next := map[int]float64{}
			dice.Each(act, func(chance float64) {
				if _, known := index[to]; !known {
					index[to] = len(p.states)
					p.states = append(p.states, to)
				}
				next[index[to]] += chance
			})
			moves = append(moves, next)
		}
		p.moves = append(p.moves, moves)
	}
	return p
}

// worth gives the start's value with the best actions, when a win is worth 1. It uses value iteration.
func (p plainSearch) worth(fled float64) float64 {
	endings := map[hero.Stage]float64{hero.Won: 1, hero.Fled: fled}
	values := make([]float64, len(p.states))
	for improved := true; improved; {
		improved = false
		for i := len(p.states) - 1; i >= 0; i-- {
			best := endings[p.states[i].fight.Stage]
			for _, next := range p.moves[i] {
				value := 0.0
				for to, chance := range next {
					value += chance * values[to]
				}
				best = max(best, value)
			}
			if best > values[i]+1e-13 {
				improved = true
			}
			values[i] = best
		}
	}
	return values[0]
}
