package quill

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Challenge is a roll that waits for its player to declare their bumps (rules 3 and 7).
type Challenge struct {
	scene.Member
	Who      scene.ID   `json:"who"`
	Trait    string     `json:"trait"`
	Die      Die        `json:"die"`
	Modifier int        `json:"modifier,omitempty"`
	Why      string     `json:"why,omitempty"`
	Target   scene.ID   `json:"target,omitempty"`   // the NPC that success hurts
	Damage   scene.Dice `json:"damage,omitzero"`    // that failure does to the Adventurer
	Attacker scene.ID   `json:"attacker,omitempty"` // the NPC whose attack it is
	Round    int        `json:"round,omitempty"`    // in which the Adventurer spent their Turn on it
	Shared   bool       `json:"-"`                  // its die is rolled once for everyone, and nobody can bump it
	Rolled   int        `json:"-"`                  // what that shared die shows, once it is rolled

	Threat scene.Threat `json:"threat,omitzero"` // what follows a failure
	Ends   string       `json:"ends,omitempty"`  // the condition that a success ends
}

// CanBump reports if an ability can move one of the Challenge's dice now.
func (c *Challenge) CanBump(ability Ability) bool {
	return ability.Helps(c.Trait) && (!c.Shared || ability.Bumps == OwnDie)
}

// isAttack reports if the Challenge is an attack on an NPC, or by one.
func (c *Challenge) isAttack() bool { return c.Target != 0 || c.Attacker != 0 || c.Damage.Any() }

// lapsed reports if a Challenge is an attack whose fight is over, or one of whose sides has fallen or left. So
// has a save to end a condition that is over.
func (s *State) lapsed(c *Challenge) bool {
	a := s.Adventurers.Get(c.Who)
	if !c.isAttack() {
		return c.Ends != "" && (a == nil || !a.Conditions.Has(c.Ends))
	}
	if !s.Fight.On() || a == nil || a.Fallen() {
		return true
	}
	id := cmp.Or(c.Target, c.Attacker)
	npc := s.NPCs.Get(id)
	return id != 0 && (npc == nil || !npc.Fighting())
}

// callOffLapsed takes away the attacks that have lapsed. An Adventurer who had yet to roll theirs keeps their Turn.
func (g *Game) callOffLapsed() {
	for _, c := range g.Challenges.Where(g.lapsed) {
		a := g.Adventurers.Get(c.Who)
		if a == nil || a.Fallen() || !c.isAttack() {
			continue
		}
		if c.Target == 0 {
			g.Say(scene.Good, "The attack on %s is called off, as the attacker is out of the fight.", a.Name)
			continue
		}
		g.Say(scene.Neutral, "%s's attack is called off at no cost, as its target is out of the fight.", a.Name)
		if c.Round == g.Fight.Round {
			a.Acted = false
		}
	}
	g.Challenges = slices.DeleteFunc(g.Challenges, g.lapsed)
}

// A Bid is what a player declares before a roll. It lasts for that roll (rule 7).
type Bid struct {
	Split
	Skill     string   `json:"skill,omitempty" doc:"A Skill that fits."`
	Abilities []string `json:"abilities,omitempty" doc:"Abilities and spells that bump."`
}

// Uses reports if the bid has an ability.
func (b Bid) Uses(ability Ability) bool { return slices.ContainsFunc(b.Abilities, ability.Is) }

// distinctAbilities names each of the bid's abilities once, however often and in whatever letter case the bid does.
func (b Bid) distinctAbilities() (names []string) {
	for _, name := range slices.Sorted(slices.Values(b.Abilities)) {
		same := func(other string) bool { return strings.EqualFold(name, other) }
		if !slices.ContainsFunc(names, same) {
			names = append(names, name)
		}
	}
	return names
}

// Contest gives the dice that a bid comes to, and a sentence for each bump that names its source. It spends nothing.
func (a *Adventurer) Contest(c *Challenge, bid Bid, ties Ties) (contest Contest, bumps []string, err error) {
	trait, err := a.Traits.Find("Trait", c.Trait)
	if err != nil {
		return contest, nil, err
	}
	contest = Contest{Trait: trait.Die, Against: c.Die, Bonus: c.Modifier, Ties: ties, Rolled: c.Rolled}
	contest.Trait = trait.Die.shifted(a.Conditions.On(c.purpose()))
	if bid.Skill != "" {
		skill, err := a.Skills.Find("Skill", bid.Skill)
		if err != nil {
			return contest, nil, err
		}
		contest.Bonus += skill.Bonus
	}
	bump := func(source string, s Split) error {
		before := contest
		after, err := before.Bumped(s)
		contest = after
		if s.Up > 0 {
			bumps = append(bumps, fmt.Sprintf("%s: %s %v up to %v.", source, trait.Name, before.Trait, after.Trait))
		} else if s.Down > 0 {
			text := fmt.Sprintf("%s: the Challenge %v down to %v.", source, before.Against, after.Against)
			bumps = append(bumps, text)
		}
		return err
	}
	for _, ability := range a.Abilities {
		if ability.AlwaysOn() && c.CanBump(ability) {
			_ = bump(ability.Name, contest.within(ability.split())) // it stays on the ladder
		}
	}
	for _, name := range bid.distinctAbilities() {
		ability, err := a.Abilities.Find("ability", name)
		if err != nil || !ability.Helps(c.Trait) {
			return contest, nil, fmt.Errorf("%s has no use of %s for %s", a.Name, name, c.Trait)
		}
		if ability.AlwaysOn() {
			continue // it has counted already
		}
		if err := bump(ability.Name, ability.split()); err != nil {
			return contest, nil, err
		}
	}
	if err := bump(Points(bid.Up), Split{Up: bid.Up}); err != nil {
		return contest, nil, err
	}
	if err := bump(Points(bid.Down), Split{Down: bid.Down}); err != nil {
		return contest, nil, err
	}
	if c.Shared && contest.Against != c.Die {
		return contest, nil, errors.New("the d12 for initiative is shared, and nobody can bump it")
	}
	return contest, bumps, a.canPay(bid.Cost())
}

func (a *Adventurer) canPay(points int) error {
	if points > a.Points {
		return fmt.Errorf("that takes %s, and %s has %d", Points(points), a.Name, a.Points)
	}
	return nil
}

// BestSplit gives the best way to add some points to a bid that has none. It leaves out those that would not help.
func (a *Adventurer) BestSplit(c *Challenge, bid Bid, points int, ties Ties) (Advice, error) {
	if err := a.canPay(points); err != nil {
		return Advice{}, err
	}
	contest, _, err := a.Contest(c, bid, ties)
	if err != nil {
		return Advice{}, err
	}
	advice := contest.Advise(points)
	return advice[len(advice)-1], nil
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
	if err != nil {
		return err
	}
	c.Member = g.newID()
	c.Who = a.ID
	c.Trait = trait.Name
	g.Challenges = append(g.Challenges, &c)
	g.Say(scene.Neutral, "%s faces a %v %s Challenge. %s", a.Name, c.Die, c.Trait, c.Why)
	return nil
}

// describeTotal writes a roll with what was added to it, as in "9 + Hiding 2 -1 = 10".
func describeTotal(contest Contest, total int, c *Challenge, bid Bid) string {
	face := total - contest.Bonus
	text := strconv.Itoa(face)
	if bid.Skill == "" && c.Modifier == 0 {
		return text
	}
	if bid.Skill != "" {
		text += fmt.Sprintf(" + %s %d", bid.Skill, contest.Bonus-c.Modifier)
	}
	if c.Modifier != 0 {
		text += fmt.Sprintf(" %+d", c.Modifier)
	}
	return fmt.Sprintf("%s = %d", text, total)
}

// Answer rolls a Challenge, and applies the damage of an attack. If verdict is not nil, it is the Game Master's word on
// whether the roll succeeds.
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
	overruled := ""
	if verdict != nil {
		success = *verdict
		overruled = " The Game Master overrules the dice."
	}
	outcome := "fails"
	if success {
		outcome = "succeeds"
	}
	sum := describeTotal(contest, total, c, bid)
	g.Say(scene.GoodIf(success), "%s %s: %s on %s %v, against %d on the %v.%s",
		a.Name, outcome, sum, c.Trait, contest.Trait, against, contest.Against, overruled)
	g.Challenges = g.Challenges.Without(c.ID)
	if !success {
		return g.fail(a, c)
	}
	g.Lift(g.adventurerBearer(a), c.Ends)
	if target := g.NPCs.Get(c.Target); target != nil {
		g.Harm(target, g.Throw(g.Rules().Damage))
		for _, ability := range a.Abilities {
			if bid.Uses(ability) || ability.AlwaysOn() && c.CanBump(ability) {
				g.threatenNPC(target, ability.Threat, ability.Name)
			}
		}
	}
	return nil
}

// fail applies what a failed Challenge costs.
func (g *Game) fail(a *Adventurer, c *Challenge) error {
	if c.Damage.Any() {
		damage := max(0, g.HouseThrow(c.Damage))
		if err := g.ChangeHealth(a, -damage); err != nil {
			return err
		}
	}
	g.followFailure(a, c)
	return nil
}
