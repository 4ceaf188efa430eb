package glog

import (
	"math"
	"slices"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A forecast plays a copy of the fight by the ordinary rules, with fixed tactics for everyone. A small fight is
// followed over every way that the dice can fall (forecast_exact.go). Any other is played many times with random dice,
// and the results are counted. Either way a fight ends when one side is down, and those who are dying then live or die
// by the exact odds of [Survival].

// Tactics are what a forecast takes everyone to do.
const Tactics = "Each character attacks the monster with the fewest HP, " +
	"with the best weapon in hand or in the first three slots, and takes off a shield that is in its way. " +
	"Each monster makes its first attack that is ready on someone standing, drawn by lot. The dying roll for themselves. " +
	"Saves, conditions and abilities that always apply are counted. " +
	"Nobody flees, casts, heals, or uses a Skill or an optional ability. The party loses when nobody is standing."

// A Forecast is how a fight is likely to go.
type Forecast struct {
	Win    float64 `json:"win"`
	Falls  float64 `json:"falls"`  // someone drops to 0 HP
	Dies   float64 `json:"dies"`   // someone dies
	Margin float64 `json:"margin"` // of error in each, 19 times in 20; 0 if they are exact
	Runs   int     `json:"runs"`   // how many fights were played; 0 if the odds are exact
}

// The limits that keep a simulated forecast quick.
const (
	maxRuns        = 10_000
	maxSteps       = 600_000 // in all the runs
	maxStepsPerRun = 2_000   // a longer fight is a stalemate, and is not won
)

// widestMargin, over the square root of the number of runs, is the 95% margin of error of a chance of one half. No
// other chance has a wider one.
const widestMargin = 1.96 * 0.5

// Foresee gives the odds of a fight between the party and the monsters that are set out. They are exact where that is
// quick, and otherwise simulated with the dice given. known are the conditions that attacks can name.
func (s *State) Foresee(surprised bool, source dice.Source, known ...scene.Condition) Forecast {
	sim := newSimulation(s, source)
	sim.game.Pack = &Pack{Conditions: known}
	if err := sim.game.StartFight(surprised); err != nil {
		return Forecast{Win: 1} // there are no monsters
	}
	if sim.mustBeSampled() {
		return sim.sampledOdds(sim.save(), source)
	}
	sim.game.Settle()
	start := sim.save()
	if len(sim.party)+len(sim.monsters) <= maxExactFighters {
		if f, ok := sim.exactOdds(start); ok {
			return f
		}
	}
	return sim.sampledOdds(start, source)
}

// A simulation plays a copy of a fight, one action at a time.
type simulation struct {
	game     Game
	party    scene.Roster[Character]
	monsters scene.Roster[Monster] // the game's own list is cleared when a fight is won
	weapons  []string              // what each of the party attacks with
	fallen   bool                  // someone has been at 0 HP
	survival map[dyingCharacter]float64
}

// A dyingCharacter is all that the result of [Survival] depends on within one simulation, which caches it.
type dyingCharacter struct {
	index  int // in the party
	wounds int
	next   Ruling
	shift  int // of their conditions
}

func newSimulation(s *State, source dice.Source) *simulation {
	sim := &simulation{survival: map[dyingCharacter]float64{}}
	for _, original := range s.Party() {
		c := *original
		c.Inventory = slices.Clone(c.Inventory)
		c.Abilities = slices.Clone(c.Abilities)
		c.Torches = nil // light changes no roll
		weapon := c.takeBestWeapon()
		sim.party = append(sim.party, &c)
		sim.weapons = append(sim.weapons, weapon)
	}
	for _, original := range s.Present().Where((*Monster).Alive) {
		m := *original
		m.Waiting = true // so that each enters the simulated fight
		m.Room = ""
		m.Attacks = slices.Clone(m.Attacks)
		for i := range m.Attacks {
			m.Attacks[i].Drain = Drain{} // a snapshot does not hold stats
		}
		sim.monsters = append(sim.monsters, &m)
	}
	sim.game = Game{
		State:    &State{Characters: sim.party, Monsters: sim.monsters, Settings: s.Settings},
		Scene:    &scene.Scene{Dice: source, Quiet: true},
		Overrule: true,
	}
	for i, c := range sim.party {
		if sim.weapons[i] != "" {
			sim.game.freeHands(c) // now, since a snapshot does not hold what is worn
		}
	}
	return sim
}

// takeBestWeapon takes up the weapon within reach that does most damage in a turn, and gives its name. It gives "" if
// none is better than bare hands.
func (c *Character) takeBestWeapon() (name string) {
	best := Weapon("").Arm().meanDamagePerTurn()
	for i, item := range c.Inventory {
		inReach := i < QuickSlots || c.Holds(item)
		damage := item.Weapon.Arm().meanDamagePerTurn()
		if inReach && damage > best {
			best = damage
			name = item.Name
		}
	}
	i, err := c.Item(name)
	if err == nil && !c.Inventory[i].Is(c.Hands.Main) {
		c.grip(c.Inventory[i], Main)
	}
	return name
}

func (a Arm) meanDamagePerTurn() float64 {
	damage := max(a.Damage.Mean(), a.InBothHands.Mean())
	switch {
	case a.Twice:
		return damage * 2
	case a.Reloads:
		return damage / 2
	}
	return damage
}

// A snapshot is all that a simulation changes.
type snapshot struct {
	fight    Fight
	fallen   bool
	party    []Vitals
	monsters []monsterVitals

	conditions []scene.Conditions // the party's, and then the monsters'
	spent      [][]string         // each monster's attacks
}

type monsterVitals struct{ hp, attacked int }

func (sim *simulation) save() snapshot {
	s := snapshot{fight: sim.game.Fight, fallen: sim.fallen}
	s.fight.Round = min(s.fight.Round, 1) // rounds that differ only in their number are the same state
	for _, c := range sim.party {
		s.party = append(s.party, c.Vitals)
		s.conditions = append(s.conditions, c.Conditions)
	}
	for _, m := range sim.monsters {
		s.monsters = append(s.monsters, monsterVitals{hp: m.HP, attacked: m.Attacked})
		s.conditions = append(s.conditions, m.Conditions)
		s.spent = append(s.spent, m.Spent)
	}
	return s
}

func (sim *simulation) restore(s snapshot) {
	sim.game.Fight = s.fight
	sim.game.Monsters = sim.monsters
	sim.game.Asks = nil
	sim.fallen = s.fallen
	for i, c := range sim.party {
		c.Vitals = s.party[i]
		c.Conditions = s.conditions[i]
		c.FreshScars = nil
	}
	for i, m := range sim.monsters {
		m.HP = s.monsters[i].hp
		m.Conditions = s.conditions[len(sim.party)+i]
		m.Attacked = s.monsters[i].attacked
		m.Spent = s.spent[i]
	}
}

func (sim *simulation) over() bool {
	return !sim.game.Fight.On() || !slices.ContainsFunc(sim.party, (*Character).Standing)
}

// step takes the next action. The rules refuse none of these, so their errors are not looked at.
func (sim *simulation) step() {
	g := &sim.game
	sim.answerAll() // the saves that end conditions
	if i := slices.IndexFunc(sim.monsters, (*Monster).Due); g.Fight.Monsters && i >= 0 {
		_ = g.Menace(sim.monsters[i], sim.monsters[i].FirstReady(), nil, Twist{})
		sim.answerAll()
	} else if i := slices.IndexFunc(sim.party, g.Due); i >= 0 {
		sim.takeTurn(sim.party[i], sim.weapons[i])
	}
	g.Settle()
	for _, c := range sim.party {
		if c.HP == 0 {
			sim.fallen = true
		}
	}
}

func (sim *simulation) answerAll() {
	for g := &sim.game; len(g.Asks) > 0; {
		_ = g.Answer(g.Asks[0], Approach{})
	}
}

func (sim *simulation) takeTurn(c *Character, weapon string) {
	g := &sim.game
	switch {
	case c.Dying():
		_ = g.Stabilize(c, c, Approach{})
	case c.Unloaded:
		_ = g.Reload(c)
	default:
		_ = g.Attack(c, weapon, sim.weakestMonster(), false, Approach{})
	}
}

func (sim *simulation) weakestMonster() (weakest *Monster) {
	for _, m := range sim.monsters {
		if m.Alive() && (weakest == nil || m.HP < weakest.HP) {
			weakest = m
		}
	}
	return weakest
}

// tally adds a finished fight to a forecast.
func (sim *simulation) tally(f *Forecast, weight float64) {
	if !sim.game.Fight.On() {
		f.Win += weight
	}
	if sim.fallen {
		f.Falls += weight
	}
	f.Dies += weight * (1 - sim.chanceThatAllLive())
}

// chanceThatAllLive allows for the rolls that the dying have still to make after a fight.
func (sim *simulation) chanceThatAllLive() float64 {
	allLive := 1.0
	for i, c := range sim.party {
		if c.Dead {
			return 0
		}
		if !c.Dying() {
			continue
		}
		key := dyingCharacter{index: i, wounds: c.Wounds, next: c.Next, shift: c.Conditions.On(scene.AnyRoll)}
		lives, known := sim.survival[key]
		if !known {
			lives = Survival(*c)
			sim.survival[key] = lives
		}
		allLive *= lives
	}
	return allLive
}

// sampledOdds plays the fight many times.
func (sim *simulation) sampledOdds(start snapshot, source dice.Source) Forecast {
	sim.game.Dice = source
	var counts Forecast
	runs := 0
	for steps := 0; runs < maxRuns && steps < maxSteps; runs++ {
		sim.restore(start)
		stalemate := steps + maxStepsPerRun
		for !sim.over() && steps < stalemate {
			sim.step()
			steps++
		}
		sim.tally(&counts, 1)
	}
	n := float64(runs)
	return Forecast{
		Win:    counts.Win / n,
		Falls:  counts.Falls / n,
		Dies:   counts.Dies / n,
		Margin: widestMargin / math.Sqrt(n),
		Runs:   runs,
	}
}
