package glog

// Conditions and saves in the GLOG. "Better" and "worse" are advantage and disadvantage. Players make the rolls of a
// fight, so a monster's conditions give the opposite to whoever attacks it or dodges it. A character's save waits for
// their player. A monster's is rolled at once: a d20 and its bonus, against the same numbers as any roll.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// UsualSaves is what a monster adds to a save, unless its pack says otherwise.
const UsualSaves = 5

// SaveBonus gives what the monster adds to a save.
func (m *Monster) SaveBonus() int {
	if m.Saves == nil {
		return UsualSaves
	}
	return *m.Saves
}

// purpose says what the roll is for, as far as conditions care.
func (t Trial) purpose() scene.Purpose {
	switch {
	case slices.Contains(t.Kinds, "attack"):
		return scene.ToAttack
	case slices.Contains(t.Kinds, "dodge"):
		return scene.ToDefend
	}
	return scene.AnyRoll
}

func saveTrial(save scene.Save, danger string) Trial {
	return Trial{Stat: Stat(save.With), Difficulty: Difficulty(save.Level()), Danger: danger}
}

func (g *Game) characterBearer(c *Character) scene.Bearer {
	partyActs := g.Fight.On() && !g.Fight.Monsters
	return scene.Bearer{
		Name:       c.Name,
		Conditions: &c.Conditions,
		HadTurn:    partyActs && c.Turn.Over,
		Lives:      c.InPlay,
		Hurt:       func(damage int, cause string) { g.Hurt(c, damage, cause) },
		SaveToEnd: func(condition scene.Condition) bool {
			g.askToEnd(c, condition)
			return false
		},
	}
}

func (g *Game) monsterBearer(m *Monster) scene.Bearer {
	return scene.Bearer{
		Name:       m.Name,
		Conditions: &m.Conditions,
		Hidden:     m.Waiting,
		HadTurn:    g.Fight.Monsters && m.Attacked >= m.PerTurn,
		Lives:      m.Alive,
		Hurt:       func(damage int, _ string) { g.Harm(m, damage) },
		SaveToEnd:  func(condition scene.Condition) bool { return g.monsterSaves(m, condition.Save, condition.Name) },
	}
}

func (g *Game) bearers(group Group) (bearers []scene.Bearer) {
	for _, c := range group.Characters {
		bearers = append(bearers, g.characterBearer(c))
	}
	for _, m := range group.Monsters {
		bearers = append(bearers, g.monsterBearer(m))
	}
	return bearers
}

// Tag gives each of a group a condition, on the referee's word.
func (g *Game) Tag(group Group, tagging scene.Tagging) error {
	if tagging.Save != "" {
		i := slices.IndexFunc(Stats, func(s Stat) bool { return scene.Named{Name: tagging.Save}.Is(string(s)) })
		if i < 0 {
			return fmt.Errorf("a save is Fortitude, Dexterity or Willpower, and not %q", tagging.Save)
		}
		tagging.Save = string(Stats[i])
	}
	for _, b := range g.bearers(group) {
		if !b.Lives() {
			return fmt.Errorf("%s is past any condition", b.Name)
		}
		g.Inflict(b, tagging.Condition(g.Pack.Conditions))
	}
	return nil
}

// Untag lifts a condition from each of a group.
func (g *Game) Untag(group Group, name string) error {
	for _, b := range g.bearers(group) {
		if !b.Conditions.Has(name) {
			return fmt.Errorf("%s is not %s", b.Name, name)
		}
		g.Lift(b, name)
	}
	return nil
}

// askToEnd asks for the save that ends a condition, unless one is waiting already.
func (g *Game) askToEnd(c *Character, condition scene.Condition) {
	if slices.ContainsFunc(g.Asks, func(a *Ask) bool { return a.Who == c.ID && condition.Is(a.Ends) }) {
		return
	}
	g.Asks = append(g.Asks, &Ask{
		Member: g.newID(),
		Trial:  saveTrial(condition.Save, condition.Name),
		Who:    c.ID,
		Why:    "Save to end " + condition.Name,
		Ends:   condition.Name,
	})
}

// monsterSaves rolls a monster's save, and reports if it succeeds.
func (g *Game) monsterSaves(m *Monster, save scene.Save, against string) bool {
	edge := m.Conditions.On(scene.AnyRoll)
	check := Check{Stat: m.SaveBonus(), Difficulty: Difficulty(save.Level())}
	check.Advantage = edge > 0
	check.Disadvantage = edge < 0
	var r Result
	g.AsHouse(func() { r = check.Roll(g.Scene) })
	if r.Success {
		g.Say(scene.Bad, "%s saves against %s: %v.", m.Name, against, r)
	} else {
		g.Say(scene.Good, "%s fails to save against %s: %v.", m.Name, against, r)
	}
	return r.Success
}

// A peril is a threat on its way to someone.
type peril struct {
	scene.Threat
	source string     // the attack, spell or ability
	danger string     // names a Scar
	damage scene.Dice // that the save is against as well; a plain number
	drain  Drain      // of a character's stat
}

// imperil brings a peril to a character or a monster.
func (g *Game) imperil(id scene.ID, p peril) {
	if c := g.Characters.Get(id); c != nil {
		g.imperilCharacter(c, p)
		return
	}
	m := g.Monsters.Get(id)
	if m.Alive() && m.isImmune(p.Inflicts) {
		g.Say(scene.Bad, "%s cannot be %s.", m.Name, p.Inflicts)
		p.Inflicts = ""
		if !p.damage.Any() {
			return // there is nothing left to save against
		}
	}
	if m.Alive() {
		saved := p.Save.Any() && g.monsterSaves(m, p.Save, p.source)
		g.suffer(g.monsterBearer(m), p, saved)
	}
}

// imperilCharacter asks for the save. One who is not standing has none.
func (g *Game) imperilCharacter(c *Character, p peril) {
	if !p.Save.Any() || !c.Standing() {
		b := g.characterBearer(c)
		b.HadTurn = g.Fight.On() && !g.Fight.Monsters // a gift from an ally lasts into the next turn
		g.suffer(b, p, false)
		g.drain(c, p.drain)
		return
	}
	g.Say(scene.Neutral, "%s must make a %v.", c.Name, p.Save)
	g.Asks = append(g.Asks, &Ask{
		Member: g.newID(),
		Trial:  saveTrial(p.Save, p.danger),
		Who:    c.ID,
		Why:    "Save against " + cmp.Or(p.Inflicts, p.source),
		Damage: p.damage,
		Threat: p.Threat,
		Drain:  p.drain,
	})
}

// suffer applies a peril, once it is known if the creature has saved.
func (g *Game) suffer(b scene.Bearer, p peril, saved bool) {
	if p.damage.Any() && (!saved || p.Halves) {
		damage := max(0, g.HouseThrow(p.damage))
		if saved {
			damage /= 2
		}
		b.Hurt(damage, p.danger)
	}
	if !saved && p.Inflicts != "" && b.Lives() {
		g.Inflict(b, p.Condition(g.Pack.Conditions))
	}
}

// maxPlainDice is the highest number that [scene.Dice] can store.
const maxPlainDice = 9999

func plain(n int) scene.Dice { return scene.Dice{Plus: clamp(n, 0, maxPlainDice)} }

// afterTurns lets conditions run their course for the monsters in the fight, or else for the party.
func (g *Game) afterTurns(monsters bool) {
	for _, m := range g.Monsters {
		if monsters && len(m.Conditions) > 0 && m.Fighting() {
			g.AfterTurn(g.monsterBearer(m))
		}
		if monsters && len(m.Spent) > 0 && m.Fighting() {
			g.recharge(m)
		}
	}
	for _, c := range g.Characters {
		if !monsters && len(c.Conditions) > 0 {
			g.AfterTurn(g.characterBearer(c))
		}
	}
}

// endRounds ends the party's conditions that are counted in rounds.
func (g *Game) endRounds() {
	for _, c := range g.Characters {
		if len(c.Conditions) > 0 {
			g.EndRounds(g.characterBearer(c))
		}
	}
}

// runClock moves the clock, with the timers and the conditions that are counted in minutes.
func (g *Game) runClock(minutes int) {
	g.Clock.Minutes += minutes
	g.RunTimers(&g.Timers, minutes)
	for _, b := range g.bearers(Group{Characters: g.Characters, Monsters: g.Monsters}) {
		g.PassMinutes(b, minutes)
	}
}

// SetTimer starts a timer.
func (g *Game) SetTimer(setting scene.TimerSetting) error {
	return g.StartTimer(&g.Timers, g.newID(), setting)
}

// turnIsLost reports if a condition keeps the character from acting in a fight. The dying always roll for their lives.
func (s *State) turnIsLost(c *Character) bool {
	return s.Fight.On() && c.Conditions.TakeTurn() && !c.Dying()
}

// actingSideIsHeld reports if someone on the side that is acting has lost their turn.
func (s *State) actingSideIsHeld() bool {
	if s.Fight.Monsters {
		isHeld := func(m *Monster) bool { return m.Fighting() && (m.Conditions.TakeTurn() || m.isRecharging()) }
		return slices.ContainsFunc(s.Monsters, isHeld)
	}
	return slices.ContainsFunc(s.Party(), s.turnIsLost)
}

// foes gives the ids of the monsters in the fight.
func (s *State) foes() (ids []scene.ID) {
	for _, m := range s.Monsters.Where((*Monster).Fighting) {
		ids = append(ids, m.ID)
	}
	return ids
}

var errNoTarget = errors.New("that target is not there")
