package quill

// This file says which states the rules allow. Play never leaves any other, and undo and import are held to the same.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Check refuses a state that would make the rules or the pages fail, and that [State.Mend] cannot put right.
func (s *State) Check() error {
	if s.House.StartingDice != nil && len(s.House.StartingDice) == 0 {
		return errors.New("the house rules have no starting dice")
	}
	for _, c := range s.Challenges {
		if s.Adventurers.Get(c.Who) == nil {
			return errors.New("a Challenge waits for an Adventurer who is not there")
		}
	}
	return nil
}

// Mend puts right whatever the rules do not allow, and gives a sentence for each fault. It rolls no dice.
func (s *State) Mend(pack *Pack) (faults []string) {
	g := Game{State: s, Pack: pack, Scene: &scene.Scene{Quiet: true}}
	for _, a := range s.Adventurers {
		faults = append(faults, a.mend(g.Rules())...)
	}
	if slices.ContainsFunc(s.Challenges, s.lapsed) {
		g.callOffLapsed()
		faults = append(faults, "An attack was waiting though one side of it is out of the fight, and is called off.")
	}
	for _, c := range s.Challenges {
		a := s.Adventurers.Get(c.Who)
		if a != nil && a.Traits.Index(c.Trait) < 0 {
			faults = append(faults, fmt.Sprintf("%s has no %s, and rolls Agility in its place.", a.Name, c.Trait))
			c.Trait = Agility
		}
	}
	return append(faults, g.mendFight()...)
}

func (a *Adventurer) mend(house House) (faults []string) {
	health := max(0, min(a.Health, a.MaxHealth))
	if health != a.Health {
		a.Health = health
		faults = append(faults, fmt.Sprintf("%s's health was out of bounds, and is now %d.", a.Name, health))
	}
	for _, trait := range a.addMissingTraits(house) {
		faults = append(faults, fmt.Sprintf("%s lacked %s, and has it as a %v.", a.Name, trait.Name, trait.Die))
	}
	return faults
}

func (g *Game) mendFight() (faults []string) {
	for _, npc := range g.NPCs {
		if npc.Waiting && g.Fight.On() {
			npc.Waiting = false
			faults = append(faults, fmt.Sprintf("%s was left out of the fight, and joins it.", npc.Name))
		}
		if !g.Fight.On() && (!npc.Waiting || npc.Acted) {
			npc.Waiting = true
			npc.Acted = false
			faults = append(faults, fmt.Sprintf("%s was in a fight that is not on, and waits for the next.", npc.Name))
		}
	}
	inFight := func(a *Adventurer) bool { return a.Phase != "" || a.Acted || a.Modifier != 0 }
	switch {
	case !g.Fight.On() && (g.Fight.Phase != "" || slices.ContainsFunc(g.Adventurers, inFight)):
		g.clearFight()
		faults = append(faults, "Phases or Turns were left from a fight that is not on, and are cleared.")
	case g.foesAreGone():
		g.clearFight()
		faults = append(faults, "The fight had no NPC left in it, and is over.")
	case g.stalled():
		g.skipEmptyPhases()
		faults = append(faults, "The fight was waiting for nobody, and moves on.")
	}
	return faults
}
