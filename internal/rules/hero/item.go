package hero

import (
	"errors"
	"fmt"
	"strings"
)

// A Kind says how an item is used.
type Kind string

// The kinds of item.
const (
	Weapon   Kind = "weapon"
	Ranged   Kind = "ranged"
	Shield   Kind = "shield"
	Suit     Kind = "armor"
	Potion   Kind = "potion"
	Gear     Kind = "gear"
	Treasure Kind = "treasure"
)

// Kinds is in the order of a pack.
var Kinds = []Kind{Weapon, Ranged, Shield, Suit, Potion, Gear, Treasure}

// A Size is how big a weapon is.
type Size string

// The sizes.
const (
	SwordSized Size = ""
	Small      Size = "small"
	TwoHanded  Size = "two-handed"
)

// An Item is anything that can be carried.
type Item struct {
	Name      string `json:"name"`
	Kind      Kind   `json:"kind"`
	Size      Size   `json:"size,omitempty"`
	Bonus     Scores `json:"bonus,omitzero"`      // while in use; a ranged weapon's Power is its own
	AddsPower bool   `json:"addsPower,omitempty"` // a ranged weapon that adds its Power to the user's
	Raises    Scores `json:"raises,omitzero"`     // maximums, while carried
	Dwarven   bool   `json:"dwarven,omitempty"`
	Price     Money  `json:"price,omitempty"`
	Remains   bool   `json:"remains,omitempty"`
	Use       string `json:"use,omitempty"` // a change in the book's own words, which uses the item up
}

// The ways in which an item can be at odds with its kind.
var (
	ErrSize      = errors.New("only a weapon has a size")
	ErrAddsPower = errors.New("only a ranged weapon adds its Power to yours")
	ErrRaises    = errors.New("only gear and treasures move a maximum")
)

// Fault says why there can be no such item, or gives nil.
func (i Item) Fault() error {
	switch {
	case i.Size != SwordSized && !i.isWeapon():
		return ErrSize
	case i.AddsPower && i.Kind != Ranged:
		return ErrAddsPower
	case i.Raises != Scores{} && i.Equippable():
		return ErrRaises
	}
	return nil
}

// Raisable lists the scores whose maximum an item can move. Armor comes only from gear's bonuses (rule 1).
var Raisable = []Box{Dexterity, Power, Evasion, Charm, Endurance, Magic}

// Named reports if the item has that name, in any letter case.
func (i Item) Named(name string) bool { return strings.EqualFold(i.Name, name) }

// Equippable reports if the item is in use only by choice. Other things always are (rule 15).
func (i Item) Equippable() bool { return i.isWeapon() || i.Kind == Shield || i.Kind == Suit }

func (i Item) isWeapon() bool { return i.Kind == Weapon || i.Kind == Ranged }

// hands counts the hands that the item takes in melee. A ranged weapon takes none, since it is put aside by then.
func (i Item) hands() int {
	switch {
	case i.Kind == Weapon && i.Size == TwoHanded:
		return 2
	case i.Kind == Weapon || i.Kind == Shield:
		return 1
	}
	return 0
}

// fits reports if the item can be in use along with the others (rule 15).
func (i Item) fits(others []Item) bool {
	hands := i.hands()
	for _, other := range others {
		if i.excludes(other) {
			return false
		}
		hands += other.hands()
	}
	return hands <= 2
}

// excludes reports if two items are of a kind of which only one can be in use. Small weapons exclude nothing.
func (i Item) excludes(other Item) bool {
	return i.Kind == other.Kind && i.Equippable() && i.Size != Small && other.Size != Small
}

// wearable reports if a dwarf, or anyone else, can use the item (rule 7).
func (i Item) wearable(dwarf bool) bool { return i.Kind != Suit || i.Dwarven == dwarf }

// Summary says what the item is and does.
func (i Item) Summary() string {
	kind := strings.TrimSpace(string(i.Size) + " " + string(i.Kind))
	if i.Dwarven {
		kind = "dwarven " + kind
	}
	var parts []string
	if i.Kind != Gear {
		parts = append(parts, kind)
	}
	bonus := i.Bonus
	if i.Kind == Ranged && !i.AddsPower {
		parts = append(parts, fmt.Sprintf("Power %d", bonus.Power))
		bonus.Power = 0
	}
	parts = append(parts, bonus.bonuses("")...)
	parts = append(parts, i.Raises.bonuses("max ")...)
	if i.Use != "" {
		parts = append(parts, i.Use)
	}
	return strings.Join(parts, ", ")
}

// A stance says which weapons count.
type stance uint8

const (
	atEase   stance = iota // outside a fight: none
	inMelee                // melee weapons, which also count against a shot
	shooting               // ranged weapons
)

// equipped adds the bonus of one item in use (rules 15 and 28). It leaves the Power of a ranged weapon to shotPower.
func (s Scores) equipped(item Item, st stance) Scores {
	switch {
	case item.Kind == Weapon && st != inMelee, item.Kind == Ranged && st != shooting:
		return s
	case item.Kind == Ranged:
		item.Bonus.Power = 0
	}
	return s.plus(item.Bonus)
}

// shotPower gives the Power of a ranged weapon in the hands of someone with this Power (rule 28).
func (i Item) shotPower(power int) int {
	if i.AddsPower {
		return power + i.Bonus.Power
	}
	return i.Bonus.Power
}
