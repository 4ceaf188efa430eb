package glog

import (
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Pack is the game's content, as docs/pack-keys.md describes it. It is immutable.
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
	Tables         scene.Shelf[scene.RandomTable]
	Conditions     scene.Shelf[scene.Condition]
	Hexes          scene.Shelf[KeyedHex]
	Catastrophes   [][]string // for each stage, the texts to draw from; the last stage ends a career
	Names, Beliefs []string
}

// CommonItems lists what is on open sale, which is all that players know of the pack's items.
func (p *Pack) CommonItems() (common scene.Shelf[Item]) {
	for _, item := range p.Items {
		if item.Common {
			common = append(common, item)
		}
	}
	return common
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
	Schools        []string `json:",omitempty"` // that the random spells come from; any without one
}

// A Class is a calling with four templates.
type Class struct {
	scene.Named
	Start     Grants
	Choices   []Choice
	Templates [MaxTemplates][]Ability
}

// A Revel is a way to spend loot.
type Revel struct {
	scene.Named
	Needs    string   // an item that someone in the party must carry
	UsesUp   bool     // that item is gone afterwards
	Costs    Worth    // at least
	Results  []string // one is drawn
	Grants   Grants
	Follower bool // it gains a Follower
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
	scene.Attached
}

// A Room is one key of a dungeon.
type Room struct {
	Name, Read, Notes string
	Title             string // what players see above Read, since Name may give something away
	Exits             []int
	Monsters, Loot    []Lot
	Surprise          bool
	scene.Attached
}
