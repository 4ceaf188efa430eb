// Package quill holds the Challenges, bumps and initiative of Quill & Codex, numbered as in docs/quill.md, and the
// house rules that a table needs besides.
//
// The rules are pure. They change a [State], taking dice from a scene and leaving their account in it. A rule that
// gives an error may have changed the state already, so work on a copy.
package quill

import (
	"cmp"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A State is everything on the table.
type State struct {
	Adventurers scene.Roster[Adventurer] `json:"adventurers"`
	NPCs        scene.Roster[NPC]        `json:"npcs"`
	Challenges  scene.Roster[Challenge]  `json:"challenges"`
	Fight       Fight                    `json:"fight"`
	House       House                    `json:"house"` // those that the Game Master has set over the pack's
}

// House is the rules that are ours and not the game's. A zero field is not set.
type House struct {
	Traits       []string   `json:"traits,omitempty"`
	StartingDice []Die      `json:"startingDice,omitempty"` // best first
	Points       *int       `json:"points,omitempty"`
	Refresh      Refresh    `json:"refresh,omitempty"`
	Health       int        `json:"health,omitempty"`
	Damage       scene.Dice `json:"damage,omitzero"`
	Ties         Ties       `json:"ties,omitempty"`
}

// Refresh says when points and uses come back.
type Refresh string

// The times.
const (
	ByHand         Refresh = "by hand"
	AfterEachFight Refresh = "after each fight"
)

// Over gives these house rules, with base's where they are not set.
func (h House) Over(base House) House {
	if h.Traits == nil {
		h.Traits = base.Traits
	}
	if h.StartingDice == nil {
		h.StartingDice = base.StartingDice
	}
	h.Points = cmp.Or(h.Points, base.Points)
	h.Refresh = cmp.Or(h.Refresh, base.Refresh)
	h.Health = cmp.Or(h.Health, base.Health)
	h.Damage = cmp.Or(h.Damage, base.Damage)
	h.Ties = cmp.Or(h.Ties, base.Ties)
	return h
}

// A Pack is the house rules and their content, as docs/packs.md describes it. It is immutable.
type Pack struct {
	Name string
	House
	Names    []string
	Callings scene.Shelf[Calling]
	NPCs     scene.Shelf[NPC]
}

// A Game is a state, with all that one step of play needs.
type Game struct {
	*State
	*scene.Scene
	Pack     *Pack
	NextID   scene.ID // for whatever is made next
	Overrule bool     // the Game Master acts, and may do so out of phase
}

// Rules gives the house rules that are in force.
func (g *Game) Rules() House { return g.House.Over(g.Pack.House) }

func (g *Game) newID() scene.Member {
	member := scene.Member{ID: g.NextID}
	g.NextID++
	return member
}
