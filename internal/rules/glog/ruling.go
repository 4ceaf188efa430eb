package glog

// The referee has the word on any d20 roll: beforehand with a Ruling, or while it waits with an Amendment.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Ruling is the referee's word on a roll. What it leaves empty stays as it would be.
type Ruling struct {
	Difficulty Difficulty `json:"difficulty,omitempty" enum:"easy,normal,hard"`
	Edge       int        `json:"edge,omitempty" range:"-1,1" doc:"1 for advantage, and -1 for disadvantage."`
}

// Any reports if the ruling says anything.
func (r Ruling) Any() bool { return r != Ruling{} }

// String gives words such as "hard, with advantage".
func (r Ruling) String() string {
	var parts []string
	if r.Difficulty != "" {
		parts = append(parts, string(r.Difficulty))
	}
	if r.Edge > 0 {
		parts = append(parts, "with advantage")
	}
	if r.Edge < 0 {
		parts = append(parts, "with disadvantage")
	}
	return strings.Join(parts, ", ")
}

// Apply gives a roll as the ruling leaves it. Advantage and disadvantage cancel, and do not pile up (rule 2).
func (r Ruling) Apply(t Trial) Trial {
	t.Difficulty = cmp.Or(r.Difficulty, t.Difficulty)
	t.Edge = clamp(t.Edge+r.Edge, -1, 1)
	return t
}

// RuleNext gives the referee's word on a character's next roll. The empty ruling takes it back.
func (g *Game) RuleNext(c *Character, r Ruling) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	switch {
	case r.Any():
		g.Say(scene.Neutral, "The referee rules that %s's next roll is %v.", c.Name, r)
	case c.Next.Any():
		g.Say(scene.Neutral, "The referee takes back the ruling on %s's next roll.", c.Name)
	default:
		return fmt.Errorf("pick a difficulty, advantage or disadvantage for %s's next roll", c.Name)
	}
	c.Next = r
	return nil
}

// An Amendment changes a roll that waits. What it leaves out stays as it is.
type Amendment struct {
	Difficulty Difficulty `json:"difficulty,omitempty" enum:"easy,normal,hard"`
	Edge       *int       `json:"edge,omitempty" range:"-1,1" doc:"1 for advantage, -1 for disadvantage, or 0."`
	Stat       Stat       `json:"stat,omitempty" enum:"Fortitude,Dexterity,Willpower"`
}

// Amend changes a roll that waits. Being the later word, it replaces what was ruled for the character's next roll.
func (g *Game) Amend(ask *Ask, a Amendment) error {
	if a == (Amendment{}) {
		return errors.New("pick a difficulty, a stat, advantage or disadvantage")
	}
	c := g.Characters.Get(ask.Who)
	if a.Difficulty != "" {
		ask.Difficulty = a.Difficulty
		c.Next.Difficulty = ""
	}
	if a.Edge != nil {
		ask.Edge = *a.Edge
		c.Next.Edge = 0
	}
	if a.Stat != "" {
		ask.setStat(a.Stat)
	}
	now := Ruling{Difficulty: ask.Difficulty, Edge: ask.Edge}
	g.Say(scene.Neutral, "The referee changes %s's roll: %s, %v.", c.Name, ask.Verb(), now)
	return nil
}
