package glog

import (
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

type sheet struct {
	*rules.Character
	V *view
}

// Score gives a stat.
func (s sheet) Score(stat rules.Stat) int { return *s.Stat(stat) }

// Others lists the rest of the party.
func (s sheet) Others() scene.Roster[rules.Character] { return s.V.S.Party().Without(s.ID) }

// A card is what a part of the sheet may know. It is drawn again only when that changes.
type card struct {
	ID                scene.ID
	Action            string
	Referee, Fighting bool
	Used, Room        int
}

type someone struct {
	ID   scene.ID
	Name string
}

func (s sheet) card(used, room int) card {
	return card{s.ID, tables.AnyAction, s.V.Me.Referee(), s.V.S.Fight.On(), used, room}
}

func names(party scene.Roster[rules.Character]) (list []someone) {
	for _, c := range party {
		list = append(list, someone{c.ID, c.Name})
	}
	return list
}

// Itself gives what the cards of stats and abilities need.
func (s sheet) Itself() any {
	return struct {
		*rules.Character
		Action       string
		Referee      bool
		Others       []someone
		Stats        []rules.Stat
		Difficulties []rules.Difficulty
	}{s.Character, tables.AnyAction, s.V.Me.Referee(), names(s.Others()), rules.Stats, rules.Difficulties}
}

// Carrying gives the card of Inventory.
func (s sheet) Carrying() any {
	return struct {
		card
		Pockets []slot
		Others  []someone
	}{s.card(len(s.Inventory), s.Slots()), s.Pockets(), names(s.Others())}
}

// Thinking gives the card of Psyche.
func (s sheet) Thinking() any {
	var foes []someone
	for _, m := range s.V.Foes() {
		foes = append(foes, someone{m.ID, m.Name})
	}
	return struct {
		card
		Magic       rules.Magic
		Mind        []rules.Thought
		Risks       []string
		Party, Foes []someone
	}{s.card(len(s.Psyche), s.PsycheSlots()), s.Magic, s.Mind(), s.Risks(), names(s.V.S.Party()), foes}
}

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

// Stabilizing gives the roll to stabilize oneself, or an ally, with its chance.
func (s sheet) Stabilizing(own bool) string {
	roll := rules.StabilizeRoll(own)
	return fmt.Sprintf("%s, %s · %s", roll.Stat, roll.Difficulty, percent(s.Check(roll, rules.Approach{}).Chance()))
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
