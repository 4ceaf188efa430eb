package glog

// With the setting BusyHands, a shield or a lit torch takes a hand (rule 13). Nothing is refused for want of one: what
// was taken up last wins, and the account says what gave way.

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// IsShield reports if the item is armor that is held: one that its pack calls a shield, by key or by name.
func (i Item) IsShield() bool {
	return i.Armor && (i.Shield || strings.Contains(strings.ToLower(i.Name), "shield"))
}

func isWornShield(item Item) bool { return item.Worn && item.IsShield() }

// handsInUse counts the hands that weapons, shields and other items need, without the one for a lit torch.
func (c *Character) handsInUse() (hands int) {
	for _, item := range c.Inventory {
		if isWornShield(item) {
			hands++
		}
	}
	for _, name := range []string{c.Hands.Main, c.Hands.Off} {
		i, err := c.Item(name)
		if err == nil && !isWornShield(c.Inventory[i]) {
			hands++
		}
	}
	if c.Hands.Both {
		hands++
	}
	return hands
}

// freeHands makes room for what the character has taken in hand. A shield comes off, and in a fight a torch is set
// down.
func (g *Game) freeHands(c *Character) {
	if !g.Settings.BusyHands {
		return
	}
	for c.handsInUse() > 2 {
		i := slices.IndexFunc(c.Inventory, isWornShield)
		if i < 0 {
			break
		}
		c.Inventory[i].Worn = false
		const format = "%s takes off the %s to free a hand, and has Armor %d."
		g.Say(scene.Neutral, format, c.Name, c.Inventory[i].Name, c.Armor())
	}
	holdsTorch := len(c.Torches) > 0 && !c.TorchDown
	if g.Fight.On() && holdsTorch && c.handsInUse() >= 2 {
		c.TorchDown = true
		g.Say(scene.Neutral, "%s sets down the torch to free a hand. It burns where it lies.", c.Name)
	}
}

// spareAHand makes room for a shield or a torch. The off hand is emptied, and a weapon in both hands goes to one, or
// is put away if it needs two.
func (g *Game) spareAHand(c *Character) {
	switch {
	case !g.Settings.BusyHands:
	case c.armOf(c.Hands.Main).TwoHanded:
		g.Say(scene.Neutral, "%s puts away the %s to free a hand.", c.Name, c.Hands.Main)
		c.Hands = Hands{}
	case c.Hands.Both:
		g.Say(scene.Neutral, "%s takes the %s in one hand.", c.Name, c.Hands.Main)
		c.Hands.Both = false
	case c.Hands.Off != "" && c.Hands.Main != "":
		g.Say(scene.Neutral, "%s puts away the %s to free a hand.", c.Name, c.Hands.Off)
		c.Hands.Off = ""
	}
}
