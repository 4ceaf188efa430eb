package glog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// MaxSpellDice bounds one cast, so that its odds can be counted.
const MaxSpellDice = 6

// Magic is what a caster has, and what it has cost them.
type Magic struct {
	Dice         int      `json:"dice"`
	FullDice     int      `json:"fullDice"`
	Doom         int      `json:"doom"`
	Catastrophes int      `json:"catastrophes"`
	Fated        bool     `json:"fated,omitempty"`  // the last Catastrophe has come; a quest may yet avert it
	Doomed       bool     `json:"doomed,omitempty"` // that time ran out, which ended their career
	Sigils       []string `json:"sigils,omitempty"` // each as "name: text", the oldest first
}

// A Spell is one in a pack.
type Spell struct {
	scene.Named
	Effect
	Schools []string
}

// IsOf reports if the spell belongs to a school.
func (s Spell) IsOf(school string) bool {
	return slices.ContainsFunc(s.Schools, scene.Named{Name: school}.Is)
}

// An Effect is what a spell does that the table can apply.
type Effect struct {
	Damage  Formula `json:"damage,omitempty"`
	Heals   Formula `json:"heals,omitempty"`
	Targets Formula `json:"targets,omitempty"`
	Sigil   bool    `json:"sigil,omitempty"`

	Threat  scene.Threat `json:"threat,omitzero"`
	Rounds  Formula      `json:"rounds,omitempty"` // that its condition lasts
	Minutes Formula      `json:"minutes,omitempty"`
}

// Everyone is the Targets of a spell that has no limit to them.
const Everyone Formula = "all"

// Aims reports if the spell does anything to a target that the table can apply.
func (e Effect) Aims() bool { return e.Damage != "" || e.Heals != "" || e.Threat.Any() }

// Thought gives the spell as Psyche holds it.
func (s Spell) Thought() Thought { return Thought{Named: s.Named, Kind: SpellKind, Effect: s.Effect} }

// A Cast is how some Spell Dice fell.
type Cast struct {
	Dice, Sum, Kept, Doom int
}

// RollCast rolls Spell Dice (rules 31 to 33).
func RollCast(sc *scene.Scene, n int) Cast {
	cast := Cast{Dice: n}
	var seen [7]int // how many dice so far show each face
	for range n {
		face := sc.Roll(6)
		cast.Sum += face
		cast.Doom += seen[face] // one for each pair that this die makes
		seen[face]++
		if face <= 3 {
			cast.Kept++
		}
	}
	return cast
}

// Catastrophe rolls for one, when the caster had this much Doom before the cast (rule 34).
func (cast Cast) Catastrophe(sc *scene.Scene, doom int) bool {
	return cast.Doom > 0 && sc.Roll(20) <= doom+cast.Doom
}

// CatastropheChance gives the chance that casting with n dice brings one.
func CatastropheChance(n, doom int) (chance float64) {
	var o scene.Odometer
	var cast Cast
	sc := &scene.Scene{Dice: &o, Quiet: true}
	chanceOfGain := map[int]float64{} // by the Doom that the cast gives
	o.Run(func() { cast = RollCast(sc, n) }, func(p float64) { chanceOfGain[cast.Doom] += p })
	mostPairs := n * (n - 1) / 2
	for gain := range mostPairs + 1 {
		strikes := func(sc *scene.Scene) bool { return Cast{Doom: gain}.Catastrophe(sc, doom) }
		chance += chanceOfGain[gain] * scene.ChanceOf(strikes)
	}
	return chance
}

// Cast casts a spell at some creatures.
func (g *Game) Cast(c *Character, name string, n int, targets []scene.ID, sigil bool) error {
	i := c.thoughtIndex(SpellKind, name)
	switch {
	case i < 0:
		return fmt.Errorf("%s knows no spell named %q", c.Name, name)
	case c.Magic.Dice == 0:
		return fmt.Errorf("%s has no Spell Dice until after a night's sleep", c.Name)
	case n < 1 || n > min(c.Magic.Dice, MaxSpellDice):
		return fmt.Errorf("invest from 1 to %d Spell Dice", min(c.Magic.Dice, MaxSpellDice))
	case sigil && !c.Psyche[i].Effect.Sigil:
		return fmt.Errorf("%s cannot bear a Sigil", name)
	case sigil && g.Fight.On():
		return errors.New("a Sigil takes 10 minutes, which a fight does not leave")
	}
	spell := c.Psyche[i]
	distinctTargets := slices.Compact(slices.Sorted(slices.Values(targets)))
	if spell.Effect.Targets == Everyone && len(targets) == 0 {
		distinctTargets = g.everyoneFor(spell.Effect)
	}
	return g.takeAction(c, func() error {
		if err := g.checkTargets(spell, distinctTargets); err != nil {
			return err
		}
		cast := RollCast(g.Scene, n)
		text, _ := cast.Fill(spell.Text) // the pack's formulas were tried when it was read
		c.Magic.Dice -= n - cast.Kept
		g.Say(scene.Good, "%s casts %s, and keeps %d of %d dice.", c.Name, spell.Name, cast.Kept, n)
		g.Quote(spell.Name, text)
		if err := g.applyEffect(spell, cast, distinctTargets); err != nil {
			return err
		}
		g.addDoom(c, cast)
		if sigil {
			g.inscribe(c, spell.Name+": "+text)
		}
		return nil
	})
}

// everyoneFor gives the party for a spell that heals, and otherwise the monsters in the fight.
func (g *Game) everyoneFor(e Effect) (ids []scene.ID) {
	if e.Heals == "" {
		return g.foes()
	}
	for _, c := range g.Party() {
		ids = append(ids, c.ID)
	}
	return ids
}

// checkTargets refuses a spell that would be wasted. Outside a fight, or on the referee's word, one that does damage
// can be aimed at a thing that is not on the table.
func (g *Game) checkTargets(spell Thought, targets []scene.ID) error {
	e := spell.Effect
	needsTarget := e.Heals != "" || e.Aims() && g.Fight.On() && !g.Overrule
	if needsTarget && len(targets) == 0 {
		return fmt.Errorf("pick a target for %s", spell.Name)
	}
	for _, id := range targets {
		if err := g.checkTarget(e, id); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) checkTarget(e Effect, id scene.ID) error {
	if c := g.Characters.Get(id); c != nil {
		if e.Heals == "" && e.Damage != "" && !g.Overrule {
			return errors.New("only the referee can turn a spell's damage on a character")
		}
		if !e.Aims() {
			return nil // the table decides what it does, even to the dead
		}
		return c.MustBeInPlay()
	}
	m := g.Monsters.Get(id)
	if m == nil || !m.Fighting() {
		return errNoTarget
	}
	if e.Heals != "" && e.Damage == "" {
		return errors.New("that spell heals only the party; the referee can change a monster's HP by hand")
	}
	return nil
}

// applyEffect applies a spell to its targets. They are named before the roll, so there may be as many as the best roll
// would reach, and those that this roll does not reach are left out.
func (g *Game) applyEffect(spell Thought, cast Cast, targets []scene.ID) error {
	e := spell.Effect
	if e.Targets != Everyone {
		// The pack's formulas were tried when it was read, so they give no errors here.
		targetsFormula := cmp.Or(e.Targets, "1")
		limit, _ := targetsFormula.Value(Cast{Dice: cast.Dice, Sum: 6 * cast.Dice})
		if len(targets) > limit {
			return fmt.Errorf("with %d dice that spell has at most %d targets", cast.Dice, limit)
		}
		reached, _ := targetsFormula.Value(cast)
		targets = targets[:min(reached, len(targets))]
	}
	healing := g.rollFormula(e.Heals, cast)
	harm := peril{Threat: e.Threat, source: spell.Name, danger: "magic", damage: plain(g.rollFormula(e.Damage, cast))}
	harm.Rounds = g.rollLength(e.Rounds, cast)
	harm.Minutes = g.rollLength(e.Minutes, cast)
	for _, id := range targets {
		p := harm
		if c := g.Characters.Get(id); c != nil && e.Heals != "" { // a spell that heals damages only monsters
			g.Heal(c, healing)
			p.damage = scene.Dice{}
		}
		g.imperil(id, p)
	}
	return nil
}

// rollFormula works out one of a spell's formulas, and shows its dice if it has any.
func (g *Game) rollFormula(f Formula, cast Cast) int {
	hasDice := false
	total, _ := f.Roll(cast, func(sides int) int {
		hasDice = true
		return g.Roll(sides)
	})
	if hasDice {
		filled, _ := cast.Fill(string(f))
		g.Say(scene.Neutral, "%s comes to %d.", filled, total)
	}
	return total
}

// rollLength is rollFormula for the length of a condition, which is at least 1 if the spell gives one.
func (g *Game) rollLength(f Formula, cast Cast) scene.Dice {
	if f == "" {
		return scene.Dice{}
	}
	return plain(max(1, g.rollFormula(f, cast)))
}

// addDoom adds the Doom of a cast, and rolls for a Catastrophe (rules 33 and 34).
func (g *Game) addDoom(c *Character, cast Cast) {
	if cast.Doom == 0 {
		return
	}
	m := &c.Magic
	struck := cast.Catastrophe(g.Scene, m.Doom)
	m.Doom += cast.Doom
	if !struck {
		g.Say(scene.Neutral, "%s's Doom rises to %d, but no Catastrophe comes.", c.Name, m.Doom)
		return
	}
	m.Catastrophes++
	stages := g.Pack.Catastrophes
	stage := min(m.Catastrophes, len(stages)) - 1
	catastrophe := scene.Draw(g.Scene, stages[stage])
	g.Say(scene.Bad, "%s's Doom rises to %d: a Catastrophe!", c.Name, m.Doom)
	g.Quote("The Catastrophe", catastrophe)
	if m.Catastrophes >= len(stages) {
		m.Fated = true
		g.Say(scene.Bad, "It ends %s's career, unless a quest averts it in time.", c.Name)
	}
}

// SealFate says that time is up for a caster who has had the last Catastrophe (rule 34).
func (g *Game) SealFate(c *Character) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	if !c.Magic.Fated {
		return fmt.Errorf("%s has not had the last Catastrophe", c.Name)
	}
	c.Magic.Fated = false
	c.Magic.Doomed = true
	g.Say(scene.Bad, "Time is up. %s is lost to Doom.", c.Name)
	return nil
}

// LiftDoom says that a quest has cleared a caster's Doom and Catastrophes (rule 34).
func (g *Game) LiftDoom(c *Character) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	m := &c.Magic
	if !m.Fated && m.Doom == 0 && m.Catastrophes == 0 {
		return fmt.Errorf("%s has no Doom to lift", c.Name)
	}
	m.Fated = false
	m.Doom = 0
	m.Catastrophes = 0
	g.Say(scene.Good, "A quest lifts %s's Doom.", c.Name)
	return nil
}

// inscribe makes a spell permanent (rule 35).
func (g *Game) inscribe(c *Character, sigil string) {
	m := &c.Magic
	m.Sigils = append(m.Sigils, sigil)
	if len(m.Sigils) > m.FullDice {
		name, _, _ := strings.Cut(m.Sigils[0], ":")
		g.Say(scene.Neutral, "The Sigil of %s fades.", name)
		m.Sigils = m.Sigils[1:]
	}
	g.Say(scene.Good, "A Sigil makes it permanent.")
	g.Pass(1)
}
