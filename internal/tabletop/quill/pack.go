package quill

import (
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A packReader has a method for each kind of entry in a pack.
type packReader struct {
	pack       rules.Pack
	tables     packfile.Tables
	conditions packfile.Conditions
	// traitUses are the values that name a Trait. They are checked last, since the Traits can be given further down.
	traitUses []source.Value
}

func readOver(base rules.Pack, file string, text []byte) (*rules.Pack, error) {
	r := &packReader{pack: base}
	pack := &r.pack
	r.tables.Shelf = &pack.Tables
	r.conditions = packfile.Conditions{Shelf: &pack.Conditions, SaveWith: r.traitName}
	fields := source.Fields{
		"tables":        r.tables.Field(),
		"conditions":    r.conditions.Field(),
		"traits":        r.readTraits,
		"starting dice": r.readStartingDice,
		"points":        func(v source.Value) { pack.Points = new(v.Int(0, 99)) },
		"health":        source.IntInto(&pack.Health, 1, 999),
		"refresh":       packfile.WordInto(&pack.Refresh, rules.ByHand, rules.AfterEachFight),
		"damage":        packfile.DiceInto(&pack.Damage),
		"ties":          packfile.WordInto(&pack.Ties, rules.ToAdventurer, rules.ToGameMaster),
		"names":         packfile.TextsInto(&pack.Names),
		"callings":      packfile.ShelfInto(&pack.Callings, r.calling),
		"npcs":          packfile.ShelfInto(&pack.NPCs, r.npc),
	}
	layout := packfile.Layout{Rules: "quill", Name: &pack.Name, Fields: fields, Finish: r.checkTraitUses}
	err := packfile.Read(file, text, layout)
	return pack, err
}

func (r *packReader) readTraits(v source.Value) {
	r.pack.Traits = nil
	for _, entry := range v.List() {
		r.pack.Traits = append(r.pack.Traits, packfile.Name(entry))
	}
	respellAgility(r.pack.Traits)
	if err := checkTraits(r.pack.Traits); err != nil {
		v.Fail("%v", err)
	}
}

// respellAgility spells Agility as the rules do, wherever it is among some Traits.
func respellAgility(traits []string) {
	for i, name := range traits {
		if strings.EqualFold(name, rules.Agility) {
			traits[i] = rules.Agility
		}
	}
}

const maxTraits = 12

// checkTraits refuses Traits that a table could not play with.
func checkTraits(traits []string) error {
	different := map[string]bool{}
	for _, name := range traits {
		different[source.Fold(name)] = true
	}
	if !slices.Contains(traits, rules.Agility) || len(different) < len(traits) || len(traits) > maxTraits {
		const message = "name up to %d different Traits, with Agility among them, since initiative needs it"
		return fmt.Errorf(message, maxTraits)
	}
	return nil
}

// traitName reads the name of a Trait, and notes it for checkTraitUses.
func (r *packReader) traitName(v source.Value) string {
	r.traitUses = append(r.traitUses, v)
	return packfile.Name(v)
}

func (r *packReader) checkTraitUses() {
	r.tables.Check()
	r.conditions.Check()
	for _, v := range r.traitUses {
		used := scene.Named{Name: packfile.Name(v)}
		if !slices.ContainsFunc(r.pack.Traits, used.Is) {
			v.Fail("no Trait named %s; %s", v.Text(), source.OneOf(v.Text(), r.pack.Traits))
		}
	}
}

func (r *packReader) readStartingDice(v source.Value) {
	r.pack.StartingDice = nil
	for _, entry := range v.List() {
		r.pack.StartingDice = append(r.pack.StartingDice, readDie(entry))
	}
	if len(r.pack.StartingDice) == 0 {
		v.Fail("list at least one die, as in [d10, d8]")
	}
}

func readDie(v source.Value) rules.Die {
	var die rules.Die
	if err := die.UnmarshalText([]byte(v.Text())); err != nil {
		v.Fail("%v", err)
	}
	return die
}

func (r *packReader) calling(v source.Value) rules.Calling {
	var calling rules.Calling
	packfile.ReadNamed(v, &calling.Named, source.Fields{
		"traits":    packfile.ListInto(&calling.Traits, r.traitName),
		"skills":    packfile.ShelfInto(&calling.Skills, r.skill),
		"abilities": packfile.ListInto(&calling.Abilities, r.ability),
	})
	return calling
}

func (r *packReader) skill(v source.Value) rules.Skill {
	return rules.Skill{Named: scene.Named{Name: v.Key}, Bonus: v.Int(-20, 20)}
}

func (r *packReader) ability(v source.Value) rules.Ability {
	ability := rules.Ability{Bumps: rules.OwnDie, Steps: 1}
	packfile.ReadListed(v, &ability.Named, r.conditions.Threat(&ability.Threat, source.Fields{
		"bumps": packfile.WordInto(&ability.Bumps, rules.OwnDie, rules.ChallengeDie),
		"steps": source.IntInto(&ability.Steps, 1, 5),
		"trait": func(v source.Value) { ability.Trait = r.traitName(v) },
		"uses":  source.IntInto(&ability.Uses, 0, 99),
		"spell": source.BoolInto(&ability.Spell),
	}))
	return ability
}

func (r *packReader) npc(v source.Value) rules.NPC {
	npc := rules.NPC{Health: 1, Defence: 6, Attack: 6, Against: rules.Agility, Damage: scene.D(4)}
	fields := r.tables.Attach(&npc.Attached, source.Fields{
		"health":  source.IntInto(&npc.Health, 1, 999),
		"defence": func(v source.Value) { npc.Defence = readDie(v) },
		"attack":  func(v source.Value) { npc.Attack = readDie(v) },
		"against": func(v source.Value) { npc.Against = r.traitName(v) },
		"damage":  packfile.DiceInto(&npc.Damage),
	})
	packfile.ReadNamed(v, &npc.Named, r.conditions.Threat(&npc.Threat, fields))
	return npc
}
