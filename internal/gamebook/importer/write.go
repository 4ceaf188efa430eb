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

type writer struct {
	*story
	names  source.Names[*section] // by the story's own names
	ids    map[*section]string
	codes  map[string]bool
	broken bool
	lines  []line
}

var notInName = regexp.MustCompile(`[^\pL\pN_]+`)

func slug(name string) string {
	return cmp.Or(strings.Trim(notInName.ReplaceAllString(name, "-"), "-"), "section")
}

func write(s *story) (*Result, error) {
	w := &writer{story: s, ids: map[*section]string{}, codes: map[string]bool{}}
	if s.anchors == nil {
		s.anchors = map[string]*section{}
	}
	taken := map[string]bool{book.Memorized: true, book.Recalled: true}
	for _, sec := range s.sections {
		id := slug(sec.name)
		for n := 2; taken[source.Fold(id)]; n++ {
			id = fmt.Sprint(slug(sec.name), "-", n)
		}
		if taken[source.Fold(id)], w.ids[sec] = true, id; w.find(sec.name) == nil {
			w.names.Add(sec.name, sec)
		} else {
			s.anchors[sec.name] = cmp.Or(s.anchors[sec.name], sec) // Twine tells "Door" from "door"
		}
	}
	for _, l := range s.preface {
		l.text = marked.ReplaceAllString(l.text, "$1")
		w.add(l)
	}
	for _, sec := range s.sections {
		w.section(sec)
	}
	return w.finish(slices.Concat(w.frontMatter(), w.lines))
}

func (w *writer) find(name string) *section {
	sec, _ := w.names.Get(name)
	return sec
}

var numberedAnchor = regexp.MustCompile(`^\D*(\d+)$`)

func (w *writer) resolve(target string) *section {
	return cmp.Or(w.anchors[target], w.find(target), w.find(strings.ReplaceAll(target, "-", " ")))
}

func (w *writer) code(name string) string {
	if name = strings.ToUpper(name); !strings.ContainsAny(name, "0123456789") || len(strings.TrimRight(name, "0123456789")) > 2 {
		w.codes[name] = true
	}
	return name
}

func (w *writer) section(sec *section) {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	own := func(text string) { w.add(line{}, line{text: text, from: sec.from, literal: true}, line{}) }
	own("## " + w.ids[sec])
	if title := oneLine(cmp.Or(sec.title, sec.name)); title != w.ids[sec] && title != "" {
		own("@title " + title)
	}
	w.add(w.rules(sec.lines)...)
	if sec.ending != "" {
		own("@ending " + sec.ending)
	}
}

var (
	onlyLink = regexp.MustCompile(`^(?:[-*+>•]\s*)?[*_]*` + marked.String() + `[*_]*$`)
	// What the book format would take for a rule, a section, a fence or a comment, and for a choice's label.
	active = regexp.MustCompile("^(?:@|```|~~~|<!--|##[^\\s#])")
	label  = regexp.MustCompile(`^([-*+•–—][\s\x{a0}][^:\x01\[]*):`)
	major  = regexp.MustCompile(`^##?[\s\x{a0}]`)
)

// add makes prose safe from the book format, and writes its links.
func (w *writer) add(lines ...line) {
	for _, l := range lines {
		switch {
		case l.literal:
		case onlyLink.MatchString(l.text):
			l.text = "- " + marked.FindString(l.text)
		case major.MatchString(l.text):
			l.text = "###" + strings.TrimLeft(l.text, "#")
		case active.MatchString(l.text):
			l.text = `\` + l.text
		case marked.MatchString(l.text):
			l.text = around(marked, label.ReplaceAllString(l.text, `$1\:`), func(m []string) string { return m[0] }, strings.NewReplacer("@", "&#64;").Replace)
		}
		l.text = around(marked, l.text, func(m []string) string { return w.link(&l, m[1], m[2]) }, func(plain string) string {
			if before, found := strings.CutSuffix(plain, "!"); found && len(plain) < len(l.text) && !strings.HasSuffix(l.text, plain) {
				return before + "&#33;" // or the link would be a picture
			}
			return plain
		})
		if last := len(w.lines) - 1; l.text != "" || l.literal || l.notes != nil || last >= 0 && w.lines[last].text != "" {
			w.lines = append(w.lines, l)
		}
	}
}

func (w *writer) link(l *line, text, target string) string {
	sec := w.resolve(target)
	if n := numberedAnchor.FindStringSubmatch(target); sec == nil && n != nil && n[1] == text {
		sec = w.find(n[1])
	}
	id := w.ids[sec]
	if sec == nil {
		id, w.broken = slug(target), true
		l.note("the link to %s leads to no section, and is closed; write the section, or correct the link", quoted(target))
	}
	return "[" + cmp.Or(strings.TrimSpace(text), id) + "](#" + id + ")"
}

func (w *writer) frontMatter() (lines []line) {
	yaml := func(text string) string { return strconv.Quote(strings.Join(strings.Fields(text), " ")) }
	texts := []string{"---", "title: " + yaml(w.title)}
	if strings.TrimSpace(w.author) != "" {
		texts = append(texts, "author: "+yaml(w.author))
	}
	if start := w.resolve(w.start); start != nil && start != w.sections[0] {
		texts = append(texts, "start: "+yaml(w.ids[start]))
	}
	if w.broken {
		texts = append(texts, "draft: true")
	}
	if len(w.codes) > 0 {
		texts = append(texts, "codes:")
	}
	for _, code := range slices.Sorted(maps.Keys(w.codes)) {
		texts = append(texts, "  "+yaml(code)+": "+yaml(code))
	}
	for _, text := range append(texts, "---", "") {
		lines = append(lines, line{text: text})
	}
	return lines
}

// finish loads the book. Any line that will not load is made plain text, and it tries again.
func (w *writer) finish(lines []line) (*Result, error) {
	for try := 0; ; try++ {
		r := &Result{Notes: []Note{}}
		for i, l := range lines {
			r.Book = append(append(r.Book, l.text...), '\n')
			for _, message := range l.notes {
				r.Notes = append(r.Notes, Note{i + 1, l.from, message})
			}
		}
		if len(r.Book) > source.MaxSize {
			return nil, fmt.Errorf("the book would be larger than the limit of %d MB", source.MaxSize>>20)
		}
		b, err := systems.All.Parse("the book", r.Book)
		if err == nil {
			for _, s := range b.Sections() {
				r.Sections, r.Links = r.Sections+1, r.Links+len(s.Links)
			}
			return r, nil
		}
		problems, _ := errors.AsType[source.Problems](err)
		if try == 20 || problems == nil {
			return nil, fmt.Errorf("it makes no book that loads: %w", err)
		}
		for _, p := range slices.CompactFunc(problems, func(a, b source.Problem) bool { return a.Line == b.Line }) {
			if l := &lines[p.Line-1]; strings.TrimSpace(l.text) != "" {
				if l.text = prose.Escape(strings.TrimSpace(l.text)); strings.ContainsAny(l.text[:1], "@#") {
					l.text = `\` + l.text
				}
				l.note("this stays as text: %s", p.Message)
			}
		}
	}
}
