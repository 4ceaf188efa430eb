package quill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// InitiativeDie is what the Game Master rolls once for a fight (rule 8).
const InitiativeDie Die = 12

// initiativeChallenge gives the Challenge that decides an Adventurer's phase (rule 8).
func initiativeChallenge(modifier int) *Challenge {
	return &Challenge{Trait: Agility, Die: InitiativeDie, Modifier: modifier, Shared: true}
}

// InitiativeAids lists the abilities that the Adventurer can choose to bump their initiative with.
func (a *Adventurer) InitiativeAids() []Ability {
	useless := func(ability Ability) bool {
		return ability.Bumps != OwnDie || !ability.Helps(Agility) || ability.AlwaysOn()
	}
	return slices.DeleteFunc(slices.Clone(a.Abilities), useless)
}

// Prepare declares the bumps for an Adventurer's next initiative. The shared d12 cannot be bumped (rule 8).
func (g *Game) Prepare(a *Adventurer, bid Bid) error {
	contest, _, err := a.Contest(initiativeChallenge(0), bid, g.Rules().Ties)
	if err != nil {
		return err
	}
	if contest.Against != InitiativeDie {
		return errors.New("the d12 for initiative is shared, and nobody can bump it")
	}
	a.Ready = bid
	g.Say(scene.Neutral, "%s will roll %v for initiative.", a.Name, contest)
	return nil
}

// Join rolls an Adventurer's initiative, against the same number however late they come.
func (g *Game) Join(a *Adventurer, modifier int) error {
	if !g.Fight.On() || a.Phase != "" {
		return fmt.Errorf("there is no fight for %s to join", a.Name)
	}
	if a.Fallen() {
		return a.errFallen()
	}
	c := initiativeChallenge(modifier)
	bid := a.Ready
	a.Ready = Bid{}
	contest, err := g.commit(a, c, bid)
	if err != nil { // the points or uses that were declared have been spent since, so roll without them
		g.Say(scene.Neutral, "%s rolls without what was declared: %v.", a.Name, err)
		bid = Bid{}
		contest, err = g.commit(a, c, bid)
	}
	if err != nil {
		return err
	}
	total, phase := contest.Initiative(g.Scene, g.Fight.Initiative)
	a.Phase = phase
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
