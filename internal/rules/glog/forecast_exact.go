package glog

import (
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A key is a small moment, as a map can hold it.
type key struct {
	fight    Fight
	fallen   bool
	vitals   [maxExactFighters]Vitals
	monsters [maxExactFighters][2]int
}

func (m moment) key() key {
	k := key{fight: m.fight, fallen: m.fallen}
	copy(k.vitals[:], m.vitals)
	copy(k.monsters[:], m.monsters)
	return k
}

// exactly charts every moment that the fight can come to, and lets the chances flow through until none is left in it.
// It reports false if that is too much work.
func (r *rehearsal) exactly(start moment) (f Forecast, ok bool) {
	var o scene.Odometer
	r.Dice = &o
	moments, index, rolls := []moment{start}, map[key]int{start.key(): 0}, 0
	var ways []map[int]float64 // nil where the fight is over
	for i := 0; i < len(moments); i++ {
		if r.restore(moments[i]); r.over() {
			ways = append(ways, nil)
			continue
		}
		next := map[int]float64{}
		o.Run(func() {
			if rolls++; rolls <= maxExactRolls { // a step that rolls nothing ends the run
				r.restore(moments[i])
				r.step()
			}
		}, func(chance float64) {
			m := r.save()
			at, known := index[m.key()]
			if !known {
				at, moments = len(moments), append(moments, m)
				index[m.key()] = at
			}
			next[at] += chance
		})
		if ways = append(ways, next); rolls > maxExactRolls {
			return f, false
		}
	}
	mass, moving := make([]float64, len(moments)), 1.0
	mass[0] = 1
	for range stalemate {
		if moving < 1e-13 {
			survival := map[[2]int]float64{}
			for i, m := range moments {
				if r.restore(m); ways[i] == nil {
					r.tally(&f, mass[i], survival)
				}
			}
			return f, true
		}
		moving = 0
		for i, next := range ways {
			if amount := mass[i]; next != nil && amount > 0 {
				mass[i], moving = 0, moving+amount
				for to, chance := range next {
					mass[to] += amount * chance
				}
			}
		}
	}
	return f, false
}
