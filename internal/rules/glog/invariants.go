package glog

// This file says which states the rules allow. Play never leaves any other, and undo and import are held to the same.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Check refuses a state that would make the rules or the pages fail, and that [State.Mend] cannot put right.
func (s *State) Check() error {
	if s.Map.Hexes == nil || s.Rooms == nil || s.Settings.TorchDie < 1 {
		return errors.New("the map or the settings are missing")
	}
	for _, ask := range s.Asks {
		if s.Characters.Get(ask.Who) == nil {
			return errors.New("a roll waits for a character who is not there")
		}
	}
	for _, c := range s.Characters {
		tooLow := min(c.Wounds, c.Magic.Catastrophes, c.Magic.Dice) < 0
		tooHigh := len(c.Templates) > MaxTemplates || max(c.Fortitude, c.Willpower) > MaxStat
		if tooLow || tooHigh {
			return fmt.Errorf("the sheet of %s has numbers that cannot be", c.Name)
		}
	}
	return nil
}

// Mend puts right whatever the rules do not allow, and gives a sentence for each fault. It rolls no dice.
func (s *State) Mend() (faults []string) {
	for _, c := range s.Characters {
		faults = append(faults, c.mend()...)
	}
	if slices.ContainsFunc(s.Asks, s.lapsed) {
		s.Asks = slices.DeleteFunc(s.Asks, s.lapsed)
		faults = append(faults, "A roll was waiting for or against someone who is gone, and is called off.")
	}
	isOrphan := func(w *Want) bool { return s.Characters.Get(w.Who) == nil }
	if slices.ContainsFunc(s.Wants, isOrphan) {
		s.Wants = slices.DeleteFunc(s.Wants, isOrphan)
		faults = append(faults, "Someone who is gone was looking for something in town, and no longer is.")
	}
	switch {
	case !s.Fight.On() && s.hasTracesOfFight():
		s.clearFight()
		faults = append(faults, "Turns or monsters were left from a fight that is over, and are cleared.")
	case s.Fight.On() && !slices.ContainsFunc(s.Monsters, (*Monster).Fighting):
		s.clearFight()
		faults = append(faults, "The fight had no monster left in it, and is over.")
	case s.Fight.On() && s.sideHasActed() && !s.waitsForActingSide():
		g := Game{State: s, Scene: &scene.Scene{Quiet: true}}
		g.passTurn()
		faults = append(faults, "The fight was waiting for nobody, and passes to the other side.")
	}
	return faults
}

func (c *Character) mend() (faults []string) {
	before := c.Vitals
	c.Reconcile()
	if c.Vitals != before {
		const format = "%s's HP and Wounds did not agree with the rest of the sheet, and are now %d and %d."
		faults = append(faults, fmt.Sprintf(format, c.Name, c.HP, c.Wounds))
	}
	for _, name := range []string{c.Hands.Main, c.Hands.Off} {
		if name != "" && c.Carried(name) == 0 {
			c.release(Item{Named: scene.Named{Name: name}})
			faults = append(faults, fmt.Sprintf("%s does not carry the %s, and no longer holds it.", c.Name, name))
		}
	}
	return faults
}

// hasTracesOfFight reports if there is anything that only a fight has.
func (s *State) hasTracesOfFight() bool {
	met := func(m *Monster) bool { return !m.Waiting }
	fought := func(c *Character) bool { return c.Turn != Turn{} || c.Unloaded || c.TorchDown }
	return s.Fight != Fight{} || slices.ContainsFunc(s.Monsters, met) || slices.ContainsFunc(s.Characters, fought)
}

// sideHasActed reports if anyone on the side that is acting has taken a turn. A side that can do nothing at all, such
// as monsters with no attacks, waits for the referee.
func (s *State) sideHasActed() bool {
	if s.Fight.Monsters {
		return slices.ContainsFunc(s.Monsters, func(m *Monster) bool { return m.Attacked > 0 })
	}
	return slices.ContainsFunc(s.Characters, func(c *Character) bool { return c.Turn.Over })
}
