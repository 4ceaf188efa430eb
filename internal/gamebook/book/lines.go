package book

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// This file is the parser's first pass, which cuts a book's text into front matter, a preface and sections.

type line struct {
	number  int
	text    string
	literal bool // in a fenced block, where nothing is a rule
}

func (l line) trimmed() string { return strings.TrimSpace(l.text) }

func numberLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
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
	frontFence = regexp.MustCompile(`^(-{3,}|[-–—]*[–—][-–—]*)$`) // a word processor makes dashes of hyphens
	heading    = regexp.MustCompile(`^(##?)[\s\x{a0}]+(.*?)(?:\s+#+)?$|^(##)([\pL\pN][^#]*)$`)
	comment    = regexp.MustCompile(`^<!--.*-->$`)
)

// cutFrontMatter gives the front matter with its opening fence, or nil if there is none.
func (p *Parser) cutFrontMatter(lines []line) (front, body []line) {
	for len(lines) > 1 && lines[0].trimmed() == "" {
		lines = lines[1:]
	}
	if !frontFence.MatchString(lines[0].trimmed()) {
		p.report.Add(lines[0].number,
			"a book starts with front matter; put three lines at the top: ---, then title: My Book, then ---")
		return nil, lines
	}
	for i := 1; i < len(lines); i++ {
		if frontFence.MatchString(lines[i].trimmed()) {
			return lines[:i], lines[i+1:]
		}
		if strings.HasPrefix(lines[i].text, "## ") {
			p.report.Add(lines[i].number, "the front matter is never closed; put a line of --- above this one")
			return lines[:i], lines[i:]
		}
	}
	p.report.Add(lines[0].number, "the front matter is never closed; end it with a line of ---")
	return lines, nil
}

// markFenced marks the lines of each fenced block as literal.
func (p *Parser) markFenced(lines []line) {
	fence, opened := "", 0
	for i, l := range lines {
		text := l.trimmed()
		switch {
		case fence != "":
			lines[i].literal = true
			if strings.HasPrefix(text, fence) {
				fence = ""
			}
		case strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~"):
			lines[i].literal = true
			fence = text[:3]
			opened = l.number
		}
	}
	if fence != "" {
		p.report.Add(opened, "this fenced block is never closed; end it with %s", fence)
	}
}

// heading gives the line's level and text if it is a heading, or else level 0.
func (l line) heading() (level int, text string) {
	if l.literal || !strings.HasPrefix(l.trimmed(), "#") {
		return 0, ""
	}
	match := heading.FindStringSubmatch(l.trimmed())
	if match == nil {
		return 0, ""
	}
	return len(match[1] + match[3]), match[2] + match[4] // one of the pattern's two forms has matched
}

// A draft is a section whose body is not read yet.
type draft struct {
	section *Section
	lines   []line
}

// outline cuts the text into sections, and keeps what stands above the first as the preface.
func (p *Parser) outline(lines []line) (drafts []*draft) {
	p.markFenced(lines)
	preface := &draft{}
	current, chapter := preface, ""
	for _, l := range lines {
		if p.report.Full() {
			break
		}
		p.line = l.number
		level, text := l.heading()
		switch {
		case level == 1:
			chapter = text
		case level == 2:
			current = &draft{section: p.declareSection(text, chapter)}
			drafts = append(drafts, current)
		case l.literal || !comment.MatchString(l.trimmed()):
			current.lines = append(current.lines, l)
		}
	}
	p.preface(preface.lines)
	for _, d := range drafts {
		d.section.Digest = digest(d.lines)
	}
	return drafts
}

// digest sums up a section's text. Saves store it, so the way that it is made must never change.
func digest(lines []line) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.TrimSpace(join(lines)))) // a hash cannot fail
	return fmt.Sprintf("%x", hash.Sum64())
}

func (p *Parser) declareSection(name, chapter string) *Section {
	s := &Section{Name: anchor(name), Chapter: chapter, Index: len(p.book.Sections()), Line: p.line}
	if word := source.Fold(name); IsRemembered(word) {
		p.Fail("a section cannot be named %s, because #%s leads to the remembered number; rename it", name, word)
	} else if first := p.book.Section(name); first != nil {
		p.report.AddKind(DuplicateSection, p.line,
			"section %s already starts on line %d; rename one of them", name, first.Line)
	} else {
		p.book.sections.Add(s.Name, s)
	}
	return s
}

func (p *Parser) preface(lines []line) {
	for _, l := range lines {
		if !l.literal && strings.HasPrefix(l.trimmed(), "@") {
			p.report.Add(l.number, "this rule stands above the first section; move it under a heading such as ## 1")
		}
	}
	p.book.Preface, _ = p.prose(lines)
}
