package glog

import (
	"fmt"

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
	Shield bool       `json:"shield,omitempty"`
	Worn   bool       `json:"worn,omitempty"`
	Torch  bool       `json:"torch,omitempty"`
	Ration bool       `json:"ration,omitempty"`
	Tool   bool       `json:"tool,omitempty"`
	Heals  scene.Dice `json:"heals,omitzero"`
	Mark   Mark       `json:"mark,omitempty"`
	Common bool       `json:"-"` // it is on open sale; only a pack's items say so
}

// A Mark says that an item is part of the body, and so cannot be dropped. A Scar's name is the danger that left it.
type Mark string

// The marks.
const (
	BodyScar Mark = "Scar"
	Mutation Mark = "mutation"
)

// StackSize is how many small things of a kind share a slot.
const StackSize = 3

func (i Item) String() string {
	if i.Count == 1 {
		return i.Name
	}
	return fmt.Sprintf("%s ×%d", i.Name, i.Count)
}

// like reports if two items differ only in number.
func (i Item) like(other Item) bool {
	i.Count = other.Count
	i.Common = other.Common
	return i == other
}

// A Weapon is a row of the table in rule 13.
type Weapon string

// Weapons lists them all.
var Weapons = []Weapon{
	improvised, "light", "medium", "heavy", "pole", "light ranged", "medium ranged", "heavy ranged", "mechanical",
}

// improvised is what anything that is no weapon counts as.
const improvised Weapon = "improvised"

// An Arm is what a kind of weapon does.
type Arm struct {
	Damage      scene.Dice
	InBothHands scene.Dice // the damage in two hands, if that is more
	TwoHanded   bool
	Ranged      bool
	Thrown      bool // it can be thrown
	OffHand     bool // it can be held in the off hand
	Pole        bool // a hit gives advantage on dodging (rule 14)
	Twice       bool // it attacks twice in a turn
	Reloads     bool // it takes an action to reload
}

var arms = map[Weapon]Arm{
	"":              {Damage: scene.Dice{Plus: 1}}, // bare hands
	improvised:      {Damage: scene.D(4), Thrown: true},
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

// A Worth is one of the four grades of value in rule 28.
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

// Value gives what a thing of some worth comes to, in 64ths of a treasure.
func (s Settings) Value(w Worth) int {
	if s.SteepPrices {
		return steepValues[w]
	}
	return usualValues[w]
}

var (
	usualValues = map[Worth]int{Mundane: 4, Useful: 8, Valuable: 16, Treasure: TreasureValue}
	steepValues = map[Worth]int{Mundane: 1, Useful: 4, Valuable: 16, Treasure: TreasureValue}
)

// Lots rolls how many there are of each lot, and gives the pack's items.
func (g *Game) Lots(lots []Lot) (items []Item) {
	for _, lot := range lots {
		item, err := g.Pack.Items.Find("item", lot.Name)
		item.Count = g.HouseThrow(lot.Count)
		if err == nil && item.Count > 0 {
			items = append(items, item)
		}
	}
	return items
}
