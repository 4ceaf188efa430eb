// Package quill holds the Challenges, bumps and initiative of Quill & Codex, numbered as in docs/quill.md, and the
// house rules that a table needs besides.
//
// The rules are pure. They change a [State], taking dice from a scene and leaving their account in it. A rule that
// gives an error may have changed the state already, so work on a copy.
package quill

import (
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A State is everything on the table.
type State struct {
	Adventurers scene.Roster[Adventurer] `json:"adventurers"`
	NPCs        scene.Roster[NPC]        `json:"npcs"`
	Challenges  scene.Roster[Challenge]  `json:"challenges"`
	Fight       Fight                    `json:"fight"`
	House       House                    `json:"house"` // those that the Game Master has set over the pack's
	Shown       scene.Named              `json:"shown"` // the scene that the players are in

	Timers scene.Roster[scene.Timer] `json:"timers"`
}

// A Pack is the house rules and their content, as docs/pack-keys.md describes it. It is immutable.
type Pack struct {
	Name string
	House
	Names    []string
	Callings scene.Shelf[Calling]
	NPCs     scene.Shelf[NPC]
	Tables   scene.Shelf[scene.RandomTable]

	Conditions scene.Shelf[scene.Condition]
}

// A Game is a state, with all that one step of play needs.
type Game struct {
	*State
	*scene.Scene
	Pack     *Pack
	NextID   scene.ID // for whatever is made next
	Overrule bool     // the Game Master acts, and may do so out of phase
}

func (g *Game) newID() scene.Member {
	member := scene.Member{ID: g.NextID}
	g.NextID++
	return member
}

// ShowScene tells the players where they are. An empty scene takes the last one away.
func (g *Game) ShowScene(shown scene.Named) {
	g.Shown = shown
	switch {
	case shown == scene.Named{}:
		g.Say(scene.Neutral, "The scene ends.")
	case shown.Name == "" || shown.Text == "":
		g.Say(scene.Neutral, "%s", shown.Name+shown.Text)
	default:
		g.Say(scene.Neutral, "%s: %s", shown.Name, shown.Text)
	}
}
