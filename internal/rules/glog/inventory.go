package glog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// QuickSlots is how many slots can be reached for free in a fight (rule 9).
const QuickSlots = 3

// Slots gives the size of Inventory (rule 6).
func (c *Character) Slots() int { return 2 * c.Fortitude }

// WornArmor counts the pieces that are worn.
func (c *Character) WornArmor() (pieces int) {
	for _, item := range c.Inventory {
		if item.Worn {
			pieces++
		}
	}
	return pieces
}

// Armor gives what comes off an attack's damage (rule 16).
func (c *Character) Armor() int {
	armor := c.WornArmor() + c.OwnArmor
	for _, a := range c.Abilities {
		armor += a.Armor * c.times(a)
	}
	return armor
}

// Encumbered reports if armor forbids swimming, sneaking and jumping (rule 16).
func (c *Character) Encumbered() bool { return c.WornArmor() >= 3 }

// Carried counts the items with a name.
func (c *Character) Carried(name string) (n int) {
	for _, item := range c.Inventory {
		if item.Is(name) && item.Mark == "" {
			n += item.Count
		}
	}
	return n
}

// Item finds the first slot that holds a thing.
func (c *Character) Item(name string) (int, error) {
	i := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Is(name) && item.Mark == "" })
	if i < 0 {
		return i, fmt.Errorf("%s has no %s", c.Name, name)
	}
	return i, nil
}

// stow adds all of an item, or none of it if there is no room. Small things fill their stacks first (rule 8).
func (c *Character) stow(item Item) error {
	item.Worn = false
	hasRoom := func(slot Item) bool { return slot.Small && !slot.Armor && slot.Count < StackSize && slot.like(item) }
	one := item
	one.Count = 1
	slots := slices.Clone(c.Inventory)
	for range item.Count {
		if i := slices.IndexFunc(slots, hasRoom); i >= 0 {
			slots[i].Count++
		} else {
			slots = append(slots, one)
		}
	}
	if len(slots) > max(c.Slots(), len(c.Inventory)) { // an overfull Inventory can still top up a stack
		return fmt.Errorf("%s has no free slot for the %s", c.Name, item.Name)
	}
	c.Inventory = slots
	return nil
}

// takeOut takes one thing from the last slot that has it, so that the one in quickest reach stays.
func (c *Character) takeOut(name string) (Item, error) {
	for i, item := range slices.Backward(c.Inventory) {
		if !item.Is(name) || item.Mark != "" {
			continue
		}
		c.Inventory[i].Count--
		if c.Inventory[i].Count <= 0 {
			c.Inventory = slices.Delete(c.Inventory, i, i+1)
		}
		c.releaseMissing(item)
		item.Count = 1
		item.Worn = false
		return item, nil
	}
	return Item{}, fmt.Errorf("%s has no %s", c.Name, name)
}

// Drop puts things on the ground.
func (s *State) Drop(item Item) {
	item.Worn = false
	if i := slices.IndexFunc(s.Stash, item.like); i >= 0 {
		s.Stash[i].Count += item.Count
	} else {
		s.Stash = append(s.Stash, item)
	}
}

// Find puts something new on the ground.
func (g *Game) Find(item Item) {
	g.Drop(item)
	g.Say(scene.Good, "The party finds %v.", item)
}

// Receive gives a character something new, such as loot.
func (g *Game) Receive(c *Character, item Item) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	g.Say(scene.Good, "%s gets %v.", c.Name, item)
	return c.stow(item)
}

// WriteIn adds something to a sheet on its player's word.
func (g *Game) WriteIn(c *Character, item Item) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	g.Say(scene.Neutral, "%s writes in %v (%s).", c.Name, item, item.Worth)
	return c.stow(item)
}

// PickUp takes one thing from the ground.
func (g *Game) PickUp(c *Character, name string) error {
	i := scene.Shelf[Item](g.Stash).Index(name)
	if i < 0 {
		return fmt.Errorf("there is no %s on the ground; someone may have been quicker", name)
	}
	item := g.Stash[i]
	g.Stash[i].Count--
	if g.Stash[i].Count <= 0 {
		g.Stash = slices.Delete(g.Stash, i, i+1)
	}
	item.Count = 1
	g.Say(scene.Neutral, "%s takes the %s.", c.Name, item.Name)
	return g.takeAction(c, func() error { return c.stow(item) })
}

// Hand gives one thing to someone, or drops it if to is nil.
func (g *Game) Hand(c *Character, name string, to *Character) error {
	item, err := c.takeOut(name)
	if err != nil {
		return err
	}
	if to == nil {
		g.Drop(item)
		g.Say(scene.Neutral, "%s drops the %s.", c.Name, item.Name)
		return nil
	}
	if err := to.MustBeInPlay(); err != nil {
		return err
	}
	g.Say(scene.Neutral, "%s hands %s the %s.", c.Name, to.Name, item.Name)
	return g.takeAction(c, func() error { return to.stow(item) })
}

// Unmark takes away a Scar or mutation in Inventory, which only magic does (rule 12).
func (g *Game) Unmark(c *Character, name string) error {
	i := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Is(name) && item.Mark != "" })
	switch {
	case !g.Overrule:
		return errors.New("only magic takes that away, and the referee says when it has")
	case i < 0:
		return fmt.Errorf("%s has no Scar or mutation named %q", c.Name, name)
	}
	g.Say(scene.Good, "Magic rids %s of a %s: %s.", c.Name, c.Inventory[i].Mark, name)
	c.Inventory = slices.Delete(c.Inventory, i, i+1)
	return nil
}

// Arrange moves an item from one slot to another, both counted from 0. In a fight it costs the turn to move one into
// or out of the QuickSlots.
func (g *Game) Arrange(c *Character, from, to int) error {
	if min(from, to) < 0 || max(from, to) >= len(c.Inventory) {
		return fmt.Errorf("%s has nothing in that slot", c.Name)
	}
	item := c.Inventory[from]
	c.Inventory = slices.Delete(c.Inventory, from, from+1)
	c.Inventory = slices.Insert(c.Inventory, to, item)
	g.Say(scene.Neutral, "%s moves the %s to slot %d.", c.Name, item.Name, to+1)
	if (from < QuickSlots) == (to < QuickSlots) {
		return nil
	}
	return g.spendTurn(c)
}

// Wear puts on or takes off a piece of armor.
func (g *Game) Wear(c *Character, name string, on bool) error {
	i := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Is(name) && item.Armor && item.Worn != on })
	if i < 0 {
		return fmt.Errorf("%s has no %s to put on or take off", c.Name, name)
	}
	if on && c.Inventory[i].IsShield() {
		g.spareAHand(c)
	}
	c.Inventory[i].Worn = on
	verb := "takes off"
	if on {
		verb = "puts on"
	}
	g.Say(scene.Neutral, "%s %s the %s, and has Armor %d.", c.Name, verb, name, c.Armor())
	return g.spendTurn(c)
}

// Use lights a torch, gives a potion to someone, or uses anything else up.
func (g *Game) Use(c *Character, name string, on *Character) error {
	i, err := c.Item(name)
	if err != nil {
		return err
	}
	if !g.Handy(c, i) {
		return g.Hold(c, name, Main)
	}
	return g.takeAction(c, func() error {
		item, err := c.takeOut(name)
		switch {
		case err != nil:
			return err
		case item.Torch:
			g.spareAHand(c)
			c.TorchDown = false
			c.Torches = append(c.Torches, g.Settings.TorchDie)
			g.Say(scene.Neutral, "%s lights a torch.", c.Name)
		case item.Heals.Any():
			if err := on.MustBeInPlay(); err != nil {
				return err
			}
			amount := g.Throw(item.Heals)
			g.Say(scene.Neutral, "%s uses the %s.", c.Name, item.Name)
			g.Heal(on, amount)
		default:
			g.Say(scene.Neutral, "%s uses up the %s.", c.Name, item.Name)
		}
		return nil
	})
}
