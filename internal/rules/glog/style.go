package glog

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A style is what a character's abilities make of an attack.
type style struct {
	stat         Stat
	damage       scene.Dice
	extraAttacks int
	perils       []peril // that follow a hit
}

// kinds gives those of a roll to hit with the weapon.
func (a Arm) kinds() []string {
	if a.Ranged {
		return rangedKinds
	}
	return meleeKinds
}

// styleWith gathers the abilities that help an attack with a weapon, or its damage.
func (c *Character) styleWith(arm Arm, a Approach) style {
	s := style{stat: Dexterity}
	steps := 0
	for _, ability := range c.Abilities {
		applies := ability.Helps(Trial{Kinds: arm.kinds()}) || ability.Helps(Trial{Kinds: damageKinds})
		if !applies || !a.brings(ability) {
			continue
		}
		if ability.AttackWith != "" && *c.Stat(ability.AttackWith) > *c.Stat(s.stat) {
			s.stat = ability.AttackWith
		}
		steps += ability.WeaponDie
		s.extraAttacks += ability.ExtraAttacks
		if ability.Threat.Any() {
			s.perils = append(s.perils, peril{Threat: ability.Threat, source: ability.Name})
		}
	}
	s.damage = grown(arm.Damage, steps)
	return s
}

// DamageWith gives a weapon's dice in the character's hands, with the abilities that always apply.
func (c *Character) DamageWith(item Item) scene.Dice {
	return c.styleWith(c.Wielding(item), Approach{}).damage
}

// weaponDice are the steps by which a weapon's damage grows.
var weaponDice = []scene.Dice{
	{Plus: 1}, scene.D(4), scene.D(6), scene.D(8), scene.D(10), scene.D(12),
	{Count: 2, Sides: 6}, {Count: 2, Sides: 8}, {Count: 2, Sides: 10}, {Count: 2, Sides: 12},
}

func grown(damage scene.Dice, steps int) scene.Dice {
	if steps == 0 {
		return damage
	}
	return weaponDice[clamp(slices.Index(weaponDice, damage)+steps, 0, len(weaponDice)-1)]
}

// attacksWith gives how many attacks the turn has room for. A weapon that must be reloaded ends it.
func (t Turn) attacksWith(arm Arm) int {
	switch {
	case arm.Reloads:
		return 1
	case arm.Twice:
		return 2 + t.More
	}
	return 1 + t.More
}
