package glog

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/content"
	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// BuiltIn gives the pack that every table starts with.
var BuiltIn = sync.OnceValue(func() *rules.Pack {
	pack, err := readOver(rules.Pack{}, "glog.yaml", content.Pack("glog"))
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

type packReader struct {
	rules.Pack
	later []func() // checks of names, which may be given further down
}

func readOver(base rules.Pack, file string, text []byte) (*rules.Pack, error) {
	r := &packReader{Pack: base}
	err := packfile.Read(file, text, "glog", &r.Name, source.Fields{
		"items": packfile.Shelve(&r.Items, r.item), "classes": packfile.Shelve(&r.Classes, r.class), "spells": packfile.Shelve(&r.Spells, r.spell),
		"monsters": packfile.Shelve(&r.Monsters, r.monster), "carousing": packfile.Shelve(&r.Carousing, r.revel), "encounters": packfile.Shelve(&r.Encounters, r.encounters),
		"terrains": packfile.Shelve(&r.Terrains, r.terrain), "dungeons": packfile.Shelve(&r.Dungeons, r.dungeon),
		"names": packfile.TextsInto(&r.Names), "beliefs": packfile.TextsInto(&r.Beliefs),
		"catastrophes": func(v source.Value) {
			r.Catastrophes = nil
			for _, stage := range v.List() {
				r.Catastrophes = append(r.Catastrophes, stage.Texts())
			}
			if r.Catastrophes == nil {
				v.Fail("catastrophes needs at least one stage; add one, or leave the key out")
			}
		},
	}, func() {
		for _, check := range r.later {
			check()
		}
	})
	return &r.Pack, err
}

// refer gives a name that must be on a shelf once the whole pack is read.
func refer[T packfile.Entry](r *packReader, shelf *scene.Shelf[T], kind string, v source.Value, name string) string {
	r.later = append(r.later, func() {
		if shelf.Index(name) >= 0 {
			return
		}
		var names []string
		for _, entry := range *shelf {
			names = append(names, entry.Label())
		}
		v.Fail("no %s named %s; %s", kind, name, source.Suggest(name, names, "add it to the pack"))
	})
	return name
}

func lots[T packfile.Entry](r *packReader, shelf *scene.Shelf[T], kind string, dst *[]rules.Lot) func(source.Value) {
	return func(v source.Value) {
		for _, entry := range v.List() {
			lot := ParseLot(packfile.Name(entry))
			refer(r, shelf, kind, entry, lot.Name)
			*dst = append(*dst, lot)
		}
	}
}

// ParseLot reads "Torch", "3 Torch" or "1d4 Rat".
func ParseLot(text string) rules.Lot {
	lot := rules.Lot{Count: scene.Dice{Plus: 1}, Name: text}
	if count, name, ok := strings.Cut(text, " "); ok && lot.Count.UnmarshalText([]byte(count)) == nil {
		lot.Name = strings.TrimSpace(name)
	}
	return lot
}

func (r *packReader) item(v source.Value) rules.Item {
	i := rules.Item{Count: 1, Worth: rules.Mundane}
	packfile.ReadNamed(v, &i.Named, source.Fields{
		"worth": packfile.WordInto(&i.Worth, rules.Worths...), "weapon": packfile.WordInto(&i.Weapon, rules.Weapons...),
		"small": source.BoolInto(&i.Small), "armor": source.BoolInto(&i.Armor), "torch": source.BoolInto(&i.Torch),
		"ration": source.BoolInto(&i.Ration), "tool": source.BoolInto(&i.Tool), "heals": packfile.DiceInto(&i.Heals),
	})
	return i
}

// grants gives the fields of what is granted. A class calls its items equipment.
func (r *packReader) grants(g *rules.Grants, items string) source.Fields {
	return source.Fields{
		items: lots(r, &r.Items, "item", &g.Items), "skills": packfile.TextsInto(&g.Skills), "random spells": source.IntInto(&g.RandomSpells, 0, 20),
		"spells": func(v source.Value) {
			for _, entry := range v.List() {
				g.Spells = append(g.Spells, refer(r, &r.Spells, "spell", entry, packfile.Name(entry)))
			}
		},
	}
}

func (r *packReader) class(v source.Value) (c rules.Class) {
	fields, templates := r.grants(&c.Start, "equipment"), source.Fields{}
	for i := range c.Templates {
		templates[string(rune('a'+i))] = func(v source.Value) {
			for _, entry := range v.List() {
				c.Templates[i] = append(c.Templates[i], r.ability(entry))
			}
		}
	}
	fields["templates"] = func(v source.Value) { v.Read(templates) }
	packfile.ReadNamed(v, &c.Named, fields)
	return c
}

func (r *packReader) ability(v source.Value) (a rules.Ability) {
	packfile.ReadListed(v, &a.Named, source.Fields{
		"on": func(v source.Value) {
			for _, entry := range v.List() {
				a.On = append(a.On, entry.Word(rules.Rolls...))
			}
		},
		"bonus": source.IntInto(&a.Bonus, -99, 99), "per template": source.BoolInto(&a.PerTemplate), "dice": packfile.DiceInto(&a.Dice),
		"easier": source.BoolInto(&a.Easier), "advantage": source.BoolInto(&a.Advantage), "when": source.TextInto(&a.When),
		"uses": source.IntInto(&a.Uses, 0, 99), "heals": packfile.DiceInto(&a.Heals), "armor": source.IntInto(&a.Armor, -99, 99),
		"spell dice": source.IntInto(&a.SpellDice, 0, rules.MaxSpellDice), "grants": func(v source.Value) { v.Read(r.grants(&a.Grants, "items")) },
	})
	if a.On == nil && (a.Bonus != 0 || a.Dice.Any() || a.Easier || a.Advantage) {
		v.Fail("%s helps no roll; add one such as on: [attack]", a.Name)
	}
	return a
}

func (r *packReader) spell(v source.Value) (s rules.Spell) {
	trial := rules.Cast{Dice: 2, Sum: 7}
	formula := func(dst *rules.Formula) func(source.Value) {
		return func(v source.Value) {
			*dst = rules.Formula(strings.Join(v.Texts(), " ")) // YAML takes a bare [sum] for a list
			if _, err := dst.Value(trial); err != nil {
				v.Fail("%v", err)
			}
		}
	}
	packfile.ReadNamed(v, &s.Named, source.Fields{"damage": formula(&s.Damage), "heals": formula(&s.Heals), "targets": formula(&s.Targets), "sigil": source.BoolInto(&s.Sigil)})
	if _, err := trial.Fill(s.Text); err != nil {
		v.Fail("in the text of %s, %v", s.Name, err)
	}
	return s
}

func (r *packReader) monster(v source.Value) rules.Monster {
	m, hasHP := rules.Monster{Hit: rules.Normal, PerTurn: 1}, false
	packfile.ReadNamed(v, &m.Named, source.Fields{
		"hp":    func(v source.Value) { packfile.DiceInto(&m.HitDice)(v); hasHP = v.Text() != "0" },
		"armor": source.IntInto(&m.Armor, 0, 99), "hit": packfile.WordInto(&m.Hit, rules.Difficulties...),
		"attacks a turn": source.IntInto(&m.PerTurn, 1, 10),
		"attacks": func(v source.Value) {
			for _, entry := range v.List() {
				a := rules.Attack{Dodge: rules.Normal}
				packfile.ReadListed(entry, &a.Named, source.Fields{
					"dodge": packfile.WordInto(&a.Dodge, rules.Difficulties...), "damage": packfile.DiceInto(&a.Damage), "ranged": source.BoolInto(&a.Ranged),
				})
				m.Attacks = append(m.Attacks, a)
			}
		},
	})
	if !hasHP {
		v.Fail("%s has no HP; add some, such as hp: 2d4", m.Name)
	}
	return m
}

func (r *packReader) revel(v source.Value) rules.Revel {
	revel := rules.Revel{Costs: rules.Mundane}
	packfile.ReadNamed(v, &revel.Named, source.Fields{
		"needs": func(v source.Value) { revel.Needs = refer(r, &r.Items, "item", v, packfile.Name(v)) },
		"costs": packfile.WordInto(&revel.Costs, rules.Worths...), "results": packfile.TextsInto(&revel.Results),
		"grants": func(v source.Value) { v.Read(r.grants(&revel.Grants, "items")) }, "follower": source.BoolInto(&revel.Follower),
	})
	return revel
}

func (r *packReader) encounters(v source.Value) rules.EncounterTable {
	t := rules.EncounterTable{Named: scene.Named{Name: v.Key}}
	for _, entry := range v.List() {
		var e rules.Encounter
		entry.Read(source.Fields{"text": source.TextInto(&e.Text), "monsters": lots(r, &r.Monsters, "monster", &e.Monsters)})
		t.Entries = append(t.Entries, e)
	}
	return t
}

func (r *packReader) tableInto(dst *string) func(source.Value) {
	return func(v source.Value) { *dst = refer(r, &r.Encounters, "table of encounters", v, packfile.Name(v)) }
}

func (r *packReader) terrain(v source.Value) (t rules.Terrain) {
	packfile.ReadNamed(v, &t.Named, source.Fields{"mark": source.TextInto(&t.Mark), "encounters": r.tableInto(&t.Encounters)})
	if utf8.RuneCountInString(t.Mark) > 2 {
		v.Fail("the mark of %s is too long for a hex; use one character", t.Name)
	}
	return t
}

func (r *packReader) dungeon(v source.Value) (d rules.Delve) {
	packfile.ReadNamed(v, &d.Named, source.Fields{"encounters": r.tableInto(&d.Encounters), "rooms": func(v source.Value) {
		rooms := v.List()
		for _, entry := range rooms {
			var room rules.Room
			entry.Read(source.Fields{
				"name": source.TextInto(&room.Name), "read": source.TextInto(&room.Read), "notes": source.TextInto(&room.Notes),
				"monsters": lots(r, &r.Monsters, "monster", &room.Monsters), "loot": lots(r, &r.Items, "item", &room.Loot), "surprise": source.BoolInto(&room.Surprise),
				"exits": func(v source.Value) {
					for _, exit := range v.List() {
						room.Exits = append(room.Exits, exit.Int(1, len(rooms)))
					}
				},
			})
			d.Rooms = append(d.Rooms, room)
		}
	}})
	return d
}
