package quill

// When the list of Traits changes, all that names a Trait follows it. A new Trait takes the place of one that is
// dropped, with its dice, abilities and attacks. If none takes its place, its abilities help any Trait, and what was
// rolled with it is rolled with Agility. A new Trait that takes no other's place starts at the last starting die.

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A replacement is a Trait that is dropped, and the one that takes its place, which can be "".
type replacement struct {
	scene.Named
	by string
}

type replacements struct{ scene.Shelf[replacement] }

// replacementsBetween pairs the Traits that are dropped from a list with those that are added: first those that stand
// in the same place among the Traits that stay, and then the rest in order.
func replacementsBetween(before, after []string) replacements {
	dropped := missingFrom(after, before)
	added := missingFrom(before, after)
	list := make(scene.Shelf[replacement], len(dropped))
	for _, anyPlace := range []bool{false, true} {
		for i, old := range dropped {
			list[i].Name = old.name
			j := slices.IndexFunc(added, func(t placedTrait) bool { return anyPlace || t.place == old.place })
			if list[i].by == "" && j >= 0 {
				list[i].by = added[j].name
				added = slices.Delete(added, j, j+1)
			}
		}
	}
	return replacements{list}
}

// A placedTrait is in one of two lists. Its place is how many Traits come before it that are in both.
type placedTrait struct {
	name  string
	place int
}

// missingFrom gives those of some Traits that a list lacks.
func missingFrom(list, traits []string) (missing []placedTrait) {
	inBoth := 0
	for _, name := range traits {
		if slices.ContainsFunc(list, scene.Named{Name: name}.Is) {
			inBoth++
		} else {
			missing = append(missing, placedTrait{name: name, place: inBoth})
		}
	}
	return missing
}

// of gives the Trait that now stands for one: itself, the one in its place, or "".
func (r replacements) of(trait string) string {
	if i := r.Index(trait); i >= 0 {
		return r.Shelf[i].by
	}
	return trait
}

// orAgility is of, for a roll that needs some Trait.
func (r replacements) orAgility(trait string) string { return cmp.Or(r.of(trait), Agility) }

// inAbilities gives a copy of some abilities that name the new Traits, in their text too.
func (r replacements) inAbilities(abilities []Ability) []Ability {
	abilities = slices.Clone(abilities)
	for i, ability := range abilities {
		trait := r.of(ability.Trait)
		abilities[i].Trait = trait
		if trait != "" && trait != ability.Trait {
			word := regexp.MustCompile(`\b` + regexp.QuoteMeta(ability.Trait) + `\b`)
			abilities[i].Text = word.ReplaceAllLiteralString(ability.Text, trait)
		}
	}
	return abilities
}

// onSheet renames and drops an Adventurer's Traits. One that the sheet has already keeps its die.
func (r replacements) onSheet(a *Adventurer) {
	var traits scene.Shelf[Trait]
	for _, trait := range a.Traits {
		name := r.of(trait.Name)
		if name == trait.Name || name != "" && a.Traits.Index(name) < 0 {
			trait.Name = name
			traits = append(traits, trait)
		}
	}
	a.Traits = traits
	a.Abilities = r.inAbilities(a.Abilities)
}

// WithTraits gives the pack with other Traits, which its callings and NPCs then name.
func (p *Pack) WithTraits(traits []string) *Pack {
	if slices.Equal(p.Traits, traits) {
		return p
	}
	r := replacementsBetween(p.Traits, traits)
	changed := *p
	changed.Traits = traits
	changed.Callings = slices.Clone(p.Callings)
	for i, calling := range p.Callings {
		var best []string
		for _, name := range calling.Traits {
			if trait := r.of(name); trait != "" {
				best = append(best, trait)
			}
		}
		changed.Callings[i].Traits = best
		changed.Callings[i].Abilities = r.inAbilities(calling.Abilities)
	}
	changed.NPCs = slices.Clone(p.NPCs)
	for i, npc := range p.NPCs {
		changed.NPCs[i].Against = r.orAgility(npc.Against)
	}
	return &changed
}

// Content gives the pack, with the Traits that are in force.
func (g *Game) Content() *Pack { return g.Pack.WithTraits(g.Rules().Traits) }

// followTraits brings everything on the table from an earlier list of Traits to the one in force.
func (g *Game) followTraits(before []string) {
	house := g.Rules()
	r := replacementsBetween(before, house.Traits)
	for _, old := range r.Shelf {
		if old.by == "" {
			g.Say(scene.Neutral, "%s is dropped, and its abilities help any Trait.", old.Name)
		} else {
			g.Say(scene.Neutral, "%s takes the place of %s.", old.by, old.Name)
		}
	}
	for _, a := range g.Adventurers {
		r.onSheet(a)
		for _, trait := range a.addMissingTraits(house) {
			g.Say(scene.Neutral, "%s has %s %v.", a.Name, trait.Name, trait.Die)
		}
	}
	for _, npc := range g.NPCs {
		npc.Against = r.orAgility(npc.Against)
	}
	for _, c := range g.Challenges {
		c.Trait = r.orAgility(c.Trait)
	}
}

// addMissingTraits gives the Adventurer each of the house's Traits that they lack, and lists those.
func (a *Adventurer) addMissingTraits(house House) (added []Trait) {
	lastDie := house.StartingDice[len(house.StartingDice)-1]
	for _, name := range house.Traits {
		if a.Traits.Index(name) < 0 {
			added = append(added, Trait{Named: scene.Named{Name: name}, Die: lastDie})
		}
	}
	a.Traits = append(a.Traits, added...)
	return added
}
