package glog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A ThoughtKind is one of the things that Psyche holds (rule 10).
type ThoughtKind string

// The kinds of thought.
const (
	Skill         ThoughtKind = "Skill"
	SpellKind     ThoughtKind = "Spell"
	FollowerKind  ThoughtKind = "Follower"
	Belief        ThoughtKind = "Belief"
	EmotionalScar ThoughtKind = "Scar"
)

// A Thought fills one slot of Psyche. A Scar's name is the danger that left it.
type Thought struct {
	scene.Named
	Kind     ThoughtKind `json:"kind"`
	Effect   Effect      `json:"effect,omitzero"` // of a spell
	Follower scene.ID    `json:"follower,omitempty"`
}

// PsycheSlots gives the size of Psyche (rule 6).
func (c *Character) PsycheSlots() int { return 2 * c.Willpower }

// Overfull reports if the player must pick something to lose before the character acts (rule 10). Slots that hold only
// Scars and mutations never count, since those cannot be let go.
func (c *Character) Overfull() bool {
	canLetGo := func(t Thought) bool { return t.Kind != EmotionalScar }
	if len(c.Psyche) > c.PsycheSlots() && slices.ContainsFunc(c.Psyche, canLetGo) {
		return true
	}
	canDrop := func(item Item) bool { return item.Mark == "" }
	return len(c.Inventory) > c.Slots() && slices.ContainsFunc(c.Inventory, canDrop)
}

func (c *Character) thoughtIndex(kind ThoughtKind, name string) int {
	return slices.IndexFunc(c.Psyche, func(t Thought) bool { return t.Kind == kind && t.Is(name) })
}

func (c *Character) knows(kind ThoughtKind, name string) bool { return c.thoughtIndex(kind, name) >= 0 }

// Thoughts names what Psyche holds of one kind.
func (c *Character) Thoughts(kind ThoughtKind) (names []string) {
	for _, t := range c.Psyche {
		if t.Kind == kind {
			names = append(names, t.Name)
		}
	}
	return names
}

// addThought puts something in Psyche, even if that overfills it. Only Scars and Followers can be there twice.
func (g *Game) addThought(c *Character, t Thought) {
	if t.Kind == EmotionalScar || t.Kind == FollowerKind || !c.knows(t.Kind, t.Name) {
		c.Psyche = append(c.Psyche, t)
		g.Say(scene.Neutral, "%s has a new %s: %s.", c.Name, t.Kind, t.Name)
	}
}

// The bounds of the Beliefs that are written at one time. No Psyche holds more.
const (
	maxBeliefs      = 2 * MaxStat
	maxBeliefLength = 120
)

// SplitBeliefs gives a Belief for each line of some texts that is not blank (rule 11).
func SplitBeliefs(first string, more []string) (beliefs []string, err error) {
	for line := range strings.Lines(first + "\n" + strings.Join(more, "\n")) {
		belief := strings.TrimSpace(line)
		if utf8.RuneCountInString(belief) > maxBeliefLength {
			return nil, fmt.Errorf("a Belief has room for %d characters; shorten %.30q", maxBeliefLength, belief)
		}
		if belief != "" {
			beliefs = append(beliefs, belief)
		}
	}
	if len(beliefs) > maxBeliefs {
		return nil, fmt.Errorf("no Psyche holds more than %d Beliefs", maxBeliefs)
	}
	return beliefs, nil
}

// Learn puts something in Psyche, if there is room. A Follower is rolled up as well.
func (g *Game) Learn(c *Character, kind ThoughtKind, name string) error {
	t := Thought{Named: scene.Named{Name: name}, Kind: kind}
	switch {
	case len(c.Psyche) >= c.PsycheSlots():
		return fmt.Errorf("%s's Psyche is full; let something go first", c.Name)
	case kind == FollowerKind:
		follower := g.rollCharacter(name, c.Seat)
		follower.Leader = c.ID
		t.Name = follower.Name
		t.Follower = follower.ID
	case name == "":
		return fmt.Errorf("the %s needs a name", kind)
	case kind != EmotionalScar && c.knows(kind, name):
		return fmt.Errorf("%s has that %s already", c.Name, kind)
	case kind == SpellKind:
		spell, err := g.Pack.Spells.Find("spell", name)
		if err != nil {
			return err
		}
		t = spell.Thought()
	}
	g.addThought(c, t)
	return nil
}

// LetGo empties a slot of Psyche. A Scar goes only on the referee's word, or as a reward.
func (g *Game) LetGo(c *Character, kind ThoughtKind, name string) error {
	if kind == EmotionalScar && !g.Overrule {
		return errors.New("a Scar cannot be let go")
	}
	return g.forget(c, kind, name)
}

// forget empties a slot of Psyche. A Follower who is let go drops their things and leaves the table.
func (g *Game) forget(c *Character, kind ThoughtKind, name string) error {
	i := c.thoughtIndex(kind, name)
	if i < 0 {
		return fmt.Errorf("%s has no %s named %q", c.Name, kind, name)
	}
	follower := g.Characters.Get(c.Psyche[i].Follower)
	c.Psyche = slices.Delete(c.Psyche, i, i+1)
	if follower != nil {
		for _, item := range follower.Inventory {
			if item.Mark == "" {
				g.Drop(item)
			}
		}
		g.Remove(follower)
	}
	g.Say(scene.Neutral, "%s lets go of a %s: %s.", c.Name, kind, name)
	return nil
}

// Reward takes one of the rewards for a deadly risk: it removes an emotional Scar, or gains a Skill or a Follower
// (rule 11).
func (g *Game) Reward(c *Character, kind ThoughtKind, name string) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	if c.Rewards <= 0 {
		return fmt.Errorf("%s has no Belief reward to pick", c.Name)
	}
	c.Rewards--
	if kind == EmotionalScar {
		return g.forget(c, kind, name)
	}
	return g.Learn(c, kind, name)
}
