package glog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// mayDeal says why a character cannot trade or carouse now, or gives nil.
func (g *Game) mayDeal(c *Character) error {
	switch {
	case g.Clock.Place != Town && !g.Overrule:
		return errors.New("that is done in town; the referee says when the party is there")
	case !c.InPlay() || c.Dying():
		return c.unable()
	case g.Fight.On() && !g.Overrule:
		return errors.New("that must wait until the fight is over")
	}
	return nil
}

// pay takes the named things from a character in town, and gives their value.
func (g *Game) pay(c *Character, names []string) (value int, err error) {
	if err := g.mayDeal(c); err != nil {
		return 0, err
	}
	if len(names) == 0 {
		return 0, errors.New("pick what to spend")
	}
	for _, name := range names {
		item, err := c.takeOut(name)
		if err != nil {
			return 0, err
		}
		value += g.Settings.Value(item.Worth)
	}
	return value, nil
}

// Open reports if the party has the find that a revel needs (rule 29).
func (s *State) Open(r Revel) bool {
	carries := func(c *Character) bool { return c.Carried(r.Needs) > 0 }
	return r.Needs == "" || slices.ContainsFunc(s.Party(), carries)
}

// Carouse spends loot, which adds up to levels (rules 29 and 30).
func (g *Game) Carouse(c *Character, name string, spend []string) error {
	revel, err := g.Pack.Carousing.Find("way to carouse", name)
	if err != nil {
		return err
	}
	if !g.Open(revel) {
		return fmt.Errorf("that needs the right find: %s", revel.Needs)
	}
	value, err := g.pay(c, spend)
	if err != nil {
		return err
	}
	if value < g.Settings.Value(revel.Costs) {
		return fmt.Errorf("%s costs at least one %s's worth", revel.Name, revel.Costs)
	}
	result := scene.Draw(g.Scene, revel.Results)
	g.Say(scene.Good, "%s spends %s: %s.", c.Name, strings.Join(spend, ", "), revel.Name)
	g.Quote(revel.Name, result)
	if revel.UsesUp {
		if err := g.useUpFind(c, revel.Needs); err != nil {
			return err
		}
	}
	g.grant(c, revel.Grants)
	c.Spent += value
	if c.CanLevel() {
		g.Say(scene.Good, "%s has earned a level.", c.Name)
	}
	if revel.Follower {
		return g.Learn(c, FollowerKind, "")
	}
	return nil
}

// useUpFind takes the find that a revel needs from the character, or else from someone in the party who carries one.
func (g *Game) useUpFind(c *Character, name string) error {
	for _, owner := range slices.Concat([]*Character{c}, g.Party()) {
		if owner.Carried(name) > 0 {
			g.Say(scene.Neutral, "%s gives up the %s for it.", owner.Name, name)
			_, err := owner.takeOut(name)
			return err
		}
	}
	return fmt.Errorf("the %s is needed for that, and cannot also pay for it", name)
}

// CanLevel reports if the character has spent a treasure's worth.
func (c *Character) CanLevel() bool { return c.Spent >= TreasureValue }

// An Advance is what a player picks at a level.
type Advance struct {
	Stat     Stat     `json:"stat" enum:"Fortitude,Dexterity,Willpower"`
	Class    string   `json:"class,omitempty" doc:"Whose next template to take."`
	Belief   string   `json:"belief,omitempty" doc:"A Belief to add."`
	Beliefs  []string `json:"beliefs,omitempty" range:"0,2000" doc:"More Beliefs to add, as a list or one a line."`
	Replaces string   `json:"replaces,omitempty" doc:"The Belief that it takes the place of."`
}

const hpPerLevel = 2

// Level takes a level that was earned (rules 11 and 30).
func (g *Game) Level(c *Character, a Advance) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	beliefs, err := SplitBeliefs(a.Belief, a.Beliefs)
	if err != nil {
		return err
	}
	if a.Replaces != "" && len(beliefs) == 0 {
		return fmt.Errorf("write the Belief that takes the place of %q", a.Replaces)
	}
	if !c.CanLevel() {
		return fmt.Errorf("%s has not yet spent a treasure's worth", c.Name)
	}
	if *c.Stat(a.Stat) >= MaxStat && min(c.Fortitude, c.Dexterity, c.Willpower) < MaxStat {
		return fmt.Errorf("%s is at %d already; raise another stat", a.Stat, MaxStat)
	}
	c.Spent -= TreasureValue
	c.Level++
	gain := clamp(MaxHP-c.MaxHP, 0, hpPerLevel)
	c.MaxHP += gain
	if !c.Dying() {
		c.HP += gain
	}
	c.SetStat(a.Stat, *c.Stat(a.Stat)+1)
	g.Say(scene.Good, "%s is level %d, with %d HP and %s %d.", c.Name, c.Level, c.MaxHP, a.Stat, *c.Stat(a.Stat))
	if len(c.Templates) < MaxTemplates {
		class, err := g.Pack.Classes.Find("class", a.Class)
		if err != nil {
			return err
		}
		g.train(c, class)
	}
	if a.Replaces != "" {
		if err := g.forget(c, Belief, a.Replaces); err != nil {
			return err
		}
	}
	for _, belief := range beliefs {
		g.addThought(c, Thought{Named: scene.Named{Name: belief}, Kind: Belief})
	}
	return nil
}

// EndAdventure heals Wounds if there are healers, and rewards those who risked death for a Belief (rules 11 and 23).
func (g *Game) EndAdventure(healers bool, brave []*Character) {
	g.Say(scene.Good, "The adventure ends.")
	if healers {
		for _, c := range g.Party() {
			c.Wounds = 0
		}
		g.Say(scene.Good, "The healers remove all Wounds.")
	}
	for _, c := range brave {
		c.Rewards++
		g.Say(scene.Good, "%s took a deadly risk for a Belief, and picks a reward.", c.Name)
	}
}
