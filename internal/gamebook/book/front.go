package book

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Format is the newest version of the book format that this program reads.
const Format = 1

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$`)

func (p *parser) frontMatter(lines []line) {
	if p.blind = lines == nil; p.blind {
		return
	}
	root, sound := p.report.YAML(join(lines[1:]), lines[0].number+1)
	if p.blind = !sound; p.blind {
		return
	}
	root.Key = "the front matter"
	b := p.book
	b.Title = ""
	// Foes and companions name items, and an item's use can name anything, whatever order the keys stand in.
	var foes, companions, uses []source.Value
	root.Read(source.Fields{
		"title": source.TextInto(&b.Title), "author": source.TextInto(&b.Author), "blurb": source.TextInto(&b.Blurb),
		"id": source.TextInto(&b.ID), "language": source.TextInto(&b.Language), "draft": source.BoolInto(&p.draft),
		"format": func(v source.Value) {
			if n := v.Int(1, record.MaxNumber); n > Format {
				v.Fail("this book is in format %d, and this Rollbook reads only format %d; get a newer Rollbook", n, Format)
			}
		},
		"rules":  func(source.Value) {},
		"start":  p.start,
		"honor":  func(v source.Value) { b.Honor = bar(v) },
		"infamy": func(v source.Value) { b.Infamy = bar(v) },
		"rest": func(v source.Value) {
			v.Read(source.Fields{"endurance": count(&b.Rest.Endurance), "magic": count(&b.Rest.Magic), "time": count(&b.Rest.Time)})
		},
		"counters":   source.Each(p.counter),
		"codes":      source.Each(p.codeName),
		"items":      source.Each(func(v source.Value) { uses = append(uses, p.declareItem(v)...) }),
		"foes":       func(v source.Value) { foes = v.Entries() },
		"companions": func(v source.Value) { companions = v.Entries() },
	})
	for _, v := range foes {
		p.declareFoe(v)
	}
	for _, v := range companions {
		p.declareCompanion(v)
	}
	for _, v := range uses {
		p.line = v.Line
		b.uses[v.Text()] = p.use(v.Text())
	}
	if b.ID = cmp.Or(b.ID, b.Title); b.Title == "" {
		p.report.Add(lines[0].number, "the book has no title; add a line such as title: My Book")
	}
	if b.Language = strings.ReplaceAll(b.Language, "_", "-"); !languageTag.MatchString(b.Language) {
		b.Language = "" // a name such as "English" is harmless, but no use to a browser
	}
}

func score(dst *int) func(source.Value) {
	return source.IntInto(dst, -record.MaxNumber, record.MaxNumber)
}
func count(dst *int) func(source.Value) { return source.IntInto(dst, 0, record.MaxNumber) }

func scoreFields(s *hero.Scores, boxes ...hero.Box) source.Fields {
	fields := source.Fields{}
	for _, box := range boxes {
		fields[source.Fold(string(box))] = score(s.At(box))
	}
	return fields
}

func bar(v source.Value) record.Bar {
	var b record.Bar
	limits := v.List()
	if len(limits) != 2 {
		v.Fail("%s takes its lowest and highest, as in [0, 5]", v.Key)
		return b
	}
	score(&b.Low)(limits[0])
	score(&b.High)(limits[1])
	if b.Low > b.High {
		v.Fail("%s runs backwards; write [%d, %d]", v.Key, b.High, b.Low)
	}
	return b.At(0)
}

func (p *parser) start(v source.Value) {
	fields := source.Fields{}
	for _, race := range hero.Races {
		read := func(v source.Value) {
			p.line = v.Line
			p.book.start[race.Code] = p.sectionName(v.Text())
		}
		fields[source.Fold(race.Code)], fields[source.Fold(race.Name)] = read, read
	}
	if !v.IsMap() {
		p.line = v.Line
		name := p.sectionName(v.Text())
		for _, race := range hero.Races {
			p.book.start[race.Code] = name
		}
		return
	}
	v.Read(fields)
}

func (p *parser) counter(v source.Value) {
	if !p.book.Boxes.Add(v.Key, hero.Box(v.Key)) {
		v.Fail("%s is already a box on the sheet; give the counter another name", v.Key)
	}
	p.book.Counters = append(p.book.Counters, record.Counter{Name: hero.Box(v.Key), Bar: bar(v)})
}

func (p *parser) codeName(v source.Value) {
	code, name := strings.ToUpper(v.Key), v.Text()
	p.book.codes.Add(code, code)
	if name == "" {
		return
	}
	if other, taken := p.book.codes.Get(name); taken && other != code {
		v.Fail("%q already names code %s; give this one another name", name, other)
	}
	p.book.codes.Add(name, code)
	p.book.CodeNames[code] = name
}

// declareItem gives the item's use, if it has one, to be read when every name is known.
func (p *parser) declareItem(v source.Value) (use []source.Value) {
	item, redefined := p.book.Items.Get(v.Key)
	if !redefined {
		item = hero.Item{Name: v.Key, Kind: hero.Gear}
	}
	fields := scoreFields(&item.Bonus, hero.Dexterity, hero.Power, hero.Evasion, hero.Charm, hero.Armor, hero.MagicArmor)
	for _, box := range slices.DeleteFunc(slices.Clone(hero.Characteristics), func(b hero.Box) bool { return b == hero.Armor }) {
		fields[source.Fold(string(box.Max()))] = score(item.Raises.At(box))
	}
	var kinds []string
	for _, kind := range hero.Kinds {
		kinds = append(kinds, string(kind))
	}
	fields["kind"] = func(v source.Value) { item.Kind = hero.Kind(v.Word(kinds...)) }
	fields["size"] = func(v source.Value) { item.Size = hero.Size(v.Word(string(hero.Small), string(hero.TwoHanded))) }
	fields["dwarven"], fields["remains"] = source.BoolInto(&item.Dwarven), source.BoolInto(&item.Remains)
	fields["adds power"] = source.BoolInto(&item.AddsPower)
	fields["price"] = func(v source.Value) { p.line = v.Line; item.Price = p.money(v.Text()) }
	fields["use"] = func(v source.Value) { item.Use, use = v.Text(), []source.Value{v} }
	v.Read(fields)
	switch {
	case item.Kind == "":
	case item.Size != hero.SwordSized && item.Kind != hero.Weapon && item.Kind != hero.Ranged:
		v.Fail("%s has a size but is no weapon; add kind: weapon", v.Key)
	case item.AddsPower && item.Kind != hero.Ranged:
		v.Fail("adds power is for ranged weapons; add kind: ranged to %s, or remove it", v.Key)
	case item.Raises != hero.Scores{} && item.Equippable():
		v.Fail("only gear and treasures move a maximum; change the kind of %s, or give it a plain bonus", v.Key)
	}
	if item.Kind == hero.Ranged {
		item.Size = hero.SwordSized // it takes no hand, whatever its size
	}
	p.book.Items.Add(item.Name, item)
	return use
}

// fighter reads the scores of a foe or a companion, along with the fields that only one of them has.
func fighter(v source.Value, own source.Fields) hero.Fighter {
	f := hero.Fighter{Name: v.Key}
	fields := scoreFields(&f.Scores, hero.Dexterity, hero.Power, hero.Evasion, hero.Armor, hero.MagicArmor)
	fields["endurance"] = source.IntInto(&f.Endurance, 1, record.MaxNumber)
	fields["ranged"] = func(v source.Value) { f.Shoots = true; score(&f.ShotPower)(v) }
	for key, read := range own {
		fields[key] = read
	}
	v.Read(fields)
	if f.MaxEndurance = f.Endurance; f.Endurance == 0 {
		v.Fail("%s has no Endurance, and would be dead already; add a score such as endurance: 4", v.Key)
	}
	if v.Key == scene.You {
		v.Fail("%s is what the hero is called; choose another name", v.Key)
	}
	return f
}

func (p *parser) declareFoe(v source.Value) {
	var foe hero.Foe
	foe.Fighter = fighter(v, source.Fields{"loot": func(v source.Value) {
		for _, entry := range v.List() {
			p.line = entry.Line
			p.loot(&foe, entry.Text())
		}
	}})
	p.book.Foes.Add(foe.Name, foe)
}

func (p *parser) loot(foe *hero.Foe, text string) {
	switch money, isMoney := ParseMoney(text); {
	case !isMoney:
		foe.Loot = foe.Loot.Append(p.item(text))
	case strings.Contains(source.Fold(text), "gold"):
		foe.Gold += int(money / hero.GoldCoin)
	default:
		foe.Loose += money
	}
}

func (p *parser) declareCompanion(v source.Value) {
	var c hero.Companion
	c.Fighter = fighter(v, source.Fields{
		"code": func(v source.Value) {
			p.line = v.Line
			c.Code = p.code(v.Text())
			p.book.codes.Add(c.Code, c.Code)
		},
		"traits": func(v source.Value) {
			for _, trait := range v.Texts() {
				c.Traits = c.Traits.With(source.Straighten(trait))
			}
		},
		"gear": func(v source.Value) {
			for _, entry := range v.List() {
				p.line = entry.Line
				c.Gear = c.Gear.Append(p.item(entry.Text()))
			}
		},
	})
	p.book.Companions.Add(c.Name, c)
}
