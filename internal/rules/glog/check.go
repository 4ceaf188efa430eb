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

// A Check is a d20 roll with everything settled that bears on it.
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
	switch r.Natural = sc.Roll(20); {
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

// maxWays bounds the rolls that are counted for a button's chance.
const maxWays = 100_000

// Chance gives the chance of success, or -1 if there are too many bonus dice to count.
func (c Check) Chance() float64 {
	ways := 400
	for _, d := range c.Dice {
		for range d.Count {
			if ways *= d.Sides; ways > maxWays {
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
	return fmt.Sprintf("%d + %d = %d against %s (%d)", r.Natural, r.Total-r.Natural, r.Total, r.Against, r.Against.Target())
}

// An Approach is what the player, or the referee, brings to a roll.
type Approach struct {
	Skill        string   `json:"skill,omitempty" doc:"A Skill that fits."`
	Scar         string   `json:"scar,omitempty" doc:"A Scar left by this danger."`
	Abilities    []string `json:"abilities,omitempty" doc:"Optional abilities to use."`
	Advantage    bool     `json:"advantage,omitempty"`
	Disadvantage bool     `json:"disadvantage,omitempty"`
	Verdict      Verdict  `json:"verdict,omitempty" enum:"success,failure" doc:"The referee's word, whatever the dice say."`
}

// A Verdict overrules a roll.
type Verdict string

// A Trial is what a roll is for.
type Trial struct {
	Stat       Stat       `json:"stat"`
	Difficulty Difficulty `json:"difficulty"`
	Kinds      []string   `json:"kinds,omitempty"`  // those of Rolls that it is, besides its stat
	Danger     string     `json:"danger,omitempty"` // the monster that it is against
	Edge       int        `json:"edge,omitempty"`   // advantage if above 0, and disadvantage if below
}

// Helps reports if the ability bears on the roll.
func (a Ability) Helps(t Trial) bool {
	return slices.ContainsFunc(a.On, func(on string) bool { return strings.EqualFold(on, string(t.Stat)) || slices.Contains(t.Kinds, on) })
}

// aids yields the abilities that apply to a roll, by their place.
func (c *Character) aids(t Trial, a Approach) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i, ability := range c.Abilities {
			chosen := !ability.Optional() || ability.Ready() && slices.ContainsFunc(a.Abilities, ability.Is)
			if chosen && ability.Helps(t) && !yield(i) {
				return
			}
		}
	}
}

// times gives how often an ability's numbers count.
func (c *Character) times(a Ability) int {
	if a.PerTemplate {
		return c.TemplatesIn(a.Class)
	}
	return 1
}

// Check settles what bears on one of the character's rolls.
func (c *Character) Check(t Trial, a Approach) Check {
	check := Check{
		Stat: *c.Stat(t.Stat), Difficulty: t.Difficulty, Skill: a.Skill != "",
		Advantage: a.Advantage || t.Edge > 0, Disadvantage: a.Disadvantage || t.Edge < 0,
	}
	if a.Scar != "" || c.ScarredBy(t.Danger) { // rule 22
		check.Difficulty = Easy
	}
	easier := false
	for i := range c.aids(t, a) {
		ability := c.Abilities[i]
		check.Bonus, check.Advantage, easier = check.Bonus+ability.Bonus*c.times(ability), check.Advantage || ability.Advantage, easier || ability.Easier
		if ability.Dice.Any() {
			check.Dice = append(check.Dice, ability.Dice)
		}
	}
	if easier {
		check.Difficulty = check.Difficulty.easier()
	}
	return check
}

// try makes a character's roll, and says how it went in one of two phrases.
func (g *Game) try(c *Character, t Trial, a Approach, success, failure string) (Result, error) {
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
	helped := g.useAids(c, t, a)
	if g.Quiet {
		return r, nil
	}
	if a.Skill != "" {
		helped = append(helped, a.Skill)
	}
	if a.Scar != "" || c.ScarredBy(t.Danger) {
		helped = append(helped, "a Scar")
	}
	detail := r.String()
	if helped != nil {
		detail += ", with " + strings.Join(helped, " and ")
	}
	if a.Verdict != "" {
		detail += ". The referee overrules the dice"
	}
	outcome := failure
	if r.Success {
		outcome = success
	}
	g.Say(scene.GoodIf(r.Success), "%s %s: %s.", c.Name, outcome, detail)
	return r, nil
}

func (g *Game) useAids(c *Character, t Trial, a Approach) (names []string) {
	for i := range c.aids(t, a) {
		if c.Abilities[i].Uses > 0 {
			c.Abilities[i].Used++
		}
		if !g.Quiet {
			names = append(names, c.Abilities[i].Name)
		}
	}
	return names
}

// RollStat makes a plain roll.
func (g *Game) RollStat(c *Character, t Trial, a Approach) error {
	_, err := g.try(c, t, a, fmt.Sprintf("succeeds at %s", t.Stat), fmt.Sprintf("fails at %s", t.Stat))
	return err
}

// An Ask is a roll that waits for its player: one that the referee called for, or a dodge.
type Ask struct {
	scene.Member
	Trial
	Who     scene.ID   `json:"who"`
	Why     string     `json:"why,omitempty"`
	Monster scene.ID   `json:"monster,omitempty"` // whose attack is to be dodged
	Damage  scene.Dice `json:"damage,omitzero"`
}

// Call asks a character for a roll.
func (g *Game) Call(c *Character, t Trial, why string) {
	g.Asks = append(g.Asks, &Ask{Member: g.newID(), Trial: t, Who: c.ID, Why: why})
}

// Answer makes the roll that was asked for.
func (g *Game) Answer(ask *Ask, a Approach) error {
	c := g.Characters.Get(ask.Who)
	if g.Asks = g.Asks.Without(ask.ID); ask.Monster == 0 {
		return g.RollStat(c, ask.Trial, a)
	}
	return g.dodge(c, ask, a)
}
