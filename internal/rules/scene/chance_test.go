package scene

import (
	"fmt"
	"math"
	"testing"
)

// outOf gives a chance as a whole number of ways, to six decimal places.
func outOf(ways, chance float64) float64 { return math.Round(chance*ways*1e6) / 1e6 }

func TestAnOdometerTakesEveryPathOnceWhenPathsDiffer(t *testing.T) {
	var o Odometer
	var path []int
	step := func() {
		path = []int{o.Roll(3)}
		if path[0] == 2 {
			path = append(path, o.Roll(2))
		}
	}
	for range 2 { // it is ready to run again
		var got []string
		o.Run(step, func(chance float64) { got = append(got, fmt.Sprint(path, outOf(6, chance))) })
		equal(t, got, []string{"[1] 2", "[2 1] 1", "[2 2] 1", "[3] 2"})
	}
}

func TestAStepThatRollsNothingIsRunOnce(t *testing.T) {
	var chances []float64
	new(Odometer).Run(func() {}, func(chance float64) { chances = append(chances, chance) })
	equal(t, chances, []float64{1})
}

func TestAStoppedSearchStartsAfreshNextTime(t *testing.T) {
	var c Chance
	var faces []int
	for range 2 {
		c.Each(func(sc *Scene) { faces = append(faces, sc.Roll(6)) }, func(float64) {
			if faces[len(faces)-1] == 2 {
				c.Stop()
			}
		})
	}
	equal(t, faces, []int{1, 2, 1, 2})
}

func TestChanceOfCountsTheWaysThatSucceed(t *testing.T) {
	seven := func(sc *Scene) bool { return sc.Roll(6)+sc.Roll(6) == 7 }
	equal(t, outOf(36, ChanceOf(seven)), 6)
}

func TestPickingATotalEqualsRollingEveryFace(t *testing.T) {
	want := map[int]float64{1: 1, 2: 3, 3: 6, 4: 7, 5: 6, 6: 3, 7: 1} // of 27, for 3d3-2
	for everyFace, wantRuns := range map[bool]int{false: 7, true: 27} {
		c := Chance{EveryFace: everyFace}
		got := map[int]float64{}
		total := 0
		runs := 0
		throw := func(sc *Scene) { total = sc.ThrowSum(Dice{Count: 3, Sides: 3, Plus: -2}, "").Total() }
		c.Each(throw, func(chance float64) {
			got[total] += outOf(27, chance)
			runs++
		})
		equal(t, got, want)
		equal(t, runs, wantRuns)
	}
}

func TestResultsAreCountedOnceForEachKey(t *testing.T) {
	var c Chance
	evenOrZero := func(sc *Scene) int { return sc.Roll(4) / 2 * 2 }
	want := []Odds{{Result: 0, Chance: 0.25}, {Result: 2, Chance: 0.5}, {Result: 4, Chance: 0.25}}
	equal(t, c.Results(RollKey{1}, evenOrZero), want)
	nine := func(*Scene) int { return 9 }
	equal(t, c.Results(RollKey{1}, nine), want)
	equal(t, c.Results(RollKey{2}, nine), []Odds{{Result: 9, Chance: 1}})
}
