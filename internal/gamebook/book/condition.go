package book

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Condition is one of the types below.
type Condition interface{ condition() }

// The conditions.
type (
	// Code holds if the code is on the sheet. A race, class or sex is read as its code.
	Code string
	// Has holds if the item is carried.
	Has string
	// With holds if a living companion has the name or trait.
	With string
	// Visited holds if the reader has been in the section.
	Visited string
	// Compare tests the number in a box.
	Compare struct {
		Box      hero.Box
		Relation string
		Value    int
	}
	// Not holds if its condition does not.
	Not struct{ Condition }
	// All holds if each of its conditions does.
	All []Condition
	// Any holds if one of its conditions does.
	Any []Condition
)

func (Code) condition()    {}
func (Has) condition()     {}
func (With) condition()    {}
func (Visited) condition() {}
func (Compare) condition() {}
func (All) condition()     {}
func (Any) condition()     {}

// Passes reports if n stands in the relation to the value.
func (c Compare) Passes(n int) bool {
	switch {
	case n < c.Value:
		return c.Relation == "<" || c.Relation == "<=" || c.Relation == "!="
	case n > c.Value:
		return c.Relation == ">" || c.Relation == ">=" || c.Relation == "!="
	}
	return c.Relation == "=" || c.Relation == "<=" || c.Relation == ">="
}

var opposites = map[string]string{"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

// As gives the comparison that passes when this one comes out as wanted.
func (c Compare) As(want bool) Compare {
	if !want {
		c.Relation = opposites[c.Relation]
	}
	return c
}

const maxBrackets = 30

var (
	conditionToken = regexp.MustCompile(`"[^"]*"|[()]|[<>=!]+|[^\s()<>=!]+`)
	relations      = []string{"=", "!=", "<", "<=", ">", ">="}
)

// conditionParser reads: any = all {"or" all}; all = one {"and" one}; one = "not" one | "(" any ")" | words.
type conditionParser struct {
	*parser
	tokens []string
	depth  int
	broken bool // one fault of grammar is enough for a line
}

func (p *parser) condition(text string) Condition {
	c := conditionParser{parser: p, tokens: conditionToken.FindAllString(text, -1)}
	cond := c.any()
	if len(c.tokens) > 0 {
		c.stop("found %q after the condition; join conditions with and or or", c.tokens[0])
	}
	return cond
}

func (c *conditionParser) stop(format string, args ...any) {
	if !c.broken {
		c.fail(format, args...)
	}
	c.broken, c.tokens = true, nil
}

func (c *conditionParser) accept(word string) bool {
	if len(c.tokens) == 0 || !strings.EqualFold(c.tokens[0], word) {
		return false
	}
	c.tokens = c.tokens[1:]
	return true
}

func (c *conditionParser) any() Condition {
	list := Any{c.all()}
	for c.accept("or") {
		list = append(list, c.all())
	}
	if len(list) == 1 {
		return list[0]
	}
	return list
}

func (c *conditionParser) all() Condition {
	list := All{c.one()}
	for c.accept("and") {
		list = append(list, c.one())
	}
	if len(list) == 1 {
		return list[0]
	}
	return list
}

func (c *conditionParser) one() Condition {
	if c.depth++; c.depth > maxBrackets {
		c.stop("this condition is nested more than %d deep; simplify it", maxBrackets)
	}
	defer func() { c.depth-- }()
	switch {
	case c.accept("not"):
		return Not{c.one()}
	case c.accept("("):
		inner := c.any()
		if !c.accept(")") {
			c.stop("a bracket is never closed; add )")
		}
		return inner
	case c.accept("has"):
		return Has(c.item(c.words()).Name)
	case c.accept("with"):
		return c.with(c.words())
	case c.accept("visited"):
		return c.visited(c.words())
	}
	name := c.words()
	switch {
	case name == "":
		c.stop("a condition is missing; write one such as K1, Dwarf, has Rope or coins >= 5")
		return All{}
	case len(c.tokens) > 0 && isRelation(c.tokens[0]):
		return c.compare(name)
	}
	return c.mark(name)
}

func isRelation(token string) bool { return strings.ContainsAny(token[:1], "<>=!") }

// words reads a name, which runs to the next word of the grammar.
func (c *conditionParser) words() string {
	n := slices.IndexFunc(c.tokens, func(t string) bool {
		return isRelation(t) || slices.Contains([]string{"and", "or", "not", "(", ")"}, strings.ToLower(t))
	})
	if n < 0 {
		n = len(c.tokens)
	}
	name := strings.Join(c.tokens[:n], " ")
	c.tokens = c.tokens[n:]
	return unquote(name)
}

func (c *conditionParser) compare(name string) Condition {
	relation := strings.Replace(c.tokens[0], "==", "=", 1)
	if c.tokens = c.tokens[1:]; !slices.Contains(relations, relation) {
		c.fail("%s is no comparison; use one of %s", relation, strings.Join(relations, " "))
	}
	return Compare{c.box(name), relation, c.number(c.words(), -record.MaxNumber, "coins >= 5")}
}

func (c *conditionParser) visited(name string) Condition {
	section := c.section
	if name != "" {
		section = c.book.Section(c.sectionName(name))
	}
	if section == nil {
		return All{}
	}
	section.Watched = true
	return Visited(section.Name)
}

func (c *conditionParser) with(name string) Condition {
	var known source.Names[string]
	for _, word := range []string{hero.Assistant, hero.NonCombatant} {
		known.Add(word, word)
	}
	for _, companion := range c.book.Companions.Values() {
		for _, word := range append(companion.Traits.Names(), companion.Name) {
			known.Add(word, word)
		}
	}
	return With(lookUp(c.parser, &known, "companion or trait", name, "add it under companions in the front matter"))
}

// mark reads a word on its own: a race, a class, a sex or a code.
func (c *conditionParser) mark(name string) Condition {
	known := slices.Clone(c.book.codes.Names())
	for _, o := range slices.Concat(hero.Races, hero.Classes, hero.Sexes) {
		if strings.EqualFold(o.Name, name) {
			return Code(o.Code)
		}
		known = append(known, o.Name)
	}
	if code, ok := c.book.Code(name); ok {
		return Code(code)
	}
	remedy := source.Suggest(name, known, "write a code such as K1, a race, a class, has Rope, with Mira or coins >= 5")
	if _, isItem := c.book.Items.Get(name); isItem {
		remedy = "write has " + name
	} else if _, isCompanion := c.book.Companions.Get(name); isCompanion {
		remedy = "write with " + name
	} else if _, isBox := c.book.Boxes.Get(name); isBox {
		remedy = "compare it with a number, as in " + name + " >= 1"
	}
	c.unknown("%s is not a condition; %s", name, remedy)
	return Code(name)
}
