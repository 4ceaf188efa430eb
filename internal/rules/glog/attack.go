package glog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Monster is a kind in the bestiary, or one on the table (rule 19).
type Monster struct {
	scene.Member
	scene.Named
	Kind     string     `json:"kind"` // its name without a number
	HitDice  scene.Dice `json:"-"`
	HP       int        `json:"hp"`
	MaxHP    int        `json:"maxHP"`
	Armor    int        `json:"armor"`
	Hit      Difficulty `json:"hit"`
	Attacks  []Attack   `json:"attacks"`
	PerTurn  int        `json:"perTurn"`
	Attacked int        `json:"attacked"`
	Waiting  bool       `json:"waiting,omitempty"` // the players have not met it yet
}

// An Attack is one of a monster's.
type Attack struct {
	scene.Named
	Dodge  Difficulty `json:"dodge"`
	Damage scene.Dice `json:"damage"`
	Ranged bool       `json:"ranged,omitempty"`
}

// Alive reports if the monster has HP left (rule 18).
func (m *Monster) Alive() bool { return m.HP > 0 }

// Fighting reports if the monster is alive and in the fight.
func (m *Monster) Fighting() bool { return m.Alive() && !m.Waiting }

// Due reports if the monster has an attack left in this round.
func (m *Monster) Due() bool { return m.Fighting() && m.Attacked < m.PerTurn && len(m.Attacks) > 0 }

// MaxMonsters bounds a fight.
const MaxMonsters = 40

// Summon sets out n monsters of a kind, to wait for a fight.
func (g *Game) Summon(kind Monster, n int) error {
	if len(g.Monsters)+n > MaxMonsters {
		return fmt.Errorf("a fight has at most %d monsters", MaxMonsters)
	}
	for _, name := range scene.Numbered(g.Monsters, kind.Name, n) {
		m := kind
		m.Member, m.Name, m.Kind, m.Waiting, m.HP = g.newID(), name, kind.Name, true, max(1, g.HouseThrow(kind.HitDice))
		m.MaxHP, g.Monsters = m.HP, append(g.Monsters, &m)
		g.Whisper("%s has %d HP.", m.Name, m.HP)
	}
	return nil
}

// SummonLots sets out monsters from the bestiary.
func (g *Game) SummonLots(lots []Lot) error {
	for _, lot := range lots {
		kind, err := g.Pack.Monsters.Find("monster", lot.Name)
		if err == nil {
			err = g.Summon(kind, max(1, g.HouseThrow(lot.Count)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Attack attacks with an item, or with bare hands if it is "" (rules 13 to 15 and 18).
func (g *Game) Attack(c *Character, name string, target *Monster, thrown bool, a Approach) error {
	if err := g.able(c); err != nil {
		return err
	}
	item, err := g.wield(c, name)
	arm := item.Weapon.Arm()
	switch {
	case err != nil:
		return err
	case !target.Fighting():
		return errors.New("that monster is not in the fight")
	case thrown && !arm.Thrown:
		return errors.New("only improvised and light weapons can be thrown")
	case arm.Reloads && c.Unloaded:
		return fmt.Errorf("the %s must be reloaded", item.Name)
	case c.Turn.Attacks > 0 && !arm.Twice && !g.Overrule:
		return errors.New("only a light ranged weapon attacks a second time")
	case c.Hands.Both && arm.InBothHands.Any():
		arm.Damage = arm.InBothHands
	}
	arm.Ranged = arm.Ranged || thrown
	hit, err := g.strike(c, arm, target, a)
	if err != nil {
		return err
	}
	if c.Unloaded = c.Unloaded || arm.Reloads; hit && arm.Pole {
		c.Turn.Poled = target.ID
	}
	if i, none := c.Item(c.Hands.Off); none == nil && !hit && !arm.Ranged && c.Inventory[i].Weapon.Arm().OffHand {
		g.Say(scene.Neutral, "The off hand follows.")
		a.Abilities, a.Verdict = nil, ""
		_, err = g.strike(c, c.Inventory[i].Weapon.Arm(), target, a)
	}
	if thrown {
		item, _ = c.takeOut(name)
		g.Drop(item)
	}
	if c.Turn.Attacks++; !arm.Twice || c.Turn.Attacks > 1 {
		g.endTurn(c)
	}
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
		return item, fmt.Errorf("the %s is not in hand or in the first three slots; fetching it costs the turn", item.Name)
	}
	if !item.Is(c.Hands.Main) {
		c.grip(item, Main)
	}
	if item.Weapon == "" {
		item.Weapon = Weapons[0]
	}
	return item, nil
}

var meleeRoll, rangedRoll, damageRoll = []string{"attack", "melee"}, []string{"attack", "ranged"}, Trial{Kinds: []string{"damage"}}

func (g *Game) strike(c *Character, arm Arm, target *Monster, a Approach) (bool, error) {
	t := Trial{Stat: Dexterity, Difficulty: target.Hit, Kinds: meleeRoll, Danger: target.Kind}
	if arm.Ranged {
		t.Kinds = rangedRoll
	}
	// An ability that helps both rolls is used once, with the first.
	extra := slices.Collect(c.aids(damageRoll, a))
	r, err := g.try(c, t, a, "hits "+target.Name, "misses "+target.Name)
	if !r.Success {
		return false, err
	}
	damage := g.Throw(arm.Damage)
	for _, i := range extra {
		ability := &c.Abilities[i]
		if damage += ability.Bonus*c.times(*ability) + g.Throw(ability.Dice); ability.Uses > 0 && !ability.Helps(t) {
			ability.Used++
		}
	}
	g.Harm(target, g.afterArmor(damage, r.Natural == 20, target.Armor))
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
	if m.HP = max(0, m.HP-damage); m.Alive() {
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
	return g.spending(c, func() error { return nil })
}

// Menace makes one of a monster's attacks, which waits for the target to dodge. With no target it draws one.
func (g *Game) Menace(m *Monster, attack int, target *Character) error {
	if target == nil {
		target = scene.Draw(g.Scene, g.Characters.Where((*Character).Standing))
	}
	switch {
	case !m.Fighting() || attack < 0 || attack >= len(m.Attacks):
		return errors.New("that monster cannot make that attack")
	case target == nil || !target.InPlay():
		return errors.New("nobody is standing; pick a target")
	}
	a := m.Attacks[attack]
	ask := &Ask{
		Member: g.newID(), Who: target.ID, Monster: m.ID, Damage: a.Damage, Why: m.Name + ": " + a.Name,
		Trial: Trial{Stat: Dexterity, Difficulty: a.Dodge, Kinds: dodgeRoll, Danger: m.Kind},
	}
	if m.Attacked++; target.Turn.Poled == m.ID && !a.Ranged { // rule 14
		ask.Edge = 1
	}
	if g.Say(scene.Neutral, "%s attacks %s: %s.", m.Name, target.Name, a.Name); !target.Standing() {
		return g.dodge(target, ask, Approach{})
	}
	g.Asks = append(g.Asks, ask)
	return nil
}

var dodgeRoll = []string{"dodge"}

func (g *Game) dodge(c *Character, ask *Ask, a Approach) (err error) {
	var r Result
	if !c.Standing() {
		g.Say(scene.Bad, "%s is %s, and cannot dodge.", c.Name, c.Condition())
	} else if r, err = g.try(c, ask.Trial, a, "dodges", "is hit"); r.Success || err != nil {
		return err
	}
	g.Hurt(c, g.afterArmor(g.HouseThrow(ask.Damage), r.Natural == 1, c.Armor()), ask.Danger)
	return nil
}

// UseAbility uses an ability that helps no roll.
func (g *Game) UseAbility(c *Character, name string, on *Character) error {
	i := c.Abilities.Index(name)
	if i < 0 || !c.Abilities[i].Ready() {
		return fmt.Errorf("%s has no use of %s left", c.Name, name)
	}
	a := &c.Abilities[i]
	if a.Uses > 0 {
		a.Used++
	}
	if g.Say(scene.Neutral, "%s uses %s. %s", c.Name, a.Name, a.Text); !a.Heals.Any() {
		return nil // the table decides if it takes the turn
	}
	return g.spending(c, func() error {
		g.Heal(on, g.Throw(a.Heals))
		return nil
	})
}
