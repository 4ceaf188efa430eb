package glog

import "github.com/rollbook/rollbook/internal/rules/scene"

// With fixed tactics a fight is a Markov chain, whose absorbing states are the fights that are over. This file finds
// the chance of each in two steps:
//
//  1. A breadth-first search finds every state. It takes the next action from each over every way that the dice can
//     fall, and notes the chance of each state that follows.
//  2. The start is given a chance of 1. Sweep after sweep, each state where the fight goes on passes all that it has to
//     those that follow it, until next to nothing is left in such states.

// The limits that keep an exact forecast quick.
const (
	maxExactFighters = 3
	maxExactRolls    = 200_000 // ways for the dice to fall, over all states
	maxSweeps        = 2_000
)

// negligible is a chance too small to follow any further.
const negligible = 1e-13

// A snapshotKey is a snapshot of a small fight, in a form that can be a map key.
type snapshotKey struct {
	fight    Fight
	fallen   bool
	party    [maxExactFighters]Vitals
	monsters [maxExactFighters]monsterVitals
}

func (s snapshot) key() snapshotKey {
	k := snapshotKey{fight: s.fight, fallen: s.fallen}
	copy(k.party[:], s.party)
	copy(k.monsters[:], s.monsters)
	return k
}

// A chain is every state that a fight can come to. The first is the start.
type chain struct {
	states      []snapshot
	indexes     map[snapshotKey]int
	transitions []map[int]float64 // for each state, the chance of each that follows; nil where the fight is over
}

// indexOf gives a state's index, and adds the state if it is new.
func (c *chain) indexOf(s snapshot) int {
	key := s.key()
	i, known := c.indexes[key]
	if !known {
		i = len(c.states)
		c.indexes[key] = i
		c.states = append(c.states, s)
	}
	return i
}

// exactOdds gives the exact forecast, or reports false if that is too much work.
func (sim *simulation) exactOdds(start snapshot) (Forecast, bool) {
	c, ok := sim.explore(start)
	if !ok {
		return Forecast{}, false
	}
	chances, ok := c.absorb()
	if !ok {
		return Forecast{}, false
	}
	var f Forecast
	for i, state := range c.states {
		if c.transitions[i] == nil {
			sim.restore(state)
			sim.tally(&f, chances[i])
		}
	}
	return f, true
}

// explore builds the chain, or reports false if it is too large.
func (sim *simulation) explore(start snapshot) (*chain, bool) {
	var odometer scene.Odometer
	sim.game.Dice = &odometer
	c := &chain{indexes: map[snapshotKey]int{}}
	c.indexOf(start)
	rolls := 0
	for i := 0; i < len(c.states); i++ {
		sim.restore(c.states[i])
		if sim.over() {
			c.transitions = append(c.transitions, nil)
			continue
		}
		next := map[int]float64{}
		step := func() {
			sim.restore(c.states[i])
			sim.step()
		}
		odometer.Run(step, func(chance float64) {
			next[c.indexOf(sim.save())] += chance
			rolls++
			if rolls > maxExactRolls {
				odometer.Stop()
			}
		})
		if rolls > maxExactRolls {
			return nil, false
		}
		c.transitions = append(c.transitions, next)
	}
	return c, true
}

// absorb gives the chance that the fight ends in each state. It reports false if the fight may go on too long.
func (c *chain) absorb() ([]float64, bool) {
	chances := make([]float64, len(c.states))
	chances[0] = 1
	for range maxSweeps {
		moved := 0.0
		for i, next := range c.transitions {
			amount := chances[i]
			if next == nil || amount == 0 {
				continue
			}
			chances[i] = 0
			moved += amount
			for to, chance := range next {
				chances[to] += amount * chance
			}
		}
		if moved < negligible {
			return chances, true
		}
	}
	return nil, false
}
