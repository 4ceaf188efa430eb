package glog

// Damage and healing that no attack or spell accounts for, such as a trap's. The dice are rolled once for all.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Group is those whom one blow or one healing reaches.
type Group struct {
	Characters []*Character
	Monsters   []*Monster
}

// rollFor rolls an amount for a group, unless some of them are past harm and help.
func (g *Game) rollFor(group Group, amount scene.Dice) (int, error) {
	if !amount.Any() {
		return 0, errors.New("type a number above 0, or dice such as 2d6")
	}
	for _, c := range group.Characters {
		if err := c.MustBeInPlay(); err != nil {
			return 0, err
		}
	}
	for _, m := range group.Monsters {
		if !m.Alive() {
			return 0, fmt.Errorf("%s is dead", m.Name)
		}
	}
	total := max(0, g.Throw(amount))
	if amount.Count > 0 {
		seen := len(group.Characters) > 0 || slices.ContainsFunc(group.Monsters, (*Monster).Fighting)
		g.secretlyIf(!seen, func() { g.Say(scene.Neutral, "%v comes to %d.", amount, total) })
	}
	return total, nil
}

// secretlyIf does something, and perhaps keeps all that it says for the referee.
func (g *Game) secretlyIf(secret bool, do func()) {
	first := len(g.Account)
	do()
	for i := first; secret && i < len(g.Account); i++ {
		g.Account[i].Secret = true
	}
}

// Damage deals each of a group one blow (rule 20). The danger names the Scar of anyone whom it fells.
func (g *Game) Damage(group Group, amount scene.Dice, danger string, lessArmor bool) error {
	damage, err := g.rollFor(group, amount)
	if err != nil {
		return err
	}
	if danger != "" && len(group.Characters) > 0 {
		g.Say(scene.Neutral, "The danger: %s.", danger)
	}
	through := func(armor int) int {
		if lessArmor {
			return g.afterArmor(damage, false, armor)
		}
		return damage
	}
	for _, c := range group.Characters {
		g.Hurt(c, through(c.Armor()), danger)
	}
	for _, m := range group.Monsters {
		g.secretlyIf(m.Waiting, func() { g.Harm(m, through(m.Armor)) })
	}
	return nil
}

// Restore heals each of a group. The danger names the Scar of anyone dying whose fall had no name.
func (g *Game) Restore(group Group, amount scene.Dice, danger string) error {
	healing, err := g.rollFor(group, amount)
	if err != nil {
		return err
	}
	for _, c := range group.Characters {
		if c.Dying() && c.FelledBy == "" {
			c.FelledBy = danger
		}
		g.Heal(c, healing)
	}
	for _, m := range group.Monsters {
		m.HP = min(m.MaxHP, m.HP+healing)
		g.secretlyIf(m.Waiting, func() { g.Say(scene.Neutral, "%s is healed by up to %d.", m.Name, healing) })
	}
	return nil
}
