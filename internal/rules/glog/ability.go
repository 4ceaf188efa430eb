package glog

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Ability comes with a template. It may be text alone.
type Ability struct {
	scene.Named
	Class       string     `json:"class"`
	On          []string   `json:"on,omitempty"` // some of Rolls
	Bonus       int        `json:"bonus,omitempty"`
	PerTemplate bool       `json:"perTemplate,omitempty"` // Bonus, Armor and MissDamage count for each in Class
	Dice        scene.Dice `json:"dice,omitzero"`         // added to the roll
	Easier      bool       `json:"easier,omitempty"`      // the roll is one step easier
	Advantage   bool       `json:"advantage,omitempty"`
	When        string     `json:"when,omitempty"` // a condition that the player judges
	Uses        int        `json:"uses,omitempty"` // a day, or a fight
	Used        int        `json:"used,omitempty"`
	Heals       scene.Dice `json:"heals,omitzero"`
	Armor       int        `json:"armor,omitempty"`

	PerFight bool `json:"perFight,omitempty"` // its uses come back with each fight
	Reaction bool `json:"reaction,omitempty"` // it is used out of turn, and costs none

	Damage  scene.Dice   `json:"damage,omitzero"`   // that a use does
	Targets int          `json:"targets,omitempty"` // that a use reaches, if more than one; or AllTargets
	Threat  scene.Threat `json:"threat,omitzero"`   // follows a hit that it helps, or else a use

	ExtraAttacks int  `json:"extraAttacks,omitempty"`
	AttackWith   Stat `json:"attackWith,omitempty"` // if that is higher than Dexterity
	WeaponDie    int  `json:"weaponDie,omitempty"`  // steps by which it grows
	MissDamage   int  `json:"missDamage,omitempty"` // that an attack does when it misses

	// These are handed over when the ability is gained.
	SpellDice int      `json:"spellDice,omitempty"`
	Grants    Grants   `json:"grants,omitzero"`
	Choices   []Choice `json:"choices,omitempty"`
}

// AllTargets stands for every monster in the fight.
const AllTargets = -1

// Aims reports if a use of the ability has targets.
func (a Ability) Aims() bool { return a.On == nil && (a.Damage.Any() || a.Threat.Any()) }

// Harms reports if the ability is for foes: it does damage, or calls for a save.
func (a Ability) Harms() bool { return a.Damage.Any() || a.Threat.Save.Any() }

// Rolls are what an ability can help.
var Rolls = []string{"attack", "melee", "ranged", "damage", "dodge", "stabilize", "fortitude", "dexterity", "willpower"}

// Optional reports if the player says when the ability applies.
func (a Ability) Optional() bool { return a.When != "" || a.Uses > 0 }

// Left gives the uses that are left.
func (a Ability) Left() int { return a.Uses - a.Used }

// Ready reports if the ability is not used up.
func (a Ability) Ready() bool { return a.Uses == 0 || a.Left() > 0 }

// spendUse counts one use, if the ability has only so many.
func (a *Ability) spendUse() {
	if a.Uses > 0 {
		a.Used++
	}
}

// Helps reports if the ability applies to the roll.
func (a Ability) Helps(t Trial) bool {
	for _, on := range a.On {
		if strings.EqualFold(on, string(t.Stat)) || slices.Contains(t.Kinds, on) {
			return true
		}
	}
	return false
}

// brings reports if an ability is in use. An optional one is only if the player chose it and has a use of it left.
func (a Approach) brings(ability Ability) bool {
	return !ability.Optional() || ability.Ready() && slices.ContainsFunc(a.Abilities, ability.Is)
}

// abilitiesFor yields the indexes of the abilities that help a roll.
func (c *Character) abilitiesFor(t Trial, a Approach) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, ability := range c.Abilities {
			if !a.brings(ability) || !ability.Helps(t) {
				continue
			}
			if !yield(i) {
				return
			}
		}
	}
}

// times gives how often an ability's numbers count.
func (c *Character) times(a Ability) int {
	if a.PerTemplate {
		return c.TemplatesIn(a.Class)
	}
	return 1
}

// UseAbility uses an ability that helps no roll. It heals one character, and is aimed at the targets.
func (g *Game) UseAbility(c *Character, name string, on *Character, targets ...scene.ID) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	i := c.Abilities.Index(name)
	if i < 0 || !c.Abilities[i].Ready() {
		return fmt.Errorf("%s has no use of %s left", c.Name, name)
	}
	a := &c.Abilities[i]
	a.spendUse()
	g.Say(scene.Neutral, "%s uses %s.", c.Name, a.Name)
	g.Quote(a.Name, a.Text)
	if a.Reaction && a.ExtraAttacks > 0 {
		if err := g.DeclareExtra(c, true, ""); err != nil {
			return err
		}
	}
	if !a.Heals.Any() && !a.Aims() {
		return nil // the table decides if it takes the turn
	}
	use := func() error { return g.applyAbility(*a, on, targets) }
	if !a.Reaction {
		return g.takeAction(c, use)
	}
	if err := g.mustBeAble(c); err != nil {
		return err
	}
	return use()
}

func (g *Game) applyAbility(a Ability, on *Character, targets []scene.ID) error {
	if err := on.MustBeInPlay(); err != nil {
		return err
	}
	if a.Heals.Any() {
		g.Heal(on, g.Throw(a.Heals))
	}
	if !a.Aims() {
		return nil
	}
	targets, err := g.aimAbility(a, on, targets)
	if err != nil {
		return err
	}
	damage := g.Throw(a.Damage)
	if a.Damage.Count > 0 {
		g.Say(scene.Neutral, "%v comes to %d.", a.Damage, damage)
	}
	for _, id := range targets {
		g.imperil(id, peril{Threat: a.Threat, source: a.Name, danger: a.Name, damage: plain(damage)})
	}
	return nil
}

// aimAbility gives those whom a use reaches. One that does no harm and has no target is for the character named.
func (g *Game) aimAbility(a Ability, on *Character, targets []scene.ID) ([]scene.ID, error) {
	targets = slices.Compact(slices.Sorted(slices.Values(targets)))
	limit := max(1, a.Targets)
	switch {
	case len(targets) == 0 && a.Targets == AllTargets:
		return g.foes(), nil
	case len(targets) == 0 && !a.Harms():
		return []scene.ID{on.ID}, nil
	case len(targets) == 0 && g.Fight.On():
		return nil, fmt.Errorf("pick a target for %s", a.Name)
	case len(targets) > limit && a.Targets != AllTargets:
		return nil, fmt.Errorf("pick only %d for %s", limit, a.Name)
	}
	for _, id := range targets {
		m := g.Monsters.Get(id)
		isFoe := m != nil && m.Fighting()
		if !isFoe && g.Party().Get(id) == nil {
			return nil, errNoTarget
		}
		if !isFoe && a.Damage.Any() && !g.Overrule {
			return nil, fmt.Errorf("only the referee can turn %s on a character", a.Name)
		}
	}
	return targets, nil
}

// renewFightUses gives back the uses that are counted by the fight.
func (s *State) renewFightUses() {
	for _, c := range s.Characters {
		for i := range c.Abilities {
			if c.Abilities[i].PerFight {
				c.Abilities[i].Used = 0
			}
		}
	}
}
