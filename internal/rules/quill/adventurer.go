package quill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Agility is the one Trait that the game's own rules need.
const Agility = "Agility"

// An Adventurer is a player's character. The sheet copies what it takes from a pack.
type Adventurer struct {
	scene.Member
	Name      string               `json:"name"`
	Seat      int                  `json:"seat"`
	Calling   string               `json:"calling"`
	Traits    scene.Shelf[Trait]   `json:"traits"`
	Skills    scene.Shelf[Skill]   `json:"skills"`
	Abilities scene.Shelf[Ability] `json:"abilities"`
	Points    int                  `json:"points"`
	Health    int                  `json:"health"`
	MaxHealth int                  `json:"maxHealth"`
	Notes     string               `json:"notes,omitempty"`

	Ready    Bid   `json:"ready"`              // for the next initiative
	Modifier int   `json:"modifier,omitempty"` // the Game Master's, for the initiative that they have yet to roll
	Phase    Phase `json:"phase,omitempty"`
	Acted    bool  `json:"acted,omitempty"`

	Conditions scene.Conditions `json:"conditions,omitempty"`
}

// A Trait is a die (rule 2).
type Trait struct {
	scene.Named
	Die Die `json:"die"`
}

// A Skill is a flat bonus (rule 2).
type Skill struct {
	scene.Named
	Bonus int `json:"bonus"`
}

// An Ability is a knack or a spell that bumps a die at no cost in points (rule 5).
type Ability struct {
	scene.Named
	Bumps Bumps  `json:"bumps"`
	Steps int    `json:"steps"`
	Trait string `json:"trait,omitempty"` // the only one that it helps
	Uses  int    `json:"uses,omitempty"`  // between refreshes; 0 for no limit
	Used  int    `json:"used,omitempty"`
	Spell bool   `json:"spell,omitempty"`

	Threat scene.Threat `json:"threat,omitzero"` // follows a hit that it bumped
}

// Bumps says which die an ability moves.
type Bumps string

// The dice.
const (
	OwnDie       Bumps = "own"
	ChallengeDie Bumps = "challenge"
)

// Left gives the uses that are left.
func (a Ability) Left() int { return a.Uses - a.Used }

// AlwaysOn reports if the ability bumps every roll that it helps, unasked. A spell waits to be cast.
func (a Ability) AlwaysOn() bool { return a.Uses == 0 && !a.Spell }

// Helps reports if the ability can be used on a Trait now.
func (a Ability) Helps(trait string) bool {
	hasUse := a.Uses == 0 || a.Left() > 0
	return hasUse && (a.Trait == "" || strings.EqualFold(a.Trait, trait))
}

// split gives the ability's steps, on the die that it moves.
func (a Ability) split() Split {
	switch a.Bumps {
	case OwnDie:
		return Split{Up: a.Steps}
	case ChallengeDie:
		return Split{Down: a.Steps}
	}
	return Split{}
}

// A Calling is a quick way to make an Adventurer.
type Calling struct {
	scene.Named
	Traits    []string // best first
	Skills    scene.Shelf[Skill]
	Abilities scene.Shelf[Ability]
}

// Fallen reports if the Adventurer has no health left.
func (a *Adventurer) Fallen() bool { return a.Health <= 0 }

func (a *Adventurer) errFallen() error { return fmt.Errorf("%s has fallen", a.Name) }

// Create makes an Adventurer. Whatever is left empty is drawn by lot. best lists Traits that go before the calling's.
func (g *Game) Create(seat int, name, callingName string, best []string) error {
	// Both lots are always drawn, so that the dice that follow do not depend on what was left empty.
	callings := g.Content().Callings
	drawnCalling := scene.Draw(g.Scene, callings)
	calling, err := callings.Find("calling", cmp.Or(callingName, drawnCalling.Name))
	if err != nil {
		return err
	}
	drawnName := scene.Draw(g.Scene, g.unusedNames())
	house := g.Rules()
	a := &Adventurer{
		Member:    g.newID(),
		Name:      cmp.Or(name, drawnName, "Stranger"),
		Seat:      seat,
		Calling:   calling.Name,
		Traits:    house.startingTraits(slices.Concat(best, calling.Traits)),
		Skills:    slices.Clone(calling.Skills),
		Abilities: slices.Clone(calling.Abilities),
		Points:    *house.Points,
		Health:    house.Health,
		MaxHealth: house.Health,
	}
	g.Adventurers = append(g.Adventurers, a)
	g.Say(scene.Good, "%s the %s joins the party.", a.Name, a.Calling)
	return nil
}

// unusedNames lists the pack's names that no Adventurer has.
func (g *Game) unusedNames() []string {
	return slices.DeleteFunc(slices.Clone(g.Pack.Names), func(name string) bool {
		return slices.ContainsFunc(g.Adventurers, func(a *Adventurer) bool { return a.Name == name })
	})
}

// startingTraits hands out the starting dice, the best first: to the preferred Traits, and then to the others in order.
// The last die serves for any Traits left over.
func (h House) startingTraits(preferred []string) scene.Shelf[Trait] {
	var traits scene.Shelf[Trait]
	for _, name := range h.Traits {
		traits = append(traits, Trait{Named: scene.Named{Name: name}})
	}
	dice := h.StartingDice
	for _, name := range slices.Concat(preferred, h.Traits) {
		i := traits.Index(name)
		if i < 0 || traits[i].Die != 0 {
			continue
		}
		traits[i].Die = dice[0]
		if len(dice) > 1 {
			dice = dice[1:]
		}
	}
	return traits
}

// ChangeHealth hurts or heals an Adventurer. One who falls before their Turn loses it (rule 11).
func (g *Game) ChangeHealth(a *Adventurer, change int) error {
	if a.Fallen() && change <= 0 {
		return a.errFallen()
	}
	a.Health = max(0, min(a.MaxHealth, a.Health+change))
	switch {
	case a.Fallen():
		a.Acted = g.Fight.On()
		g.Challenges = g.Challenges.Where(func(c *Challenge) bool { return c.Who != a.ID })
		g.Say(scene.Bad, "%s falls.", a.Name)
	case change < 0:
		g.Say(scene.Bad, "%s takes %d damage, and has %d health.", a.Name, -change, a.Health)
	default:
		g.Say(scene.Good, "%s has %d health.", a.Name, a.Health)
	}
	return nil
}

// Award gives Adventure Points, or takes them away.
func (g *Game) Award(a *Adventurer, points int) {
	a.Points = max(0, a.Points+points)
	g.Say(scene.GoodIf(points > 0), "%s has %s.", a.Name, Points(a.Points))
}

// Refresh brings everyone's points up to the house's number, and restores their abilities.
func (g *Game) Refresh() {
	for _, a := range g.Adventurers {
		a.Points = max(a.Points, *g.Rules().Points)
		for i := range a.Abilities {
			a.Abilities[i].Used = 0
		}
	}
	g.Say(scene.Good, "Adventure Points and abilities are refreshed.")
}

// Points writes a number of Adventure Points.
func Points(n int) string {
	if n == 1 {
		return "1 Adventure Point"
	}
	return fmt.Sprintf("%d Adventure Points", n)
}
