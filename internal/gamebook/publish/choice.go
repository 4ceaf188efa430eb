package publish

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

var results = map[string]string{
	"great": "On a great success", "moderate": "On a moderate success", "success": "If you succeed", "fail": "If you fail",
	"win": "If you win", "flee": "If you flee", "lose": "If you lose",
}

// choice gives a link's result, its text, what it needs, what it does, and where it leads.
func (c *composer) choice(ch choice) string {
	lead, text := results[ch.Label.Text], stopped(ch.Text)+" "
	if l := ch.Label; lead == "" && l.Text != "" {
		lead = strings.TrimSuffix(fmt.Sprintf("On a roll of %d to %d", l.Low, l.High), fmt.Sprint(" to ", l.Low))
	}
	if lead != "" {
		lead = "*" + lead + ":* "
	}
	if words, ok := c.saysItself(ch); ok {
		return lead + words
	}
	if ch.aside != 0 {
		text = "If you read " + number(ch.aside) + " just now, you may take the choice that it offered. "
	} else if m := endsInNumber.FindStringSubmatch(ch.Text); m != nil && strings.EqualFold(m[1], "turn to ") {
		text = ""
	}
	var needs book.All
	if ch.If != nil {
		needs = append(needs, ch.If)
	}
	if ch.Special {
		needs = append(needs, book.Compare{Box: hero.Magic, Relation: ">=", Value: 1})
	}
	var clauses []string
	for _, rule := range ch.Rules {
		clauses = append(clauses, c.clause(rule.Effect))
	}
	action := prose.List(append(clauses, c.turnTo(ch.Target)), "and")
	if ch.Mark != "" {
		action = fmt.Sprintf("%s (unless %s is ticked, first tick it and %s)", c.turnTo(ch.Target), c.box(ch.Mark), prose.List(clauses, "and"))
	}
	if needs != nil {
		return lead + text + c.proviso(needs) + ", " + action + "."
	}
	return lead + text + capital(action) + "."
}

// stopped gives a link's text as a sentence.
func stopped(text string) string {
	text = capital(strings.TrimSpace(prose.Escape(text)) + ".")
	if last, _ := utf8.DecodeLastRuneInString(text[:len(text)-1]); strings.ContainsRune(".!?…”’:", last) {
		return text[:len(text)-1]
	}
	return text
}

var (
	endsInNumber = regexp.MustCompile(`^(.*\bto )(\d+)\.?$`)
	contrary     = regexp.MustCompile(`(?i)^(otherwise|if not)\b`)
)

// saysItself gives the words of a link that already name its number, and the codes that it asks about, as an imported one's do.
func (c *composer) saysItself(ch choice) (string, bool) {
	m := endsInNumber.FindStringSubmatch(ch.Text)
	if m == nil || m[2] != ch.Target || ch.Rules != nil || ch.Special || ch.aside != 0 {
		return "", false
	}
	for leaf := range book.Leaves(ch.If) {
		code, isCode := leaf.(book.Code)
		if !isCode || !contrary.MatchString(ch.Text) && !strings.Contains(strings.ToUpper(ch.Text), string(code)) {
			return "", false
		}
		c.uses["codes"] = true
	}
	return prose.Escape(m[1]) + number(c.Section(ch.Target).Index) + ".", true
}
