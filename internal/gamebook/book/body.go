package book

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A bodyParser reads one section's lines.
type bodyParser struct {
	*parser
	blocks          []block // the section itself, then each open "@if"
	pending         []line  // prose
	ifs             int
	tests           []Effect
	marked          []markable
	recurring, once bool
	faulty          bool // a rule could not be read, so the labels may be right
}

type block struct {
	nodes *[]Node
	owner *If
	line  int
	last  *Rule // the rule after which no other runs here
}

// A markable is a rule or a link that may count once, depending on flags that can stand below it.
type markable struct {
	name string
	rule *Rule
	link *Link
}

func (p *parser) body(d *draft) {
	p.section = d.section
	b := &bodyParser{parser: p, blocks: []block{{nodes: &d.section.Body}}}
	for _, l := range d.lines {
		text := l.trimmed()
		if isRule, link := strings.HasPrefix(text, "@"), matchLink(text); l.literal || !isRule && link == nil {
			b.pending = append(b.pending, l)
		} else if b.flush(l.number); isRule {
			b.directive(text[1:])
		} else {
			b.link(link)
		}
	}
	b.flush(0)
	for _, open := range b.blocks[1:] {
		p.report.Add(open.line, "this @if is never closed; add @end")
	}
	b.checkLabels()
	b.mark()
}

func (b *bodyParser) top() *block { return &b.blocks[len(b.blocks)-1] }

func (b *bodyParser) add(n Node) { *b.top().nodes = append(*b.top().nodes, n) }

func (b *bodyParser) addLink(l *Link) {
	l.Index, l.Line = len(b.section.Links), b.line
	b.section.Links = append(b.section.Links, l)
	b.add(l)
}

// flush ends a run of prose, and moves on to a line.
func (b *bodyParser) flush(next int) {
	text, links := b.prose(b.pending)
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
	b.pending, b.line = nil, next
}

var pictureTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}

// IsPicture reports if a file's name is that of a picture which a book can show.
func IsPicture(name string) bool {
	return slices.Contains(pictureTypes, strings.ToLower(path.Ext(name)))
}

// prose gives lines as Markdown, and the links in their sentences. It notes their pictures.
func (p *parser) prose(lines []line) (text string, links []prose.Reference) {
	first := slices.IndexFunc(lines, func(l line) bool { return l.trimmed() != "" })
	if first < 0 {
		return "", nil
	}
	// Prose that is indented under an "@if" is no code block.
	lines = slices.Clone(lines[first:])
	indent := lines[0].text[:len(lines[0].text)-len(strings.TrimLeft(lines[0].text, " \t"))]
	for i := range lines {
		lines[i].text = strings.TrimPrefix(lines[i].text, indent)
	}
	text = strings.TrimSpace(join(lines))
	for _, ref := range prose.References(text) {
		switch ref.Line = lines[ref.Line].number; {
		case !ref.Picture:
			links = append(links, ref)
		case !fs.ValidPath(path.Clean(ref.Target)) || strings.ContainsAny(ref.Target, `:\`):
			p.report.Add(ref.Line, "the picture %s is outside the book's folder; put it there, and write its name alone", ref.Target)
		case !IsPicture(ref.Target):
			p.report.Add(ref.Line, "%s is not a picture; use a file that ends in %s", ref.Target, strings.Join(pictureTypes, ", "))
		default:
			p.book.Pictures = append(p.book.Pictures, Picture{path.Clean(ref.Target), ref.Line})
		}
	}
	return text, links
}

// directive reads a line that starts with "@".
func (b *bodyParser) directive(raw string) {
	text := source.Straighten(raw)
	verb, rest := firstWord(text)
	switch verb {
	case "title":
		b.section.Title = strings.Join(strings.Fields(raw)[1:], " ")
		return
	case "if":
		b.open(rest)
		return
	case "else", "end":
		b.close(verb)
	case "recurring":
		b.recurring = true
	case "once":
		b.once = true
	default:
		b.sectionRule(text)
		return
	}
	if rest != "" {
		b.fail("found %q after @%s; put it on a line of its own", rest, verb)
	}
}

func (b *bodyParser) open(condition string) {
	if parts := split(condition, " @"); len(parts) > 1 {
		b.fail("a rule cannot follow @if on its line; put @%s on the next line, and @end after it", parts[1])
		b.condition(parts[0])
		return
	}
	n := &If{Index: b.ifs, Line: b.line, Condition: b.condition(condition)}
	if b.ifs++; b.ifs == MaxIfs+1 {
		b.fail("a section has at most %d @if blocks; split it with @go", MaxIfs)
	}
	b.add(n)
	b.blocks = append(b.blocks, block{&n.Then, n, b.line, b.top().last})
}

func (b *bodyParser) close(verb string) {
	switch top := b.top(); {
	case top.owner == nil:
		b.fail("this @%s has no @if above it; remove it, or add the @if", verb)
	case verb == "end":
		b.blocks = b.blocks[:len(b.blocks)-1]
	case top.nodes == &top.owner.Else:
		b.fail("the @if on line %d already has an @else; close it with @end", top.line)
	default:
		top.nodes, top.last = &top.owner.Else, b.blocks[len(b.blocks)-2].last
	}
}

func (b *bodyParser) sectionRule(text string) {
	parts := split(text, " @")
	rule := &Rule{Line: b.line, Effect: b.effect(parts[0], inSection)}
	for _, extra := range parts[1:] {
		if rule.Once = true; !strings.EqualFold(extra, "once") {
			b.fail("found @%s after another rule; give each rule a line of its own", extra)
		}
	}
	if rule.Effect == nil {
		b.faulty = true
		return
	}
	verb, _ := firstWord(text)
	if last := b.top().last; last != nil {
		b.fail("this @%s never runs, because the rule on line %d is the last to run; move it above that, or onto a link", verb, last.Line)
	} else if IsLast(rule.Effect) {
		b.top().last = rule
	}
	if IsTest(rule.Effect) {
		b.tests = append(b.tests, rule.Effect)
	}
	b.marked = append(b.marked, markable{name: verb + " " + rule.Effect.subject(), rule: rule})
	b.add(rule)
}

func (b *bodyParser) checkLabels() {
	for _, l := range b.section.Links {
		if l.Label.Text == "" || slices.ContainsFunc(b.tests, l.Label.Fits) || b.faulty {
			continue
		}
		rule := "@roll"
		if l.Label.Fits(Check{}) {
			rule = "@check"
		} else if l.Label.Fits(Fight{}) {
			rule = "@fight"
		}
		b.report.Add(l.Line, "the label %s belongs to a %s, and this section has none; add one, or change the label", l.Label.Text, rule)
	}
}

// mark names what counts once in a playthrough (rule 23).
func (b *bodyParser) mark() {
	seen := map[string]int{}
	for _, m := range b.marked {
		mark := source.Fold(b.section.Name + " " + m.name)
		if seen[mark]++; seen[mark] > 1 {
			mark = fmt.Sprintf("%s #%d", mark, seen[mark])
		}
		if m.link != nil {
			if b.once || m.link.Mark != "" {
				m.link.Mark = mark
			}
			continue
		}
		switch m.rule.Effect.(type) {
		case Go, Ending, Shop, Buys:
			continue
		}
		if m.rule.Once = m.rule.Once || b.once; m.rule.Once || isFind(m.rule.Effect) && !b.recurring {
			m.rule.Mark = mark
		}
	}
}
