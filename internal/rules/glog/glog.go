// Package glog holds the rules of the refereed d20 game, SaltyGoo's variant of the GLOG, numbered as in docs/glog.md.
//
// The rules are pure. They change a [State], taking dice from a scene and leaving their account in it. A rule that
// gives an error may have changed the state already, so work on a copy.
package glog

import (
	"encoding/json"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A State is everything on the table.
type State struct {
	Characters scene.Roster[Character]   `json:"characters"`
	Monsters   scene.Roster[Monster]     `json:"monsters"`
	Asks       scene.Roster[Ask]         `json:"asks"`
	Fight      Fight                     `json:"fight"`
	Stash      []Item                    `json:"stash"` // on the ground, for anyone to take
	Clock      Clock                     `json:"clock"`
	Map        Map                       `json:"map"`
	Settings   Settings                  `json:"settings"`
	Rooms      map[RoomID]Visit          `json:"rooms"` // of keyed dungeons
	Wants      scene.Roster[Want]        `json:"wants"`
	Shown      scene.Named               `json:"shown"`          // the scene that the players have before them
	Left       map[string][]Item         `json:"left,omitempty"` // on the ground where the party has been, by site
	Timers     scene.Roster[scene.Timer] `json:"timers"`
}

// Settings are the rulings that a referee can change.
type Settings struct {
	TorchDie    int  `json:"torchDie"`
	EncounterIn int  `json:"encounterIn"` // the chance, in 6
	SteepPrices bool `json:"steepPrices"` // four of each worth make one of the next

	BusyHands        bool `json:"busyHands"`        // a shield or a lit torch takes a hand
	ReturnEncounters bool `json:"returnEncounters"` // coming back to a hex rolls for an encounter
}

// UnmarshalJSON reads stored settings. A table that was stored without BusyHands or ReturnEncounters has been played
// without them, so they are off, though a new table has them on.
func (s *Settings) UnmarshalJSON(data []byte) error {
	type fields Settings // which has no methods, so that this one is not called again
	s.BusyHands = false
	s.ReturnEncounters = false
	return json.Unmarshal(data, (*fields)(s))
}

// NewState gives an empty table.
func NewState() *State {
	return &State{
		Clock:    Clock{Place: Dungeon},
		Map:      Map{Hexes: map[string]Hex{}},
		Rooms:    map[RoomID]Visit{},
		Settings: Settings{TorchDie: 6, EncounterIn: 1, BusyHands: true, ReturnEncounters: true},
	}
}

// A Game is a state, with all that one step of play needs.
type Game struct {
	*State
	*scene.Scene
	Pack     *Pack
	NextID   scene.ID // for whatever is made next
	Overrule bool     // the referee acts, and may do so out of turn
}

func (g *Game) newID() scene.Member {
	member := scene.Member{ID: g.NextID}
	g.NextID++
	return member
}

// Party lists the characters and Followers who are still in play.
func (s *State) Party() scene.Roster[Character] { return s.Characters.Where((*Character).InPlay) }

func clamp(n, low, high int) int { return max(low, min(high, n)) }
