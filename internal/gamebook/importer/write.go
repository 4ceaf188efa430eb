package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A writer turns a story into the lines of a book.
type writer struct {
	story *story
	rules string // the value of the book's rules key

	byName source.Names[*section] // by the story's own names, in any letter case
	ids    map[*section]string    // the names that the book gives them

	codes          map[string]bool // those that the front matter must list
	hasBrokenLinks bool
	body           []line
	sectionEnds    map[*section]int // how many lines the body has when the section is over
}

func write(s *story, rules string) (*Result, error) {
	w := &writer{
		story:       s,
		rules:       rules,
		ids:         map[*section]string{},
		codes:       map[string]bool{},
		sectionEnds: map[*section]int{},
	}
	w.nameSections()
	for _, l := range s.preface {
		l.text = withoutLinks(l.text)
		w.add(l)
	}
	for _, sec := range s.sections {
		w.addSection(sec)
	}

	// Only the book's parser can say which links work, so the endings are added once it has read the rest.
	front := w.frontMatter()
	lines := slices.Concat(front, w.body)
	b, err := load(lines)
	if err != nil {
		return nil, err
	}
	withEndings := slices.Concat(lines[:len(front)], w.addEndings(lines[len(front):], b))
	if len(withEndings) > len(lines) {
		b, err = load(withEndings)
		if err != nil {
			return nil, err
		}
	}
	return newResult(withEndings, b), nil
}

var notInID = regexp.MustCompile(`[^\pL\pN_]+`)

func slug(name string) string {
	return cmp.Or(strings.Trim(notInID.ReplaceAllString(name, "-"), "-"), "section")
}

// nameSections gives each section a name that the book format allows, and that no other has.
func (w *writer) nameSections() {
	taken := map[string]bool{book.Memorized: true, book.Recalled: true}
	for _, sec := range w.story.sections {
		id := slug(sec.name)
		for n := 2; taken[source.Fold(id)]; n++ {
			id = fmt.Sprintf("%s-%d", slug(sec.name), n)
		}
		taken[source.Fold(id)] = true
		w.ids[sec] = id

		if w.find(sec.name) == nil {
			w.byName.Add(sec.name, sec)
		} else if w.story.anchors[sec.name] == nil {
			w.story.anchors[sec.name] = sec // Twine tells "Door" from "door", and only anchors match exactly
		}
	}
}

// find gives the section that has a name in the source, or nil.
func (w *writer) find(name string) *section {
	sec, _ := w.byName.Get(name)
	return sec
}

// resolve gives the section that a target means, or nil. Markdown's anchors have hyphens for spaces.
func (w *writer) resolve(target string) *section {
	return cmp.Or(w.story.anchors[target], w.find(target), w.find(strings.ReplaceAll(target, "-", " ")))
}

var numberedAnchor = regexp.MustCompile(`^\D*(\d+)$`)

// linkTarget gives the section that a link leads to, or nil. [12](#section12) leads to 12 even with no such anchor.
func (w *writer) linkTarget(text, target string) *section {
	if sec := w.resolve(target); sec != nil {
		return sec
	}
	if m := numberedAnchor.FindStringSubmatch(target); m != nil && m[1] == text {
		return w.find(text)
	}
	return nil
}

func (w *writer) addSection(sec *section) {
	addOwnLine := func(text string) {
		w.add(line{})
		w.add(line{text: text, sourceLine: sec.sourceLine, literal: true})
		w.add(line{})
	}
	id := w.ids[sec]
	addOwnLine("## " + id)
	if title := oneLine(cmp.Or(sec.title, sec.name)); title != id && title != "" {
		addOwnLine("@title " + title)
	}
	for _, l := range w.withRules(sec.lines) {
		w.add(l)
	}
	w.sectionEnds[sec] = len(w.body)
}

// add puts a line in the body, with its prose made safe and its links written out. It never doubles a blank line.
func (w *writer) add(l line) {
	if !l.literal {
		l.text = escapeBookSyntax(l.text)
	}
	l.text = strings.ReplaceAll(l.text, "!"+linkStart, "&#33;"+linkStart) // or the link would be a picture
	writeLink := func(link []string) string { return w.markdownLink(&l, link[1], link[2]) }
	l.text = rewrite(markedLink, l.text, writeLink, unchanged)

	isBlank := l.text == "" && !l.literal && l.notes == nil
	if !isBlank || endsInText(w.body) {
		w.body = append(w.body, l)
	}
}

func endsInText(lines []line) bool {
	return len(lines) > 0 && lines[len(lines)-1].text != ""
}

var (
	onlyLink = regexp.MustCompile(`^(?:[-*+>•]\s*)?[*_]*` + markedLink.String() + `[*_]*$`)

	// What the book format would take for a chapter or a section; for a rule, a fence or a comment; and for the label
	// of a choice.
	bookHeading = regexp.MustCompile(`^##?[\s\x{a0}]`)
	bookSyntax  = regexp.MustCompile("^(?:@|```|~~~|<!--|##[^\\s#])")
	choiceLabel = regexp.MustCompile(`^([-*+•–—][\s\x{a0}][^:\x01\[]*):`)
)

// escapeBookSyntax keeps a line of prose from being read as anything else. A line that is one link becomes a choice.
func escapeBookSyntax(text string) string {
	switch {
	case onlyLink.MatchString(text):
		return "- " + markedLink.FindString(text)
	case bookHeading.MatchString(text):
		return "###" + strings.TrimLeft(text, "#")
	case bookSyntax.MatchString(text):
		return `\` + text
	case markedLink.MatchString(text):
		text = choiceLabel.ReplaceAllString(text, `$1\:`)
		escapeRules := func(plain string) string { return strings.ReplaceAll(plain, "@", "&#64;") }
		return rewrite(markedLink, text, wholeMatch, escapeRules)
	}
	return text
}

// markdownLink writes a link of a line, and notes it there if it is broken.
func (w *writer) markdownLink(l *line, text, target string) string {
	sec := w.linkTarget(text, target)
	id := w.ids[sec]
	if sec == nil {
		id = slug(target)
		w.hasBrokenLinks = true
		l.note("the link to %s leads to no section, and is closed; write the section, or correct the link",
			quoted(target))
	}
	return "[" + cmp.Or(strings.TrimSpace(text), id) + "](#" + id + ")"
}

func (w *writer) frontMatter() []line {
	var lines []line
	add := func(text string) { lines = append(lines, line{text: text}) }
	yaml := func(text string) string { return strconv.Quote(oneLine(text)) }

	add("---")
	add("title: " + yaml(w.story.title))
	if strings.TrimSpace(w.story.author) != "" {
		add("author: " + yaml(w.story.author))
	}
	add("rules: " + w.rules)
	if start := w.resolve(w.story.start); start != nil && start != w.story.sections[0] {
		add("start: " + yaml(w.ids[start]))
	}
	if w.hasBrokenLinks {
		add("draft: true")
	}
	if len(w.codes) > 0 {
		add("codes:")
	}
	for _, code := range slices.Sorted(maps.Keys(w.codes)) {
		add("  " + yaml(code) + ": " + yaml(code))
	}
	add("---")
	add("")
	return lines
}

// addEndings gives the body with an @ending in each section that needs one. b is the book without them.
func (w *writer) addEndings(body []line, b *book.Book) []line {
	leadsOn := map[string]bool{}
	for _, s := range b.Sections() {
		for _, link := range s.Links {
			if link.Target != "" && link.Target != s.Name {
				leadsOn[s.Name] = true
			}
		}
	}
	var out []line
	done := 0
	for _, sec := range w.story.sections {
		hasWayOn := leadsOn[w.ids[sec]]
		if hasWayOn && sec.markedEnding() == "" {
			continue
		}
		out = append(out, body[done:w.sectionEnds[sec]]...)
		done = w.sectionEnds[sec]
		if endsInText(out) {
			out = append(out, line{})
		}
		out = append(out, w.endingLine(sec, hasWayOn))
		if done < len(body) && body[done].text != "" { // the next heading
			out = append(out, line{})
		}
	}
	return append(out, body[done:]...)
}

// maxRepairs bounds the rounds of [load], since mending one line can bring a fault in another to light.
const maxRepairs = 20

// load parses the lines as a book. It changes any line that the parser refuses into plain text, and tries again.
func load(lines []line) (*book.Book, error) {
	for repairs := 0; ; repairs++ {
		text := bookText(lines)
		if len(text) > source.MaxSize {
			return nil, fmt.Errorf("the book would be larger than the limit of %d MB", source.MaxSize>>20)
		}
		b, err := systems.All.Parse("the book", text)
		if err == nil {
			return b, nil
		}
		problems, _ := errors.AsType[source.Problems](err)
		if repairs == maxRepairs || problems == nil {
			return nil, fmt.Errorf("it makes no book that loads: %w", err)
		}
		sameLine := func(a, b source.Problem) bool { return a.Line == b.Line }
		for _, problem := range slices.CompactFunc(problems, sameLine) {
			lines[problem.Line-1].makePlainText(problem.Message)
		}
	}
}

func (l *line) makePlainText(reason string) {
	text := strings.TrimSpace(l.text)
	if text == "" {
		return
	}
	l.text = prose.Escape(text)
	if strings.HasPrefix(l.text, "@") || strings.HasPrefix(l.text, "#") {
		l.text = `\` + l.text
	}
	l.note("this stays as text: %s", reason)
}

func bookText(lines []line) []byte {
	var text []byte
	for _, l := range lines {
		text = append(text, l.text...)
		text = append(text, '\n')
	}
	return text
}

func newResult(lines []line, b *book.Book) *Result {
	result := &Result{Book: bookText(lines), Notes: []Note{}}
	for i, l := range lines {
		for _, note := range l.notes {
			note.Line = i + 1
			note.Source = l.sourceLine
			result.Notes = append(result.Notes, note)
		}
	}
	for _, s := range b.Sections() {
		result.Sections++
		result.Links += len(s.Links)
	}
	return result
}
