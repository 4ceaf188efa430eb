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
	PerTemplate bool       `json:"perTemplate,omitempty"` // Bonus and Armor count once for each template in Class
	Dice        scene.Dice `json:"dice,omitzero"`         // added to the roll
	Easier      bool       `json:"easier,omitempty"`      // the roll is one step easier
	Advantage   bool       `json:"advantage,omitempty"`
	When        string     `json:"when,omitempty"` // a condition that the player judges
	Uses        int        `json:"uses,omitempty"` // a day
	Used        int        `json:"used,omitempty"`
	Heals       scene.Dice `json:"heals,omitzero"`
	Armor       int        `json:"armor,omitempty"`
	SpellDice   int        `json:"-"`
	Grants      Grants     `json:"-"`
}

// Rolls are what an ability can help.
var Rolls = []string{"attack", "melee", "ranged", "damage", "dodge", "stabilize", "fortitude", "dexterity", "willpower"}

// Optional reports if the player says when the ability applies.
func (a Ability) Optional() bool { return a.When != "" || a.Uses > 0 }

// Left gives the uses that are left today.
func (a Ability) Left() int { return a.Uses - a.Used }

// Ready reports if the ability is not used up.
func (a Ability) Ready() bool { return a.Uses == 0 || a.Left() > 0 }

// spendUse counts one use, if the ability has only so many a day.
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

// abilitiesFor yields the indexes of the abilities that help a roll. An optional one helps only if the player chose it
// and has a use of it left.
func (c *Character) abilitiesFor(t Trial, a Approach) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, ability := range c.Abilities {
			chosen := !ability.Optional() || ability.Ready() && slices.ContainsFunc(a.Abilities, ability.Is)
			if !chosen || !ability.Helps(t) {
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

// UseAbility uses an ability that helps no roll.
func (g *Game) UseAbility(c *Character, name string, on *Character) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	i := c.Abilities.Index(name)
	if i < 0 || !c.Abilities[i].Ready() {
		return fmt.Errorf("%s has no use of %s left", c.Name, name)
	}
	a := &c.Abilities[i]
	a.spendUse()
	g.Say(scene.Neutral, "%s uses %s. %s", c.Name, a.Name, a.Text)
	if !a.Heals.Any() {
		return nil // the table decides if it takes the turn
	}
	if err := on.MustBeInPlay(); err != nil {
		return err
	}
	return g.takeAction(c, func() error {
		g.Heal(on, g.Throw(a.Heals))
		return nil
	})
}
