package glog

import (
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

type sheet struct {
	*rules.Character
	V *view
}

// Score gives a stat.
func (s sheet) Score(stat rules.Stat) int { return *s.Stat(stat) }

// Others lists the rest of the party.
func (s sheet) Others() scene.Roster[rules.Character] { return s.V.S.Party().Without(s.ID) }

// A slot is a place in Inventory, filled or not.
type slot struct {
	rules.Item
	No           int
	Quick, Handy bool
	Held, About  string
}

// Pockets lists every slot of Inventory.
func (s sheet) Pockets() []slot {
	slots := make([]slot, max(s.Slots(), len(s.Inventory)))
	for i := range slots {
		slots[i].No, slots[i].Quick = i+1, i < rules.QuickSlots
	}
	for i, item := range s.Inventory {
		slots[i].Item, slots[i].Handy, slots[i].About = item, s.V.S.Handy(s.Character, i), about(item)
		if first, _ := s.Item(item.Name); first == i {
			slots[i].Held = s.held(item)
		}
	}
	return slots
}

func (s sheet) held(item rules.Item) string {
	switch main, off := item.Is(s.Hands.Main), item.Is(s.Hands.Off); {
	case main && off:
		return "one in each hand"
	case main && s.Hands.Both:
		return "both hands"
	case main:
		return "in hand"
	case off:
		return "off hand"
	}
	return ""
}

func about(item rules.Item) string {
	var parts []string
	if arm := item.Weapon.Arm(); item.Weapon != "" {
		parts = append(parts, fmt.Sprintf("%s, %v", item.Weapon, arm.Damage))
		if arm.InBothHands.Any() {
			parts = append(parts, fmt.Sprintf("%v in two hands", arm.InBothHands))
		}
	}
	if item.Heals.Any() {
		parts = append(parts, "heals "+item.Heals.String())
	}
	if item.Worth != rules.Mundane && item.Mark == "" {
		parts = append(parts, string(item.Worth))
	}
	return strings.Join(parts, ", ")
}

// Mind lists every slot of Psyche.
func (s sheet) Mind() []rules.Thought {
	return append(slices.Clone(s.Psyche), make([]rules.Thought, max(0, s.PsycheSlots()-len(s.Psyche)))...)
}

// Belongings lists each thing that could be spent, one by one.
func (s sheet) Belongings() (items []rules.Item) {
	for _, item := range s.Inventory {
		if item.Mark == "" {
			items = append(items, slices.Repeat([]rules.Item{item}, item.Count)...)
		}
	}
	slices.SortStableFunc(items, func(a, b rules.Item) int { return s.V.S.Settings.Value(b.Worth) - s.V.S.Settings.Value(a.Worth) })
	return items
}

// Risks gives the chance of Catastrophe with each number of Spell Dice, from 1.
func (s sheet) Risks() (chances []string) {
	for n := range min(s.Magic.Dice, rules.MaxSpellDice) {
		chances = append(chances, percent(rules.CatastropheChance(n+1, s.Magic.Doom)))
	}
	return chances
}

// StabilizeChance gives the chance of stabilizing oneself, or an ally.
func (s sheet) StabilizeChance(own bool) string {
	return percent(s.Check(rules.StabilizeRoll(own), rules.Approach{}).Chance())
}

// Survival gives the chance of a dying character who is left to themselves.
func (s sheet) Survival() string { return percent(rules.Survival(*s.Character)) }

// Progress says how far the next level is.
func (s sheet) Progress() string {
	mundane := s.V.S.Settings.Value(rules.Mundane)
	return fmt.Sprintf("%d of %d mundane things' worth spent towards level %d", s.Spent/mundane, rules.TreasureValue/mundane, s.Level+1)
}

// Trains reports if a level would give a template.
func (s sheet) Trains() bool { return len(s.Templates) < rules.MaxTemplates }

// NextTemplate gives the letter of the next template in a class.
func (s sheet) NextTemplate(class string) string { return string(rune('A' + s.TemplatesIn(class))) }
