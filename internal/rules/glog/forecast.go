package glog

import (
	"math"
	"slices"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Tactics are what a forecast takes everyone to do.
const Tactics = "Each character attacks the monster with the fewest HP, with the best weapon in hand or in the first three slots. " +
	"Each monster makes its first attack on someone standing, drawn by lot. The dying roll for themselves. Nobody flees, casts, " +
	"heals, or uses a Skill or an optional ability. The party loses when nobody is standing."

// A Forecast is how a fight is likely to go.
type Forecast struct {
	Win    float64 `json:"win"`
	Falls  float64 `json:"falls"` // someone drops to 0 HP
	Dies   float64 `json:"dies"`
	Margin float64 `json:"margin"` // of each, 19 times in 20; 0 if they are exact
	Runs   int     `json:"runs"`
}

// The limits that keep a forecast quick.
const (
	maxExactFighters = 3
	maxExactRolls    = 200_000
	maxRuns          = 10_000
	maxSteps         = 600_000 // in all the runs
	stalemate        = 2_000   // steps in one run
)

// A rehearsal plays a copy of a fight by the rules, one action at a time.
type rehearsal struct {
	Game
	party    scene.Roster[Character]
	monsters scene.Roster[Monster]
	weapons  []string
	fallen   bool
}

// Foresee gives the odds of a fight between the party and the monsters that are set out. They are exact where that is
// quick, and otherwise simulated with the dice given.
func (s *State) Foresee(surprised bool, source dice.Source) Forecast {
	r := &rehearsal{Game: Game{State: &State{}, Scene: &scene.Scene{Dice: source, Quiet: true}}}
	for _, c := range s.Party() {
		twin := *c
		twin.Inventory, twin.Abilities = slices.Clone(c.Inventory), slices.Clone(c.Abilities)
		r.party, r.weapons = append(r.party, &twin), append(r.weapons, twin.bestWeapon())
	}
	for _, m := range s.Monsters.Where((*Monster).Alive) {
		twin := *m
		r.monsters = append(r.monsters, &twin)
	}
	r.Characters, r.Monsters, r.Overrule = r.party, r.monsters, true
	if r.StartFight(surprised) != nil {
		return Forecast{Win: 1}
	}
	r.Settle()
	start := r.save()
	if len(r.party)+len(r.monsters) <= maxExactFighters {
		if f, ok := r.exactly(start); ok {
			return f
		}
	}
	r.Dice = source
	return r.simulate(start)
}

// bestWeapon takes up the weapon at hand that does most in a turn, and names it.
func (c *Character) bestWeapon() (name string) {
	best := 1.0
	for i, item := range c.Inventory {
		arm := item.Weapon.Arm()
		damage := max(arm.Damage.Mean(), arm.InBothHands.Mean())
		if arm.Twice {
			damage *= 2
		} else if arm.Reloads {
			damage /= 2
		}
		if item.Weapon != "" && (i < QuickSlots || c.Holds(item)) && damage > best {
			best, name = damage, item.Name
		}
	}
	if i, err := c.Item(name); err == nil && !c.Inventory[i].Is(c.Hands.Main) {
		c.grip(c.Inventory[i], Main)
	}
	return name
}

// A moment is all that a rehearsal changes.
type moment struct {
	fight    Fight
	fallen   bool
	vitals   []Vitals
	monsters [][2]int
}

func (r *rehearsal) save() moment {
	m := moment{fight: r.Fight, fallen: r.fallen}
	m.fight.Round = min(m.fight.Round, 1)
	for _, c := range r.party {
		m.vitals = append(m.vitals, c.Vitals)
	}
	for _, monster := range r.monsters {
		m.monsters = append(m.monsters, [2]int{monster.HP, monster.Attacked})
	}
	return m
}

func (r *rehearsal) restore(m moment) {
	r.Fight, r.fallen, r.Monsters, r.Asks = m.fight, m.fallen, r.monsters, nil
	for i, c := range r.party {
		c.Vitals, c.FreshScars = m.vitals[i], nil
	}
	for i, monster := range r.monsters {
		monster.HP, monster.Attacked = m.monsters[i][0], m.monsters[i][1]
	}
}

func (r *rehearsal) over() bool {
	return !r.Fight.On() || !slices.ContainsFunc(r.party, (*Character).Standing)
}

// step takes the next action. None of them can be refused.
func (r *rehearsal) step() {
	if i := slices.IndexFunc(r.monsters, (*Monster).Due); r.Fight.Monsters && i >= 0 {
		_ = r.Menace(r.monsters[i], 0, nil)
		_ = r.Answer(r.Asks[0], Approach{})
	} else if i := slices.IndexFunc(r.party, r.Due); i >= 0 {
		r.act(r.party[i], r.weapons[i])
	}
	r.fallen = r.fallen || slices.ContainsFunc(r.party, func(c *Character) bool { return c.HP == 0 })
	r.Settle()
}

func (r *rehearsal) act(c *Character, weapon string) {
	var target *Monster
	for _, m := range r.monsters {
		if m.Alive() && (target == nil || m.HP < target.HP) {
			target = m
		}
	}
	switch {
	case c.Dying():
		_ = r.Stabilize(c, c, Approach{})
	case c.Unloaded:
		_ = r.Reload(c)
	default:
		_ = r.Attack(c, weapon, target, false, Approach{})
	}
}

// tally adds a finished fight, in which the dying still have their rolls to make.
func (r *rehearsal) tally(f *Forecast, weight float64, survival map[[2]int]float64) {
	allLive := 1.0
	for i, c := range r.party {
		key := [2]int{i, c.Wounds}
		if _, known := survival[key]; c.Dying() && !known {
			survival[key] = Survival(*c)
		}
		if c.Dying() {
			allLive *= survival[key]
		} else if c.Dead {
			allLive = 0
		}
	}
	if f.Dies += weight * (1 - allLive); !r.Fight.On() {
		f.Win += weight
	}
	if r.fallen {
		f.Falls += weight
	}
}

func (r *rehearsal) simulate(start moment) (f Forecast) {
	survival := map[[2]int]float64{}
	for steps := 0; f.Runs < maxRuns && steps < maxSteps; f.Runs++ {
		r.restore(start)
		for end := steps + stalemate; !r.over() && steps < end; steps++ {
			r.step()
		}
		r.tally(&f, 1, survival)
	}
	n := float64(f.Runs)
	return Forecast{f.Win / n, f.Falls / n, f.Dies / n, 0.98 / math.Sqrt(n), f.Runs}
}
