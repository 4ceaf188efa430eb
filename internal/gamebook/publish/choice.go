package publish

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A choice is a link that a writer has passed, and will print at the end of the passage.
type choice struct {
	link  *book.Link
	aside int  // the passage that the reader must have read, or 0
	shown bool // it stands in this passage's prose, and nothing is left to do before it is taken
}

var (
	endsInNumber = regexp.MustCompile(`^(.*\bto )(\d+)\.?$`)
	contrary     = regexp.MustCompile(`(?i)^(otherwise|if not)\b`)
)

// choiceWords gives a link's result, its text, what it needs, what it does, and where it leads.
func (c *composer) choiceWords(ch choice) string {
	link := ch.link
	var lead string
	if link.Label.Printed != "" {
		lead = "*" + link.Label.Printed + ":* "
	}
	if words, ok := c.ownWords(ch); ok {
		return lead + words
	}
	match := endsInNumber.FindStringSubmatch(link.Text)
	switch {
	case ch.aside != 0:
		lead += "If you read " + number(ch.aside) + " just now, you may take the choice that it offered. "
	case match == nil || !strings.EqualFold(match[1], "turn to "): // which the action says anyway
		lead += stopped(link.Text) + " "
	}
	action := c.action(link)
	if needs := book.Both(link.If, link.Requires); needs != nil {
		return lead + c.words.Proviso(needs) + ", " + action + "."
	}
	return lead + book.Capital(action) + "."
}

// action says what a link does, and where it leads.
func (c *composer) action(link *book.Link) string {
	var clauses []string
	for _, rule := range link.Rules {
		clauses = append(clauses, rule.Effect.Words(c.words))
	}
	turn := c.words.TurnTo(link.Target)
	if link.Mark == "" {
		return prose.List(append(clauses, turn), "and")
	}
	box := c.words.TickBox(link.Mark)
	return fmt.Sprintf("%s (unless %s is ticked, first tick it and %s)", turn, box, prose.List(clauses, "and"))
}

// ownWords gives a link's text, and reports if that says everything already: its number, and the codes that it asks
// about. An imported link's often does.
func (c *composer) ownWords(ch choice) (string, bool) {
	link := ch.link
	match := endsInNumber.FindStringSubmatch(link.Text)
	if match == nil || match[2] != link.Target || link.Rules != nil || link.Requires != nil || ch.aside != 0 {
		return "", false
	}
	for _, touch := range book.TouchesOf(link.If) {
		said := contrary.MatchString(link.Text) || strings.Contains(strings.ToUpper(link.Text), touch.Fact.Name)
		if touch.Fact.Kind != book.CodeFact || !said {
			return "", false
		}
		c.words.Use(book.CodesTopic)
	}
	return prose.Escape(match[1]) + number(c.Section(link.Target).Index) + ".", true
}
