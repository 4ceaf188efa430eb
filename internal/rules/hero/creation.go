package hero

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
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
	Human = Origin{"Human", "B1", Scores{}, nil}
	Elf   = Origin{"Elf", "B2", Scores{Dexterity: 1, Magic: 1}, nil}
	Dwarf = Origin{"Dwarf", "B3", Scores{Endurance: 2}, []string{"Dwarven Armor"}}

	Adventurer = Origin{"Adventurer", "A1", Scores{Dexterity: 1, Power: 1, Evasion: 1, Charm: 1}, []string{"Sword"}}
	Thief      = Origin{"Thief", "A2", Scores{Dexterity: 2, Evasion: 2}, []string{"Dagger", "Tool Kit"}}
	Troubadour = Origin{"Troubadour", "A3", Scores{Charm: 3, Magic: 1}, []string{"Short Sword", "Musical Instrument"}}
	Knight     = Origin{"Knight", "A4", Scores{Dexterity: 2, Charm: 2}, []string{"Sword", "Signet Ring"}}
	Barbarian  = Origin{"Barbarian", "A5", Scores{Power: 2, Endurance: 2}, []string{"Worn Axe"}}
	Wizard     = Origin{"Wizard", "A6", Scores{Magic: 6}, []string{"Sturdy Staff"}}

	Races       = []Origin{Human, Elf, Dwarf}
	Classes     = []Origin{Adventurer, Thief, Troubadour, Knight, Barbarian, Wizard}
	Sexes       = []Origin{{Name: "Male", Code: "AA"}, {Name: "Female", Code: "AB"}}
	Instruments = []Origin{{Name: "Wind", Code: "I1"}, {Name: "String", Code: "I2"}, {Name: "Percussion", Code: "I3"}}
	Origins     = slices.Concat(Races, Classes, Sexes, Instruments)
)

// StartingGear gives no bonus but the dwarves' armor, unless a book redefines it (rule 8).
var StartingGear = []Item{
	{Name: "Sword", Kind: Weapon}, {Name: "Axe", Kind: Weapon}, {Name: "Short Sword", Kind: Weapon},
	{Name: "Worn Axe", Kind: Weapon}, {Name: "Sturdy Staff", Kind: Weapon}, {Name: "Dagger", Kind: Weapon, Size: Small},
	{Name: "Dwarven Armor", Kind: Suit, Dwarven: true, Bonus: Scores{Armor: 2}},
	{Name: "Tool Kit", Kind: Gear}, {Name: "Musical Instrument", Kind: Gear}, {Name: "Signet Ring", Kind: Treasure},
}

// Summary lists what the origin gives.
func (o Origin) Summary() string { return strings.Join(append(o.Bonus.bonuses(""), o.Gear...), ", ") }

// Someone gives the words for a hero of this origin, such as "an Elf".
func (o Origin) Someone() string {
	switch is := func(other Origin) bool { return other.Code == o.Code }; {
	case slices.ContainsFunc(Sexes, is):
		return "a " + strings.ToLower(o.Name) + " hero"
	case slices.ContainsFunc(Instruments, is):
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

// A Method is one of the three ways to start (rule 4).
type Method string

// The methods.
const (
	Quick  Method = "quick"
	Rolled Method = "rolled"
	Points Method = "points"
)

// PointsToShare is what the Points method shares among the Shared scores.
const PointsToShare = 12

// Shared are the four scores that are rolled on 1d6, or bought with points.
var Shared = []Box{Dexterity, Power, Evasion, Charm}

// A Recipe is the reader's choices for a new hero.
type Recipe struct {
	Name                         string
	Race, Class, Sex, Instrument Origin
	Method                       Method
	Points                       Scores
}

// ParseRecipe reads words such as "elf thief" or "female dwarf troubadour string rolled". The hero is quick-made,
// male and plays a wind instrument unless the words say otherwise.
func ParseRecipe(text string) (Recipe, error) {
	r := Recipe{Sex: Sexes[0], Instrument: Instruments[0], Method: Quick}
	parts := []struct {
		choice  *Origin
		options []Origin
	}{{&r.Race, Races}, {&r.Class, Classes}, {&r.Sex, Sexes}, {&r.Instrument, Instruments}}
words:
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		for _, part := range parts {
			if i := slices.IndexFunc(part.options, func(o Origin) bool { return strings.EqualFold(o.Name, word) }); i >= 0 {
				*part.choice = part.options[i]
				continue words
			}
		}
		if r.Method = Method(word); !slices.Contains([]Method{Quick, Rolled, Points}, r.Method) {
			return r, fmt.Errorf("%q is no race (%s), class (%s), sex (%s) or instrument (%s)",
				word, names(Races), names(Classes), names(Sexes), names(Instruments))
		}
	}
	if r.Race.Code == "" || r.Class.Code == "" {
		return r, errors.New(`a hero needs a race and a class, such as "elf thief"`)
	}
	return r, nil
}

func names(origins []Origin) string {
	list := make([]string, len(origins))
	for i, o := range origins {
		list[i] = strings.ToLower(o.Name)
	}
	return strings.Join(list, ", ")
}

// QuickHeroes lists the 18 races and classes.
func QuickHeroes() (all []Recipe) {
	for _, race := range Races {
		for _, class := range Classes {
			all = append(all, Recipe{Race: race, Class: class, Sex: Sexes[0], Instrument: Instruments[0], Method: Quick})
		}
	}
	return all
}

func (r Recipe) String() string { return strings.ToLower(r.Race.Name + " " + r.Class.Name) }

// Make fills in a new sheet (rules 4 to 8). Any of redefined takes the place of the starting gear of that name.
func (r Recipe) Make(sc *scene.Scene, redefined ...Item) (Sheet, error) {
	base, err := r.baseScores(sc)
	if err != nil {
		return Sheet{}, err
	}
	s := Sheet{
		Record: record.Record{Name: r.Name, Codes: immutable.SetOf(r.Race.Code, r.Class.Code, r.Sex.Code)},
		Max:    base.plus(r.Race.Bonus).plus(r.Class.Bonus),
		Purse:  Purse{Loose: StartingMoney},
		Honor:  DefaultBar, Infamy: DefaultBar,
	}
	s.Now = s.Max
	if s.Is(Troubadour) {
		s.Codes = s.Codes.With(r.Instrument.Code)
	}
	catalogue := slices.Concat(redefined, StartingGear)
	for _, name := range slices.Concat(r.Class.Gear, r.Race.Gear) {
		if name == "Sword" && s.Is(Dwarf) {
			name = "Axe"
		}
		s.Take(&scene.Scene{Quiet: true}, catalogue[slices.IndexFunc(catalogue, func(i Item) bool { return i.Named(name) })])
	}
	return s, nil
}

// EnduranceFloor is the least that a rolled Endurance may be.
const EnduranceFloor = 6

func (r Recipe) baseScores(sc *scene.Scene) (base Scores, err error) {
	switch r.Method {
	case Quick:
		return Scores{Dexterity: 3, Power: 3, Evasion: 3, Charm: 3, Endurance: 6}, nil
	case Points:
		for _, box := range Shared {
			n := *r.Points.At(box)
			if n < 0 || n > PointsToShare {
				return base, fmt.Errorf("%s takes 0 to %d points, not %d", box, PointsToShare, n)
			}
			*base.At(box) = n
		}
		if base.Total() != PointsToShare {
			return base, fmt.Errorf("share exactly %d points; these add up to %d", PointsToShare, base.Total())
		}
	}
	sc.Say(scene.Neutral, "You roll for your scores.")
	if r.Method == Rolled {
		for _, box := range Shared {
			die := d6(sc, scene.You, string(box))
			*base.At(box) = die.Value
			sc.Show(string(box), scene.Sum{die}, nil)
		}
	}
	for base.Endurance < EnduranceFloor {
		roll := scene.Sum{d6(sc, scene.You, "Endurance"), d6(sc, scene.You, "Endurance")}
		if base.Endurance = roll.Total(); base.Endurance < EnduranceFloor {
			sc.Show("Too low", roll, nil)
		} else {
			sc.Show("Endurance", roll, nil)
		}
	}
	return base, nil
}
