package glog

import (
	"cmp"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Create makes a character (rules 4 to 7 and 11). A name, a class or a Belief that is "" is drawn by lot. If the
// class is, so are its choices.
func (g *Game) Create(seat int, name, className string, beliefs ...string) (*Character, error) {
	byLot := className == ""
	if byLot {
		className = scene.Draw(g.Scene, g.Pack.Classes).Name
	}
	class, err := g.Pack.Classes.Find("class", className)
	if err != nil {
		return nil, err
	}
	c := g.rollCharacter(name, seat)

	// The sheet shows the Beliefs and what the class gives, so the account keeps only what went wrong.
	events := len(g.Account)
	for _, belief := range beliefs {
		if belief == "" {
			belief = scene.Draw(g.Scene, g.Pack.Beliefs)
		}
		g.addThought(c, Thought{Named: scene.Named{Name: belief}, Kind: Belief})
	}
	g.grant(c, class.Start)
	c.addChoices(class.Choices, class.Name)
	g.train(c, class)
	if byLot {
		if err := g.DrawChoices(c); err != nil {
			return nil, err
		}
	}
	warnings := slices.DeleteFunc(g.Account[events:], func(e scene.Event) bool { return e.Kind != scene.Bad })
	g.Account = append(g.Account[:events], warnings...)

	c.equipStartingGear()
	g.freeHands(c)
	g.Say(scene.Good, "%s the %s joins the party.", c.Name, class.Name)
	return c, nil
}

// rollCharacter adds a character with rolled stats and nothing else (rules 4 and 5).
func (g *Game) rollCharacter(name string, seat int) *Character {
	if name == "" {
		name = cmp.Or(scene.Draw(g.Scene, g.unusedNames()), "Stranger")
	}
	c := &Character{Member: g.newID(), Name: name, Seat: seat, Level: 1}
	for _, stat := range Stats {
		*c.Stat(stat) = g.Throw(StatDice)
	}
	c.HP = c.Fortitude
	c.MaxHP = c.Fortitude
	g.Characters = append(g.Characters, c)
	g.Say(scene.Neutral, "%s has Fortitude %d, Dexterity %d and Willpower %d.",
		c.Name, c.Fortitude, c.Dexterity, c.Willpower)
	return c
}

// unusedNames lists the pack's names that no character has.
func (g *Game) unusedNames() []string {
	return slices.DeleteFunc(slices.Clone(g.Pack.Names), func(name string) bool {
		return slices.ContainsFunc(g.Characters, func(c *Character) bool { return c.Name == name })
	})
}

// equipStartingGear takes up the first weapon, and puts on all armor.
func (c *Character) equipStartingGear() {
	weapon := slices.IndexFunc(c.Inventory, func(item Item) bool { return item.Weapon != "" })
	if weapon >= 0 {
		c.grip(c.Inventory[weapon], Main)
	}
	for i := range c.Inventory {
		c.Inventory[i].Worn = c.Inventory[i].Armor
	}
}

// train gives the next template of a class.
func (g *Game) train(c *Character, class Class) {
	for _, ability := range class.Templates[c.TemplatesIn(class.Name)] {
		g.gainAbility(c, ability, class.Name)
	}
	c.Templates = append(c.Templates, class.Name)
}

// gainAbility puts an ability on the sheet, and hands over what comes with it.
func (g *Game) gainAbility(c *Character, ability Ability, className string) {
	grants := ability.Grants
	if class, err := g.Pack.Classes.Find("class", className); err == nil && grants.Schools == nil {
		grants.Schools = class.Start.Schools
	}
	c.Magic.Dice += ability.SpellDice
	c.Magic.FullDice += ability.SpellDice
	g.Say(scene.Good, "%s gains %s.", c.Name, ability.Name)
	g.grant(c, grants)
	c.addChoices(ability.Choices, className)

	ability.Class = className
	ability.SpellDice = 0
	ability.Grants = Grants{}
	ability.Choices = nil
	c.Abilities = append(c.Abilities, ability)
}

// grant gives items, Skills and spells. Items with no slot go on the ground, and a full Psyche makes the player pick
// what to lose.
func (g *Game) grant(c *Character, grants Grants) {
	for _, item := range g.Lots(grants.Items) {
		if err := c.stow(item); err != nil {
			g.Drop(item)
		}
		g.Say(scene.Good, "%s gets %v.", c.Name, item)
	}
	for _, skill := range grants.Skills {
		g.addThought(c, Thought{Named: scene.Named{Name: skill}, Kind: Skill})
	}
	for _, name := range grants.Spells {
		g.grantSpell(c, func(s Spell) bool { return s.Is(name) })
	}
	for range grants.RandomSpells {
		granted := g.grantSpell(c, func(s Spell) bool {
			return grants.Schools == nil || slices.ContainsFunc(grants.Schools, s.IsOf)
		})
		if !granted {
			g.Say(scene.Bad, "%s is owed a spell, but none is left to draw. The referee can add one.", c.Name)
		}
	}
}

// grantSpell draws one of the spells that match and that the character does not know yet, and reports if it could.
func (g *Game) grantSpell(c *Character, match func(Spell) bool) bool {
	var candidates []Spell
	for _, spell := range g.Pack.Spells {
		if match(spell) && !c.knows(SpellKind, spell.Name) {
			candidates = append(candidates, spell)
		}
	}
	if len(candidates) == 0 {
		return false
	}
	spell := scene.Draw(g.Scene, candidates)
	g.addThought(c, spell.Thought())
	return true
}
