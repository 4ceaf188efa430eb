package book

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
)

func (p *parser) check(args string) Effect {
	var c Check
	parts := split(args, ",")
	i := strings.LastIndex(parts[0], " ")
	if i < 0 {
		p.fail("@check takes a score and a difficulty, as in @check Charm 10")
		return c
	}
	c.Difficulty = p.number(parts[0][i+1:], -record.MaxNumber, "@check Charm 10")
	for _, name := range split(parts[0][:i], "+") {
		box := p.box(name)
		if box != "" && !slices.Contains(hero.Characteristics, box) {
			p.fail("a check adds characteristics, and %s is none; for a bonus write , +1 if %s >= 1", name, name)
		}
		c.Scores = c.Scores.Append(box)
	}
	for _, part := range parts[1:] {
		if !strings.HasPrefix(part, "+") && !strings.HasPrefix(part, "-") {
			p.options("check", []string{part}, map[string]func(string){"party": p.flag(&c.Party)})
			continue
		}
		words := split(part, " if ")
		bonus := Bonus{Value: p.number(strings.ReplaceAll(words[0], " ", ""), -record.MaxNumber, "+2 if has Rope")}
		if len(words) > 1 {
			bonus.If = p.condition(strings.Join(words[1:], " if "))
		}
		c.Bonuses = append(c.Bonuses, bonus)
	}
	return c
}

func (p *parser) roll(args string) Effect {
	expr, ok := ParseDice(args)
	if !ok {
		p.fail("found %q where plain dice should be, as in @roll 2d6; the most is 20d100", args)
	}
	return Roll{expr}
}

func (p *parser) fight(args string) Effect {
	var f Fight
	parts := split(args, ",")
	for _, name := range split(parts[0], " and ") {
		p.addFoes(&f.Encounter, name)
	}
	number := func(dst *int, low int, example string) func(string) {
		return func(text string) { *dst = p.number(text, low, example) }
	}
	readers := map[string]func(string){
		"surprised": p.flag(&f.Surprised), "confined": p.flag(&f.Confined), "duel": p.flag(&f.Duel), "ranged": p.flag(&f.Ranged),
		"engage":         number(&f.Engage, 1, "engage 1"),
		"escape":         number(&f.Escape, 1, "escape 9"),
		"retreat":        number(&f.Retreat, 1, "retreat 3"),
		"assistants":     number(&f.Assistants, 0, "assistants 2"),
		"non-combatants": number(&f.NonCombatants, 0, "non-combatants 1"),
		"yields":         func(text string) { f.Yields, f.YieldAt = true, p.number(text, 0, "yields 2") },
	}
	for _, part := range parts[1:] {
		if _, isFoe := p.book.Foes.Get(strings.TrimLeft(part, "0123456789 ")); isFoe {
			p.fail("%s is a foe, not an option; join foes with and, as in @fight %s and %[1]s", part, parts[0])
		} else {
			p.options("fight", []string{part}, readers)
		}
	}
	for _, foe := range f.Foes.All() {
		if f.Yields && foe.Alive() && !f.Standing(foe) {
			p.fail("%s has %d Endurance, and would yield before the first blow; lower the number after yields", foe.Name, foe.Endurance)
		}
	}
	return f
}

// addFoes reads "Wolf" or "2 Rat".
func (p *parser) addFoes(e *hero.Encounter, text string) {
	n := 1
	if _, named := p.book.Foes.Get(text); !named {
		word, rest := firstWord(text)
		if _, err := strconv.Atoi(word); err == nil && rest != "" {
			n, text = p.number(word, 1, "@fight 2 Rat"), rest
		}
	}
	foe := lookUp(p, &p.book.Foes, "foe", text, "add it under foes in the front matter")
	if err := e.Add(foe, n); err != nil {
		p.fail("%v; split this one", err)
	}
}
