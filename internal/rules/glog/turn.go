package glog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Fight says whose turn it is. Each side acts in any order that it likes (rule 17).
type Fight struct {
	Round     int  `json:"round"` // 0 if there is no fight
	Monsters  bool `json:"monsters"`
	Surprised bool `json:"surprised"` // the monsters act first in each round
}

// On reports if there is a fight.
func (f Fight) On() bool { return f.Round > 0 }

// A Turn is what a character has done in this round.
type Turn struct {
	Over    bool     `json:"over,omitempty"`
	Attacks int      `json:"attacks,omitempty"`
	Poled   scene.ID `json:"poled,omitempty"` // the monster that they hit with a pole
}

// StartFight brings in the monsters that are waiting, and starts the first round.
func (g *Game) StartFight(surprised bool) error {
	if len(g.Monsters.Where((*Monster).Alive)) == 0 {
		return errors.New("add some monsters first")
	}
	for _, m := range g.Monsters.Where(func(m *Monster) bool { return m.Waiting }) {
		m.Waiting = false
	}
	if g.Fight.On() {
		g.Say(scene.Bad, "More join the fight.")
		return nil
	}
	if g.Fight = (Fight{Round: 1, Surprised: surprised}); surprised {
		g.Say(scene.Bad, "A fight, and the party is surprised!")
	} else {
		g.Say(scene.Neutral, "A fight!")
	}
	g.startTurns(surprised)
	return nil
}

func (g *Game) startTurns(monsters bool) {
	if g.Fight.Monsters = monsters; monsters {
		for _, m := range g.Monsters {
			m.Attacked = 0
		}
		g.Say(scene.Neutral, "Round %d: the monsters act.", g.Fight.Round)
		return
	}
	for _, c := range g.Characters {
		c.Turn = Turn{}
	}
	g.Say(scene.Neutral, "Round %d: the party acts.", g.Fight.Round)
}

// Due reports if the fight waits for the character to take a turn.
func (s *State) Due(c *Character) bool {
	return s.Fight.On() && !s.Fight.Monsters && !c.Turn.Over && (c.Standing() || c.Dying())
}

// NextSide ends the turns of everyone on the side that is acting.
func (g *Game) NextSide() {
	for _, c := range g.Characters {
		if g.Due(c) {
			g.endTurn(c)
		}
	}
	if g.Fight.Monsters != g.Fight.Surprised {
		g.Fight.Round++
	}
	g.startTurns(!g.Fight.Monsters)
}

// Settle moves a fight on once a side has nothing left to do. It follows every step.
func (g *Game) Settle() {
	switch {
	case !g.Fight.On():
	case !slices.ContainsFunc(g.Monsters, (*Monster).Fighting):
		g.EndFight()
	case g.Fight.Monsters && !slices.ContainsFunc(g.Monsters, (*Monster).Due) && !slices.ContainsFunc(g.Asks, func(a *Ask) bool { return a.Monster != 0 }),
		!g.Fight.Monsters && !slices.ContainsFunc(g.Characters, g.Due):
		g.NextSide()
	}
}

// EndFight clears the monsters away. In a dungeon the fight has taken 10 minutes (rule 24).
func (g *Game) EndFight() {
	g.Fight, g.Monsters = Fight{}, g.Monsters.Where(func(m *Monster) bool { return m.Waiting })
	g.Asks = g.Asks.Where(func(a *Ask) bool { return a.Monster == 0 })
	for _, c := range g.Characters {
		c.Turn, c.Unloaded = Turn{}, false
	}
	if g.Say(scene.Good, "The fight is over."); g.Clock.Place == Dungeon {
		g.Pass(1)
	}
}

// mayAct makes sure that it is the character's turn, if there is a fight.
func (g *Game) mayAct(c *Character) error {
	switch {
	case !c.InPlay():
		return fmt.Errorf("%s is %s", c.Name, c.Condition())
	case !g.Fight.On() || g.Due(c):
	case g.Overrule:
		g.Say(scene.Neutral, "The referee lets %s act out of turn.", c.Name)
	case g.Fight.Monsters:
		return errors.New("it is the monsters' turn")
	case c.Turn.Over:
		return fmt.Errorf("%s has acted in this round", c.Name)
	}
	return nil
}

// able is mayAct for what only a standing character can do.
func (g *Game) able(c *Character) error {
	switch {
	case !c.Standing():
		return fmt.Errorf("%s is %s", c.Name, c.Condition())
	case c.Overfull() && g.Fight.On() && !g.Overrule:
		return fmt.Errorf("%s has more than their slots hold; pick what to lose first", c.Name)
	}
	return g.mayAct(c)
}

// spending does something that is the character's one action in a fight (rule 17).
func (g *Game) spending(c *Character, do func() error) error {
	if err := g.able(c); err != nil {
		return err
	}
	err := do()
	g.endTurn(c)
	return err
}

// Wait ends a turn that was spent on anything else.
func (g *Game) Wait(c *Character) error {
	err := g.mayAct(c)
	g.Say(scene.Neutral, "%s's turn ends.", c.Name)
	g.endTurn(c)
	return err
}

func (g *Game) endTurn(c *Character) {
	if c.Turn.Over = g.Fight.On(); c.Dying() { // rule 20
		g.wound(c, 1)
	}
}
