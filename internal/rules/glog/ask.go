package glog

import "github.com/rollbook/rollbook/internal/rules/scene"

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
