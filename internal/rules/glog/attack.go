package glog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Attack attacks with an item, or with bare hands if its name is "" (rules 13 to 15 and 18).
func (g *Game) Attack(c *Character, name string, target *Monster, thrown bool, a Approach) error {
	if err := g.mustBeAble(c); err != nil {
		return err
	}
	if err := g.mayAct(c); err != nil {
		return err
	}
	item, err := g.wield(c, name)
	if err != nil {
		return err
	}
	if err := g.mayAttack(c, item, target, thrown); err != nil {
		return err
	}
	if name != "" {
		g.freeHands(c)
	}
	arm := c.Wielding(item)
	if thrown {
		arm.Ranged = true
	}
	if c.Turn.Attacks == 0 {
		c.Turn.More = c.styleWith(arm, a).extraAttacks
	}
	hit, err := g.strike(c, arm, target, a)
	if err != nil {
		return err
	}
	if arm.Reloads {
		c.Unloaded = true
	}
	if hit && arm.Pole {
		c.Turn.Poled = target.ID
	}
	if !hit && !arm.Ranged && target.Alive() {
		if err := g.strikeOffHand(c, target, a); err != nil {
			return err
		}
	}
	if thrown {
		fallen, _ := c.takeOut(name) // wield has found it
		g.Drop(fallen)
	}
	c.Turn.Attacks++
	if c.Turn.Attacks >= c.Turn.attacksWith(arm) {
		g.endAction(c)
	}
	return nil
}

// Wielding says what a weapon does, as the character holds it or would take it up.
func (c *Character) Wielding(item Item) Arm {
	arm := item.Weapon.Arm()
	if c.Hands.Both && item.Is(c.Hands.Main) && arm.InBothHands.Any() {
		arm.Damage = arm.InBothHands
	}
	return arm
}

// mayAttack says why a weapon cannot be used on a target, or gives nil.
func (g *Game) mayAttack(c *Character, item Item, target *Monster, thrown bool) error {
	arm := item.Weapon.Arm()
	switch {
	case !target.Fighting():
		return errors.New("that monster is not in the fight")
	case thrown && !arm.Thrown:
		return errors.New("only improvised and light weapons can be thrown")
	case arm.Reloads && c.Unloaded:
		return fmt.Errorf("the %s must be reloaded", item.Name)
	case c.Turn.Attacks >= c.Turn.attacksWith(arm) && !g.Overrule:
		return errors.New("only a light ranged weapon attacks a second time")
	}
	return nil
}

// strikeOffHand makes the free attack that follows a miss, if the off hand holds a light weapon (rule 15). Optional
// abilities and the referee's verdict were for the first attack alone.
func (g *Game) strikeOffHand(c *Character, target *Monster, a Approach) error {
	arm := c.armOf(c.Hands.Off)
	if !arm.OffHand {
		return nil
	}
	g.Say(scene.Neutral, "The off hand follows.")
	a.Abilities = nil
	a.Verdict = ""
	_, err := g.strike(c, arm, target, a)
	return err
}

// wield puts a weapon in the main hand, if that is free to do. Anything that is no weapon is an improvised one.
func (g *Game) wield(c *Character, name string) (Item, error) {
	if name == "" {
		return Item{}, nil
	}
	i, err := c.Item(name)
	if err != nil {
		return Item{}, err
	}
	item := c.Inventory[i]
	if !g.Handy(c, i) {
		const format = "the %s is not in hand or in the first three slots; fetching it costs the turn"
		return item, fmt.Errorf(format, item.Name)
	}
	if !item.Is(c.Hands.Main) {
		c.grip(item, Main)
	}
	if item.Weapon == "" {
		item.Weapon = improvised
	}
	return item, nil
}

// The kinds of each roll in a fight, as Trial.Kinds lists them.
var (
	meleeKinds  = []string{"attack", "melee"}
	rangedKinds = []string{"attack", "ranged"}
	damageKinds = []string{"damage"}
	dodgeKinds  = []string{"dodge"}
)

// strike rolls to hit and then for damage (rule 18), and reports if it hit.
func (g *Game) strike(c *Character, arm Arm, target *Monster, a Approach) (bool, error) {
	difficulty := cmp.Or(a.ToHit, target.Hit)
	style := c.styleWith(arm, a)
	toHit := Trial{Stat: style.stat, Difficulty: difficulty, Kinds: arm.kinds(), Danger: target.Kind}
	toHit.Edge = -target.Conditions.On(scene.ToDefend)
	// An ability that helps both rolls is used once, by the roll to hit. That may be its last use, so those that help
	// the damage are listed first.
	damageAbilities := slices.Collect(c.abilitiesFor(Trial{Kinds: damageKinds}, a))
	r, err := g.attempt(c, toHit, a, "hits "+target.Name, "misses "+target.Name)
	if err != nil {
		return false, err
	}
	if !r.Success {
		if style.missDamage > 0 {
			g.Say(scene.Neutral, "Even a miss does damage.")
			g.Harm(target, g.afterArmor(style.missDamage, false, target.Armor))
		}
		return false, nil
	}
	damage := g.Throw(style.damage)
	for _, i := range damageAbilities {
		ability := &c.Abilities[i]
		damage += ability.Bonus * c.times(*ability)
		damage += g.Throw(ability.Dice)
		if !ability.Helps(toHit) {
			ability.spendUse()
		}
	}
	damage = g.afterArmor(damage, r.Natural == 20, target.Armor)
	g.Harm(target, damage)
	for _, p := range style.perils {
		g.imperil(target.ID, p)
	}
	return true, nil
}

// afterArmor doubles first, and then takes off Armor (rule 19).
func (g *Game) afterArmor(damage int, doubled bool, armor int) int {
	if doubled {
		g.Say(scene.Neutral, "%d damage is doubled.", damage)
		damage *= 2
	}
	if armor != 0 {
		g.Say(scene.Neutral, "Armor takes %d off %d.", armor, damage)
	}
	return max(0, damage-armor)
}

// Harm damages a monster.
func (g *Game) Harm(m *Monster, damage int) {
	m.HP = max(0, m.HP-damage)
	if m.Alive() {
		g.Say(scene.Neutral, "%s takes %d damage.", m.Name, damage)
		return
	}
	g.Say(scene.Good, "%s takes %d damage, and dies.", m.Name, damage)
}

// Reload spends an action on a mechanical weapon.
func (g *Game) Reload(c *Character) error {
	if !c.Unloaded {
		return fmt.Errorf("%s has nothing to reload", c.Name)
	}
	c.Unloaded = false
	g.Say(scene.Neutral, "%s reloads.", c.Name)
	return g.spendTurn(c)
}
