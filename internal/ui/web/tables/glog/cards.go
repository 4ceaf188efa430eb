package glog

// The large cards of a sheet are drawn as parts, which are remembered by the whole of their data. So each has a type
// with only what it shows, and is drawn again only when that changes.

import (
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/ui/web/tables"
)

// A target is a character or a monster that can be picked.
type target struct {
	ID   scene.ID
	Name string
}

func characterTargets(characters scene.Roster[rules.Character]) []target {
	var targets []target
	for _, c := range characters {
		targets = append(targets, target{ID: c.ID, Name: c.Name})
	}
	return targets
}

func monsterTargets(monsters scene.Roster[rules.Monster]) []target {
	var targets []target
	for _, m := range monsters {
		targets = append(targets, target{ID: m.ID, Name: m.Name})
	}
	return targets
}

type characterCard struct {
	*rules.Character
	Action       string
	Referee      bool
	Fighting     bool
	Others       []target
	Stats        []rules.Stat
	Difficulties []rules.Difficulty
}

// CharacterCard gives what the cards of stats and abilities need.
func (s sheet) CharacterCard() characterCard {
	return characterCard{
		Character:    s.Character,
		Action:       tables.ActionPlaceholder,
		Referee:      s.View.Me.Referee(),
		Fighting:     s.View.State.Fight.On(),
		Others:       characterTargets(s.Others()),
		Stats:        rules.Stats,
		Difficulties: rules.Difficulties,
	}
}

// A slotsCard is what the cards of Inventory and Psyche have in common.
type slotsCard struct {
	ID                scene.ID // the character's
	Action            string
	Referee, Fighting bool
	Used, Room        int // in slots
}

func (s sheet) slotsCard(used, room int) slotsCard {
	return slotsCard{
		ID:       s.ID,
		Action:   tables.ActionPlaceholder,
		Referee:  s.View.Me.Referee(),
		Fighting: s.View.State.Fight.On(),
		Used:     used,
		Room:     room,
	}
}

type inventoryCard struct {
	slotsCard
	Slots  []slot
	Others []target
}

// InventoryCard gives the card of Inventory.
func (s sheet) InventoryCard() inventoryCard {
	return inventoryCard{
		slotsCard: s.slotsCard(len(s.Inventory), s.Slots()),
		Slots:     s.InventoryRows(),
		Others:    characterTargets(s.Others()),
	}
}

type psycheCard struct {
	slotsCard
	Magic       rules.Magic
	Slots       []rules.Thought
	Risks       []string
	Party, Foes []target
}

// PsycheCard gives the card of Psyche.
func (s sheet) PsycheCard() psycheCard {
	return psycheCard{
		slotsCard: s.slotsCard(len(s.Psyche), s.PsycheSlots()),
		Magic:     s.Magic,
		Slots:     s.PsycheRows(),
		Risks:     s.Risks(),
		Party:     characterTargets(s.View.State.Party()),
		Foes:      monsterTargets(s.View.Foes()),
	}
}
