package glog

// The readers of a pack's classes and spells.

import (
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// grantFields gives the fields of what is granted. The key of its items differs, since a class calls them equipment.
func (r *packReader) grantFields(grants *rules.Grants, itemsKey string) source.Fields {
	return source.Fields{
		itemsKey:        packfile.ListInto(&grants.Items, r.itemLot),
		"skills":        packfile.TextsInto(&grants.Skills),
		"spells":        packfile.ListInto(&grants.Spells, r.spellName),
		"random spells": source.IntInto(&grants.RandomSpells, 0, 20),
		"school":        packfile.ListInto(&grants.Schools, r.schoolName),
	}
}

func (r *packReader) grantsInto(grants *rules.Grants) func(source.Value) {
	return func(v source.Value) { v.Read(r.grantFields(grants, "items")) }
}

func (r *packReader) class(v source.Value) rules.Class {
	var class rules.Class
	templates := source.Fields{}
	for i := range class.Templates {
		letter := string(rune('a' + i))
		templates[letter] = packfile.ListInto(&class.Templates[i], r.ability)
	}
	fields := r.grantFields(&class.Start, "equipment")
	fields["templates"] = func(v source.Value) { v.Read(templates) }
	fields["choices"] = packfile.ListInto(&class.Choices, r.choice)
	packfile.ReadNamed(v, &class.Named, fields)
	return class
}

func (r *packReader) ability(v source.Value) rules.Ability {
	var ability rules.Ability
	kindOfRoll := func(v source.Value) string { return v.Word(rules.Rolls...) }
	fields := r.conditions.Threat(&ability.Threat, source.Fields{
		"on":            packfile.ListInto(&ability.On, kindOfRoll),
		"bonus":         source.IntInto(&ability.Bonus, -99, 99),
		"per template":  source.BoolInto(&ability.PerTemplate),
		"dice":          packfile.DiceInto(&ability.Dice),
		"easier":        source.BoolInto(&ability.Easier),
		"advantage":     source.BoolInto(&ability.Advantage),
		"when":          source.TextInto(&ability.When),
		"uses":          source.IntInto(&ability.Uses, 0, 99),
		"heals":         packfile.DiceInto(&ability.Heals),
		"armor":         source.IntInto(&ability.Armor, -99, 99),
		"spell dice":    source.IntInto(&ability.SpellDice, 0, rules.MaxSpellDice),
		"grants":        r.grantsInto(&ability.Grants),
		"choices":       packfile.ListInto(&ability.Choices, r.choice),
		"per":           func(v source.Value) { ability.PerFight = v.Word("day", "fight") == "fight" },
		"reaction":      source.BoolInto(&ability.Reaction),
		"damage":        packfile.DiceInto(&ability.Damage),
		"targets":       func(v source.Value) { ability.Targets = targetCount(v) },
		"extra attacks": source.IntInto(&ability.ExtraAttacks, 0, 9),
		"attack with":   packfile.WordInto(&ability.AttackWith, rules.Stats...),
		"miss damage":   source.IntInto(&ability.MissDamage, 0, 99),
		"weapon die":    source.IntInto(&ability.WeaponDie, -9, 9),
	})
	packfile.ReadListed(v, &ability.Named, fields)
	if ability.Damage.Any() && ability.On != nil {
		v.Fail("%s helps a roll, so it has no damage of its own; write on: [damage] with dice or a bonus", ability.Name)
	}
	helps := ability.Bonus != 0 || ability.Dice.Any() || ability.Easier || ability.Advantage
	if helps && ability.On == nil {
		v.Fail("%s helps no roll; add one such as on: [attack]", ability.Name)
	}
	addsAttacks := ability.ExtraAttacks > 0 && !ability.Reaction
	changesAttacks := ability.AttackWith != "" || ability.WeaponDie != 0 || ability.MissDamage > 0
	if ability.On == nil && (addsAttacks || changesAttacks) {
		ability.On = []string{"attack"}
	}
	return ability
}

// sampleCast is what a spell's formulas are tried on, to find their faults before anyone casts it.
var sampleCast = rules.Cast{Dice: 2, Sum: 7}

func readFormula(v source.Value) rules.Formula {
	return rules.Formula(strings.Join(v.Texts(), " ")) // YAML takes a bare [sum] for a list
}

// formulaInto gives a field that stores a formula, which can hold dice.
func formulaInto(dst *rules.Formula) func(source.Value) {
	return func(v source.Value) {
		*dst = readFormula(v)
		if _, err := dst.Roll(sampleCast, func(sides int) int { return sides }); err != nil {
			v.Fail("%v", err)
		}
	}
}

func spellTargets(v source.Value) rules.Formula {
	targets := readFormula(v)
	if strings.EqualFold(string(targets), string(rules.Everyone)) {
		return rules.Everyone
	}
	if _, err := targets.Value(sampleCast); err != nil {
		v.Fail("%v", err)
	}
	return targets
}

func (r *packReader) spell(v source.Value) rules.Spell {
	var spell rules.Spell
	fields := r.conditions.Threat(&spell.Threat, source.Fields{
		"school":  packfile.ListInto(&spell.Schools, packfile.Name),
		"damage":  formulaInto(&spell.Damage),
		"heals":   formulaInto(&spell.Heals),
		"targets": func(v source.Value) { spell.Targets = spellTargets(v) },
		"sigil":   source.BoolInto(&spell.Sigil),
	})
	fields["rounds"] = formulaInto(&spell.Rounds)
	fields["minutes"] = formulaInto(&spell.Minutes)
	packfile.ReadNamed(v, &spell.Named, fields)
	if _, err := sampleCast.Fill(spell.Text); err != nil {
		v.Fail("in the text of %s, %v", spell.Name, err)
	}
	return spell
}

func (r *packReader) choice(v source.Value) rules.Choice {
	choice := rules.Choice{Pick: 1}
	packfile.ReadListed(v, &choice.Named, source.Fields{
		"pick":      source.IntInto(&choice.Pick, 1, 20),
		"abilities": packfile.ListInto(&choice.Abilities, r.ability),
		"skills":    packfile.TextsInto(&choice.Skills),
		"items":     packfile.ListInto(&choice.Items, r.itemLot),
		"spells":    packfile.ListInto(&choice.Spells, r.spellName),
	})
	if options := new(rules.Character).Options(choice); len(options) < choice.Pick {
		const format = "%s has %d options to pick %d from; list more abilities, skills, items or spells"
		v.Fail(format, choice.Name, len(options), choice.Pick)
	}
	return choice
}

func (r *packReader) schoolName(v source.Value) string {
	name := packfile.Name(v)
	r.nameChecks = append(r.nameChecks, func() {
		if !slices.ContainsFunc(r.pack.Spells, func(s rules.Spell) bool { return s.IsOf(name) }) {
			v.Fail("no spell is of the school %s; give one the key school: %s", name, name)
		}
	})
	return name
}

func targetCount(v source.Value) int {
	if strings.EqualFold(v.Text(), string(rules.Everyone)) {
		return rules.AllTargets
	}
	return v.Int(1, rules.MaxMonsters)
}

func statName(v source.Value) string {
	var stat rules.Stat
	packfile.WordInto(&stat, rules.Stats...)(v)
	return string(stat)
}
