package book

import (
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

var (
	linkLine = regexp.MustCompile(`^[-*+•–—][\s\x{a0}]+` + // a bullet
		`(?:([\pL\pN–—-]+(?: ?[–—-] ?\d+)?)[\s\x{a0}]*:[\s\x{a0}]*)?` + // perhaps a label and a colon
		`\[((?:[^\[\]\\]|\\.|\[[^\]]*\])*)\][\s\x{a0}]*` + // the text, in square brackets
		`\(([^)]*)\)(.*)$`) // the target in round ones, and the rest
	webAddress = regexp.MustCompile(`^\w+:`)
)

// linkParts are the parts of a line that is a link.
type linkParts struct{ label, text, target, rest string }

// matchLink takes a link's line apart. It reports false if the line is prose.
func matchLink(line string) (linkParts, bool) {
	if !strings.Contains(line, "]") { // far quicker than the pattern
		return linkParts{}, false
	}
	match := linkLine.FindStringSubmatch(line)
	if match == nil {
		return linkParts{}, false
	}
	parts := linkParts{label: match[1], text: match[2], target: match[3], rest: match[4]}
	// A list item with two links and no rule is a sentence.
	isSentence := strings.Contains(parts.rest, "](#") && !strings.Contains(parts.rest, "@")
	return parts, !isSentence && !webAddress.MatchString(parts.target)
}

func (b *bodyParser) link(parts linkParts) {
	target := prose.Unescape(strings.TrimSpace(parts.target))
	if !strings.HasPrefix(target, "#") {
		b.Fail("a link's target starts with #; write (#%s)", target)
	}
	moreText, _, _ := strings.Cut(parts.rest, "@")
	l := &Link{Label: b.label(parts.label), Text: prose.Inline(parts.text + moreText), Target: b.linkTarget(target)}
	if strings.TrimSpace(parts.text) == "" {
		b.Fail("this link has no text; write what the reader does between [ and ]")
	}

	spaced := " " + source.Straighten(strings.ReplaceAll(parts.rest, "@", " @"))
	var conditions, requirements All
	once, hasRules := false, false
	for _, text := range Split(spaced, " @")[1:] {
		word, rest := FirstWord(text)
		requirement := b.book.vocabulary.LinkWords[word]
		switch {
		case word == "if":
			conditions = append(conditions, b.Condition(rest))
		case word == "once" && rest == "":
			once = true
		case requirement != nil && rest == "":
			requirements = append(requirements, requirement)
		default:
			hasRules = true
			if rule := b.rule(text, OnLink); rule != nil {
				l.Rules = append(l.Rules, rule)
			}
		}
	}
	l.If = conditions.simplest()
	l.Requires = requirements.simplest()
	l.payFirst()
	if hasRules {
		b.marked = append(b.marked, markable{name: "to " + l.Target, link: l, once: once})
	} else if once {
		b.Fail("@once makes a link's rules run once, and this link has none; "+
			"to close it after one use, write @if not visited %s", l.Target)
	}
	b.addLink(l)
}

// simplest gives nil for no conditions, and one by itself.
func (c All) simplest() Condition {
	switch len(c) {
	case 0:
		return nil
	case 1:
		return c[0]
	}
	return c
}

// Both joins two conditions, either of which can be nil.
func Both(first, second Condition) Condition {
	if first == nil {
		return second
	}
	if second == nil {
		return first
	}
	return All{first, second}
}

// payFirst works out the link's price, and moves its payments to the front.
// They are then made from the purse that opened the link.
func (l *Link) payFirst() {
	var payments, others []*Rule
	for _, rule := range l.Rules {
		if payment, ok := rule.Effect.(Payment); ok {
			l.Price = payment.AddTo(l.Price)
			payments = append(payments, rule)
		} else {
			others = append(others, rule)
		}
	}
	l.Rules = append(payments, others...) //nolint:gocritic // payments is not used again
}
