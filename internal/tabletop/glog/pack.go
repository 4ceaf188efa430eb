package glog

import (
	"slices"
	"strings"
	"unicode/utf8"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A packReader has a method for each kind of entry in a pack.
type packReader struct {
	pack       rules.Pack
	tables     packfile.Tables
	conditions packfile.Conditions
	// nameChecks run once the whole pack is read, since an entry can name one that is given further down.
	nameChecks []func()
	// ownItems names the file's items, and saysCommon is whether any of them has the key "common".
	ownItems   []string
	saysCommon bool
}

func readOver(base rules.Pack, file string, text []byte) (*rules.Pack, error) {
	r := &packReader{pack: base}
	pack := &r.pack
	r.tables.Shelf = &pack.Tables
	r.conditions = packfile.Conditions{Shelf: &pack.Conditions, SaveWith: statName, CanHalve: true}
	fields := source.Fields{
		"tables":       r.tables.Field(),
		"conditions":   r.conditions.Field(),
		"hexes":        packfile.ShelfInto(&pack.Hexes, r.hex),
		"items":        packfile.ShelfInto(&pack.Items, r.item),
		"classes":      packfile.ShelfInto(&pack.Classes, r.class),
		"spells":       packfile.ShelfInto(&pack.Spells, r.spell),
		"monsters":     packfile.ShelfInto(&pack.Monsters, r.monster),
		"carousing":    packfile.ShelfInto(&pack.Carousing, r.revel),
		"encounters":   packfile.ShelfInto(&pack.Encounters, r.encounterTable),
		"terrains":     packfile.ShelfInto(&pack.Terrains, r.terrain),
		"dungeons":     packfile.ShelfInto(&pack.Dungeons, r.dungeon),
		"names":        packfile.TextsInto(&pack.Names),
		"beliefs":      packfile.TextsInto(&pack.Beliefs),
		"catastrophes": r.readCatastrophes,
	}
	layout := packfile.Layout{Rules: "glog", Name: &pack.Name, Fields: fields, Finish: r.checkNames}
	err := packfile.Read(file, text, layout)
	if err == nil && !r.saysCommon {
		r.guessCommon(base)
	}
	return pack, err
}

// guessCommon decides what is on open sale in a file that does not say. An item that replaces a built-in one is as
// common as that was. Any other is common if it is cheap, and is neither a room's loot nor a find for carousing.
func (r *packReader) guessCommon(base rules.Pack) {
	for _, name := range r.ownItems {
		item := &r.pack.Items[r.pack.Items.Index(name)]
		if replaced, err := base.Items.Find("item", name); err == nil {
			item.Common = replaced.Common
			continue
		}
		cheap := item.Worth == rules.Mundane || item.Worth == rules.Useful
		item.Common = cheap && !r.isFind(*item)
	}
}

func (r *packReader) isFind(item rules.Item) bool {
	holdsIt := func(room rules.Room) bool {
		return slices.ContainsFunc(room.Loot, func(lot rules.Lot) bool { return item.Is(lot.Name) })
	}
	for _, dungeon := range r.pack.Dungeons {
		if slices.ContainsFunc(dungeon.Rooms, holdsIt) {
			return true
		}
	}
	if slices.ContainsFunc(r.pack.Hexes, func(hex rules.KeyedHex) bool { return holdsIt(hex.Room) }) {
		return true
	}
	return slices.ContainsFunc(r.pack.Carousing, func(revel rules.Revel) bool { return item.Is(revel.Needs) })
}

func (r *packReader) checkNames() {
	r.tables.Check()
	r.conditions.Check()
	for _, check := range r.nameChecks {
		check()
	}
}

// requireName reports a problem at v, unless the name is on the shelf once the whole pack is read.
func requireName[T packfile.Entry](r *packReader, shelf *scene.Shelf[T], kind string, v source.Value, name string) {
	r.nameChecks = append(r.nameChecks, func() {
		if shelf.Index(name) >= 0 {
			return
		}
		var names []string
		for _, entry := range *shelf {
			names = append(names, entry.Label())
		}
		packfile.FailMissing(v, kind, name, names, "add it to the pack")
	})
}

func (r *packReader) itemName(v source.Value) string {
	name := packfile.Name(v)
	requireName(r, &r.pack.Items, "item", v, name)
	return name
}

func (r *packReader) spellName(v source.Value) string {
	name := packfile.Name(v)
	requireName(r, &r.pack.Spells, "spell", v, name)
	return name
}

func (r *packReader) encounterTableName(v source.Value) string {
	name := packfile.Name(v)
	requireName(r, &r.pack.Encounters, "table of encounters", v, name)
	return name
}

func (r *packReader) itemLot(v source.Value) rules.Lot {
	lot := ParseLot(packfile.Name(v))
	requireName(r, &r.pack.Items, "item", v, lot.Name)
	return lot
}

func (r *packReader) monsterLot(v source.Value) rules.Lot {
	lot := ParseLot(packfile.Name(v))
	requireName(r, &r.pack.Monsters, "monster", v, lot.Name)
	return lot
}

// ParseLot reads "Torch", "3 Torch" or "1d4 Rat".
func ParseLot(text string) rules.Lot {
	firstWord, name, hasMore := strings.Cut(text, " ")
	count, err := scene.ParseDice(firstWord)
	if !hasMore || err != nil {
		return rules.Lot{Count: scene.Dice{Plus: 1}, Name: text}
	}
	return rules.Lot{Count: count, Name: strings.TrimSpace(name)}
}

func (r *packReader) item(v source.Value) rules.Item {
	item := rules.Item{Count: 1, Worth: rules.Mundane}
	packfile.ReadNamed(v, &item.Named, source.Fields{
		"worth":  packfile.WordInto(&item.Worth, rules.Worths...),
		"weapon": packfile.WordInto(&item.Weapon, rules.Weapons...),
		"small":  source.BoolInto(&item.Small),
		"armor":  source.BoolInto(&item.Armor),
		"shield": source.BoolInto(&item.Shield),
		"torch":  source.BoolInto(&item.Torch),
		"ration": source.BoolInto(&item.Ration),
		"tool":   source.BoolInto(&item.Tool),
		"heals":  packfile.DiceInto(&item.Heals),
		"common": func(v source.Value) {
			item.Common = v.Bool()
			r.saysCommon = true
		},
	})
	item.Armor = item.Armor || item.Shield
	r.ownItems = append(r.ownItems, item.Name)
	return item
}

func (r *packReader) monster(v source.Value) rules.Monster {
	monster := rules.Monster{Hit: rules.Normal, PerTurn: 1}
	hasHP := false // HP that cannot be read count, so that one mistake is one problem
	packfile.ReadNamed(v, &monster.Named, r.tables.Attach(&monster.Attached, source.Fields{
		"hp": func(v source.Value) {
			monster.HitDice = readHP(v)
			hasHP = v.Text() != "0"
		},
		"armor":          source.IntInto(&monster.Armor, 0, 99),
		"hit":            packfile.WordInto(&monster.Hit, rules.Difficulties...),
		"attacks a turn": source.IntInto(&monster.PerTurn, 1, 10),
		"attacks":        packfile.ListInto(&monster.Attacks, r.attack),
		"immune":         packfile.ListInto(&monster.Immune, r.conditions.Name),
		"saves":          func(v source.Value) { monster.Saves = new(v.Int(0, rules.MaxStat)) },
	}))
	if !hasHP {
		v.Fail("%s has no HP; add some, such as hp: 2d4", monster.Name)
	}
	return monster
}

func (r *packReader) attack(v source.Value) rules.Attack {
	attack := rules.Attack{Dodge: rules.Normal}
	packfile.ReadListed(v, &attack.Named, r.conditions.Threat(&attack.Threat, source.Fields{
		"dodge":    packfile.WordInto(&attack.Dodge, rules.Difficulties...),
		"resist":   packfile.WordInto(&attack.Stat, rules.Stats...),
		"damage":   packfile.DiceInto(&attack.Damage),
		"times":    source.IntInto(&attack.Times, 1, 10),
		"recharge": func(v source.Value) { attack.Recharge = readRecharge(v) },
		"drains":   func(v source.Value) { attack.Drain = readDrain(v) },
		"ranged":   source.BoolInto(&attack.Ranged),
		"targets": func(v source.Value) {
			targets := v.Word("1", "all", "none")
			attack.AtAll = targets == "all"
			attack.AtNobody = targets == "none"
		},
	}))
	hasEffect := attack.Damage.Any() || attack.Threat != scene.Threat{} || attack.Drain != rules.Drain{}
	if attack.AtNobody && hasEffect {
		v.Fail("%s has no targets, so its damage, save or drain would do nothing; remove one or the other", attack.Name)
	}
	return attack
}

func (r *packReader) revel(v source.Value) rules.Revel {
	revel := rules.Revel{Costs: rules.Mundane}
	var usesUp *bool
	packfile.ReadNamed(v, &revel.Named, source.Fields{
		"needs":    func(v source.Value) { revel.Needs = r.itemName(v) },
		"uses up":  func(v source.Value) { usesUp = new(v.Bool()) },
		"costs":    packfile.WordInto(&revel.Costs, rules.Worths...),
		"results":  packfile.TextsInto(&revel.Results),
		"grants":   r.grantsInto(&revel.Grants),
		"follower": source.BoolInto(&revel.Follower),
	})
	revel.UsesUp = revel.Follower && revel.Needs != "" // the find becomes the Follower
	if usesUp != nil {
		revel.UsesUp = *usesUp
	}
	if revel.UsesUp && revel.Needs == "" {
		v.Fail("%s has no find to use up; name one, such as needs: Fallen Star", revel.Name)
	}
	return revel
}

func (r *packReader) readCatastrophes(v source.Value) {
	r.pack.Catastrophes = nil
	for _, stage := range v.List() {
		r.pack.Catastrophes = append(r.pack.Catastrophes, stage.Texts())
	}
	if r.pack.Catastrophes == nil {
		v.Fail("catastrophes needs at least one stage; add one, or leave the key out")
	}
}

func (r *packReader) encounterTable(v source.Value) rules.EncounterTable {
	encounters := rules.EncounterTable{Named: scene.Named{Name: v.Key}}
	for _, entry := range v.List() {
		encounters.Entries = append(encounters.Entries, r.encounter(entry))
	}
	return encounters
}

func (r *packReader) encounter(v source.Value) rules.Encounter {
	var encounter rules.Encounter
	v.Read(source.Fields{
		"text":     source.TextInto(&encounter.Text),
		"monsters": packfile.ListInto(&encounter.Monsters, r.monsterLot),
	})
	return encounter
}

func (r *packReader) terrain(v source.Value) rules.Terrain {
	var terrain rules.Terrain
	packfile.ReadNamed(v, &terrain.Named, source.Fields{
		"mark":       source.TextInto(&terrain.Mark),
		"encounters": func(v source.Value) { terrain.Encounters = r.encounterTableName(v) },
	})
	if utf8.RuneCountInString(terrain.Mark) > 2 {
		v.Fail("the mark of %s is too long for a hex; use one character", terrain.Name)
	}
	return terrain
}

func (r *packReader) dungeon(v source.Value) rules.Delve {
	var dungeon rules.Delve
	packfile.ReadNamed(v, &dungeon.Named, r.tables.Attach(&dungeon.Attached, source.Fields{
		"encounters": func(v source.Value) { dungeon.Encounters = r.encounterTableName(v) },
		"rooms": func(v source.Value) {
			entries := v.List()
			for _, entry := range entries {
				dungeon.Rooms = append(dungeon.Rooms, r.room(entry, len(entries)))
			}
		},
	}))
	return dungeon
}

func (r *packReader) room(v source.Value, roomCount int) rules.Room {
	var room rules.Room
	roomNumber := func(v source.Value) int { return v.Int(1, roomCount) }
	fields := r.roomFields(&room)
	fields["exits"] = packfile.ListInto(&room.Exits, roomNumber)
	v.Read(fields)
	return room
}

// roomFields gives the fields that rooms and keyed hexes have in common.
func (r *packReader) roomFields(room *rules.Room) source.Fields {
	return r.tables.Attach(&room.Attached, source.Fields{
		"name":     source.TextInto(&room.Name),
		"title":    source.TextInto(&room.Title),
		"read":     source.TextInto(&room.Read),
		"notes":    source.TextInto(&room.Notes),
		"monsters": packfile.ListInto(&room.Monsters, r.monsterLot),
		"loot":     packfile.ListInto(&room.Loot, r.itemLot),
		"surprise": source.BoolInto(&room.Surprise),
	})
}

func (r *packReader) hex(v source.Value) rules.KeyedHex {
	at, err := rules.ParseSpot(v.Key)
	if err != nil {
		v.Fail("%v", err)
	}
	hex := rules.KeyedHex{At: at}
	fields := r.roomFields(&hex.Room)
	fields["terrain"] = func(v source.Value) {
		hex.Terrain = packfile.Name(v)
		requireName(r, &r.pack.Terrains, "terrain", v, hex.Terrain)
	}
	fields["dungeon"] = func(v source.Value) {
		hex.Dungeon = packfile.Name(v)
		requireName(r, &r.pack.Dungeons, "dungeon", v, hex.Dungeon)
	}
	v.Read(fields)
	return hex
}
