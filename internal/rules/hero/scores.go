package hero

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Box names a part of the adventure sheet.
type Box = scene.Box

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

// PartyBox is the part of the sheet that holds the companions.
const PartyBox Box = "party"

// Characteristics have a current and a maximum score (rule 1).
var Characteristics = []Box{Dexterity, Power, Evasion, Charm, Endurance, Magic, Armor}

// allScores adds the part of Armor that does not encumber.
var allScores = []Box{Dexterity, Power, Evasion, Charm, Endurance, Magic, Armor, MagicArmor}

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
		Dexterity:  s.Dexterity + t.Dexterity,
		Power:      s.Power + t.Power,
		Evasion:    s.Evasion + t.Evasion,
		Charm:      s.Charm + t.Charm,
		Endurance:  s.Endurance + t.Endurance,
		Magic:      s.Magic + t.Magic,
		Armor:      s.Armor + t.Armor,
		MagicArmor: s.MagicArmor + t.MagicArmor,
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

// DefaultBar holds Honor and Infamy where the book sets no limits.
var DefaultBar = record.Bar{Low: -10, High: 10}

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
