package book

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
)

const maxBrackets = 30

var conditionToken = regexp.MustCompile(`"[^"]*"|[()]|[<>=!]+|[^\s()<>=!]+`)

// A conditionParser reads this grammar by recursive descent:
//
//	any = all {"or" all}
//	all = one {"and" one}
//	one = "not" one | "(" any ")" | keyword name | name relation number | name
type conditionParser struct {
	*Parser
	tokens []string
	depth  int
	broken bool // one fault of grammar is enough for a line
}

// Condition reads a condition.
func (p *Parser) Condition(text string) Condition {
	c := conditionParser{Parser: p, tokens: conditionToken.FindAllString(text, -1)}
	condition := c.any()
	if len(c.tokens) > 0 {
		c.stop("found %q after the condition; join conditions with and or or", c.tokens[0])
	}
	return condition
}

// stop reports a fault of grammar, and gives up on the rest of the line.
func (c *conditionParser) stop(format string, args ...any) {
	if !c.broken {
		c.Fail(format, args...)
	}
	c.broken = true
	c.tokens = nil
}

// accept takes the next token if it is that word.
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
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > maxBrackets {
		c.stop("this condition is nested more than %d deep; simplify it", maxBrackets)
	}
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
		return Has(c.Item(c.name()).Name)
	case c.accept("visited"):
		return c.visited(c.name())
	}
	for keyword, read := range c.book.vocabulary.Conditions {
		if c.accept(keyword) {
			return read(c.Parser, c.name())
		}
	}
	name := c.name()
	switch {
	case name == "":
		c.stop("a condition is missing; write one such as %s", c.book.vocabulary.Advice.Conditions)
		return All{}
	case len(c.tokens) > 0 && isRelation(c.tokens[0]):
		return c.compare(name)
	}
	return c.code(name)
}

func isRelation(token string) bool { return strings.ContainsAny(token[:1], "<>=!") }

// name reads the words up to the next one of the grammar's own.
func (c *conditionParser) name() string {
	end := slices.IndexFunc(c.tokens, func(token string) bool {
		return isRelation(token) || slices.Contains([]string{"and", "or", "not", "(", ")"}, strings.ToLower(token))
	})
	if end < 0 {
		end = len(c.tokens)
	}
	name := strings.Join(c.tokens[:end], " ")
	c.tokens = c.tokens[end:]
	return Unquote(name)
}

func (c *conditionParser) compare(name string) Condition {
	sign := strings.Replace(c.tokens[0], "==", "=", 1)
	c.tokens = c.tokens[1:]
	if _, known := relations[sign]; !known {
		c.Fail("%s is no comparison; use one of = != < <= > >=", sign)
	}
	box := c.Box(name)
	value := c.Number(c.name(), -record.MaxNumber, c.book.vocabulary.Advice.Box+" >= 5")
	return &Compare{Box: box, Relation: sign, Value: value}
}

func (c *conditionParser) visited(name string) Condition {
	section := c.section
	if name != "" {
		section = c.book.Section(c.SectionName(name))
	}
	if section == nil {
		return All{}
	}
	section.Watched = true
	return Visited(section.Name)
}

// code reads a name that stands alone, which is a code or the system's word for one.
func (c *conditionParser) code(name string) Condition {
	systemCodes := c.book.vocabulary.Codes
	i := slices.IndexFunc(systemCodes, func(s SystemCode) bool { return strings.EqualFold(s.Name, name) })
	code, isCode := c.book.Code(name)
	if i < 0 {
		i = slices.IndexFunc(systemCodes, func(s SystemCode) bool { return s.Code == code })
	}
	switch {
	case i >= 0:
		return systemCodes[i].Condition
	case isCode:
		return Code(code)
	}
	c.unknown("%s is not a condition; %s", name, c.conditionRemedy(name))
	return Code(name)
}

// conditionRemedy says what was probably meant by a name that is no condition.
func (c *conditionParser) conditionRemedy(name string) string {
	advice := c.book.vocabulary.Advice
	if _, isItem := c.book.Items.Get(name); isItem {
		return "write has " + name
	}
	if advice.ForName != nil && advice.ForName(name) != "" {
		return advice.ForName(name)
	}
	if _, isBox := c.book.Boxes.Get(name); isBox {
		return "compare it with a number, as in " + name + " >= 1"
	}
	known := slices.Clone(c.book.codes.Names())
	for _, code := range c.book.vocabulary.Codes {
		known = append(known, cmp.Or(code.Name, code.Code))
	}
	return c.report.Suggest(name, known, "write one such as "+advice.Conditions)
}
