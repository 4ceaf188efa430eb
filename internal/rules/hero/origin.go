package hero

import (
	"slices"
	"strings"
)

// An Origin is a race, a class, a sex or an instrument. Each is a code on the sheet.
type Origin struct {
	Name  string
	Code  string
	Bonus Scores
	Gear  []string
}

// The origins of rules 5 and 6.
var (
	Human = Origin{Name: "Human", Code: "B1"}
	Elf   = Origin{Name: "Elf", Code: "B2", Bonus: Scores{Dexterity: 1, Magic: 1}}
	Dwarf = Origin{Name: "Dwarf", Code: "B3", Bonus: Scores{Endurance: 2}, Gear: []string{"Dwarven Armor"}}

	Adventurer = Origin{
		Name:  "Adventurer",
		Code:  "A1",
		Bonus: Scores{Dexterity: 1, Power: 1, Evasion: 1, Charm: 1},
		Gear:  []string{"Sword"},
	}
	Thief = Origin{
		Name:  "Thief",
		Code:  "A2",
		Bonus: Scores{Dexterity: 2, Evasion: 2},
		Gear:  []string{"Dagger", "Tool Kit"},
	}
	Troubadour = Origin{
		Name:  "Troubadour",
		Code:  "A3",
		Bonus: Scores{Charm: 3, Magic: 1},
		Gear:  []string{"Short Sword", "Musical Instrument"},
	}
	Knight = Origin{
		Name:  "Knight",
		Code:  "A4",
		Bonus: Scores{Dexterity: 2, Charm: 2},
		Gear:  []string{"Sword", "Signet Ring"},
	}
	Barbarian = Origin{
		Name:  "Barbarian",
		Code:  "A5",
		Bonus: Scores{Power: 2, Endurance: 2},
		Gear:  []string{"Worn Axe"},
	}
	Wizard = Origin{
		Name:  "Wizard",
		Code:  "A6",
		Bonus: Scores{Magic: 6},
		Gear:  []string{"Sturdy Staff"},
	}

	Races       = []Origin{Human, Elf, Dwarf}
	Classes     = []Origin{Adventurer, Thief, Troubadour, Knight, Barbarian, Wizard}
	Sexes       = []Origin{{Name: "Male", Code: "AA"}, {Name: "Female", Code: "AB"}}
	Instruments = []Origin{{Name: "Wind", Code: "I1"}, {Name: "String", Code: "I2"}, {Name: "Percussion", Code: "I3"}}
	Origins     = slices.Concat(Races, Classes, Sexes, Instruments)
)

// StartingGear gives no bonus but the dwarves' armor, unless a book redefines it (rule 8).
var StartingGear = []Item{
	{Name: "Sword", Kind: Weapon},
	{Name: "Axe", Kind: Weapon},
	{Name: "Short Sword", Kind: Weapon},
	{Name: "Worn Axe", Kind: Weapon},
	{Name: "Sturdy Staff", Kind: Weapon},
	{Name: "Dagger", Kind: Weapon, Size: Small},
	{Name: "Dwarven Armor", Kind: Suit, Dwarven: true, Bonus: Scores{Armor: 2}},
	{Name: "Tool Kit", Kind: Gear},
	{Name: "Musical Instrument", Kind: Gear},
	{Name: "Signet Ring", Kind: Treasure},
}

// Summary lists what the origin gives.
func (o Origin) Summary() string { return strings.Join(append(o.Bonus.bonuses(""), o.Gear...), ", ") }

// Someone gives the words for a hero of this origin, such as "an Elf".
func (o Origin) Someone() string {
	same := func(other Origin) bool { return other.Code == o.Code }
	switch {
	case slices.ContainsFunc(Sexes, same):
		return "a " + strings.ToLower(o.Name) + " hero"
	case slices.ContainsFunc(Instruments, same):
		return "a " + strings.ToLower(o.Name) + " player"
	case strings.ContainsAny(o.Name[:1], "AEIOU"):
		return "an " + o.Name
	}
	return "a " + o.Name
}

// Which gives the one of the origins that the hero has, or else the zero Origin.
func (s *Sheet) Which(origins []Origin) Origin {
	for _, o := range origins {
		if s.Is(o) {
			return o
		}
	}
	return Origin{}
}

// Is reports if the hero has that race, class, sex or instrument.
func (s *Sheet) Is(o Origin) bool { return s.Codes.Has(o.Code) }

// Calling gives the race and class, as in "Elf Thief".
func (s *Sheet) Calling() string {
	return strings.TrimSpace(s.Which(Races).Name + " " + s.Which(Classes).Name)
}
