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

	// InitiativePhase comes once, before the others, and lasts until everyone has rolled (rule 8).
	InitiativePhase Phase = "Initiative"
)

// Phases lists those of every Round, in order.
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
	return s.Fight.On() && a.Phase == s.Fight.Phase && !a.Acted && !a.Fallen() && !a.Conditions.TakeTurn()
}

// NextPhase moves on. After the last, a new Round begins (rule 11).
func (g *Game) NextPhase() {
	switch g.Fight.Phase {
	case InitiativePhase:
		g.Fight.Phase = Before
	case Before:
		g.Fight.Phase = NPCPhase
	case NPCPhase:
		g.Fight.Phase = After
	default:
		g.afterRound()
		g.nextRound()
	}
	g.Say(scene.Neutral, "Round %d: the %s phase.", g.Fight.Round, g.Fight.Phase)
}

func (g *Game) nextRound() {
	g.Fight.Round++
	g.Fight.Phase = Before
	for _, a := range g.Adventurers {
		a.Acted = false
	}
	for _, npc := range g.NPCs {
		npc.Acted = false
	}
}

// Settle calls off the attacks that have lapsed, and ends a fight or moves it on. It follows every step.
func (g *Game) Settle() {
	g.callOffLapsed()
	g.skipEmptyPhases()
	if g.foesAreGone() {
		g.EndFight()
		g.callOffLapsed()
	}
}

// foesAreGone reports if a fight has no NPC left in it.
func (s *State) foesAreGone() bool {
	return s.Fight.On() && !slices.ContainsFunc(s.NPCs, (*NPC).Fighting)
}

// stalled reports if a fight that could go on waits for no Turn, no attack and no save.
func (s *State) stalled() bool {
	if !s.Fight.On() || s.foesAreGone() || s.everyoneIsHeld() {
		return false
	}
	return !s.anyoneDue() && !slices.ContainsFunc(s.Challenges, (*Challenge).holdsFight)
}

// skipEmptyPhases moves a fight past every phase in which nobody is left to act.
func (g *Game) skipEmptyPhases() {
	for range 2 * len(Phases) { // the rest of this Round and the next, in which someone has a Turn
		if g.stalled() {
			g.NextPhase()
			g.callOffLapsed()
		}
	}
}

// anyoneDue reports if someone has yet to take their Turn in this phase, or to make the roll that it is for.
func (s *State) anyoneDue() bool {
	if s.Fight.Phase == InitiativePhase {
		return slices.ContainsFunc(s.Adventurers, s.OwesInitiative)
	}
	if s.Fight.Phase == NPCPhase && slices.ContainsFunc(s.NPCs, (*NPC).Due) {
		return true
	}
	return slices.ContainsFunc(s.Adventurers, s.Due)
}

// EndFight clears the NPCs away.
func (g *Game) EndFight() {
	g.clearFight()
	g.Say(scene.Good, "The fight is over.")
	for _, b := range g.bearers(g.Adventurers, nil) {
		g.EndRounds(b)
	}
	if g.Rules().Refresh == AfterEachFight {
		g.Refresh()
	}
}

// clearFight takes away all that belongs to a fight.
func (s *State) clearFight() {
	s.Fight = Fight{}
	s.NPCs = s.NPCs.Where(func(npc *NPC) bool { return npc.Waiting })
	s.Challenges = slices.DeleteFunc(s.Challenges, (*Challenge).isAttack)
	for _, a := range s.Adventurers {
		a.Phase = ""
		a.Modifier = 0
		a.Acted = false
	}
}

// TakeTurn uses an Adventurer's Turn. Within a phase they go in any order (rule 10).
func (g *Game) TakeTurn(a *Adventurer) error {
	switch {
	case !g.Fight.On():
		return errors.New("there is no fight")
	case a.Fallen():
		return a.errFallen()
	case g.Due(a):
		// It is their Turn.
	case g.Overrule:
		g.Say(scene.Neutral, "The Game Master lets %s act out of phase.", a.Name)
	case a.Conditions.TakeTurn():
		return fmt.Errorf("%s has a condition that takes their Turn", a.Name)
	case a.Phase == "":
		return fmt.Errorf("%s must roll to join the fight first", a.Name)
	case g.Fight.Phase == InitiativePhase:
		return errors.New("the first Round begins when everyone has rolled initiative")
	case a.Acted:
		return fmt.Errorf("%s has had a Turn in this Round", a.Name)
	default:
		return fmt.Errorf("%s acts in the %s phase, and this is the %s phase", a.Name, a.Phase, g.Fight.Phase)
	}
	a.Acted = true
	return nil
}

// AttackOn gives the Challenge that hurts an NPC.
func AttackOn(target *NPC, trait string) Challenge {
	why := "An attack on " + target.Name + "."
	return Challenge{Trait: trait, Die: target.DefenceNow(), Target: target.ID, Why: why}
}

// Attack spends a Turn on a Challenge against an NPC's defence.
func (g *Game) Attack(a *Adventurer, trait string, target *NPC) error {
	attack, err := g.startAttack(a, trait, target)
	if err != nil {
		return err
	}
	return g.Call(a, attack)
}

// AttackAndRoll is an attack and its roll in one step. It adds some points to the bid, split in the best way.
func (g *Game) AttackAndRoll(a *Adventurer, trait string, target *NPC, bid Bid, points int) error {
	attack, err := g.startAttack(a, trait, target)
	if err != nil {
		return err
	}
	best, err := a.BestSplit(&attack, bid, points, g.Rules().Ties)
	if err != nil {
		return err
	}
	bid.Split = best.Split
	g.Say(scene.Neutral, "%s attacks %s.", a.Name, target.Name)
	return g.Answer(&attack, bid, nil)
}

// startAttack uses the Turn, and gives the Challenge to roll.
func (g *Game) startAttack(a *Adventurer, trait string, target *NPC) (Challenge, error) {
	if !target.Fighting() {
		return Challenge{}, fmt.Errorf("%s is not in the fight", target.Name)
	}
	attack := AttackOn(target, trait)
	attack.Who = a.ID
	if !a.Acted {
		attack.Round = g.Fight.Round
	}
	return attack, g.TakeTurn(a)
}
