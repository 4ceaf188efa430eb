package book

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// Parse reads a book. Its error is a [source.Problems] that holds every fault, each with the file's name.
//
// It takes three passes, so that a name can be used before it is given: the outline finds the sections and the codes,
// the front matter declares the other names, and then each section's body is read and resolved.
func Parse(file string, data []byte) (*Book, error) {
	b, err := ParseDraft(file, data)
	if err != nil {
		return nil, err
	}
	return b, nil
}

// The kinds of problem that a checker tells apart.
const (
	BrokenLink       = "broken-link"
	DuplicateSection = "duplicate-section"
	UnknownName      = "unknown-name"
)

// ParseDraft is [Parse], but gives what it could read of a faulty book too. That can be looked at, but not played.
func ParseDraft(file string, data []byte) (*Book, error) {
	p := &parser{book: Paper(), report: &source.Report{File: file}, line: 1}
	text, err := source.Decode(data)
	if err != nil {
		p.fail("%v", err)
		return p.book, p.report.Err()
	}
	front, body := p.cutFrontMatter(numberLines(text))
	drafts := p.outline(body)
	p.frontMatter(front)
	for _, m := range notedWord.FindAllStringSubmatch(text, -1) {
		if _, known := p.book.Code(m[1]); !known {
			p.book.codes.Add(m[1], strings.ToUpper(m[1]))
		}
	}
	for _, d := range drafts {
		p.body(d)
		d.section.Tests = slices.ContainsFunc(d.section.Rules(), func(r *Rule) bool { return IsTest(r.Effect) })
	}
	if len(drafts) == 0 {
		p.report.Add(strings.Count(strings.TrimRight(text, "\n"), "\n")+1, "the book has no sections; start one with a line such as ## 1")
	}
	return p.book, p.report.Err()
}

type parser struct {
	book    *Book
	report  *source.Report
	line    int
	section *Section
	draft   bool
	blind   bool // the front matter could not be read, so an unknown name may be no fault
}

func (p *parser) fail(format string, args ...any) { p.report.Add(p.line, format, args...) }

func (p *parser) unknown(format string, args ...any) {
	if !p.blind {
		p.report.AddKind(UnknownName, p.line, format, args...)
	}
}

type line struct {
	number  int
	text    string
	literal bool // in a fenced block, where nothing is a rule
}

func (l line) trimmed() string { return strings.TrimSpace(l.text) }

func numberLines(text string) (lines []line) {
	for s := range strings.SplitSeq(text, "\n") {
		lines = append(lines, line{number: len(lines) + 1, text: s})
	}
	return lines
}

func join(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.Join(texts, "\n")
}

var (
	frontFence = regexp.MustCompile(`^(-{3,}|[-–—]*[–—][-–—]*)$`)
	heading    = regexp.MustCompile(`^(##?)[\s\x{a0}]+(.*?)(?:\s+#+)?$|^(##)([\pL\pN][^#]*)$`)
	comment    = regexp.MustCompile(`^<!--.*-->$`)
	notedWord  = regexp.MustCompile(`(?i)(?:@|use: *"?)note[ \t\x{a0}]+([\pL\pN_-]+)`)
)

// cutFrontMatter gives the front matter with its opening fence, or nil if there is none.
func (p *parser) cutFrontMatter(lines []line) (front, body []line) {
	for len(lines) > 1 && lines[0].trimmed() == "" {
		lines = lines[1:]
	}
	if !frontFence.MatchString(lines[0].trimmed()) {
		p.report.Add(lines[0].number, "a book starts with front matter; put three lines at the top: ---, then title: My Book, then ---")
		return nil, lines
	}
	for i, l := range lines[1:] {
		if frontFence.MatchString(l.trimmed()) {
			return lines[:i+1], lines[i+2:]
		}
		if strings.HasPrefix(l.text, "## ") {
			p.report.Add(l.number, "the front matter is never closed; put a line of --- above this one")
			return lines[:i+1], lines[i+1:]
		}
	}
	p.report.Add(lines[0].number, "the front matter is never closed; end it with a line of ---")
	return lines, nil
}

// A draft is a section whose body is not read yet.
type draft struct {
	section *Section
	lines   []line
}

// outline cuts the text into sections, and keeps what stands above the first as the preface.
func (p *parser) outline(lines []line) (drafts []*draft) {
	preface := &draft{}
	current, chapter, fence := preface, "", line{}
	for _, l := range lines {
		text := l.trimmed()
		l.literal = fence.number != 0
		if strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") {
			if !l.literal {
				fence, l.literal = l, true
			} else if strings.HasPrefix(text, fence.trimmed()[:3]) {
				fence = line{}
			}
		}
		var m []string
		if !l.literal && strings.HasPrefix(text, "#") {
			m = heading.FindStringSubmatch(text)
		}
		switch p.line = l.number; {
		case !l.literal && comment.MatchString(text):
		case m == nil:
			current.lines = append(current.lines, l)
		case m[1] == "#":
			chapter = m[2]
		default:
			current = &draft{section: p.declare(m[2]+m[4], chapter)}
			drafts = append(drafts, current)
		}
	}
	if fence.number != 0 {
		p.report.Add(fence.number, "this fenced block is never closed; end it with %s", fence.trimmed()[:3])
	}
	p.preface(preface.lines)
	for _, d := range drafts {
		digest := fnv.New64a()
		_, _ = digest.Write([]byte(strings.TrimSpace(join(d.lines))))
		d.section.Digest = fmt.Sprintf("%x", digest.Sum64())
	}
	return drafts
}

func (p *parser) declare(name, chapter string) *Section {
	s := &Section{Name: anchor(name), Chapter: chapter, Index: len(p.book.Sections()), Line: p.line}
	if word := source.Fold(name); word == Memorized || word == Recalled {
		p.fail("a section cannot be named %s, because #%s leads to the remembered number; rename it", name, word)
	} else if first := p.book.Section(name); first != nil {
		p.report.AddKind(DuplicateSection, p.line, "section %s already starts on line %d; rename one of them", name, first.Line)
	} else {
		p.book.sections.Add(s.Name, s)
	}
	return s
}

func (p *parser) preface(lines []line) {
	for _, l := range lines {
		if !l.literal && strings.HasPrefix(l.trimmed(), "@") {
			p.report.Add(l.number, "this rule stands above the first section; move it under a heading such as ## 1")
		}
	}
	p.book.Preface, _ = p.prose(lines)
}
