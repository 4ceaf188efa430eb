package glog

import (
	"errors"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Hands names the items that a character holds. They keep their slots.
type Hands struct {
	Main string `json:"main,omitempty"`
	Off  string `json:"off,omitempty"`
	Both bool   `json:"both,omitempty"` // the main item is in both hands
}

// A Grip is a way to hold an item.
type Grip string

// The grips.
const (
	Main Grip = "main"
	Off  Grip = "off"
	Both Grip = "both"
	Away Grip = "away"
)

var gripVerbs = map[Grip]string{
	Main: "takes up",
	Off:  "puts the off hand to",
	Both: "puts both hands to",
	Away: "puts away",
}

// Holds reports if the item is in a hand.
func (c *Character) Holds(item Item) bool { return item.Is(c.Hands.Main) || item.Is(c.Hands.Off) }

// Handy reports if slot i can be used at once: out of a fight, in hand, or among the first three (rule 9).
func (s *State) Handy(c *Character, i int) bool {
	return !s.Fight.On() || i < QuickSlots || c.Holds(c.Inventory[i])
}

// Hold takes an item in hand, or puts it away.
func (g *Game) Hold(c *Character, name string, grip Grip) error {
	i, err := c.Item(name)
	if err != nil {
		return err
	}
	if !c.Standing() && !g.Overrule {
		return c.unable()
	}
	item := c.Inventory[i]
	if grip == Off && item.Weapon != "" && !item.Weapon.Arm().OffHand {
		return errors.New("only a light weapon can be held in the off hand")
	}
	wasHandy := g.Handy(c, i)
	c.grip(item, grip)
	g.Say(scene.Neutral, "%s %s the %s.", c.Name, gripVerbs[grip], item.Name)
	g.freeHands(c)
	if wasHandy {
		return nil
	}
	g.Say(scene.Neutral, "Fetching it costs the turn.")
	return g.spendTurn(c)
}

// grip changes how an item is held, and lets go of whatever is in the way.
func (c *Character) grip(item Item, grip Grip) {
	if grip == Away {
		c.release(item)
		return
	}
	if c.Carried(item.Name) < 2 { // with two of a thing, each hand can hold one
		c.release(item)
	}
	switch {
	case grip == Both || item.Weapon.Arm().TwoHanded:
		c.Hands = Hands{Main: item.Name, Both: true}
	case grip == Main:
		c.Hands.Main = item.Name
		c.Hands.Both = false
	default:
		if c.armOf(c.Hands.Main).TwoHanded {
			c.Hands.Main = ""
		}
		c.Hands.Off = item.Name
		c.Hands.Both = false
	}
}

// release empties each hand that holds the item.
func (c *Character) release(item Item) {
	if item.Is(c.Hands.Main) {
		c.Hands.Main = ""
		c.Hands.Both = false
	}
	if item.Is(c.Hands.Off) {
		c.Hands.Off = ""
	}
}

// releaseMissing follows the loss of one item. If too few are left for the hands that held them, the main hand is
// emptied first.
func (c *Character) releaseMissing(item Item) {
	left := c.Carried(item.Name)
	if left == 0 {
		c.release(item)
	} else if left == 1 && item.Is(c.Hands.Main) && item.Is(c.Hands.Off) {
		c.Hands.Main = ""
		c.Hands.Both = false
	}
}

// armOf says what a carried item does as a weapon. It gives the zero Arm if the character has no such item.
func (c *Character) armOf(name string) Arm {
	i, err := c.Item(name)
	if err != nil {
		return Arm{}
	}
	return c.Inventory[i].Weapon.Arm()
}
