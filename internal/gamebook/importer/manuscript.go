package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A manuscript is plain text or Markdown, Magebook's included.
type manuscript struct {
	markdown   bool
	hasPicture func(string) bool
}

const sectionWord = `(?:section|paragraph|location|entry|paragraphe|paragrafo|abschnitt|§)`

var (
	markdownHeading = regexp.MustCompile(`(?m)^(#{1,6})[ \t\x{a0}]+(.*?)(?:\s+#+)?(?:\s*\{#([^}]+)\})?\s*$`)
	loneNumber      = regexp.MustCompile(`(?i)^[\s*_\\(\[#–—-]*(?:` + sectionWord + `\s*)?(\d{1,6})[\s*_\\.:)\]#–—-]*$`)
	leadingNumber   = regexp.MustCompile(`(?i)^[*_]*(?:` + sectionWord + `\s*)?(\d{1,6})[*_]*(?:[.:)][*_]*\s+|\t|\s+[–—-]\s+)(.*)$`)
	anchorTag       = regexp.MustCompile(`(?i)<a (?:name|id)="([^"]*)" */?>(?:</a>)?`)
	title           = regexp.MustCompile(`^[^.!?,:;\d"“]{1,40}$`)
	tableRow        = regexp.MustCompile(`^\|.*\|$`)
	property        = regexp.MustCompile(`(?i)^(title|author): *"?(.*?)"?$`)
)

// A heading starts a section. rest is prose on the same line.
type heading struct{ name, title, rest string }

// headings finds where sections start, by line, in the style of which the text has most use: numbers that stand alone, or
// else numbers that open a paragraph, or else Markdown's commonest heading.
func (m manuscript) headings(lines []line) map[int]heading {
	lone, leading, levels, last := map[int]heading{}, map[int]heading{}, [7]map[int]heading{}, -1
	for i, l := range lines {
		text := strings.TrimSpace(strings.ReplaceAll(anchorTag.ReplaceAllString(l.text, ""), "\u00a0", " "))
		if l.literal || text == "" {
			continue
		}
		if h := markdownHeading.FindStringSubmatch(text); h != nil && m.markdown {
			found := heading{name: prose.Inline(h[2])}
			if n := loneNumber.FindStringSubmatch(h[2]); h[3] != "" {
				found = heading{name: h[3], title: found.name}
			} else if n != nil {
				found.name = n[1]
			} else if n = leadingNumber.FindStringSubmatch(h[2]); n != nil {
				found = heading{name: n[1], title: prose.Inline(n[2])}
			}
			if levels[len(h[1])] == nil {
				levels[len(h[1])] = map[int]heading{}
			}
			levels[len(h[1])][i] = found
		} else if n := loneNumber.FindStringSubmatch(text); len(text) < 30 && n != nil && !midSentence(lines, i) {
			lone[i] = heading{name: n[1]}
		} else if n := leadingNumber.FindStringSubmatch(text); n != nil && !midSentence(lines, i) {
			if number, _ := strconv.Atoi(n[1]); number > last { // a list in a section starts again from 1
				if leading[i], last = (heading{name: n[1], rest: n[2]}), number; title.MatchString(n[2]) && !unfinished(n[2]) && !lowerCaseFollows(lines, i) {
					leading[i] = heading{name: n[1], title: prose.Inline(n[2])}
				}
			}
		}
	}
	most := slices.MaxFunc([]map[int]heading{levels[3], levels[2], levels[1], levels[4], levels[5], levels[6]}, func(a, b map[int]heading) int { return len(a) - len(b) })
	switch {
	case len(most) > 1 && len(most) >= len(lone) && 2*len(most) >= len(leading):
		return most
	case len(lone) > 0 && 2*len(lone) >= len(leading):
		return lone
	case len(leading) > 0:
		return leading
	}
	return most
}

// midSentence reports if wrapping has left a number at the start of a line.
func midSentence(lines []line, i int) bool {
	if i == 0 || strings.TrimSpace(lines[i-1].text) == "" {
		return false
	}
	above := strings.TrimSpace(lines[i-1].text)
	return unfinished(above) || unicode.IsLetter(rune(above[len(above)-1])) && lowerCaseFollows(lines, i)
}

func lowerCaseFollows(lines []line, i int) bool {
	if i+1 == len(lines) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(lines[i+1].text))
	return unicode.IsLower(first)
}

// unfinished reports if a line stops just short of a link's number, which wrapping has left on the next.
func unfinished(text string) bool {
	words := lastWords(text)
	return len(words) > 1 && (slices.Contains(prepositions, words[len(words)-1]) || isSectionWord(words[len(words)-1]) || words[len(words)-1] == "see") && !strings.ContainsAny(text[len(text)-1:], ".!?")
}

func (m manuscript) read(lines []line) *story {
	if m.markdown {
		markFences(lines)
	}
	s, headings, names := &story{anchors: map[string]*section{}}, m.headings(lines), map[string]bool{}
	for _, h := range headings {
		names[plainNumber(h.name)] = true
	}
	// Where lines are longer than anyone wraps them, each is a paragraph.
	unwrapped := !m.markdown && slices.ContainsFunc(lines, func(l line) bool { return len(l.text) > 120 })
	into, seen, before := &s.preface, map[string]bool{}, ""
	var current *section
	var anchors []string
	for i, l := range lines {
		if !l.literal {
			for _, a := range anchorTag.FindAllStringSubmatch(l.text, -1) {
				anchors = append(anchors, a[1])
			}
			l.text = strings.TrimSpace(anchorTag.ReplaceAllString(l.text, ""))
		}
		h, starts := headings[i]
		if h.name = plainNumber(h.name); starts && seen[h.name] {
			l.note("section %s has already started, so this is left in the section above", h.name)
		} else if starts {
			current, seen[h.name] = &section{name: h.name, title: h.title, from: l.from}, true
			s.sections, into, l.text, before = append(s.sections, current), &current.lines, h.rest, ""
		}
		if l.text != "" || starts { // an anchor names what comes next
			for _, name := range anchors {
				s.anchors[name] = current
			}
			anchors = nil
		}
		switch {
		case l.literal:
		case current == nil && s.takeProperty(l.text):
			continue
		case current != nil && m.markdown && current.takeFlags(&l):
			continue
		case tableRow.MatchString(l.text) && strings.Trim(l.text, "|-: ") == "":
			continue
		case tableRow.MatchString(l.text):
			l.text = strings.Trim(l.text, "| ")
			l.note("a table's row stays as a line of text")
			m.convert(&l, "", names, current != nil)
			*into = append(*into, line{}, l)
			l = line{}
		default:
			plain := l.text
			m.convert(&l, before, names, current != nil)
			before = plain
		}
		if *into = append(*into, l); unwrapped {
			*into = append(*into, line{})
		}
	}
	if names["1"] {
		s.start = "1"
	}
	return s
}

func plainNumber(name string) string {
	if n, err := strconv.Atoi(name); err == nil {
		return strconv.Itoa(n)
	}
	return name
}

// markFences leaves a fence that is never closed as prose, since it would swallow the rest of the book.
func markFences(lines []line) {
	open := -1
	for i, l := range lines {
		text := strings.TrimSpace(l.text)
		if open < 0 && (strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")) {
			open = i
		} else if open >= 0 && strings.HasPrefix(text, strings.TrimSpace(lines[open].text)[:3]) {
			for ; open <= i; open++ {
				lines[open].literal = true
			}
			open = -1
		}
	}
}

// takeProperty reads the title and the author from the top of a manuscript, and reports if the line is used up.
func (s *story) takeProperty(text string) bool {
	if p := property.FindStringSubmatch(text); p != nil && strings.EqualFold(p[1], "author") && s.author == "" {
		s.author = p[2]
	} else if p != nil && strings.EqualFold(p[1], "title") && s.title == "" {
		s.title = p[2]
	} else if h := markdownHeading.FindStringSubmatch(text); h != nil && s.title == "" {
		s.title = prose.Inline(h[2])
	} else if text != "" && text != "---" && len(text) < 80 && s.title == "" && !strings.ContainsAny(text, ".:") {
		s.title = prose.Inline(text)
	} else {
		return text == "---" && !slices.ContainsFunc(s.preface, func(l line) bool { return l.text != "" })
	}
	return true
}

var magebookFlag = regexp.MustCompile(`!\[[^\]]*\]\[flag-(\w+)\]|^\[group\]: *<>.*`)

// takeFlags reads Magebook's flags, and reports if the line is used up.
func (s *section) takeFlags(l *line) bool {
	flags := magebookFlag.FindAllStringSubmatch(l.text, -1)
	for _, flag := range flags {
		s.ending = cmp.Or(map[string]string{"final": "victory", "death": "defeat"}[flag[1]], s.ending)
	}
	l.text = strings.TrimSpace(magebookFlag.ReplaceAllString(l.text, ""))
	return flags != nil && l.text == ""
}

var (
	markdownLink = regexp.MustCompile("\\\\.|`[^`]*`|" + `(!?)\[((?:\\.|[^\[\]\\])*)\](?:\(([^()]*)\))?`)
	htmlTag      = regexp.MustCompile(`(?:^|[^\\])(</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>]*)?/?>)`)
)

// convert marks a line's links. before is the line above, where a link's words may have begun.
func (m manuscript) convert(l *line, before string, names map[string]bool, linked bool) {
	if !m.markdown {
		l.text = strings.ReplaceAll(notMarkdown.Replace(l.text), "&#", `\&#`)
	} else {
		if tag := htmlTag.FindStringSubmatch(l.text); tag != nil {
			l.note("the HTML %s stays as text", quoted(tag[1]))
		}
		l.text = around(markdownLink, l.text, func(found []string) string { return m.link(l, found, names) }, func(s string) string { return s })
	}
	if linked {
		findLinks(l, before, names)
	}
}

func (m manuscript) link(l *line, found []string, names map[string]bool) string {
	whole, picture, text, address := found[0], found[1] != "", found[2], strings.TrimSpace(found[3])
	target, local := strings.CutPrefix(prose.Unescape(address), "#")
	switch {
	case picture && (!book.IsPicture(address) || !m.hasPicture(prose.Unescape(address))):
		l.note(pictureNote)
		return prose.Escape(whole)
	case picture:
	case local:
		return link(cmp.Or(text, prose.Escape(target)), target)
	case address == "" && names[text]:
		return link(text, text)
	case address != "" && !webPage.MatchString(address):
		l.note("%s leads out of the book, and stays as text", quoted(whole))
		return prose.Escape(whole)
	}
	return whole
}
