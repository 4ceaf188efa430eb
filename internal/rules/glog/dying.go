package glog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Hurt takes damage off a character's HP, or adds Wounds if they are dying (rule 20).
func (g *Game) Hurt(c *Character, damage int, danger string) {
	switch {
	case !c.InPlay():
		return
	case c.Dying():
		g.wound(c, damage)
	case damage < c.HP:
		c.HP -= damage
		g.Say(scene.Bad, "%s takes %d damage, and has %d HP.", c.Name, damage, c.HP)
	default:
		c.HP = 0
		c.FelledBy = danger
		c.Turn.Extra = false
		g.Say(scene.Bad, "%s takes %d damage, and is dying.", c.Name, damage)
	}
}

func (g *Game) wound(c *Character, n int) {
	c.Wounds = min(FatalWounds, c.Wounds+n)
	g.Say(scene.Bad, "%s's Wounds come to %d.", c.Name, c.Wounds)
	if c.Wounds == FatalWounds {
		c.Dead = true
		g.Say(scene.Bad, "%s dies.", c.Name)
	}
}

// Heal restores HP. It ends dying, which leaves a Scar (rules 21 and 22).
func (g *Game) Heal(c *Character, amount int) {
	if !c.InPlay() || amount <= 0 {
		g.Say(scene.Neutral, "It does %s no good.", c.Name)
		return
	}
	wasDying := c.Dying()
	c.HP = min(c.MaxHP, c.HP+amount)
	g.Say(scene.Good, "%s has %d HP.", c.Name, c.HP)
	if wasDying {
		c.FreshScars = append(c.FreshScars, cmp.Or(c.FelledBy, "a bad wound"))
		c.FelledBy = ""
		g.Say(scene.Neutral, "%s will live, with a Scar.", c.Name)
	}
}

// StabilizeRoll is what a dying character rolls, or an ally for them.
func StabilizeRoll(own bool) Trial {
	t := Trial{Stat: Willpower, Difficulty: Hard, Kinds: stabilizeKinds}
	if own {
		t.Stat = Fortitude
	}
	return t
}

var stabilizeKinds = []string{"stabilize"}

// HasTool reports if the character carries something to stabilize the dying with.
func (c *Character) HasTool() bool {
	return slices.ContainsFunc(c.Inventory, func(item Item) bool { return item.Tool })
}

// Stabilize spends c's turn on a dying character, who may be c (rule 21). It stays hard, whatever the Skill.
func (g *Game) Stabilize(c, patient *Character, a Approach) error {
	own := c == patient
	switch {
	case !patient.Dying():
		return fmt.Errorf("%s is not dying", patient.Name)
	case !own && !c.Standing():
		return c.unable()
	case !own && !c.HasTool() && !c.knows(Skill, a.Skill) && !g.Overrule:
		return errors.New("that needs a fitting Skill, or a tool such as bandages")
	}
	if err := g.mayStartAction(c); err != nil {
		return err
	}
	a.Skill = ""
	a.Scar = ""
	success := "pulls through"
	failure := "fails to pull through"
	if !own {
		success = "stabilizes " + patient.Name
		failure = "fails to stabilize " + patient.Name
	}
	r, err := g.attempt(c, StabilizeRoll(own), a, success, failure)
	if r.Success {
		g.Heal(patient, 1)
	}
	g.endAction(c)
	return err
}

// PlaceScar puts the oldest fresh Scar in Inventory or in Psyche (rule 22).
func (g *Game) PlaceScar(c *Character, inPsyche bool) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	if len(c.FreshScars) == 0 {
		return fmt.Errorf("%s has no Scar to place", c.Name)
	}
	danger := c.FreshScars[0]
	c.FreshScars = c.FreshScars[1:]
	if inPsyche {
		return g.Learn(c, EmotionalScar, danger)
	}
	if len(c.Inventory) >= c.Slots() {
		return fmt.Errorf("%s's Inventory is full; drop something first", c.Name)
	}
	g.Say(scene.Neutral, "%s has a new Scar: %s.", c.Name, danger)
	return c.stow(Item{Named: scene.Named{Name: danger}, Count: 1, Mark: BodyScar})
}

// RenameScar changes the danger that a Scar is named for, wherever it is, and if it is not yet placed.
func (g *Game) RenameScar(c *Character, old, name string) error {
	inPsyche := c.thoughtIndex(EmotionalScar, old)
	onBody := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Mark == BodyScar && item.Is(old) })
	fresh := slices.Index(c.FreshScars, old)
	switch {
	case inPsyche >= 0:
		c.Psyche[inPsyche].Name = name
	case onBody >= 0:
		c.Inventory[onBody].Name = name
	case fresh >= 0:
		c.FreshScars[fresh] = name
	default:
		return fmt.Errorf("%s has no Scar from %q", c.Name, old)
	}
	g.Say(scene.Neutral, "%s's Scar from %s is now from %s.", c.Name, old, name)
	return nil
}

// Scars names the dangers that have scarred the character.
func (c *Character) Scars() []string {
	dangers := c.Thoughts(EmotionalScar)
	for _, item := range c.Inventory {
		if item.Mark == BodyScar {
			dangers = append(dangers, item.Name)
		}
	}
	return dangers
}

// ScarredBy reports if a danger has scarred the character.
func (c *Character) ScarredBy(danger string) bool {
	isIt := func(scar string) bool { return strings.EqualFold(scar, danger) }
	return danger != "" && slices.ContainsFunc(c.Scars(), isIt)
}

// Survival gives the chance that a dying character who rolls on every turn, and takes no more damage, lives.
func Survival(c Character) float64 {
	switch {
	case !c.InPlay():
		return 0
	case !c.Dying():
		return 1
	}
	var after, afterFailure Character
	canFail := false
	success := scene.ChanceOf(func(sc *scene.Scene) bool {
		after = c
		after.Turn = Turn{}    // each try is a new turn, whatever they did in the one in which they fell
		after.FreshScars = nil // so that a new Scar is not appended to the original's list
		g := Game{State: &State{}, Scene: sc}
		_ = g.Stabilize(&after, &after, Approach{}) // outside a fight, the dying can always roll
		if after.HP == 0 {
			afterFailure = after
			canFail = true
		}
		return after.HP > 0
	})
	if !canFail {
		return 1
	}
	return success + (1-success)*Survival(afterFailure)
}
