package glog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Monster is a kind in the bestiary, or one on the table (rule 19).
type Monster struct {
	scene.Member
	scene.Named
	Kind     string     `json:"kind"` // its name without a number
	HitDice  scene.Dice `json:"-"`
	HP       int        `json:"hp"`
	MaxHP    int        `json:"maxHP"`
	Armor    int        `json:"armor"`
	Hit      Difficulty `json:"hit"`
	Attacks  []Attack   `json:"attacks"`
	PerTurn  int        `json:"perTurn"`           // how many attacks it makes in a round
	Attacked int        `json:"attacked"`          // how many it has made in this one
	Waiting  bool       `json:"waiting,omitempty"` // the players have not met it yet
	Room     RoomID     `json:"room,omitempty"`    // the keyed room that it was set out for

	Wandering bool   `json:"wandering,omitempty"` // it was set out for an encounter
	Look      string `json:"look,omitempty"`      // what Looks gives, in a player's copy, which has no HP to go by

	Saves      *int             `json:"saves,omitempty"` // see SaveBonus
	Conditions scene.Conditions `json:"conditions,omitempty"`
	Immune     []string         `json:"immune,omitempty"` // conditions that no attack, spell or ability gives it
	Spent      []string         `json:"spent,omitempty"`  // its attacks that have yet to recharge
	scene.Attached
}

// An Attack is one of a monster's.
type Attack struct {
	scene.Named
	Stat   Stat       `json:"stat,omitempty"` // that resists it; without one it is dodged
	Dodge  Difficulty `json:"dodge"`          // the difficulty to dodge or resist it
	Damage scene.Dice `json:"damage"`
	Ranged bool       `json:"ranged,omitempty"`

	AtAll  bool         `json:"atAll,omitempty"` // it comes at everyone who is standing
	Threat scene.Threat `json:"threat,omitzero"` // follows a hit
	Drain  Drain        `json:"drain,omitzero"`  // follows a hit, unless the threat's save succeeds

	AtNobody bool `json:"atNobody,omitempty"` // it is only its text, and nobody rolls

	Times    int `json:"times,omitempty"`    // how often it strikes as one of the monster's attacks, if more than once
	Recharge int `json:"recharge,omitempty"` // its chance in 6 to come back in each round, if a use spends it
}

// Alive reports if the monster has HP left (rule 18).
func (m *Monster) Alive() bool { return m.HP > 0 }

// Looks says what anyone can see of a living monster's HP: "wounded", "badly wounded" at half or less, or else "".
func (m *Monster) Looks() string {
	switch {
	case m.MaxHP == 0:
		return m.Look
	case !m.Alive() || m.HP >= m.MaxHP:
		return ""
	case 2*m.HP <= m.MaxHP:
		return "badly wounded"
	}
	return "wounded"
}

// Fighting reports if the monster is alive and in the fight.
func (m *Monster) Fighting() bool { return m.Alive() && !m.Waiting }

// Due reports if the monster has an attack left in this round.
func (m *Monster) Due() bool {
	return m.Fighting() && m.Attacked < m.PerTurn && m.FirstReady() >= 0 && !m.Conditions.TakeTurn()
}

// MaxMonsters bounds a fight.
const MaxMonsters = 40

var errTooManyMonsters = fmt.Errorf("a fight has at most %d monsters", MaxMonsters)

// Summon sets out n monsters of a kind, to wait for a fight.
func (g *Game) Summon(kind Monster, n int) error {
	if len(g.Present())+n > MaxMonsters {
		return errTooManyMonsters
	}
	for _, name := range scene.Numbered(g.Monsters, kind.Name, n) {
		m := kind
		m.Member = g.newID()
		m.Name = name
		m.Kind = kind.Name
		m.Waiting = true
		m.HP = max(1, g.HouseThrow(kind.HitDice))
		m.MaxHP = m.HP
		g.Monsters = append(g.Monsters, &m)
		g.Whisper("%s has %d HP.", m.Name, m.HP)
	}
	return nil
}

// SummonLots sets out monsters from the bestiary.
func (g *Game) SummonLots(lots []Lot) error {
	for _, lot := range lots {
		kind, err := g.Pack.Monsters.Find("monster", lot.Name)
		if err != nil {
			return err
		}
		count := max(1, g.HouseThrow(lot.Count))
		if err := g.Summon(kind, count); err != nil {
			return err
		}
	}
	return nil
}

// A Twist is the referee's word on a monster's attack as it comes. What it leaves empty stays as the attack has it.
type Twist struct {
	Ruling
	Stat Stat `json:"stat,omitempty" enum:"Fortitude,Dexterity,Willpower" doc:"Dexterity dodges; others resist."`
}

// Menace makes one of a monster's attacks, which waits for the target to roll. With no target it draws one.
func (g *Game) Menace(m *Monster, attack int, target *Character, twist Twist) error {
	if target == nil {
		target = scene.Draw(g.Scene, g.Characters.Where((*Character).Standing))
	}
	switch {
	case !m.Fighting() || attack < 0 || attack >= len(m.Attacks):
		return errors.New("that monster cannot make that attack")
	case target == nil:
		return errors.New("nobody is standing; pick a target")
	case !target.InPlay():
		return target.unable()
	case !g.Fight.Monsters || !m.Due():
		g.Say(scene.Neutral, "The referee lets %s attack out of turn.", m.Name)
	}
	a := m.Attacks[attack]
	if !m.Ready(a) {
		g.Whisper("%s uses %s before it has come back.", m.Name, a.Name)
	}
	m.Attacked++
	m.spend(a)
	if a.AtNobody {
		g.Say(scene.Neutral, "%s uses %s.", m.Name, a.Name)
		g.Quote(a.Name, a.Text)
		return nil
	}
	for range max(1, a.Times) {
		if err := g.menaceOnce(m, a, target, twist); err != nil || !target.InPlay() {
			return err
		}
	}
	return nil
}

// menaceOnce strikes once at the target, or at everyone.
func (g *Game) menaceOnce(m *Monster, a Attack, target *Character, twist Twist) error {
	if !a.AtAll || !target.Standing() {
		return g.menaceOne(m, a, target, twist)
	}
	for _, c := range g.Characters.Where((*Character).Standing) {
		if err := g.menaceOne(m, a, c, twist); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) menaceOne(m *Monster, a Attack, target *Character, twist Twist) error {
	ask := &Ask{
		Member:  g.newID(),
		Trial:   Trial{Difficulty: a.Dodge, Danger: m.Kind},
		Who:     target.ID,
		Why:     m.Name + ": " + a.Name,
		Text:    a.Text,
		Monster: m.ID,
		Damage:  a.Damage,
		Threat:  a.Threat,
		Drain:   a.Drain,
	}
	ask.setStat(cmp.Or(twist.Stat, a.Stat, Dexterity))
	if target.Turn.Poled == m.ID && !a.Ranged && ask.isDodge() { // rule 14
		ask.Edge = 1
	}
	ask.Edge = clamp(ask.Edge-m.Conditions.On(scene.ToAttack), -1, 1)
	ask.Trial = twist.Apply(ask.Trial)
	g.Say(scene.Neutral, "%s attacks %s: %s.", m.Name, target.Name, a.Name)
	g.Quote(a.Name, a.Text)
	if twist.Any() {
		g.Say(scene.Neutral, "The referee rules that the roll is %v.", twist.Ruling)
	}
	if !target.Standing() {
		return g.defend(target, ask, Approach{})
	}
	g.Asks = append(g.Asks, ask)
	return nil
}

// MenaceAll has each monster make its first ready attack as often as it still can. With no target each draws one. If
// the target dies, the attacks that are left wait for another.
func (g *Game) MenaceAll(target *Character, twist Twist) error {
	if !slices.ContainsFunc(g.Monsters, (*Monster).Due) {
		return errors.New("no monster has an attack left")
	}
	for _, m := range g.Monsters {
		for m.Due() {
			if err := g.Menace(m, m.FirstReady(), target, twist); err != nil {
				return err
			}
			if target != nil && !target.InPlay() {
				return nil
			}
		}
	}
	return nil
}

// defend rolls against a monster's attack, and takes its damage on a failure (rule 19).
func (g *Game) defend(c *Character, ask *Ask, a Approach) error {
	doubled := false
	if c.Standing() {
		success := "dodges"
		failure := "is hit"
		if !ask.isDodge() {
			success = "resists with " + string(ask.Stat)
			failure = "fails to resist with " + string(ask.Stat)
		}
		r, err := g.attempt(c, ask.Trial, a, success, failure)
		if err != nil || r.Success {
			return err
		}
		doubled = r.Natural == 1 && ask.isDodge()
	} else {
		g.Say(scene.Bad, "%s is %s, and cannot %s.", c.Name, c.Condition(), ask.defence())
	}
	if ask.Damage.Any() {
		damage := g.HouseThrow(ask.Damage)
		damage = g.afterArmor(damage, doubled, c.Armor())
		g.Hurt(c, damage, ask.Danger)
	}
	if ask.Threat.Any() || ask.Drain.Any() {
		g.imperilCharacter(c, peril{Threat: ask.Threat, source: ask.Why, danger: ask.Danger, drain: ask.Drain})
	}
	return nil
}
