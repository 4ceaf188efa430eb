package book

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A place is where a rule can stand.
type place uint8

const (
	inSection place = 1 << iota
	onLink
	inUse
	anywhere = inSection | onLink | inUse
)

type verb struct {
	places place
	read   func(p *parser, args string) Effect
}

var verbs = map[string]verb{
	"note":     {anywhere, func(p *parser, args string) Effect { return Note{Code: p.code(args)} }},
	"erase":    {anywhere, func(p *parser, args string) Effect { return Note{p.code(args), true} }},
	"gain":     {anywhere, func(p *parser, args string) Effect { return p.change(args, false) }},
	"lose":     {anywhere, func(p *parser, args string) Effect { return p.change(args, true) }},
	"set":      {anywhere, (*parser).set},
	"take":     {anywhere, func(p *parser, args string) Effect { return Take{Item: p.item(args)} }},
	"loot":     {anywhere, func(p *parser, args string) Effect { return Take{p.item(args), true} }},
	"drop":     {anywhere, func(p *parser, args string) Effect { return Drop{p.item(args).Name} }},
	"rest":     {anywhere, (*parser).rest},
	"recruit":  {anywhere, (*parser).recruit},
	"part":     {anywhere, func(p *parser, args string) Effect { return Part{p.companion(args).Name} }},
	"memorize": {anywhere, func(p *parser, args string) Effect { return Memorize{Section: p.sectionName(args)} }},
	"recall":   {anywhere, func(p *parser, args string) Effect { return Memorize{p.sectionName(args), true} }},
	"pay":      {onLink, (*parser).pay},
	"check":    {inSection, (*parser).check},
	"roll":     {inSection, (*parser).roll},
	"fight":    {inSection, (*parser).fight},
	"go":       {inSection | inUse, func(p *parser, args string) Effect { return Go{p.target(args)} }},
	"ending":   {inSection, (*parser).ending},
	"shop":     {inSection, func(_ *parser, args string) Effect { return Shop{unquote(args)} }},
	"sells":    {inSection, (*parser).sells},
	"buys":     {inSection, (*parser).buys},
}

// effect reads a rule without its "@". It gives nil if the verb is of no use here.
func (p *parser) effect(text string, at place) Effect {
	word, args := firstWord(text)
	v, known := verbs[word]
	others := []string{"if", "else", "end", "title", "recurring", "once", "special"}
	switch {
	case known && v.places&at != 0:
		return v.read(p, args)
	case !known && !slices.Contains(others, word):
		p.fail("no rule named @%s; %s", word, source.Suggest(word, append(slices.Sorted(maps.Keys(verbs)), others...),
			`see the book format for the rules, or write \@ to start a line of prose with @`))
	case at == inSection:
		p.fail("@%s belongs on a link, as in - [Go on](#12) @%s", word, text)
	case at == onLink:
		p.fail("@%s cannot stand on a link; put it in the section that the link leads to", word)
	default:
		p.fail("an item's use cannot be %s; write a change such as gain 3 endurance", word)
	}
	return nil
}

func (p *parser) use(text string) Effect {
	return p.effect(strings.TrimPrefix(source.Straighten(text), "@"), inUse)
}

// Use reads an item's use, which the sheet keeps as text, so that it may come from an older edition or from the reader.
func (b *Book) Use(text string) (Effect, error) {
	if effect, ok := b.uses[text]; ok {
		return effect, nil
	}
	p := &parser{book: b, report: &source.Report{}}
	effect := p.use(text)
	if problems, faulty := errors.AsType[source.Problems](p.report.Err()); faulty {
		return nil, errors.New(problems[0].Message)
	}
	return effect, nil
}

// options reads the parts after a rule's commas. Each reader takes the words after the option's name.
func (p *parser) options(rule string, parts []string, readers map[string]func(string)) {
	for _, part := range parts {
		name, rest := firstWord(part)
		if read, known := readers[name]; known {
			read(rest)
		} else {
			p.fail("@%s has no option %q; %s", rule, part, source.OneOf(name, slices.Sorted(maps.Keys(readers))))
		}
	}
}

// flag gives the reader of an option that is one word.
func (p *parser) flag(dst *bool) func(string) {
	return func(rest string) {
		if *dst = true; rest != "" {
			p.fail("found %q after an option; put a comma between options", rest)
		}
	}
}

var amountText = regexp.MustCompile(`^(\S+(?: ?[+-] ?\d+)?) (.+)$`)

func (p *parser) change(args string, lose bool) Effect {
	parts := split(args, ",")
	c := Change{Lose: lose}
	m := amountText.FindStringSubmatch(parts[0])
	if _, isItem := p.book.Items.Get(unquote(parts[0])); isItem {
		p.fail("%s is an item; write @%s %[1]s", parts[0], prose.Either(lose, "drop", "take"))
		return c
	} else if m == nil {
		p.fail("found %q where an amount and a score should be, as in 2 endurance or 1d6 coins", parts[0])
		return c
	}
	var rolled bool
	if c.Dice, rolled = ParseDice(m[1]); !rolled {
		c.Amount = p.number(m[1], 0, "2 endurance, or plain dice as in 1d6 endurance")
	}
	c.Box = p.box(m[2])
	p.options("lose", parts[1:], map[string]func(string){"nonlethal": p.flag(&c.Nonlethal)})
	if c.Nonlethal && (!lose || c.Box != hero.Endurance) {
		p.fail("nonlethal is only for losing Endurance; remove it")
	}
	return c
}

func (p *parser) set(args string) Effect {
	i := strings.LastIndex(args, " ")
	if i < 0 {
		p.fail("@set takes a counter and a number, as in @set Alarm 0")
		return Set{}
	}
	box := p.box(strings.TrimSuffix(strings.TrimSuffix(args[:i], " to"), " ="))
	if box == hero.Coins || box == hero.Copper {
		p.fail("Coins and Copper share one purse, so neither can be set; use @gain, or @lose 9999 coins to empty it")
	}
	return Set{box, p.number(args[i+1:], -record.MaxNumber, "@set Alarm 0")}
}

func (p *parser) rest(args string) Effect {
	r := Rest{p.book.Rest}
	if args == "" {
		return r
	}
	amounts := map[string]*int{"endurance": &r.Endurance, "magic": &r.Magic, "time": &r.Time}
	for _, part := range split(args, ",") {
		n, name := firstWord(part)
		if dst, known := amounts[strings.ToLower(name)]; known {
			*dst = p.number(n, 0, "@rest 4 endurance")
		} else {
			p.fail("a rest cannot give %q; write amounts such as @rest 4 endurance, 2 magic, 0 time", part)
		}
	}
	return r
}

func (p *parser) recruit(args string) Effect {
	parts := split(args, ",")
	r := Recruit{Companion: p.companion(parts[0])}
	p.options("recruit", parts[1:], map[string]func(string){"forced": p.flag(&r.Forced)})
	return r
}

func (p *parser) pay(args string) Effect {
	parts := split(args, " to ")
	return Pay{p.money(parts[0]), unquote(strings.Join(parts[1:], " to "))}
}

func (p *parser) ending(args string) Effect {
	kinds := []string{string(Victory), string(Defeat), string(Neutral)}
	if !slices.Contains(kinds, strings.ToLower(args)) {
		p.fail("no ending named %q; %s", args, source.OneOf(args, kinds))
	}
	return Ending(strings.ToLower(args))
}

func (p *parser) sells(args string) Effect {
	parts := split(args, " for ")
	if _, whole := p.book.Items.Get(args); len(parts) > 1 && !whole {
		last := len(parts) - 1
		return Sells{p.item(strings.Join(parts[:last], " for ")), p.money(parts[last])}
	}
	item := p.item(args)
	if item.Name != "" && item.Price == 0 {
		p.fail("%s has no price; write @sells %[1]s for 5 coins, or give the item a price", item.Name)
	}
	return Sells{item, item.Price}
}

func (p *parser) buys(args string) Effect {
	var b Buys
	if !strings.EqualFold(args, "anything") {
		for _, name := range split(args, ",") {
			b.Items = append(b.Items, p.item(name).Name)
		}
	}
	return b
}
