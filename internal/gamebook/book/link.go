package book

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

var (
	linkLine = regexp.MustCompile(`^[-*+•–—][\s\x{a0}]+(?:([\pL\pN–—-]+(?: ?[–—-] ?\d+)?)[\s\x{a0}]*:[\s\x{a0}]*)?` +
		`\[((?:[^\[\]\\]|\\.|\[[^\]]*\])*)\][\s\x{a0}]*\(([^)]*)\)(.*)$`)
	webAddress = regexp.MustCompile(`^\w+:`)
)

// matchLink gives a link's label, text, target and the rest of its line, or nil if the line is prose.
func matchLink(text string) []string {
	if !strings.Contains(text, "]") {
		return nil
	}
	m := linkLine.FindStringSubmatch(text)
	if m == nil || webAddress.MatchString(m[3]) || strings.Contains(m[4], "](#") && !strings.Contains(m[4], "@") {
		return nil
	}
	return m[1:]
}

func (b *bodyParser) link(m []string) {
	label, text, target := m[0], m[1], prose.Unescape(strings.TrimSpace(m[2]))
	if !strings.HasPrefix(target, "#") {
		b.fail("a link's target starts with #; write (#%s)", target)
	}
	parts := split(" "+source.Straighten(strings.ReplaceAll(m[3], "@", " @")), " @")
	after, _, _ := strings.Cut(m[3], "@")
	l := &Link{Label: b.label(label), Text: prose.Inline(text + after), Target: b.linkTarget(target)}
	if strings.TrimSpace(text) == "" {
		b.fail("this link has no text; write what the reader does between [ and ]")
	}
	for _, part := range parts[1:] {
		switch verb, rest := firstWord(part); {
		case verb == "if" && l.If != nil:
			l.If = All{l.If, b.condition(rest)}
		case verb == "if":
			l.If = b.condition(rest)
		case verb == "special" && rest == "":
			l.Special = true
		case verb == "once" && rest == "":
			l.Mark = verb
		default:
			l.Rules = append(l.Rules, &Rule{Line: b.line, Effect: b.effect(part, onLink)})
		}
	}
	// The price is paid first, from the purse that opened the link.
	slices.SortStableFunc(l.Rules, func(a, b *Rule) int { return lateness(a) - lateness(b) })
	if len(l.Rules) > 0 {
		b.marked = append(b.marked, markable{name: "to " + l.Target, link: l})
	} else if l.Mark != "" {
		b.fail("@once makes a link's rules run once, and this link has none; to close it after one use, write @if not visited %s", l.Target)
	}
	b.addLink(l)
}

func lateness(rule *Rule) int {
	if _, pays := rule.Effect.(Pay); pays {
		return 0
	}
	return 1
}
