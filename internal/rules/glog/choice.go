package glog

// A class or an ability can leave a choice to the player. It waits on the sheet until they pick, or have it drawn.

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Choice is some abilities, Skills, items or spells, of which the player picks a number.
type Choice struct {
	scene.Named
	Class     string    `json:"class,omitempty"` // that it came with
	Pick      int       `json:"pick"`
	Abilities []Ability `json:"abilities,omitempty"`
	Items     []Lot     `json:"items,omitempty"`
	Skills    []string  `json:"skills,omitempty"`
	Spells    []string  `json:"spells,omitempty"`
}

// An Option is one thing that can be picked.
type Option struct {
	scene.Named
	ability *Ability
	grants  Grants
}

// Options lists what a choice offers, without the abilities, Skills and spells that the character has.
func (c *Character) Options(choice Choice) (options scene.Shelf[Option]) {
	offer := func(name string, grants Grants) {
		options = append(options, Option{Named: scene.Named{Name: name}, grants: grants})
	}
	for _, ability := range choice.Abilities {
		if c.Abilities.Index(ability.Name) < 0 {
			options = append(options, Option{Named: ability.Named, ability: &ability})
		}
	}
	for _, skill := range choice.Skills {
		if !c.knows(Skill, skill) {
			offer(skill, Grants{Skills: []string{skill}})
		}
	}
	for _, lot := range choice.Items {
		offer(lot.String(), Grants{Items: []Lot{lot}})
	}
	for _, spell := range choice.Spells {
		if !c.knows(SpellKind, spell) {
			offer(spell, Grants{Spells: []string{spell}})
		}
	}
	return options
}

func (c *Character) addChoices(choices []Choice, class string) {
	for _, choice := range choices {
		choice.Class = class
		c.Choices = append(c.Choices, choice)
	}
}

// Choose settles the first waiting choice with a name. Whatever the picks leave open is drawn by lot.
func (g *Game) Choose(c *Character, name string, picks []string) error {
	if err := c.MustBeInPlay(); err != nil {
		return err
	}
	i := c.Choices.Index(name)
	if i < 0 {
		return fmt.Errorf("%s has no choice named %q to make", c.Name, name)
	}
	choice := c.Choices[i]
	if len(picks) > choice.Pick {
		return fmt.Errorf("pick only %d for %s", choice.Pick, choice.Name)
	}
	c.Choices = slices.Delete(c.Choices, i, i+1)
	options := c.Options(choice)
	for len(picks) < min(choice.Pick, len(options)) {
		picked := func(o Option) bool { return slices.ContainsFunc(picks, o.Is) }
		open := slices.DeleteFunc(slices.Clone(options), picked)
		if len(open) == 0 {
			break
		}
		picks = append(picks, scene.Draw(g.Scene, open).Name)
	}
	g.Say(scene.Neutral, "%s settles a choice: %s.", c.Name, choice.Name)
	for _, pick := range picks {
		j := options.Index(pick)
		if j < 0 {
			return fmt.Errorf("%q is not left to pick for %s", pick, choice.Name)
		}
		g.take(c, options[j], choice.Class)
		options = slices.Delete(options, j, j+1)
	}
	return nil
}

// take gives a character what they picked. Gear that a new character picks is ready for use.
func (g *Game) take(c *Character, option Option, class string) {
	if option.ability != nil {
		g.gainAbility(c, *option.ability, class)
		return
	}
	g.grant(c, option.grants)
	if option.grants.Items == nil || c.Level > 1 || g.Fight.On() {
		return
	}
	i := c.Inventory.Index(option.grants.Items[0].Name)
	if i < 0 {
		return
	}
	c.Inventory[i].Worn = c.Inventory[i].Armor
	if c.Inventory[i].Weapon != "" && c.Hands.Main == "" {
		c.grip(c.Inventory[i], Main)
	}
	g.freeHands(c)
}

// DrawChoices settles every waiting choice by lot, and those that come of them.
func (g *Game) DrawChoices(c *Character) error {
	for len(c.Choices) > 0 {
		if err := g.Choose(c, c.Choices[0].Name, nil); err != nil {
			return err
		}
	}
	return nil
}
