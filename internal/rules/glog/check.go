package glog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Difficulty is the number that a roll must beat (rule 1).
type Difficulty string

// The difficulties.
const (
	Certain Difficulty = "certain" // easier than easy: there is no roll
	Easy    Difficulty = "easy"
	Normal  Difficulty = "normal"
	Hard    Difficulty = "hard"
)

// Difficulties lists those that can be asked for.
var Difficulties = []Difficulty{Easy, Normal, Hard}

// Target gives the number to beat.
func (d Difficulty) Target() int { return 10 + 5*slices.Index(Difficulties, d) }

func (d Difficulty) easier() Difficulty {
	if i := slices.Index(Difficulties, d); i > 0 {
		return Difficulties[i-1]
	}
	return Certain
}

// A Check is a d20 roll, with everything that affects it.
type Check struct {
	Stat, Bonus             int
	Dice                    []scene.Dice
	Difficulty              Difficulty
	Skill                   bool
	Advantage, Disadvantage bool
}

// A Result is how a check went.
type Result struct {
	Success        bool
	Natural, Total int // 0 if there was no roll
	Against        Difficulty
}

// Roll makes the check (rules 1 to 3).
func (c Check) Roll(sc *scene.Scene) Result {
	r := Result{Against: c.Difficulty}
	if c.Skill {
		r.Against = r.Against.easier()
	}
	if r.Against == Certain {
		r.Success = true
		return r
	}
	r.Natural = sc.Roll(20)
	switch {
	case c.Advantage && !c.Disadvantage:
		r.Natural = max(r.Natural, sc.Roll(20))
	case c.Disadvantage && !c.Advantage:
		r.Natural = min(r.Natural, sc.Roll(20))
	}
	r.Total = r.Natural + c.Stat + c.Bonus
	for _, d := range c.Dice {
		r.Total += sc.Throw(d)
	}
	r.Success = r.Total > r.Against.Target()
	return r
}

// maxWays bounds the ways that a check's dice can fall, if its chance is to be counted.
const maxWays = 100_000

// Chance gives the chance of success, or -1 if there are too many bonus dice to count.
func (c Check) Chance() float64 {
	ways := 20 * 20 // with advantage or disadvantage
	for _, d := range c.Dice {
		for range d.Count {
			ways *= d.Sides
			if ways > maxWays {
				return -1
			}
		}
	}
	return scene.ChanceOf(func(sc *scene.Scene) bool { return c.Roll(sc).Success })
}

func (r Result) String() string {
	if r.Natural == 0 {
		return "no roll is needed"
	}
	added := r.Total - r.Natural
	return fmt.Sprintf("%d + %d = %d against %s (%d)", r.Natural, added, r.Total, r.Against, r.Against.Target())
}

// An Approach is what the player, or the referee, brings to a roll.
type Approach struct {
	Skill        string   `json:"skill,omitempty" doc:"A Skill that fits."`
	Scar         string   `json:"scar,omitempty" doc:"A Scar left by this danger."`
	Abilities    []string `json:"abilities,omitempty" doc:"Optional abilities to use."`
	Advantage    bool     `json:"advantage,omitempty"`
	Disadvantage bool     `json:"disadvantage,omitempty"`

	Verdict Verdict `json:"verdict,omitempty" enum:"success,failure" doc:"The referee's word, whatever the dice say."`

	ToHit Difficulty // of an attack, in place of the monster's own
}

// A Verdict overrules a roll.
type Verdict string

// A Trial is what a roll is for.
type Trial struct {
	Stat       Stat       `json:"stat"`
	Difficulty Difficulty `json:"difficulty"`
	Kinds      []string   `json:"kinds,omitempty"`  // those of Rolls that it is, besides its stat
	Danger     string     `json:"danger,omitempty"` // the monster, trap or other thing that it is against
	Edge       int        `json:"edge,omitempty"`   // advantage if above 0, and disadvantage if below
}

// Check gathers everything that affects one of the character's rolls.
func (c *Character) Check(t Trial, a Approach) Check {
	t = c.Next.Apply(t)
	if c.Next.Edge != 0 { // the referee's word wins over the player's
		a.Advantage = false
		a.Disadvantage = false
	}
	shift := c.Conditions.On(t.purpose())
	check := Check{
		Stat:         *c.Stat(t.Stat),
		Difficulty:   t.Difficulty,
		Skill:        a.Skill != "",
		Advantage:    a.Advantage || t.Edge > 0 || shift > 0,
		Disadvantage: a.Disadvantage || t.Edge < 0 || shift < 0,
	}
	if c.scarHelps(t, a) {
		check.Difficulty = Easy
	}
	easier := false // several abilities give only one step
	for i := range c.abilitiesFor(t, a) {
		ability := c.Abilities[i]
		check.Bonus += ability.Bonus * c.times(ability)
		check.Advantage = check.Advantage || ability.Advantage
		easier = easier || ability.Easier
		if ability.Dice.Any() {
			check.Dice = append(check.Dice, ability.Dice)
		}
	}
	if easier {
		check.Difficulty = check.Difficulty.easier()
	}
	return check
}

// scarHelps reports if the roll is against a danger that has scarred the character (rule 22).
func (c *Character) scarHelps(t Trial, a Approach) bool { return a.Scar != "" || c.ScarredBy(t.Danger) }

// attempt makes a character's roll, and says how it went with one of two phrases, such as "dodges" and "is hit".
func (g *Game) attempt(c *Character, t Trial, a Approach, success, failure string) (Result, error) {
	switch {
	case a.Skill != "" && !c.knows(Skill, a.Skill):
		return Result{}, fmt.Errorf("%s has no Skill named %q", c.Name, a.Skill)
	case a.Scar != "" && !slices.Contains(c.Scars(), a.Scar):
		return Result{}, fmt.Errorf("%s has no Scar from %q", c.Name, a.Scar)
	case a.Verdict != "" && !g.Overrule:
		return Result{}, errors.New("only the referee can overrule a roll")
	}
	r := c.Check(t, a).Roll(g.Scene)
	if a.Verdict != "" {
		r.Success = a.Verdict == "success"
	}
	if !g.Quiet {
		outcome := failure
		if r.Success {
			outcome = success
		}
		g.Say(scene.GoodIf(r.Success), "%s %s: %s.", c.Name, outcome, c.describeRoll(r, t, a))
	}
	for i := range c.abilitiesFor(t, a) {
		c.Abilities[i].spendUse()
	}
	c.Next = Ruling{}
	return r, nil
}

// describeRoll gives a roll's arithmetic, and names all that helped it.
func (c *Character) describeRoll(r Result, t Trial, a Approach) string {
	var helpers []string
	for i := range c.abilitiesFor(t, a) {
		helpers = append(helpers, c.Abilities[i].Name)
	}
	if a.Skill != "" {
		helpers = append(helpers, a.Skill)
	}
	if c.scarHelps(t, a) {
		helpers = append(helpers, "a Scar")
	}
	text := r.String()
	if helpers != nil {
		text += ", with " + strings.Join(helpers, " and ")
	}
	for _, condition := range c.Conditions {
		if condition.On(t.purpose()) != 0 {
			text += ", while " + condition.Name
		}
	}
	if c.Next.Any() {
		text += ". The referee ruled it " + c.Next.String()
	}
	if a.Verdict != "" {
		text += ". The referee overrules the dice"
	}
	return text
}

// RollStat makes a plain roll.
func (g *Game) RollStat(c *Character, t Trial, a Approach) error {
	_, err := g.rollStat(c, t, a)
	return err
}

func (g *Game) rollStat(c *Character, t Trial, a Approach) (Result, error) {
	if err := c.MustBeInPlay(); err != nil {
		return Result{}, err
	}
	return g.attempt(c, t, a, fmt.Sprintf("succeeds at %s", t.Stat), fmt.Sprintf("fails at %s", t.Stat))
}
