package glog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Stat is one of a character's three scores.
type Stat string

// The stats.
const (
	Fortitude Stat = "Fortitude"
	Dexterity Stat = "Dexterity"
	Willpower Stat = "Willpower"
)

// Stats lists them in the sheet's order.
var Stats = []Stat{Fortitude, Dexterity, Willpower}

// StatDice are rolled for each stat of a new character.
var StatDice = scene.Dice{Count: 1, Sides: 6, Plus: 2}

// The limits of rules 4, 20 and 30.
const (
	MaxStat      = 10
	FatalWounds  = 10
	MaxHP        = 20
	MaxTemplates = 4
)

// A Character is a player's character, or one of their Followers. The sheet copies what it takes from a pack.
type Character struct {
	scene.Member
	Name   string   `json:"name"`
	Seat   int      `json:"seat"`
	Leader scene.ID `json:"leader,omitempty"` // whose Follower this is
	Vitals
	MaxHP     int `json:"maxHP"`
	Fortitude int `json:"fortitude"`
	Dexterity int `json:"dexterity"`
	Willpower int `json:"willpower"`
	OwnArmor  int `json:"ownArmor,omitempty"` // set by the referee

	Level     int                  `json:"level"`
	Spent     int                  `json:"spent,omitempty"` // towards the next level, in 64ths of a treasure
	Templates []string             `json:"templates"`       // the class of each
	Abilities scene.Shelf[Ability] `json:"abilities"`
	Inventory scene.Shelf[Item]    `json:"inventory"`
	Hands     Hands                `json:"hands"`
	Torches   []int                `json:"torches,omitempty"` // each lit one's die; 0 in its last 10 minutes
	Psyche    scene.Shelf[Thought] `json:"psyche"`
	Magic     Magic                `json:"magic"`

	FreshScars []string `json:"freshScars,omitempty"` // by danger, until the player places them
	Rewards    int      `json:"rewards,omitempty"`    // Belief rewards to pick
	Notes      string   `json:"notes,omitempty"`

	Counters scene.Shelf[Counter] `json:"counters,omitempty"`

	Conditions scene.Conditions    `json:"conditions,omitempty"`
	Choices    scene.Shelf[Choice] `json:"choices,omitempty"` // that wait for the player
}

// Vitals are what a fight changes from turn to turn.
type Vitals struct {
	HP       int    `json:"hp"`
	Wounds   int    `json:"wounds"`
	Dead     bool   `json:"dead,omitempty"`
	FelledBy string `json:"felledBy,omitempty"` // the danger that brought them to 0 HP, which names the Scar
	Unloaded bool   `json:"unloaded,omitempty"` // their mechanical weapon must be reloaded
	Turn     Turn   `json:"turn"`
	Next     Ruling `json:"next,omitzero"` // the referee's word on their next roll

	TorchDown bool `json:"torchDown,omitempty"` // they have set it down until the fight is over, to free the hand
}

// Stat gives a pointer to a stat.
func (c *Character) Stat(s Stat) *int {
	switch s {
	case Fortitude:
		return &c.Fortitude
	case Dexterity:
		return &c.Dexterity
	}
	return &c.Willpower
}

// InPlay reports if the character has neither died nor ended their career.
func (c *Character) InPlay() bool { return !c.Dead && !c.Magic.Doomed }

// MustBeInPlay refuses a character who can no longer act or be acted on.
func (c *Character) MustBeInPlay() error {
	if !c.InPlay() {
		return c.unable()
	}
	return nil
}

// unable gives the refusal for a character who is not standing.
func (c *Character) unable() error { return fmt.Errorf("%s is %s", c.Name, c.Condition()) }

// Dying reports if the character is alive at 0 HP (rule 20).
func (c *Character) Dying() bool { return c.InPlay() && c.HP <= 0 }

// Paralysed reports if a stat is at 0 (rule 4).
func (c *Character) Paralysed() bool { return min(c.Fortitude, c.Dexterity, c.Willpower) <= 0 }

// Standing reports if the character can act and dodge.
func (c *Character) Standing() bool { return c.InPlay() && c.HP > 0 && !c.Paralysed() }

// Condition says why the character is not standing, or gives "".
func (c *Character) Condition() string {
	switch {
	case c.Dead:
		return "dead"
	case c.Magic.Doomed:
		return "lost to Doom"
	case c.Dying():
		return "dying"
	case c.Paralysed():
		return "paralysed"
	}
	return ""
}

// TemplatesIn counts the templates held in a class.
func (c *Character) TemplatesIn(class string) (n int) {
	for _, held := range c.Templates {
		if held == class {
			n++
		}
	}
	return n
}

// Calling gives the classes with their highest templates, as in "Poacher B, Midwife A".
func (c *Character) Calling() string {
	if len(c.Templates) == 0 {
		return "Follower"
	}
	var classes []string
	for i, class := range c.Templates {
		if !slices.Contains(c.Templates[:i], class) {
			highest := 'A' + c.TemplatesIn(class) - 1
			classes = append(classes, fmt.Sprintf("%s %c", class, highest))
		}
	}
	return strings.Join(classes, ", ")
}

// SetStat changes a stat within its bounds. Slots follow it, and HP do not (rules 4 to 6).
func (c *Character) SetStat(s Stat, n int) { *c.Stat(s) = clamp(n, 0, MaxStat) }

// Remove takes a character off the table, with their Followers and the rolls that wait for them.
func (g *Game) Remove(c *Character) {
	g.Characters = g.Characters.Without(c.ID)
	g.Asks = g.Asks.Where(func(a *Ask) bool { return a.Who != c.ID })
	g.Wants = g.Wants.Where(func(w *Want) bool { return w.Who != c.ID })
	if leader := g.Characters.Get(c.Leader); leader != nil {
		leader.Psyche = slices.DeleteFunc(leader.Psyche, func(t Thought) bool { return t.Follower == c.ID })
	}
	for _, follower := range g.Characters.Where(func(f *Character) bool { return f.Leader == c.ID }) {
		g.Remove(follower)
	}
}

// Reconcile makes a sheet agree with itself after the referee has changed its numbers.
func (c *Character) Reconcile() {
	c.MaxHP = max(c.MaxHP, 1)
	c.HP = clamp(c.HP, 0, c.MaxHP)
	if c.Wounds >= FatalWounds {
		c.Dead = true
		c.HP = 0
	}
}

// SetInPlay kills the character, or brings them back from death or Doom.
func (c *Character) SetInPlay(inPlay bool) {
	c.Dead = !inPlay
	if inPlay {
		c.Magic.Doomed = false
		c.Wounds = min(c.Wounds, FatalWounds-1)
		c.HP = max(c.HP, 1)
	}
}
