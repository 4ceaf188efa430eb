package quill

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// BuiltIn gives the pack that every table starts with.
var BuiltIn = sync.OnceValue(func() *rules.Pack {
	pack, err := readOver(rules.Pack{}, "quill.yaml", content.Pack("quill"))
	if err != nil {
		panic(err) // the tests play with it
	}
	return pack
})

// ReadPack reads a pack over the built-in one.
func ReadPack(file string, text []byte) (*rules.Pack, error) {
	if text == nil {
		return BuiltIn(), nil
	}
	return readOver(*BuiltIn(), file, text)
}

func dieInto(dst *rules.Die) func(source.Value) {
	return func(v source.Value) {
		if err := dst.UnmarshalText([]byte(v.Text())); err != nil {
			v.Fail("%v", err)
		}
	}
}

// traitsOf checks a table's Traits, and spells Agility as the rules do.
func traitsOf(names []string) ([]string, error) {
	var different source.Names[bool]
	for i, name := range names {
		if strings.EqualFold(name, rules.Agility) {
			names[i] = rules.Agility
		}
		different.Add(name, true)
	}
	if !slices.Contains(names, rules.Agility) || len(different.Names()) < len(names) || len(names) > 12 {
		return names, errors.New("name up to 12 different Traits, with Agility among them, since initiative needs it")
	}
	return names, nil
}

func namesIn(v source.Value) (names []string) {
	for _, entry := range v.List() {
		names = append(names, packfile.Name(entry))
	}
	return names
}

func readOver(p rules.Pack, file string, text []byte) (*rules.Pack, error) {
	var named []source.Value // the Traits that are referred to
	traitInto := func(dst *string) func(source.Value) {
		return func(v source.Value) { *dst, named = packfile.Name(v), append(named, v) }
	}
	err := packfile.Read(file, text, "quill", &p.Name, source.Fields{
		"traits": func(v source.Value) {
			var err error
			if p.Traits, err = traitsOf(namesIn(v)); err != nil {
				v.Fail("%v", err)
			}
		},
		"starting dice": func(v source.Value) {
			p.StartingDice = make([]rules.Die, len(v.List()))
			for i, entry := range v.List() {
				dieInto(&p.StartingDice[i])(entry)
			}
			if len(p.StartingDice) == 0 {
				v.Fail("list at least one die, as in [d10, d8]")
			}
		},
		"points": func(v source.Value) { p.Points = new(v.Int(0, 99)) }, "health": source.IntInto(&p.Health, 1, 999),
		"refresh": packfile.WordInto(&p.Refresh, rules.ByHand, rules.AfterEachFight), "damage": packfile.DiceInto(&p.Damage),
		"ties": packfile.WordInto(&p.Ties, rules.ToAdventurer, rules.ToGameMaster), "names": packfile.TextsInto(&p.Names),
		"callings": packfile.Shelve(&p.Callings, func(v source.Value) (c rules.Calling) {
			packfile.ReadNamed(v, &c.Named, source.Fields{
				"traits": func(v source.Value) { c.Traits, named = namesIn(v), append(named, v.List()...) },
				"skills": packfile.Shelve(&c.Skills, func(v source.Value) rules.Skill {
					return rules.Skill{Named: scene.Named{Name: v.Key}, Bonus: v.Int(-20, 20)}
				}),
				"abilities": func(v source.Value) {
					for _, entry := range v.List() {
						a := rules.Ability{Bumps: rules.OwnDie, Steps: 1}
						packfile.ReadListed(entry, &a.Named, source.Fields{
							"bumps": packfile.WordInto(&a.Bumps, rules.OwnDie, rules.ChallengeDie), "steps": source.IntInto(&a.Steps, 1, 5),
							"trait": traitInto(&a.Trait), "uses": source.IntInto(&a.Uses, 0, 99), "spell": source.BoolInto(&a.Spell),
						})
						c.Abilities = append(c.Abilities, a)
					}
				},
			})
			return c
		}),
		"npcs": packfile.Shelve(&p.NPCs, func(v source.Value) rules.NPC {
			n := rules.NPC{Health: 1, Defence: 6, Attack: 6, Against: rules.Agility, Damage: scene.D(4)}
			packfile.ReadNamed(v, &n.Named, source.Fields{
				"health": source.IntInto(&n.Health, 1, 999), "defence": dieInto(&n.Defence), "attack": dieInto(&n.Attack),
				"against": traitInto(&n.Against), "damage": packfile.DiceInto(&n.Damage),
			})
			return n
		}),
	}, func() {
		for _, v := range named {
			if !slices.ContainsFunc(p.Traits, scene.Named{Name: packfile.Name(v)}.Is) {
				v.Fail("no Trait named %s; %s", v.Text(), source.OneOf(v.Text(), p.Traits))
			}
		}
	})
	return &p, err
}
