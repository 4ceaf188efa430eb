package glog

import (
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Pack is the game's content, as docs/packs.md describes it. It is immutable.
type Pack struct {
	Name           string
	Items          scene.Shelf[Item]
	Classes        scene.Shelf[Class]
	Spells         scene.Shelf[Spell]
	Monsters       scene.Shelf[Monster]
	Carousing      scene.Shelf[Revel]
	Encounters     scene.Shelf[EncounterTable]
	Terrains       scene.Shelf[Terrain]
	Dungeons       scene.Shelf[Delve]
	Catastrophes   [][]string
	Names, Beliefs []string
}

// A Lot is some of one item or monster.
type Lot struct {
	Count scene.Dice `json:"count"`
	Name  string     `json:"name"`
}

func (l Lot) String() string { return strings.TrimPrefix(l.Count.String()+" "+l.Name, "1 ") }

// Grants are what a class, an ability or a revel gives.
type Grants struct {
	Items          []Lot
	Skills, Spells []string
	RandomSpells   int
}

// A Class is a calling with four templates.
type Class struct {
	scene.Named
	Start     Grants
	Templates [MaxTemplates][]Ability
}

// An Ability comes with a template. It may be text alone.
type Ability struct {
	scene.Named
	Class       string     `json:"class"`
	On          []string   `json:"on,omitempty"` // some of Rolls
	Bonus       int        `json:"bonus,omitempty"`
	PerTemplate bool       `json:"perTemplate,omitempty"`
	Dice        scene.Dice `json:"dice,omitzero"`
	Easier      bool       `json:"easier,omitempty"`
	Advantage   bool       `json:"advantage,omitempty"`
	When        string     `json:"when,omitempty"`
	Uses        int        `json:"uses,omitempty"` // a day
	Used        int        `json:"used,omitempty"`
	Heals       scene.Dice `json:"heals,omitzero"`
	Armor       int        `json:"armor,omitempty"`
	SpellDice   int        `json:"-"`
	Grants      Grants     `json:"-"`
}

// Rolls are what an ability can help.
var Rolls = []string{"attack", "melee", "ranged", "damage", "dodge", "stabilize", "fortitude", "dexterity", "willpower"}

// Optional reports if the player says when the ability applies.
func (a Ability) Optional() bool { return a.When != "" || a.Uses > 0 }

// Left gives the uses that are left today.
func (a Ability) Left() int { return a.Uses - a.Used }

// Ready reports if the ability is not used up.
func (a Ability) Ready() bool { return a.Uses == 0 || a.Left() > 0 }

// A Revel is a way to spend loot.
type Revel struct {
	scene.Named
	Needs    string
	Costs    Worth
	Results  []string
	Grants   Grants
	Follower bool
}

// An EncounterTable lists what the party may meet.
type EncounterTable struct {
	scene.Named
	Entries []Encounter
}

// An Encounter is one entry of a table.
type Encounter struct {
	Text     string `json:"text"`
	Monsters []Lot  `json:"monsters,omitempty"`
}

// A Terrain is a kind of hex.
type Terrain struct {
	scene.Named
	Mark, Encounters string
}

// A Delve is a keyed dungeon.
type Delve struct {
	scene.Named
	Encounters string
	Rooms      []Room
}

// A Room is one key of a dungeon.
type Room struct {
	Name, Read, Notes string
	Exits             []int
	Monsters, Loot    []Lot
	Surprise          bool
}
