package glog

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Ask is a roll that waits for its player: one that the referee called for, or a dodge.
type Ask struct {
	scene.Member
	Trial
	Who     scene.ID   `json:"who"`
	Why     string     `json:"why,omitempty"`
	Monster scene.ID   `json:"monster,omitempty"` // whose attack is to be dodged
	Damage  scene.Dice `json:"damage,omitzero"`
}

func (a *Ask) isDodge() bool { return a.Monster != 0 }

// lapsed reports if a roll can no longer be made: its character is out of play, or the attacker is out of the fight.
func (s *State) lapsed(ask *Ask) bool {
	c := s.Characters.Get(ask.Who)
	return c == nil || !c.InPlay() || s.attackerIsGone(ask)
}

func (s *State) attackerIsGone(ask *Ask) bool {
	if !ask.isDodge() {
		return false
	}
	m := s.Monsters.Get(ask.Monster)
	return m == nil || !m.Fighting()
}

// callOffLapsed takes away the rolls that can no longer be made.
func (g *Game) callOffLapsed() {
	for _, ask := range g.Asks {
		c := g.Characters.Get(ask.Who)
		if c != nil && g.attackerIsGone(ask) {
			g.Say(scene.Good, "%s need not dodge (%s).", c.Name, ask.Why)
		}
	}
	g.Asks = slices.DeleteFunc(g.Asks, g.lapsed)
}

// Call asks a character for a roll.
func (g *Game) Call(c *Character, t Trial, why string) {
	g.Asks = append(g.Asks, &Ask{Member: g.newID(), Trial: t, Who: c.ID, Why: why})
}

// Answer makes the roll that was asked for.
func (g *Game) Answer(ask *Ask, a Approach) error {
	c := g.Characters.Get(ask.Who)
	g.Asks = g.Asks.Without(ask.ID)
	if !ask.isDodge() {
		return g.RollStat(c, ask.Trial, a)
	}
	return g.dodge(c, ask, a)
}
