package glog

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Ask is a roll that waits for its player: one that the referee called for, or one against a monster's attack.
type Ask struct {
	scene.Member
	Trial
	Who     scene.ID   `json:"who"`
	Why     string     `json:"why,omitempty"`
	Text    string     `json:"text,omitempty"`    // what the attack does besides damage
	Monster scene.ID   `json:"monster,omitempty"` // whose attack it is against
	Damage  scene.Dice `json:"damage,omitzero"`   // on a failure

	Threat scene.Threat `json:"threat,omitzero"` // what follows a hit, or a failed save
	Drain  Drain        `json:"drain,omitzero"`  // likewise
	Ends   string       `json:"ends,omitempty"`  // the condition that a success ends
}

func (a *Ask) isAttack() bool { return a.Monster != 0 }

// holdsFight reports if the monsters' turn waits for the roll: one against an attack, or a save.
func (a *Ask) holdsFight() bool { return a.isAttack() || a.Threat.Any() || a.Ends != "" }

// isDodge reports if the roll is against an attack that is dodged, and not resisted (rule 19).
func (a *Ask) isDodge() bool { return a.isAttack() && a.Stat == Dexterity }

// Verb says what the player does: "Dodge", "Resist with Willpower" or "Roll Fortitude".
func (a *Ask) Verb() string {
	switch {
	case a.isDodge():
		return "Dodge"
	case a.isAttack():
		return "Resist with " + string(a.Stat)
	}
	return "Roll " + string(a.Stat)
}

// defence gives the word for a roll against an attack.
func (a *Ask) defence() string {
	if a.isDodge() {
		return "dodge"
	}
	return "resist"
}

// setStat says what is rolled, which decides if abilities that help a dodge apply.
func (a *Ask) setStat(stat Stat) {
	a.Stat = stat
	a.Kinds = nil
	if a.isDodge() {
		a.Kinds = dodgeKinds
	}
}

// lapsed reports if a roll can no longer be made: its character is out of play, the attacker is out of the fight,
// or the condition that it would end is over.
func (s *State) lapsed(ask *Ask) bool {
	c := s.Characters.Get(ask.Who)
	return c == nil || !c.InPlay() || s.attackerIsGone(ask) || ask.Ends != "" && !c.Conditions.Has(ask.Ends)
}

func (s *State) attackerIsGone(ask *Ask) bool {
	if !ask.isAttack() {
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
			g.Say(scene.Good, "%s need not %s (%s).", c.Name, ask.defence(), ask.Why)
		}
	}
	g.Asks = slices.DeleteFunc(g.Asks, g.lapsed)
}

// Call asks a character for a roll, and gives it. On a failure they take the damage, if there is any.
func (g *Game) Call(c *Character, t Trial, why string, damage scene.Dice) *Ask {
	ask := &Ask{Member: g.newID(), Trial: t, Who: c.ID, Why: why, Damage: damage}
	g.Asks = append(g.Asks, ask)
	return ask
}

// Answer makes the roll that was asked for.
func (g *Game) Answer(ask *Ask, a Approach) error {
	c := g.Characters.Get(ask.Who)
	g.Asks = g.Asks.Without(ask.ID)
	if ask.isAttack() {
		return g.defend(c, ask, a)
	}
	r, err := g.rollStat(c, ask.Trial, a)
	if err != nil {
		return err
	}
	if r.Success && ask.Ends != "" {
		g.Lift(g.characterBearer(c), ask.Ends)
	}
	g.suffer(g.characterBearer(c), peril{Threat: ask.Threat, danger: ask.Danger, damage: ask.Damage}, r.Success)
	if !r.Success {
		g.drain(c, ask.Drain)
	}
	return nil
}
