package glog

import (
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A sheet is the character that is on show, with the rest of the page.
type sheet struct {
	*rules.Character
	View *view
}

// Score gives a stat.
func (s sheet) Score(stat rules.Stat) int { return *s.Stat(stat) }

// Others lists the rest of the party.
func (s sheet) Others() scene.Roster[rules.Character] { return s.View.State.Party().Without(s.ID) }

// A slot is a place in Inventory, filled or not.
type slot struct {
	rules.Item
	No           int
	Quick, Handy bool
	Held         string // in which hand, if any
	Damage       string // of a weapon, as it is held
	About        string // what it does and what it is worth
}

// InventoryRows lists every slot of Inventory.
func (s sheet) InventoryRows() []slot {
	slots := make([]slot, max(s.Slots(), len(s.Inventory)))
	for i := range slots {
		slots[i].No = i + 1
		slots[i].Quick = i < rules.QuickSlots
	}
	for i, item := range s.Inventory {
		slots[i].Item = item
		slots[i].Handy = s.View.State.Handy(s.Character, i)
		slots[i].About = about(item)
		if item.Weapon != "" {
			slots[i].Damage = s.DamageWith(item).String() + " damage"
		}
		firstOfItsName, _ := s.Item(item.Name)
		if i == firstOfItsName {
			slots[i].Held = s.held(item)
		}
	}
	return slots
}

func (s sheet) held(item rules.Item) string {
	inMain := item.Is(s.Hands.Main)
	inOff := item.Is(s.Hands.Off)
	switch {
	case inMain && inOff:
		return "one in each hand"
	case inMain && s.Hands.Both:
		return "both hands"
	case inMain:
		return "in hand"
	case inOff:
		return "off hand"
	}
	return ""
}

func about(item rules.Item) string {
	var parts []string
	if item.Weapon != "" {
		arm := item.Weapon.Arm()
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

// PsycheRows lists every slot of Psyche, filled or not.
func (s sheet) PsycheRows() []rules.Thought {
	slots := make([]rules.Thought, max(s.PsycheSlots(), len(s.Psyche)))
	copy(slots, s.Psyche)
	return slots
}

// Belongings lists each thing that could be spent, one by one, the most valuable first.
func (s sheet) Belongings() []rules.Item {
	var items []rules.Item
	for _, item := range s.Inventory {
		if item.Mark != "" {
			continue
		}
		for range item.Count {
			items = append(items, item)
		}
	}
	settings := s.View.State.Settings
	slices.SortStableFunc(items, func(a, b rules.Item) int { return settings.Value(b.Worth) - settings.Value(a.Worth) })
	return items
}

// Risks gives the chance of Catastrophe with each number of Spell Dice, from 1.
func (s sheet) Risks() []string {
	var chances []string
	for dice := 1; dice <= min(s.Magic.Dice, rules.MaxSpellDice); dice++ {
		chances = append(chances, percent(rules.CatastropheChance(dice, s.Magic.Doom)))
	}
	return chances
}

// Stabilizing gives the roll to stabilize oneself, or an ally, with its chance.
func (s sheet) Stabilizing(own bool) string {
	roll := rules.StabilizeRoll(own)
	chance := s.Check(roll, rules.Approach{}).Chance()
	return fmt.Sprintf("%s, %s · %s", roll.Stat, roll.Difficulty, percent(chance))
}

// Survival gives the chance of a dying character who is left to themselves.
func (s sheet) Survival() string { return percent(rules.Survival(*s.Character)) }

// Progress says how far the next level is.
func (s sheet) Progress() string {
	mundane := s.View.State.Settings.Value(rules.Mundane)
	spent := s.Spent / mundane
	needed := rules.TreasureValue / mundane
	return fmt.Sprintf("%d of %d mundane things' worth spent towards level %d", spent, needed, s.Level+1)
}

// Trains reports if a level would give a template.
func (s sheet) Trains() bool { return len(s.Templates) < rules.MaxTemplates }

// NextTemplate gives the letter of the next template in a class.
func (s sheet) NextTemplate(class string) string { return string(rune('A' + s.TemplatesIn(class))) }
