package quill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// InitiativeDie is what the Game Master rolls once for a fight (rule 8).
const InitiativeDie Die = 12

// InitiativeChallenge gives the Challenge that decides an Adventurer's phase (rule 8).
func (s *State) InitiativeChallenge(a *Adventurer) *Challenge {
	return &Challenge{
		Who:      a.ID,
		Trait:    Agility,
		Die:      InitiativeDie,
		Modifier: a.Modifier,
		Shared:   true,
		Rolled:   s.Fight.Initiative,
	}
}

// OwesInitiative reports if the Adventurer is standing in a fight, and has yet to roll for a phase.
func (s *State) OwesInitiative(a *Adventurer) bool {
	return s.Fight.On() && a.Phase == "" && !a.Fallen()
}

// CallInitiative starts a fight: it shows the NPCs and rolls the d12. The first Round waits for everyone's roll, to
// which the modifier is added (rule 8).
func (g *Game) CallInitiative(modifier int) error {
	if g.Fight.On() || !slices.ContainsFunc(g.NPCs, (*NPC).standing) {
		return errors.New("set out some NPCs first, when no fight is on")
	}
	g.Fight = Fight{Round: 1, Phase: InitiativePhase, Initiative: g.Roll(int(InitiativeDie))}
	g.Say(scene.Neutral, "A fight! The Game Master rolls %d for initiative.", g.Fight.Initiative)
	for _, npc := range g.NPCs {
		npc.Waiting = false
	}
	for _, a := range g.Adventurers.Where(g.OwesInitiative) {
		a.Modifier = modifier
	}
	if modifier != 0 {
		g.Say(scene.Neutral, "Everyone rolls initiative at %+d.", modifier)
	}
	return nil
}

// StartFight calls for initiative, and rolls it for everyone (rules 8 and 9).
func (g *Game) StartFight(modifier int) error {
	if err := g.CallInitiative(modifier); err != nil {
		return err
	}
	if err := g.JoinTheRest(); err != nil {
		return err
	}
	g.NextPhase()
	return nil
}

// ModifyInitiative sets the Game Master's modifier for a roll that an Adventurer has yet to make.
func (g *Game) ModifyInitiative(a *Adventurer, modifier int) error {
	if !g.OwesInitiative(a) {
		return fmt.Errorf("%s has no initiative to roll", a.Name)
	}
	a.Modifier = modifier
	g.Say(scene.Neutral, "%s rolls initiative at %+d.", a.Name, modifier)
	return nil
}

// Prepare declares the bumps for an Adventurer's next initiative, in case it is rolled for them.
func (g *Game) Prepare(a *Adventurer, bid Bid) error {
	contest, _, err := a.Contest(g.InitiativeChallenge(a), bid, g.Rules().Ties)
	if err != nil {
		return err
	}
	a.Ready = bid
	g.Say(scene.Neutral, "%s will roll %v for initiative.", a.Name, contest)
	return nil
}

// JoinTheRest rolls for everyone who has yet to roll their initiative.
func (g *Game) JoinTheRest() error {
	for _, a := range g.Adventurers.Where(g.OwesInitiative) {
		if err := g.Join(a, 0); err != nil {
			return err
		}
	}
	return nil
}

// Join is [Game.JoinWith], with what the Adventurer declared beforehand if they can still pay for it.
func (g *Game) Join(a *Adventurer, modifier int) error {
	bid := a.Ready
	if _, _, err := a.Contest(g.InitiativeChallenge(a), bid, g.Rules().Ties); err != nil {
		g.Say(scene.Neutral, "%s rolls without what was declared: %v.", a.Name, err)
		bid = Bid{}
	}
	return g.JoinWith(a, bid, modifier)
}

// JoinWith rolls an Adventurer's initiative, against the same number however late they come. The modifier is added to
// any that they were given before.
func (g *Game) JoinWith(a *Adventurer, bid Bid, modifier int) error {
	if !g.Fight.On() || a.Phase != "" {
		return fmt.Errorf("there is no fight for %s to join", a.Name)
	}
	if a.Fallen() {
		return a.errFallen()
	}
	c := g.InitiativeChallenge(a)
	c.Modifier += modifier
	contest, err := g.commit(a, c, bid)
	if err != nil {
		return err
	}
	total, phase := contest.Initiative(g.Scene, g.Fight.Initiative)
	a.Phase = phase
	a.Ready = Bid{}
	a.Modifier = 0
	g.Say(scene.GoodIf(phase == Before), "%s acts in the %s phase: %s on Agility %v, against %d.",
		a.Name, phase, describeTotal(contest, total, c, bid), contest.Trait, g.Fight.Initiative)
	return nil
}

// Initiative rolls the Adventurer's die against the Game Master's one result.
func (c Contest) Initiative(sc *scene.Scene, against int) (total int, phase Phase) {
	total = sc.Roll(int(c.Trait)) + c.Bonus
	if c.Ties.Beats(total, against) {
		return total, Before
	}
	return total, After
}
