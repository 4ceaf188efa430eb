package book

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/text/source"
)

// This file reads the names and numbers in a rule. Each reader reports what is wrong, and gives something harmless.

// LookUp finds a name, or says what was probably meant.
func LookUp[T any](p *Parser, names *source.Names[T], kind, name, remedy string) T {
	name = Unquote(name)
	value, ok := names.Get(name)
	switch {
	case name == "":
		p.Fail("the name of the %s is missing; add it", kind)
	case !ok && !p.report.Full():
		p.unknown("no %s named %s; %s", kind, name, p.report.Suggest(name, names.Names(), remedy))
	}
	return value
}

// Item reads the name of an item.
func (p *Parser) Item(name string) Item {
	return LookUp(p, &p.book.Items, "item", name, "add it under items in the front matter")
}

// Box reads the name of a score or a counter. An unknown one gives a box with no name.
func (p *Parser) Box(name string) *Box {
	vocabulary := &p.book.vocabulary
	if vocabulary.Respell != nil {
		if box, ok := p.book.Boxes.Get(vocabulary.Respell.Replace(source.Fold(name))); ok {
			return box
		}
	}
	if box := LookUp(p, &p.book.Boxes, "score or counter", name, vocabulary.Advice.Boxes); box != nil {
		return box
	}
	return &Box{}
}

var codeWord = regexp.MustCompile(`^[\pL\pN_-]+$`)

// Code reads a code, or the name of one.
func (p *Parser) Code(name string) string {
	name = Unquote(name)
	code, ok := p.book.Code(name)
	if !ok && !codeWord.MatchString(name) {
		remedy := p.report.Suggest(name, p.book.codes.Names(), "write one such as K1, and one to a rule")
		p.unknown("%q is not a code; %s", name, remedy)
	}
	return code
}

// DeclareCode reads a code, and makes it known to the book's conditions.
func (p *Parser) DeclareCode(name string) string {
	code := p.Code(name)
	p.book.codes.Add(code, code)
	return code
}

// SectionName reads the name of a section, and gives it as the section spells it.
func (p *Parser) SectionName(name string) string {
	name = strings.TrimPrefix(Unquote(name), "#")
	if s := p.book.Section(name); s != nil {
		return s.Name
	}
	if name == "" {
		p.Fail("the name of the section is missing; add it")
	} else if !p.report.Full() {
		remedy := p.report.Suggest(name, p.book.SectionNames(), "start one with ## "+name)
		p.report.AddKind(BrokenLink, p.line, "no section named %s; %s", name, remedy)
	}
	return name
}

// target reads where a link or "@go" leads.
func (p *Parser) target(name string) string {
	if word := strings.TrimPrefix(source.Fold(name), "#"); IsRemembered(word) {
		return word
	}
	return p.SectionName(name)
}

// linkTarget is [Parser.target], but lets a draft have broken links, which lead to "".
func (p *Parser) linkTarget(name string) string {
	if !p.draft {
		return p.target(name)
	}
	strict := Parser{book: p.book, report: p.report.Aside(), line: p.line}
	target := strict.target(name)
	if problems, broken := errors.AsType[source.Problems](strict.report.Err()); broken {
		p.book.Unwritten = append(p.book.Unwritten, problems...)
		return ""
	}
	return target
}

// Number reads a whole number that is at least low. example shows one in its place.
func (p *Parser) Number(text string, low int, example string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > record.MaxNumber {
		p.Fail("found %q where a whole number from %d to %d should be, as in %s", text, low, record.MaxNumber, example)
		return max(low, 0)
	}
	return n
}

// Unquote takes the spaces and one pair of quotes from round a name.
func Unquote(name string) string {
	name = strings.TrimSpace(name)
	if len(name) >= 2 && name[0] == name[len(name)-1] && (name[0] == '"' || name[0] == '\'') {
		return name[1 : len(name)-1]
	}
	return name
}

// Split cuts text at each separator, in any letter case, that stands outside quotes.
func Split(text, separator string) (parts []string) {
	start, quoted := 0, false
	for i := range len(text) {
		end := i + len(separator)
		switch {
		case text[i] == '"':
			quoted = !quoted
		case quoted || i < start || end > len(text):
		case strings.EqualFold(text[i:end], separator):
			parts = append(parts, strings.TrimSpace(text[start:i]))
			start = end
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// FirstWord cuts off a rule's verb or an option's name, in lower case.
func FirstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return strings.ToLower(word), rest
}
