package book

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// commonVerbs are those of every book.
var commonVerbs = map[string]Verb{
	"note":  {Places: Anywhere, Read: func(p *Parser, args string) Effect { return p.note(args, false) }},
	"erase": {Places: Anywhere, Read: func(p *Parser, args string) Effect { return p.note(args, true) }},
	"gain":  {Places: Anywhere, Read: func(p *Parser, args string) Effect { return p.gain(args, false) }},
	"lose":  {Places: Anywhere, Read: func(p *Parser, args string) Effect { return p.gain(args, true) }},
	"set":   {Places: Anywhere, Read: (*Parser).set},
	"take":  {Places: Anywhere, Read: func(p *Parser, args string) Effect { return Take{p.Item(args)} }},
	"drop":  {Places: Anywhere, Read: func(p *Parser, args string) Effect { return Drop{p.Item(args)} }},
	"memorize": {Places: Anywhere, Read: func(p *Parser, args string) Effect {
		return Memorize{Section: p.SectionName(args)}
	}},
	"recall": {Places: Anywhere, Read: func(p *Parser, args string) Effect {
		return Memorize{Section: p.SectionName(args), Second: true}
	}},
	"roll":   {Kind: TestKind, Places: InSection, Read: (*Parser).roll},
	"ending": {Kind: EndingKind, Places: InSection, NeverOnce: true, Read: (*Parser).ending},
	"go": {Kind: GoKind, Places: InSection | InUse, NeverOnce: true, Read: func(p *Parser, args string) Effect {
		return Go{p.target(args)}
	}},
}

// directives are the words after "@" that shape a section, and have no effect of their own.
var directives = []string{"if", "else", "end", "title", "recurring", "once"}

func (b *Book) verb(word string) (Verb, bool) {
	if v, known := commonVerbs[word]; known {
		return v, true
	}
	v, known := b.vocabulary.Verbs[word]
	return v, known
}

// rule reads a rule without its "@". It gives nil if the verb is of no use here.
func (p *Parser) rule(text string, at Places) *Rule {
	word, args := FirstWord(text)
	v, known := p.book.verb(word)
	if known && v.Places&at != 0 {
		return &Rule{Line: p.line, Verb: word, Kind: v.Kind, Effect: v.Read(p, args)}
	}
	others := slices.Concat(directives, slices.Sorted(maps.Keys(p.book.vocabulary.LinkWords)))
	switch {
	case !known && !slices.Contains(others, word):
		p.unknownVerb(word, append(p.book.Verbs(), others...))
	case at == InSection:
		p.Fail("@%s belongs on a link, as in - [Go on](#12) @%s", word, text)
	case at == OnLink:
		p.Fail("@%s cannot stand on a link; put it in the section that the link leads to", word)
	default:
		p.Fail("an item's use cannot be %s; write a change such as gain 3 %s", word, p.book.vocabulary.Advice.Box)
	}
	return nil
}

func (p *Parser) unknownVerb(word string, known []string) {
	hasIt := func(v Vocabulary) bool {
		_, isVerb := v.Verbs[word]
		return isVerb || v.LinkWords[word] != nil
	}
	if p.refuseForeign("@"+word, hasIt) {
		return
	}
	const remedy = `see the book format for the rules, or write \@ to start a line of prose with @`
	p.Fail("no rule named @%s; %s", word, source.Suggest(word, known, remedy))
}

// refuseForeign reports a word that belongs to another system than the book's, if it does.
func (p *Parser) refuseForeign(word string, hasIt func(Vocabulary) bool) bool {
	for _, other := range p.systems {
		if other.Name != p.book.System && hasIt(other.New(source.Value{}).Vocabulary()) {
			p.Fail("%s belongs to the %s rules, and this book has rules: %s; remove it, or write rules: %[2]s",
				word, other.Name, p.book.System)
			return true
		}
	}
	return false
}

func (p *Parser) use(text string) *Rule {
	return p.rule(strings.TrimPrefix(source.Straighten(text), "@"), InUse)
}

// Use reads an item's use. The sheet keeps that as text, so it may come from an older edition or from the reader.
func (b *Book) Use(text string) (*Rule, error) {
	if rule, ok := b.uses[text]; ok {
		return rule, nil
	}
	p := &Parser{book: b, report: &source.Report{}}
	rule := p.use(text)
	if problems, faulty := errors.AsType[source.Problems](p.report.Err()); faulty {
		return nil, errors.New(problems[0].Message)
	}
	return rule, nil
}

// Options says how to read each part after a rule's commas. A reader takes the words after the option's name.
type Options map[string]func(rest string)

// Options reads the parts after a rule's commas.
func (p *Parser) Options(verb string, parts []string, options Options) {
	for _, part := range parts {
		name, rest := FirstWord(part)
		if read, known := options[name]; known {
			read(rest)
		} else {
			p.Fail("@%s has no option %q; %s", verb, part, source.OneOf(name, slices.Sorted(maps.Keys(options))))
		}
	}
}

// Flag gives the reader of an option that is one word.
func (p *Parser) Flag(on *bool) func(string) {
	return func(rest string) {
		*on = true
		if rest != "" {
			p.Fail("found %q after an option; put a comma between options", rest)
		}
	}
}
