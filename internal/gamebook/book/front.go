package book

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Format is the newest version of the book format that this program reads.
const Format = 1

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$`)

// frontMatter reads the YAML at the top of a book. lines starts with its opening fence, and is nil if there is none.
//
// The "rules" key is read first, since it decides which others there can be. An item's use is read last, since it can
// name anything.
func (p *Parser) frontMatter(lines []line) {
	entries := p.frontEntries(lines)
	p.chooseSystem(entries)
	if entries == nil && p.blind {
		return
	}
	keys := p.frontKeys()
	for _, entry := range entries {
		p.frontKey(entry, keys)
	}
	b := p.book
	if b.vocabulary.Resolve != nil {
		b.vocabulary.Resolve(p)
	}
	for _, v := range p.uses {
		p.At(v)
		b.uses[v.Text()] = p.use(v.Text())
	}

	b.ID = cmp.Or(b.ID, b.Title)
	if b.Title == "" {
		p.report.Add(lines[0].number, "the book has no title; add a line such as title: My Book")
	}
	b.Language = strings.ReplaceAll(b.Language, "_", "-")
	if !languageTag.MatchString(b.Language) {
		b.Language = "" // a name such as "English" is harmless, but no use to a browser
	}
}

func (p *Parser) frontEntries(lines []line) []source.Value {
	if lines == nil {
		p.blind = true
		return nil
	}
	root, sound := p.report.YAML(join(lines[1:]), lines[0].number+1)
	if !sound {
		p.blind = true
		return nil
	}
	root.Key = "the front matter"
	return root.Entries()
}

// chooseSystem gives the book the rules that it names. If it names none, or none that exist, it gets the default.
func (p *Parser) chooseSystem(entries []source.Value) {
	var declaration source.Value
	name := DefaultSystem
	for _, entry := range entries {
		if source.Fold(entry.Key) == "rules" {
			declaration = entry
			name = p.systemName(entry)
		}
	}
	i := slices.IndexFunc(p.systems, func(s System) bool { return s.Name == name })
	p.book.adopt(p.systems[max(0, i)], declaration)
}

func (p *Parser) systemName(v source.Value) string {
	var names []string
	for _, s := range p.systems {
		names = append(names, s.Name)
	}
	name := ""
	if v.IsMap() {
		v.Fail("rules takes a name; use one of %s", strings.Join(names, ", "))
	} else {
		name = v.Word(names...)
	}
	p.blind = name == ""
	return cmp.Or(name, DefaultSystem)
}

func (p *Parser) frontKeys() source.Fields {
	b := p.book
	keys := source.Fields{
		"title":    source.TextInto(&b.Title),
		"author":   source.TextInto(&b.Author),
		"blurb":    source.TextInto(&b.Blurb),
		"id":       source.TextInto(&b.ID),
		"language": source.TextInto(&b.Language),
		"draft":    source.BoolInto(&p.draft),
		"rules":    func(source.Value) {}, // it has been read
		"format":   checkFormat,
		"start":    p.start,
		"counters": source.Each(p.counter),
		"codes":    source.Each(p.codeName),
		"items":    source.Each(p.item),
	}
	for key, read := range b.vocabulary.Keys {
		keys[key] = func(v source.Value) { read(p, v) }
	}
	return keys
}

func (p *Parser) frontKey(entry source.Value, keys source.Fields) {
	key := source.Fold(entry.Key)
	p.At(entry)
	if read, known := keys[key]; known {
		read(entry)
	} else if !p.refuseForeign("the key "+key, func(v Vocabulary) bool { return v.Keys[key] != nil }) {
		p.Fail("the front matter has no key %q; %s", entry.Key, source.OneOf(key, slices.Sorted(maps.Keys(keys))))
	}
}

func checkFormat(v source.Value) {
	if n := v.Int(1, record.MaxNumber); n > Format {
		v.Fail("this book is in format %d, and this Rollbook reads only format %d; get a newer Rollbook", n, Format)
	}
}

// ReadBar reads the limits of a number, which starts as near 0 as they allow.
func ReadBar(v source.Value) record.Bar {
	limits := v.List()
	if len(limits) != 2 {
		v.Fail("%s takes its lowest and highest, as in [0, 5]", v.Key)
		return record.Bar{}
	}
	bar := record.Bar{
		Low:  limits[0].Int(-record.MaxNumber, record.MaxNumber),
		High: limits[1].Int(-record.MaxNumber, record.MaxNumber),
	}
	if bar.Low > bar.High {
		v.Fail("%s runs backwards; write [%d, %d]", v.Key, bar.High, bar.Low)
	}
	return bar.At(0)
}

func (p *Parser) start(v source.Value) {
	readStarts := p.book.vocabulary.ReadStarts
	switch {
	case !v.IsMap():
		p.book.Starts = []Start{{Section: p.SectionName(v.Text())}}
	case readStarts == nil:
		v.Fail("under these rules everyone starts in the same place; name one section, as in start: 1")
	default:
		p.book.Starts = readStarts(p, v)
	}
}

func (p *Parser) counter(v source.Value) {
	name := scene.Box(v.Key)
	if !p.book.Boxes.Add(v.Key, counterBox(name)) {
		v.Fail("%s is already a box on the sheet; give the counter another name", v.Key)
	}
	p.book.Counters = append(p.book.Counters, record.Counter{Name: name, Bar: ReadBar(v)})
}

func (p *Parser) codeName(v source.Value) {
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

func (p *Parser) item(v source.Value) {
	item := p.book.vocabulary.ReadItem(p, v)
	p.book.Items.Add(item.Name, item)
}

// UseInto gives the reader of an item's "use" key. It stores the text, which is checked once every name is known.
func (p *Parser) UseInto(text *string) func(source.Value) {
	return func(v source.Value) {
		*text = v.Text()
		p.uses = append(p.uses, v)
	}
}
