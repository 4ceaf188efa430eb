package book

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

var (
	usualCode = regexp.MustCompile(`^(?i)[a-z]{1,2}\d{1,4}$`)
	codeWord  = regexp.MustCompile(`^[\pL\pN_-]+$`)
	moneyText = regexp.MustCompile(`^(?i)(\d{1,4})(?: (copper|coins?|gold)(?: coins?)?)?$`)
	boxWords  = strings.NewReplacer("gold coins", "gold", "gold coin", "gold", "coins", "coins", "coin", "coins",
		"maximum ", "max ", "honour", "honor", "armour", "armor")
)

// Code finds a code by itself or by its name. Any letter and number is a code, whether the book knows it or not.
func (b *Book) Code(name string) (string, bool) {
	if code, ok := b.codes.Get(name); ok {
		return code, true
	}
	return strings.ToUpper(name), usualCode.MatchString(name)
}

// CodeLabel gives a code as the sheet shows it, with its name if it has one.
func (b *Book) CodeLabel(code string) string {
	if name := b.CodeNames[code]; name != "" {
		return code + ": " + name
	}
	return code
}

// lookUp finds a name, or says what was probably meant.
func lookUp[T any](p *parser, names *source.Names[T], kind, name, remedy string) T {
	name = unquote(name)
	value, ok := names.Get(name)
	switch {
	case name == "":
		p.fail("the name of the %s is missing; add it", kind)
	case !ok && !p.report.Full():
		p.unknown("no %s named %s; %s", kind, name, source.Suggest(name, names.Names(), remedy))
	}
	return value
}

func (p *parser) item(name string) hero.Item {
	return lookUp(p, &p.book.Items, "item", name, "add it under items in the front matter")
}

func (p *parser) companion(name string) hero.Companion {
	return lookUp(p, &p.book.Companions, "companion", name, "add them under companions in the front matter")
}

func (p *parser) box(name string) hero.Box {
	if box, ok := p.book.Boxes.Get(boxWords.Replace(source.Fold(name))); ok {
		return box
	}
	return lookUp(p, &p.book.Boxes, "score or counter", name,
		"use a characteristic, coins, gold, copper, honor, infamy or time, or add it under counters in the front matter")
}

func (p *parser) code(name string) string {
	name = unquote(name)
	code, ok := p.book.Code(name)
	if !ok && !codeWord.MatchString(name) {
		p.unknown("%q is not a code; %s", name, source.Suggest(name, p.book.codes.Names(), "write one such as K1, and one to a rule"))
	}
	return code
}

func (p *parser) sectionName(name string) string {
	name = strings.TrimPrefix(unquote(name), "#")
	if s := p.book.Section(name); s != nil {
		return s.Name
	}
	if name == "" {
		p.fail("the name of the section is missing; add it")
	} else if !p.report.Full() {
		p.report.AddKind(BrokenLink, p.line, "no section named %s; %s", name, source.Suggest(name, p.book.SectionNames(), "start one with ## "+name))
	}
	return name
}

// target reads where a link or "@go" leads.
func (p *parser) target(name string) string {
	if word := strings.TrimPrefix(source.Fold(name), "#"); word == Memorized || word == Recalled {
		return word
	}
	return p.sectionName(name)
}

// linkTarget is [parser.target], but lets a draft have broken links.
func (p *parser) linkTarget(name string) string {
	if !p.draft {
		return p.target(name)
	}
	strict := parser{book: p.book, report: &source.Report{File: p.report.File}, line: p.line}
	target := strict.target(name)
	if problems, broken := errors.AsType[source.Problems](strict.report.Err()); broken {
		p.book.Unwritten, target = append(p.book.Unwritten, problems...), ""
	}
	return target
}

func (p *parser) number(text string, low int, example string) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > record.MaxNumber {
		p.fail("found %q where a whole number from %d to %d should be, as in %s", text, low, record.MaxNumber, example)
		return max(low, 0)
	}
	return n
}

// ParseDice reads the plain dice that a book can roll.
func ParseDice(text string) (*scene.Dice, bool) {
	d, err := scene.ParseDice(text)
	if err != nil || d.Sides == 0 {
		return nil, false
	}
	return &d, true
}

// ParseMoney reads "12", "12 coins", "5 copper" or "1 gold".
func ParseMoney(text string) (hero.Money, bool) {
	m := moneyText.FindStringSubmatch(source.Straighten(text))
	if m == nil {
		return 0, false
	}
	n, _ := strconv.Atoi(m[1])
	switch strings.ToLower(m[2]) {
	case "copper":
		return hero.Money(n), true
	case "gold":
		return hero.Money(n) * hero.GoldCoin, true
	}
	return hero.Money(n) * hero.Coin, true
}

func (p *parser) money(text string) hero.Money {
	m, ok := ParseMoney(text)
	if !ok {
		p.fail("%q is not an amount of money; write one such as 5 coins, 3 copper or 1 gold", text)
	}
	return m
}

func unquote(name string) string {
	name = strings.TrimSpace(name)
	if len(name) >= 2 && name[0] == name[len(name)-1] && (name[0] == '"' || name[0] == '\'') {
		return name[1 : len(name)-1]
	}
	return name
}

// split cuts text at each separator, in any letter case, that stands outside quotes.
func split(text, separator string) (parts []string) {
	start, quoted := 0, false
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			quoted = !quoted
		} else if end := i + len(separator); !quoted && i >= start && end <= len(text) && strings.EqualFold(text[i:end], separator) {
			parts, start = append(parts, strings.TrimSpace(text[start:i])), end
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// firstWord cuts off a rule's verb or an option's name, in lower case.
func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return strings.ToLower(word), rest
}
