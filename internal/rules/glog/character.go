package glog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Stat is one of a character's three.
type Stat string

// The stats.
const (
	Fortitude Stat = "Fortitude"
	Dexterity Stat = "Dexterity"
	Willpower Stat = "Willpower"
)

// Stats lists them in the sheet's order.
var Stats = []Stat{Fortitude, Dexterity, Willpower}

// StatDice give each of a new character's.
var StatDice = scene.Dice{Count: 1, Sides: 6, Plus: 2}

// The limits of rules 4, 20 and 30.
const (
	MaxStat      = 10
	FatalWounds  = 10
	MaxHP        = 20
	MaxTemplates = 4
)

// A Character is a player's, or one of their Followers. The sheet copies what it takes from a pack.
type Character struct {
	scene.Member
	Name   string   `json:"name"`
	Seat   int      `json:"seat"`
	Leader scene.ID `json:"leader,omitempty"`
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
	Torches   []int                `json:"torches,omitempty"` // the die of each that is lit; 0 in its last 10 minutes
	Psyche    scene.Shelf[Thought] `json:"psyche"`
	Magic     Magic                `json:"magic"`

	FreshScars []string `json:"freshScars,omitempty"` // by danger, until the player places them
	Rewards    int      `json:"rewards,omitempty"`    // Belief rewards to pick
	Notes      string   `json:"notes,omitempty"`
}

// Vitals are what a fight changes from turn to turn.
type Vitals struct {
	HP       int    `json:"hp"`
	Wounds   int    `json:"wounds"`
	Dead     bool   `json:"dead,omitempty"`
	FelledBy string `json:"felledBy,omitempty"`
	Unloaded bool   `json:"unloaded,omitempty"`
	Turn     Turn   `json:"turn"`
}

// Stat gives the place of a stat.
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
func (c *Character) Calling() (text string) {
	for i, class := range c.Templates {
		if slices.Index(c.Templates, class) == i {
			text += fmt.Sprintf(", %s %c", class, 'A'+c.TemplatesIn(class)-1)
		}
	}
	return cmp.Or(text, ", Follower")[2:]
}

// rolled gives a new character with rolled stats and nothing else (rules 4 and 5).
func (g *Game) rolled(name string, seat int) *Character {
	unused := slices.DeleteFunc(slices.Clone(g.Pack.Names), func(name string) bool {
		return slices.ContainsFunc(g.Characters, func(c *Character) bool { return c.Name == name })
	})
	if name == "" {
		name = cmp.Or(scene.Draw(g.Scene, unused), "Stranger")
	}
	c := &Character{Member: g.newID(), Name: name, Seat: seat, Level: 1}
	for _, stat := range Stats {
		*c.Stat(stat) = g.Throw(StatDice)
	}
	c.HP, c.MaxHP = c.Fortitude, c.Fortitude
	g.Characters = append(g.Characters, c)
	g.Say(scene.Neutral, "%s has Fortitude %d, Dexterity %d and Willpower %d.", c.Name, c.Fortitude, c.Dexterity, c.Willpower)
	return c
}

// Create makes a character (rules 4 to 7 and 11). Whatever is left empty is drawn by lot.
func (g *Game) Create(seat int, name, className, belief string) (*Character, error) {
	if className == "" {
		className = scene.Draw(g.Scene, g.Pack.Classes).Name
	}
	class, err := g.Pack.Classes.Find("class", className)
	if err != nil {
		return nil, err
	}
	c := g.rolled(name, seat)
	if belief == "" {
		belief = scene.Draw(g.Scene, g.Pack.Beliefs)
	}
	c.Psyche = append(c.Psyche, Thought{Named: scene.Named{Name: belief}, Kind: Belief})
	told := len(g.Account)
	g.grant(c, class.Start)
	g.train(c, class)
	if i := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Weapon != "" }); i >= 0 {
		c.grip(c.Inventory[i], Main)
	}
	for i := range c.Inventory {
		c.Inventory[i].Worn = c.Inventory[i].Armor
	}
	g.Account = g.Account[:told] // the sheet says it better
	g.Say(scene.Good, "%s the %s joins the party.", c.Name, class.Name)
	return c, nil
}

// train gives the next template of a class.
func (g *Game) train(c *Character, class Class) {
	for _, ability := range class.Templates[c.TemplatesIn(class.Name)] {
		ability.Class = class.Name
		c.Abilities = append(c.Abilities, ability)
		c.Magic.Dice, c.Magic.FullDice = c.Magic.Dice+ability.SpellDice, c.Magic.FullDice+ability.SpellDice
		g.Say(scene.Good, "%s gains %s.", c.Name, ability.Name)
		g.grant(c, ability.Grants)
	}
	c.Templates = append(c.Templates, class.Name)
}

// grant gives what it can. Items with no slot go on the ground, and a full Psyche makes the player pick what to lose.
func (g *Game) grant(c *Character, grants Grants) {
	for _, item := range g.Lots(grants.Items) {
		if c.stow(item) != nil {
			g.Drop(item)
		}
		g.Say(scene.Good, "%s gets %v.", c.Name, item)
	}
	for _, skill := range grants.Skills {
		g.impress(c, Thought{Named: scene.Named{Name: skill}, Kind: Skill})
	}
	for i := range len(grants.Spells) + grants.RandomSpells {
		choice := slices.DeleteFunc(slices.Clone(g.Pack.Spells), func(s Spell) bool {
			return c.knows(SpellKind, s.Name) || i < len(grants.Spells) && !s.Is(grants.Spells[i])
		})
		if len(choice) > 0 {
			g.impress(c, scene.Draw(g.Scene, choice).Thought())
		}
	}
}

// SetStat changes a stat within its bounds. Slots follow it, and HP do not (rules 4 to 6).
func (c *Character) SetStat(s Stat, n int) { *c.Stat(s) = clamp(n, 0, MaxStat) }

// Remove takes a character off the table, with their Followers and the rolls that wait for them.
func (g *Game) Remove(c *Character) {
	g.Characters = g.Characters.Without(c.ID)
	g.Asks = g.Asks.Where(func(a *Ask) bool { return a.Who != c.ID })
	if leader := g.Characters.Get(c.Leader); leader != nil {
		leader.Psyche = slices.DeleteFunc(leader.Psyche, func(t Thought) bool { return t.Follower == c.ID })
	}
	for _, follower := range g.Characters.Where(func(f *Character) bool { return f.Leader == c.ID }) {
		g.Remove(follower)
	}
}

// Reconcile makes a sheet agree with itself after the referee has changed its numbers.
func (c *Character) Reconcile() {
	c.MaxHP, c.Dead = max(c.MaxHP, 1), c.Dead || c.Wounds >= FatalWounds
	c.HP = min(c.HP, c.MaxHP)
}

// SetInPlay kills the character, or brings them back from death or Doom.
func (c *Character) SetInPlay(inPlay bool) {
	if c.Dead = !inPlay; inPlay {
		c.Magic.Doomed, c.Wounds, c.HP = false, min(c.Wounds, FatalWounds-1), max(c.HP, 1)
	}
}
