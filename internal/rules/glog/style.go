package glog

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A style is what a character's abilities make of an attack.
type style struct {
	stat         Stat
	damage       scene.Dice
	extraAttacks int
	missDamage   int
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
		if ability.Helps(Trial{Kinds: arm.kinds()}) { // so the roll to hit has spent its use
			s.missDamage += ability.MissDamage * c.times(ability)
		}
		if ability.Threat.Any() {
			s.perils = append(s.perils, peril{Threat: ability.Threat, source: ability.Name})
		}
	}
	s.damage = grown(arm.Damage, steps)
	return s
}

// Effects says in a few words each thing that the ability does to a roll that it helps.
func (a Ability) Effects() (words []string) {
	add := func(applies bool, format string, args ...any) {
		if applies {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	each := ""
	if a.PerTemplate {
		each = " a template"
	}
	add(a.Bonus != 0, "%+d%s", a.Bonus, each)
	add(a.Dice.Any(), "+%v", a.Dice)
	add(a.Easier, "easier")
	add(a.Advantage, "advantage")
	add(a.WeaponDie == 1, "a larger die")
	add(a.WeaponDie == -1, "a smaller die")
	add(a.WeaponDie > 1, "a die %d steps larger", a.WeaponDie)
	add(a.WeaponDie < -1, "a die %d steps smaller", -a.WeaponDie)
	add(a.ExtraAttacks == 1, "another attack")
	add(a.ExtraAttacks > 1, "%d more attacks", a.ExtraAttacks)
	add(a.AttackWith != "", "with %s", a.AttackWith)
	add(a.MissDamage > 0, "%d damage%s on a miss", a.MissDamage, each)
	add(a.Threat.Inflicts != "", "inflicts %s", a.Threat.Inflicts)
	return words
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
