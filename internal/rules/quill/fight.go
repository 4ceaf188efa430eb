package quill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Phase is a part of a Round (rule 9).
type Phase string

// The phases.
const (
	Before   Phase = "Before"
	NPCPhase Phase = "NPC"
	After    Phase = "After"
)

// Phases lists them in order.
var Phases = []Phase{Before, NPCPhase, After}

// A Fight says whose Turn it is.
type Fight struct {
	Round      int        `json:"round"` // 0 if there is no fight
	Phase      Phase      `json:"phase"`
	Initiative int        `json:"initiative"`
	Order      []scene.ID `json:"order"` // of the NPCs, as far as the Game Master has set it
}

// On reports if there is a fight.
func (f Fight) On() bool { return f.Round > 0 }

// Due reports if it is the Adventurer's phase, and they have yet to take their Turn.
func (s *State) Due(a *Adventurer) bool {
	return s.Fight.On() && a.Phase == s.Fight.Phase && !a.Acted && !a.Fallen()
}

// StartFight rolls the d12, and sorts everyone into their phases (rules 8 and 9).
func (g *Game) StartFight() error {
	if g.Fight.On() || len(g.NPCs) == 0 {
		return errors.New("set out some NPCs first, when no fight is on")
	}
	g.Fight = Fight{Round: 1, Phase: Before, Initiative: g.Roll(int(InitiativeDie))}
	g.Say(scene.Neutral, "A fight! The Game Master rolls %d for initiative.", g.Fight.Initiative)
	for _, npc := range g.NPCs {
		npc.Waiting = false
	}
	for _, a := range g.Adventurers.Where(func(a *Adventurer) bool { return !a.Fallen() }) {
		if err := g.Join(a, 0); err != nil {
			return err
		}
	}
	g.announce()
	return nil
}

func (g *Game) announce() {
	g.Say(scene.Neutral, "Round %d: the %s phase.", g.Fight.Round, g.Fight.Phase)
}

// NextPhase moves on. After the last, a new Round begins (rule 11).
func (g *Game) NextPhase() {
	next := slices.Index(Phases, g.Fight.Phase) + 1
	g.Fight.Phase = Phases[next%len(Phases)]
	if g.Fight.Phase == Before {
		g.Fight.Round++
		for _, a := range g.Adventurers {
			a.Acted = false
		}
		for _, npc := range g.NPCs {
			npc.Acted = false
		}
	}
	g.announce()
}

// Settle moves a fight past every phase in which nobody is left to act. It follows every step.
func (g *Game) Settle() {
	for range Phases { // at most one whole Round
		switch {
		case !g.Fight.On() || slices.ContainsFunc(g.Challenges, (*Challenge).isAttack):
			return
		case !slices.ContainsFunc(g.NPCs, (*NPC).Fighting):
			g.EndFight()
		case g.anyoneDue():
			return
		default:
			g.NextPhase()
		}
	}
}

// anyoneDue reports if someone has yet to take their Turn in this phase.
func (s *State) anyoneDue() bool {
	if s.Fight.Phase == NPCPhase && slices.ContainsFunc(s.NPCs, (*NPC).Due) {
		return true
	}
	return slices.ContainsFunc(s.Adventurers, s.Due)
}

// EndFight clears the NPCs away.
func (g *Game) EndFight() {
	g.Fight = Fight{}
	g.NPCs = nil
	g.Challenges = g.Challenges.Where(func(c *Challenge) bool { return c.Target == 0 })
	for _, a := range g.Adventurers {
		a.Phase = ""
		a.Acted = false
	}
	g.Say(scene.Good, "The fight is over.")
	if g.Rules().Refresh == AfterEachFight {
		g.Refresh()
	}
}

// TakeTurn uses an Adventurer's Turn. Within a phase they go in any order (rule 10).
func (g *Game) TakeTurn(a *Adventurer) error {
	switch {
	case !g.Fight.On():
		return errors.New("there is no fight")
	case g.Due(a):
		// It is their Turn.
	case g.Overrule:
		g.Say(scene.Neutral, "The Game Master lets %s act out of phase.", a.Name)
	case a.Fallen():
		return fmt.Errorf("%s has fallen", a.Name)
	case a.Phase == "":
		return fmt.Errorf("%s must roll to join the fight first", a.Name)
	case a.Acted:
		return fmt.Errorf("%s has had a Turn in this Round", a.Name)
	default:
		return fmt.Errorf("%s acts in the %s phase, and this is the %s phase", a.Name, a.Phase, g.Fight.Phase)
	}
	a.Acted = true
	return nil
}

// Attack spends a Turn on a Challenge against an NPC's defence.
func (g *Game) Attack(a *Adventurer, trait string, target *NPC) error {
	if err := g.TakeTurn(a); err != nil {
		return err
	}
	why := "An attack on " + target.Name + "."
	return g.Call(a, Challenge{Trait: trait, Die: target.Defence, Target: target.ID, Why: why})
}
