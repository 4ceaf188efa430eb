package glog

import (
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Item fills one slot of Inventory: a thing, a stack of small ones, a Scar or a mutation (rule 8).
type Item struct {
	scene.Named
	Count  int        `json:"count"`
	Worth  Worth      `json:"worth,omitempty"`
	Small  bool       `json:"small,omitempty"`
	Weapon Weapon     `json:"weapon,omitempty"`
	Armor  bool       `json:"armor,omitempty"`
	Worn   bool       `json:"worn,omitempty"`
	Torch  bool       `json:"torch,omitempty"`
	Ration bool       `json:"ration,omitempty"`
	Tool   bool       `json:"tool,omitempty"`
	Heals  scene.Dice `json:"heals,omitzero"`
	Mark   Mark       `json:"mark,omitempty"`
}

// A Mark is a slot that is part of the body. A Scar's name is the danger that left it.
type Mark string

// The marks.
const (
	BodyScar Mark = "Scar"
	Mutation Mark = "mutation"
)

// StackSize is how many small things of a kind share a slot.
const StackSize = 3

func (i Item) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s ×%d", i.Name, i.Count), " ×1")
}

// like reports if two items differ only in number.
func (i Item) like(other Item) bool {
	i.Count = other.Count
	return i == other
}

// A Weapon is a row of the table in rule 13.
type Weapon string

// Weapons lists them all.
var Weapons = []Weapon{"improvised", "light", "medium", "heavy", "pole", "light ranged", "medium ranged", "heavy ranged", "mechanical"}

// An Arm is what a kind of weapon does.
type Arm struct {
	Damage, InBothHands                                      scene.Dice
	TwoHanded, Ranged, Thrown, OffHand, Pole, Twice, Reloads bool
}

var arms = map[Weapon]Arm{
	"":              {Damage: scene.Dice{Plus: 1}}, // bare hands
	"improvised":    {Damage: scene.D(4), Thrown: true},
	"light":         {Damage: scene.D(6), Thrown: true, OffHand: true},
	"medium":        {Damage: scene.D(8), InBothHands: scene.D(10)},
	"heavy":         {Damage: scene.D(12), TwoHanded: true},
	"pole":          {Damage: scene.D(8), TwoHanded: true, Pole: true},
	"light ranged":  {Damage: scene.Dice{Plus: 1}, Ranged: true, Twice: true},
	"medium ranged": {Damage: scene.D(4), Ranged: true},
	"heavy ranged":  {Damage: scene.D(6), Ranged: true, TwoHanded: true},
	"mechanical":    {Damage: scene.D(12), Ranged: true, TwoHanded: true, Reloads: true},
}

// Arm says what the weapon does.
func (w Weapon) Arm() Arm { return arms[w] }

// A Worth is one of the four of rule 28.
type Worth string

// The worths.
const (
	Mundane  Worth = "mundane"
	Useful   Worth = "useful"
	Valuable Worth = "valuable"
	Treasure Worth = "treasure"
)

// Worths lists the least first.
var Worths = []Worth{Mundane, Useful, Valuable, Treasure}

// TreasureValue is a treasure's [Settings.Value], which makes every other a whole number.
const TreasureValue = 64

// Value gives what a worth comes to.
func (s Settings) Value(w Worth) int {
	if s.SteepPrices {
		return map[Worth]int{Mundane: 1, Useful: 4, Valuable: 16, Treasure: TreasureValue}[w]
	}
	return map[Worth]int{Mundane: 4, Useful: 8, Valuable: 16, Treasure: TreasureValue}[w]
}

// Lots rolls how many there are of each lot, and gives the pack's items.
func (g *Game) Lots(lots []Lot) (items []Item) {
	for _, lot := range lots {
		item, err := g.Pack.Items.Find("item", lot.Name)
		if item.Count = g.HouseThrow(lot.Count); err == nil && item.Count > 0 {
			items = append(items, item)
		}
	}
	return items
}
