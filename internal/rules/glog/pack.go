package glog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Pack is the game's content, as docs/packs.md describes it. It is immutable.
type Pack struct {
	Name           string
	Items          Shelf[Item]
	Classes        Shelf[Class]
	Spells         Shelf[Spell]
	Monsters       Shelf[Monster]
	Carousing      Shelf[Revel]
	Encounters     Shelf[EncounterTable]
	Terrains       Shelf[Terrain]
	Dungeons       Shelf[Delve]
	Catastrophes   [][]string
	Names, Beliefs []string
}

// Named is the name and description of anything in a pack. Types embed it.
type Named struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
}

// Is reports if that is the name, in any letter case.
func (n Named) Is(name string) bool { return strings.EqualFold(n.Name, name) }

// Label gives the name.
func (n Named) Label() string { return n.Name }

// A Shelf is a list of named things.
type Shelf[T interface{ Is(string) bool }] []T

// Index gives the place of the first with a name, or -1.
func (s Shelf[T]) Index(name string) int {
	return slices.IndexFunc(s, func(item T) bool { return item.Is(name) })
}

// Find gives the first with a name. Its error calls the thing by kind.
func (s Shelf[T]) Find(kind, name string) (item T, err error) {
	if i := s.Index(name); i >= 0 {
		return s[i], nil
	}
	return item, fmt.Errorf("there is no %s named %q", kind, name)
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
	Named
	Start     Grants
	Templates [MaxTemplates][]Ability
}

// An Ability comes with a template. It may be text alone.
type Ability struct {
	Named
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
	Named
	Needs    string
	Costs    Worth
	Results  []string
	Grants   Grants
	Follower bool
}

// An EncounterTable lists what the party may meet.
type EncounterTable struct {
	Named
	Entries []Encounter
}

// An Encounter is one entry of a table.
type Encounter struct {
	Text     string `json:"text"`
	Monsters []Lot  `json:"monsters,omitempty"`
}

// A Terrain is a kind of hex.
type Terrain struct {
	Named
	Mark, Encounters string
}

// A Delve is a keyed dungeon.
type Delve struct {
	Named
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
