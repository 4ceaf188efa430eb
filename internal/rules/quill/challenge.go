package quill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Challenge waits for its player's bumps (rules 3 and 7).
type Challenge struct {
	scene.Member
	Who      scene.ID   `json:"who"`
	Trait    string     `json:"trait"`
	Die      Die        `json:"die"`
	Modifier int        `json:"modifier,omitempty"`
	Why      string     `json:"why,omitempty"`
	Target   scene.ID   `json:"target,omitempty"` // the NPC that success hurts
	Damage   scene.Dice `json:"damage,omitzero"`  // that failure does to the Adventurer
}

// A Bid is what a player declares before a roll. It lasts for that roll (rule 7).
type Bid struct {
	Split
	Skill     string   `json:"skill,omitempty" doc:"A Skill that fits."`
	Abilities []string `json:"abilities,omitempty" doc:"Abilities and spells that bump."`
}

// Uses reports if the bid has an ability.
func (b Bid) Uses(ability Ability) bool { return slices.ContainsFunc(b.Abilities, ability.Is) }

// Contest gives the dice that a bid comes to, and says where each bump is from. It spends nothing.
func (a *Adventurer) Contest(c *Challenge, bid Bid, ties Ties) (contest Contest, bumps []string, err error) {
	trait, err := a.Traits.Find("Trait", c.Trait)
	if err != nil {
		return contest, nil, err
	}
	contest = Contest{Trait: trait.Die, Against: c.Die, Bonus: c.Modifier, Ties: ties}
	if bid.Skill != "" {
		skill, err := a.Skills.Find("Skill", bid.Skill)
		if contest.Bonus += skill.Bonus; err != nil {
			return contest, nil, err
		}
	}
	bump := func(source string, s Split) error {
		before := contest
		if contest, err = contest.Bumped(s); s.Up > 0 {
			bumps = append(bumps, fmt.Sprintf("%s: %s %v up to %v.", source, trait.Name, before.Trait, contest.Trait))
		} else if s.Down > 0 {
			bumps = append(bumps, fmt.Sprintf("%s: the Challenge %v down to %v.", source, before.Against, contest.Against))
		}
		return err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(bid.Abilities))) {
		ability, err := a.Abilities.Find("ability", name)
		if err != nil || !ability.Helps(c.Trait) {
			return contest, nil, fmt.Errorf("%s has no use of %s for %s", a.Name, name, c.Trait)
		}
		if err := bump(ability.Name, map[Bumps]Split{OwnDie: {Up: ability.Steps}, ChallengeDie: {Down: ability.Steps}}[ability.Bumps]); err != nil {
			return contest, nil, err
		}
	}
	if bump(Points(bid.Up), Split{Up: bid.Up}) != nil || bump(Points(bid.Down), Split{Down: bid.Down}) != nil {
		return contest, nil, err
	}
	if bid.Cost() > a.Points {
		return contest, nil, fmt.Errorf("that takes %s, and %s has %d", Points(bid.Cost()), a.Name, a.Points)
	}
	return contest, bumps, nil
}

// commit pays for a bid, and logs its bumps with their sources (rules 4 and 5).
func (g *Game) commit(a *Adventurer, c *Challenge, bid Bid) (Contest, error) {
	contest, bumps, err := a.Contest(c, bid, g.Rules().Ties)
	if err != nil {
		return contest, err
	}
	a.Points -= bid.Cost()
	for i, ability := range a.Abilities {
		if ability.Uses > 0 && bid.Uses(ability) {
			a.Abilities[i].Used++
		}
	}
	for _, bump := range bumps {
		g.Say(scene.Neutral, "%s bumps with %s", a.Name, bump)
	}
	return contest, nil
}

// Call gives an Adventurer a Challenge.
func (g *Game) Call(a *Adventurer, c Challenge) error {
	trait, err := a.Traits.Find("Trait of "+a.Name+"'s", c.Trait)
	c.Member, c.Who, c.Trait = g.newID(), a.ID, trait.Name
	g.Challenges = append(g.Challenges, &c)
	g.Say(scene.Neutral, "%s faces a %v %s Challenge. %s", a.Name, c.Die, c.Trait, c.Why)
	return err
}

// sum writes a roll with what was added to it.
func sum(contest Contest, total int, c *Challenge, bid Bid) string {
	text := fmt.Sprint(total - contest.Bonus)
	if bid.Skill != "" {
		text += fmt.Sprintf(" + %s %d", bid.Skill, contest.Bonus-c.Modifier)
	}
	if c.Modifier != 0 {
		text += fmt.Sprintf(" %+d", c.Modifier)
	}
	if text != fmt.Sprint(total) {
		text += fmt.Sprintf(" = %d", total)
	}
	return text
}

// Answer rolls a Challenge, and applies the damage of an attack. A verdict is the Game Master's word, if it is not nil.
func (g *Game) Answer(c *Challenge, bid Bid, verdict *bool) error {
	if verdict != nil && !g.Overrule {
		return errors.New("only the Game Master can overrule a roll")
	}
	a := g.Adventurers.Get(c.Who)
	contest, err := g.commit(a, c, bid)
	if err != nil {
		return err
	}
	total, against, success := contest.Roll(g.Scene)
	outcome, overruled := "fails", ""
	if verdict != nil {
		success, overruled = *verdict, " The Game Master overrules the dice."
	}
	if success {
		outcome = "succeeds"
	}
	g.Say(scene.GoodIf(success), "%s %s: %s on %s %v, against %d on the %v.%s",
		a.Name, outcome, sum(contest, total, c, bid), c.Trait, contest.Trait, against, contest.Against, overruled)
	g.Challenges = g.Challenges.Without(c.ID)
	if target := g.NPCs.Get(c.Target); success && target != nil {
		g.Harm(target, g.Throw(g.Rules().Damage))
	} else if !success && c.Damage.Any() {
		g.ChangeHealth(a, -max(0, g.HouseThrow(c.Damage)))
	}
	return nil
}
