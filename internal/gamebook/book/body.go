package book

import (
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// A bodyParser reads one section's lines, one at a time. Lines of prose gather until a rule or a link ends their run.
// Each "@if" opens a block on a stack, and what is read goes into the block on top.
type bodyParser struct {
	*Parser
	blocks    []block // the section itself, then each open "@if"
	pending   []line  // prose
	ifs       int
	testVerbs []string
	marked    []markable
	recurring bool
	once      bool
	faulty    bool // a rule could not be read, so the labels may be right
}

type block struct {
	nodes *[]Node // where the next node goes
	owner *If     // nil for the section itself
	last  *Rule   // the rule after which no other runs here
}

// hopelessIfs is so far past [MaxIfs] that the rest of the section is not read for other faults.
const hopelessIfs = 10 * MaxIfs

func (p *Parser) body(d *draft) {
	p.section = d.section
	b := &bodyParser{Parser: p, blocks: []block{{nodes: &d.section.Body}}}
	for _, l := range d.lines {
		if p.report.Full() || b.ifs > hopelessIfs {
			return
		}
		b.readLine(l)
	}
	b.endProse()
	for _, open := range b.blocks[1:] {
		p.report.Add(open.owner.Line, "this @if is never closed; add @end")
	}
	d.section.Tests = b.testVerbs != nil
	b.checkLabels()
	b.mark()
}

func (b *bodyParser) readLine(l line) {
	text := l.trimmed()
	rule, isRule := strings.CutPrefix(text, "@")
	link, isLink := matchLink(text)
	if l.literal || !isRule && !isLink {
		b.pending = append(b.pending, l)
		return
	}
	b.endProse()
	b.line = l.number
	if isRule {
		b.directive(rule)
	} else {
		b.link(link)
	}
}

func (b *bodyParser) top() *block { return &b.blocks[len(b.blocks)-1] }

func (b *bodyParser) add(n Node) { *b.top().nodes = append(*b.top().nodes, n) }

func (b *bodyParser) addLink(l *Link) {
	l.Index = len(b.section.Links)
	l.Line = b.line
	b.section.Links = append(b.section.Links, l)
	b.add(l)
}

// endProse adds the pending prose, and then the links in its sentences.
func (b *bodyParser) endProse() {
	text, links := b.prose(b.pending)
	b.pending = nil
	if text != "" {
		b.add(&Prose{text})
	}
	for _, ref := range links {
		b.line = ref.Line
		if strings.Trim(ref.Text, "0123456789") == "" {
			ref.Text = "Turn to " + ref.Text
		}
		b.addLink(&Link{Text: ref.Text, Target: b.linkTarget(ref.Target), Inline: true})
	}
}

// directive reads what follows the "@" that starts a line.
func (b *bodyParser) directive(raw string) {
	text := source.Straighten(raw)
	word, rest := FirstWord(text)
	switch word {
	case "title":
		b.section.Title = strings.Join(strings.Fields(raw)[1:], " ")
		return
	case "if":
		b.openBlock(rest)
		return
	case "else", "end":
		b.closeBlock(word)
	case "recurring":
		b.recurring = true
	case "once":
		b.once = true
	default:
		b.sectionRule(text)
		return
	}
	if rest != "" {
		b.Fail("found %q after @%s; put it on a line of its own", rest, word)
	}
}

func (b *bodyParser) openBlock(condition string) {
	if parts := Split(condition, " @"); len(parts) > 1 {
		b.Fail("a rule cannot follow @if on its line; put @%s on the next line, and @end after it", parts[1])
		b.Condition(parts[0]) // for its own faults
		return
	}
	n := &If{Index: b.ifs, Line: b.line, Text: condition, Condition: b.Condition(condition)}
	if b.ifs == MaxIfs {
		b.Fail("a section has at most %d @if blocks; split it with @go", MaxIfs)
	}
	b.ifs++
	b.add(n)
	b.blocks = append(b.blocks, block{nodes: &n.Then, owner: n, last: b.top().last})
}

// closeBlock reads "@else" or "@end".
func (b *bodyParser) closeBlock(word string) {
	top := b.top()
	switch {
	case top.owner == nil:
		b.Fail("this @%s has no @if above it; remove it, or add the @if", word)
	case word == "end":
		b.blocks = b.blocks[:len(b.blocks)-1]
	case top.nodes == &top.owner.Else:
		b.Fail("the @if on line %d already has an @else; close it with @end", top.owner.Line)
	default:
		top.nodes = &top.owner.Else
		top.last = b.blocks[len(b.blocks)-2].last
	}
}

func (b *bodyParser) sectionRule(text string) {
	parts := Split(text, " @")
	rule := b.rule(parts[0], InSection)
	for _, extra := range parts[1:] {
		if !strings.EqualFold(extra, "once") {
			b.Fail("found @%s after another rule; give each rule a line of its own", extra)
		}
	}
	if rule == nil {
		b.faulty = true
		return
	}
	rule.Once = len(parts) > 1
	if last := b.top().last; last != nil {
		b.Fail("this @%s never runs, because the rule on line %d is the last to run; "+
			"move it above that, or onto a link", rule.Verb, last.Line)
	} else if rule.IsLast() {
		b.top().last = rule
	}
	if rule.Kind == TestKind {
		b.testVerbs = append(b.testVerbs, rule.Verb)
	}
	b.marked = append(b.marked, markable{name: rule.Verb + " " + rule.Effect.Subject(), rule: rule})
	b.add(rule)
}

// checkLabels reports each label whose test the section lacks.
func (b *bodyParser) checkLabels() {
	for _, l := range b.section.Links {
		if l.Label.Text != "" && !slices.Contains(b.testVerbs, l.Label.Verb) && !b.faulty {
			b.report.Add(l.Line, "the label %s belongs to a @%s, and this section has none; "+
				"add one, or change the label", l.Label.Text, l.Label.Verb)
		}
	}
}
