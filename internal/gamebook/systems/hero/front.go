package hero

import (
	"errors"
	"maps"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// This file reads the system's keys of the front matter.

func (r *Rules) frontKeys() map[string]func(*book.Parser, source.Value) {
	return map[string]func(*book.Parser, source.Value){
		"honor":      func(_ *book.Parser, v source.Value) { r.Honor = book.ReadBar(v) },
		"infamy":     func(_ *book.Parser, v source.Value) { r.Infamy = book.ReadBar(v) },
		"foes":       func(_ *book.Parser, v source.Value) { r.foeEntries = v.Entries() },
		"companions": func(_ *book.Parser, v source.Value) { r.companionEntries = v.Entries() },
		"rest": func(_ *book.Parser, v source.Value) {
			v.Read(source.Fields{
				"endurance": countInto(&r.rest.Endurance),
				"magic":     countInto(&r.rest.Magic),
				"time":      countInto(&r.rest.Time),
			})
		},
	}
}

func countInto(n *int) func(source.Value) { return source.IntInto(n, 0, record.MaxNumber) }

func scoreInto(n *int) func(source.Value) {
	return source.IntInto(n, -record.MaxNumber, record.MaxNumber)
}

// scoreKeys gives a key for each of some scores.
func scoreKeys(scores *rules.Scores, boxes ...rules.Box) source.Fields {
	keys := source.Fields{}
	for _, box := range boxes {
		keys[source.Fold(string(box))] = scoreInto(scores.At(box))
	}
	return keys
}

// readStarts reads a first section for each race. One that is left out starts in the book's first.
func readStarts(p *book.Parser, v source.Value) []book.Start {
	sections := p.Book().Sections()
	if len(sections) == 0 {
		return nil
	}
	starts := make([]book.Start, len(rules.Races))
	keys := source.Fields{}
	for i, race := range rules.Races {
		starts[i] = book.Start{If: origin(race), Section: sections[0].Name}
		read := func(v source.Value) {
			p.At(v)
			starts[i].Section = p.SectionName(v.Text())
		}
		keys[source.Fold(race.Code)] = read
		keys[source.Fold(race.Name)] = read
	}
	v.Read(keys)
	return starts
}

// readItem reads a new item, or changes to one of the starting gear.
func (r *Rules) readItem(p *book.Parser, v source.Value) book.Item {
	item, redefined := r.items.Get(v.Key)
	if !redefined {
		item = rules.Item{Name: v.Key, Kind: rules.Gear}
	}
	v.Read(itemKeys(p, &item))
	fault := item.Fault()
	switch {
	case item.Kind == "": // that fault has been reported
	case errors.Is(fault, rules.ErrSize):
		v.Fail("%s has a size but is no weapon; add kind: weapon", v.Key)
	case errors.Is(fault, rules.ErrAddsPower):
		v.Fail("adds power is for ranged weapons; add kind: ranged to %s, or remove it", v.Key)
	case fault != nil:
		v.Fail("%v; change the kind of %s, or give it a plain bonus", fault, v.Key)
	}
	if item.Kind == rules.Ranged {
		item.Size = rules.SwordSized // it takes no hand, whatever its size
	}
	r.items.Add(item.Name, item)
	return bookItem(item)
}

func itemKeys(p *book.Parser, item *rules.Item) source.Fields {
	keys := scoreKeys(&item.Bonus,
		rules.Dexterity, rules.Power, rules.Evasion, rules.Charm, rules.Armor, rules.MagicArmor)
	for _, box := range rules.Raisable {
		keys[source.Fold(string(box.Max()))] = scoreInto(item.Raises.At(box))
	}
	var kinds []string
	for _, kind := range rules.Kinds {
		kinds = append(kinds, string(kind))
	}
	keys["kind"] = func(v source.Value) { item.Kind = rules.Kind(v.Word(kinds...)) }
	keys["size"] = func(v source.Value) { item.Size = rules.Size(v.Word(string(rules.Small), string(rules.TwoHanded))) }
	keys["dwarven"] = source.BoolInto(&item.Dwarven)
	keys["remains"] = source.BoolInto(&item.Remains)
	keys["adds power"] = source.BoolInto(&item.AddsPower)
	keys["use"] = p.UseInto(&item.Use)
	keys["price"] = func(v source.Value) {
		p.At(v)
		item.Price = readMoney(p, v.Text())
	}
	return keys
}

// bookItem gives an item as package book knows it.
func bookItem(item rules.Item) book.Item {
	return book.Item{Name: item.Name, Use: item.Use, Hurts: item.Raises.Endurance != 0, Details: item}
}

// details is the reverse of bookItem. An item whose name could not be read gives the zero Item.
func details(item book.Item) rules.Item {
	own, _ := item.Details.(rules.Item)
	return own
}

func (r *Rules) readFighters(p *book.Parser) {
	for _, v := range r.foeEntries {
		foe := readFoe(p, v)
		r.foes.Add(foe.Name, foe)
	}
	for _, v := range r.companionEntries {
		c := readCompanion(p, v)
		r.companions.Add(c.Name, c)
	}
}

// readFighter reads the scores of a foe or a companion, along with the keys that only one of them has.
func readFighter(v source.Value, own source.Fields) rules.Fighter {
	f := rules.Fighter{Name: v.Key}
	keys := scoreKeys(&f.Scores, rules.Dexterity, rules.Power, rules.Evasion, rules.Armor, rules.MagicArmor)
	keys["endurance"] = source.IntInto(&f.Endurance, 1, record.MaxNumber)
	keys["ranged"] = func(v source.Value) {
		f.Shoots = true
		f.ShotPower = v.Int(-record.MaxNumber, record.MaxNumber)
	}
	maps.Copy(keys, own)
	v.Read(keys)
	f.MaxEndurance = f.Endurance
	if f.Endurance == 0 {
		v.Fail("%s has no Endurance, and would be dead already; add a score such as endurance: 4", v.Key)
	}
	if v.Key == scene.You {
		v.Fail("%s is what the hero is called; choose another name", v.Key)
	}
	return f
}

func readFoe(p *book.Parser, v source.Value) (foe rules.Foe) {
	readLoot := func(v source.Value) {
		for _, entry := range v.List() {
			p.At(entry)
			text := entry.Text()
			amount, isMoney := parseMoney(text)
			switch {
			case !isMoney:
				foe.Loot = foe.Loot.Append(details(p.Item(text)))
			case isInGold(text):
				foe.Gold += int(amount / rules.GoldCoin)
			default:
				foe.Loose += amount
			}
		}
	}
	foe.Fighter = readFighter(v, source.Fields{"loot": readLoot})
	return foe
}

func readCompanion(p *book.Parser, v source.Value) (c rules.Companion) {
	c.Fighter = readFighter(v, source.Fields{
		"code": func(v source.Value) {
			p.At(v)
			c.Code = p.DeclareCode(v.Text())
		},
		"traits": func(v source.Value) {
			for _, trait := range v.Texts() {
				c.Traits = c.Traits.With(source.Straighten(trait))
			}
		},
		"gear": func(v source.Value) {
			for _, entry := range v.List() {
				p.At(entry)
				c.Gear = c.Gear.Append(details(p.Item(entry.Text())))
			}
		},
	})
	return c
}
