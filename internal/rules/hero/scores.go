package hero

import (
	"fmt"
	"slices"
	"strings"
)

// MaxNumber bounds every number on a sheet, either side of 0.
const MaxNumber = 9999

// A Box names a part of the adventure sheet. A book's own counters are boxes too, under their names.
type Box string

// The boxes that hold a number.
const (
	Dexterity  Box = "Dexterity"
	Power      Box = "Power"
	Evasion    Box = "Evasion"
	Charm      Box = "Charm"
	Endurance  Box = "Endurance"
	Magic      Box = "Magic"
	Armor      Box = "Armor"
	MagicArmor Box = "magic Armor"
	Copper     Box = "Copper"
	Coins      Box = "Coins"
	Gold       Box = "Gold"
	Honor      Box = "Honor"
	Infamy     Box = "Infamy"
	Time       Box = "Time"
)

// The boxes that hold something else.
const (
	PackBox   Box = "pack"
	CodesBox  Box = "codes"
	PartyBox  Box = "party"
	MemoryBox Box = "memory"
)

// Characteristics have a current and a maximum score (rule 1).
var Characteristics = []Box{Dexterity, Power, Evasion, Charm, Endurance, Magic, Armor}

// allScores adds the part of Armor that does not encumber.
var allScores = []Box{Dexterity, Power, Evasion, Charm, Endurance, Magic, Armor, MagicArmor}

// Max gives the box that holds a characteristic's maximum.
func (b Box) Max() Box { return "max " + b }

// Scores holds a number for each characteristic: a fighter's own, or an item's bonuses.
type Scores struct {
	Dexterity  int `json:"dexterity,omitempty"`
	Power      int `json:"power,omitempty"`
	Evasion    int `json:"evasion,omitempty"`
	Charm      int `json:"charm,omitempty"`
	Endurance  int `json:"endurance,omitempty"`
	Magic      int `json:"magic,omitempty"`
	Armor      int `json:"armor,omitempty"`
	MagicArmor int `json:"magicArmor,omitempty"`
}

// At gives the score in a box, or nil if the box holds no score.
func (s *Scores) At(box Box) *int {
	switch box {
	case Dexterity:
		return &s.Dexterity
	case Power:
		return &s.Power
	case Evasion:
		return &s.Evasion
	case Charm:
		return &s.Charm
	case Endurance:
		return &s.Endurance
	case Magic:
		return &s.Magic
	case Armor:
		return &s.Armor
	case MagicArmor:
		return &s.MagicArmor
	}
	return nil
}

func (s Scores) plus(t Scores) Scores {
	return Scores{
		s.Dexterity + t.Dexterity, s.Power + t.Power, s.Evasion + t.Evasion, s.Charm + t.Charm,
		s.Endurance + t.Endurance, s.Magic + t.Magic, s.Armor + t.Armor, s.MagicArmor + t.MagicArmor,
	}
}

// Harms reports if any score is below 0.
func (s Scores) Harms() bool {
	return slices.ContainsFunc(allScores, func(box Box) bool { return *s.At(box) < 0 })
}

// Total adds the scores.
func (s Scores) Total() (sum int) {
	for _, box := range allScores {
		sum += *s.At(box)
	}
	return sum
}

// betterThan reports if no score is lower and one is higher (rule 40).
func (s Scores) betterThan(t Scores) bool {
	for _, box := range allScores {
		if *s.At(box) < *t.At(box) {
			return false
		}
	}
	return s != t
}

// bonuses lists the scores that are not 0, as in "+1 Power".
func (s Scores) bonuses(prefix string) (list []string) {
	for _, box := range allScores {
		if n := *s.At(box); n != 0 {
			list = append(list, fmt.Sprintf("%+d %s%s", n, prefix, box))
		}
	}
	return list
}

// A Bar is a number held between limits (rule 19).
type Bar struct {
	Value int `json:"value"`
	Low   int `json:"low"`
	High  int `json:"high"`
}

// DefaultBar holds Honor and Infamy where the book sets no limits.
var DefaultBar = Bar{Low: -10, High: 10}

// At gives the bar set as near to value as its limits allow.
func (b Bar) At(value int) Bar {
	b.Value = clamp(value, b.Low, b.High)
	return b
}

func clamp(n, low, high int) int { return max(low, min(high, n)) }

// Amount writes a number of something, as in "1 Coin" or "3 Endurance".
func Amount(n int, box Box) string {
	name := string(box)
	if box == Gold {
		name = "Gold Coins"
	}
	if n == 1 && (box == Coins || box == Gold) {
		name = strings.TrimSuffix(name, "s")
	}
	return fmt.Sprintf("%d %s", n, name)
}
