package glog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Fight says whose turn it is. Each side acts in any order that it likes (rule 17).
type Fight struct {
	Round     int  `json:"round"`     // 0 if there is no fight
	Monsters  bool `json:"monsters"`  // the monsters are acting, and not the party
	Surprised bool `json:"surprised"` // the monsters act first in each round
}

// On reports if there is a fight.
func (f Fight) On() bool { return f.Round > 0 }

// A Turn is what a character has done in this round.
type Turn struct {
	Over    bool     `json:"over,omitempty"`
	Attacks int      `json:"attacks,omitempty"`
	More    int      `json:"more,omitempty"`  // the attacks that their abilities add to this turn
	Poled   scene.ID `json:"poled,omitempty"` // the monster that they hit with a pole
	Extra   bool     `json:"extra,omitempty"` // they have declared an extra action or a reaction, and not yet taken it
}

// StartFight brings in the monsters that are waiting here, and starts the first round.
func (g *Game) StartFight(surprised bool) error {
	return g.bringIn(g.Present().Where(func(m *Monster) bool { return m.Waiting }), surprised)
}

// bringIn starts a fight with some monsters that were waiting, or adds them to the one that is on.
func (g *Game) bringIn(monsters []*Monster, surprised bool) error {
	if !slices.ContainsFunc(monsters, (*Monster).Alive) {
		return errors.New("add some monsters first")
	}
	for _, m := range monsters {
		m.Waiting = false
		if m.Room != "" {
			g.markFought(m.Room)
		}
	}
	if len(g.Monsters.Where((*Monster).Fighting)) > MaxMonsters {
		return errTooManyMonsters
	}
	if g.Fight.On() {
		g.Say(scene.Bad, "More join the fight.")
		return nil
	}
	g.Fight = Fight{Round: 1, Surprised: surprised}
	g.renewFightUses()
	if surprised {
		g.Say(scene.Bad, "A fight, and the party is surprised!")
	} else {
		g.Say(scene.Neutral, "A fight!")
	}
	g.startTurns(surprised)
	return nil
}

// startTurns gives fresh turns to the monsters, or else to the party.
func (g *Game) startTurns(monsters bool) {
	g.Fight.Monsters = monsters
	if monsters {
		for _, m := range g.Monsters {
			m.Attacked = 0
		}
		g.Say(scene.Neutral, "Round %d: the monsters act.", g.Fight.Round)
		return
	}
	for _, c := range g.Characters {
		c.Turn = Turn{Extra: c.Turn.Extra && c.Turn.Attacks == 0} // one that is not begun is kept
	}
	g.Say(scene.Neutral, "Round %d: the party acts.", g.Fight.Round)
}

// Due reports if the fight waits for the character to take a turn.
func (s *State) Due(c *Character) bool {
	return s.Fight.On() && !s.Fight.Monsters && !c.Turn.Over && (c.Standing() || c.Dying()) && !s.turnIsLost(c)
}

// CanAct reports if the character can take an action now: in their turn, as an extra one, or out of a fight.
func (s *State) CanAct(c *Character) bool {
	able := (c.Standing() || c.Dying()) && !s.turnIsLost(c)
	return able && (!s.Fight.On() || s.Due(c) || c.Turn.Extra)
}

// DeclareExtra gives a character one more action, in their turn or out of it (rule 17).
func (g *Game) DeclareExtra(c *Character, reaction bool, why string) error {
	switch {
	case !c.Standing():
		return c.unable()
	case c.Turn.Extra:
		return fmt.Errorf("%s has an extra action to take already", c.Name)
	case g.Due(c) && c.Turn.Attacks > 0:
		return fmt.Errorf("%s must first shoot again or end the turn", c.Name)
	}
	what := "an extra action"
	if reaction {
		what = "a reaction"
	}
	g.Say(scene.Neutral, "%s", strings.TrimSpace(fmt.Sprintf("%s takes %s. %s", c.Name, what, why)))
	c.Turn.Extra = g.Fight.On()
	c.Turn.Attacks = 0
	return nil
}

// NextSide ends the turns of everyone on the side that is acting, and lets their conditions run their course.
func (g *Game) NextSide() {
	g.endTurns()
	g.afterTurns(g.Fight.Monsters)
	if slices.ContainsFunc(g.Monsters, (*Monster).Fighting) {
		g.passTurn()
	}
}

func (g *Game) endTurns() {
	for _, c := range g.Characters {
		if g.Due(c) {
			g.endTurn(c)
		}
	}
}

// passTurn gives the turn to the other side. It rolls no dice.
func (g *Game) passTurn() {
	secondSide := g.Fight.Monsters != g.Fight.Surprised
	if secondSide {
		g.Fight.Round++
	}
	g.startTurns(!g.Fight.Monsters)
}

// Settle calls off the rolls that have lapsed, and moves a fight on once a side has nothing left to do. It follows
// every step.
func (g *Game) Settle() {
	g.callOffLapsed()
	if !g.Fight.On() {
		return
	}
	// A side that has lost its turn is passed over too. If both have, the fight waits for the referee.
	for passed := range 2 {
		hasFoes := slices.ContainsFunc(g.Monsters, (*Monster).Fighting)
		if !hasFoes || g.waitsForActingSide() || passed > 0 && !g.actingSideIsHeld() {
			break
		}
		g.NextSide()
		g.callOffLapsed()
	}
	if !slices.ContainsFunc(g.Monsters, (*Monster).Fighting) {
		g.EndFight()
		g.callOffLapsed()
	}
}

// waitsForActingSide reports if the side that is acting has a turn left to take, or a dodge or a save to wait for.
func (s *State) waitsForActingSide() bool {
	if s.Fight.Monsters {
		return slices.ContainsFunc(s.Monsters, (*Monster).Due) || slices.ContainsFunc(s.Asks, (*Ask).holdsFight)
	}
	return slices.ContainsFunc(s.Characters, s.Due)
}

// EndFight clears the monsters away. In a dungeon the fight has taken 10 minutes (rule 24).
func (g *Game) EndFight() {
	g.clearFight()
	g.Say(scene.Good, "The fight is over.")
	g.endRounds()
	g.renewFightUses()
	if g.Clock.Place == Dungeon {
		g.passTenMinutes() // the dying have had their turns in it
	}
}

// clearFight takes away all that belongs to a fight.
func (s *State) clearFight() {
	s.Fight = Fight{}
	s.Monsters = s.Monsters.Where(func(m *Monster) bool { return m.Waiting })
	s.Asks = s.Asks.Where(func(a *Ask) bool { return !a.isAttack() })
	for _, c := range s.Characters {
		c.Turn = Turn{}
		c.Unloaded = false
		c.TorchDown = false
	}
}

// mayAct makes sure that it is the character's turn, if there is a fight.
func (g *Game) mayAct(c *Character) error {
	switch {
	case !c.InPlay():
		return c.unable()
	case !g.Fight.On() || g.CanAct(c):
		return nil
	case g.Overrule:
		g.Say(scene.Neutral, "The referee lets %s act out of turn.", c.Name)
	case g.turnIsLost(c):
		return fmt.Errorf("%s has a condition that takes their turn", c.Name)
	case g.Fight.Monsters:
		return errors.New("it is the monsters' turn")
	case c.Turn.Over:
		return fmt.Errorf("%s has acted in this round", c.Name)
	}
	return nil
}

// mayStartAction is mayAct for anything but an attack. The first of several attacks leaves the turn open, but only
// for the others.
func (g *Game) mayStartAction(c *Character) error {
	if !g.CanAct(c) || c.Turn.Attacks == 0 {
		return g.mayAct(c)
	}
	if !g.Overrule {
		return fmt.Errorf("%s has attacked in this turn, and can only shoot again or end it", c.Name)
	}
	g.Say(scene.Neutral, "The referee lets %s take a second action.", c.Name)
	return nil
}

// mustBeAble refuses a character who is not standing, or who must first pick what to lose (rule 10).
func (g *Game) mustBeAble(c *Character) error {
	switch {
	case !c.Standing():
		return c.unable()
	case c.Overfull() && g.Fight.On() && !g.Overrule:
		return fmt.Errorf("%s has more than their slots hold; pick what to lose first", c.Name)
	}
	return nil
}

// takeAction does something that is the character's one action in a fight, and so ends their turn (rule 17).
func (g *Game) takeAction(c *Character, action func() error) error {
	if err := g.mustBeAble(c); err != nil {
		return err
	}
	if err := g.mayStartAction(c); err != nil {
		return err
	}
	err := action()
	g.endAction(c)
	return err
}

// spendTurn is takeAction for something that the caller has done already.
func (g *Game) spendTurn(c *Character) error {
	return g.takeAction(c, func() error { return nil })
}

// Wait ends a turn that was spent on anything else. An extra action ends with it, or alone if it is out of turn.
func (g *Game) Wait(c *Character) error {
	if c.Turn.Extra && !g.Due(c) {
		g.Say(scene.Neutral, "%s's extra action is over.", c.Name)
		g.endAction(c)
		return nil
	}
	err := g.mayAct(c)
	c.Turn.Extra = false
	g.Say(scene.Neutral, "%s's turn ends.", c.Name)
	g.endTurn(c)
	return err
}

// endAction uses up the character's extra action if they have one, and otherwise their turn.
func (g *Game) endAction(c *Character) {
	if !c.Turn.Extra {
		g.endTurn(c)
		return
	}
	c.Turn.Extra = false
	c.Turn.Attacks = 0
}

func (g *Game) endTurn(c *Character) {
	c.Turn.Over = g.Fight.On()
	if c.Dying() { // rule 20
		g.wound(c, 1)
	}
}
