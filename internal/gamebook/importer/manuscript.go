package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A manuscript is plain text or Markdown, Magebook's included. It is read in two passes: headings.go finds where the
// sections start, and then each line is converted, with all their names known.

const (
	longestWrappedLine = 120 // in bytes; where a line of plain text is longer, every line is a paragraph
	longestTitle       = 79
)

var (
	anchorTag    = regexp.MustCompile(`(?i)<a (?:name|id)="([^"]*)" */?>(?:</a>)?`)
	tableRow     = regexp.MustCompile(`^\|.*\|$`)
	property     = regexp.MustCompile(`(?i)^(title|author): *"?(.*?)"?$`)
	magebookFlag = regexp.MustCompile(`!\[[^\]]*\]\[flag-(\w+)\]|^\[group\]: *<>.*`)
	htmlTag      = regexp.MustCompile(`(?:^|[^\\])(</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>]*)?/?>)`)
	// Groups: the "!" of a picture, the text, and the address. Escapes and code are matched only to be passed over.
	markdownLink = regexp.MustCompile("\\\\.|`[^`]*`|" + `(!?)\[((?:\\.|[^\[\]\\])*)\](?:\(([^()]*)\))?`)
)

// A manuscriptReader holds the state of the second pass.
type manuscriptReader struct {
	markdown   bool
	unwrapped  bool // each line is a paragraph
	hasPicture func(string) bool
	names      map[string]bool // of all the sections

	story   *story
	section *section        // the one being read, or nil in the preface
	started map[string]bool // the names of those that have been read
	anchors []string        // those that wait for the next text, which they name
	above   string          // the line before, where a link's words may have begun
}

// readManuscript reads lines of Markdown or of plain text. hasPicture may be nil.
func readManuscript(lines []line, markdown bool, hasPicture func(string) bool) *story {
	if markdown {
		markFences(lines)
	}
	isLong := func(l line) bool { return len(l.text) > longestWrappedLine }
	r := &manuscriptReader{
		markdown:   markdown,
		unwrapped:  !markdown && slices.ContainsFunc(lines, isLong),
		hasPicture: hasPicture,
		names:      map[string]bool{},
		story:      newStory(),
		started:    map[string]bool{},
	}
	starts := findHeadings(lines, markdown)
	for _, h := range starts {
		r.names[plainNumber(h.name)] = true
	}
	for i, l := range lines {
		r.takeAnchors(&l)
		h, isHeading := starts[i]
		if isHeading {
			r.startSection(h, &l)
		}
		if isHeading || l.text != "" {
			r.placeAnchors()
		}
		r.readLine(l)
	}
	if r.names["1"] {
		r.story.start = "1"
	}
	return r.story
}

// markFences makes fenced blocks literal. One that is never closed stays prose, or it would swallow the whole book.
func markFences(lines []line) {
	fence := "" // what opened the block that is being read
	start := 0
	for i, l := range lines {
		text := strings.TrimSpace(l.text)
		switch {
		case fence == "" && (strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")):
			fence = text[:3]
			start = i
		case fence != "" && strings.HasPrefix(text, fence):
			for j := start; j <= i; j++ {
				lines[j].literal = true
			}
			fence = ""
		}
	}
}

// takeAnchors moves a line's HTML anchors to those that wait.
func (r *manuscriptReader) takeAnchors(l *line) {
	if l.literal {
		return
	}
	for _, m := range anchorTag.FindAllStringSubmatch(l.text, -1) {
		r.anchors = append(r.anchors, m[1])
	}
	l.text = strings.TrimSpace(anchorTag.ReplaceAllString(l.text, ""))
}

func (r *manuscriptReader) placeAnchors() {
	for _, name := range r.anchors {
		r.story.anchors[name] = r.section
	}
	r.anchors = nil
}

// startSection leaves in the line only the prose that follows its heading.
func (r *manuscriptReader) startSection(h heading, l *line) {
	name := plainNumber(h.name)
	if r.started[name] {
		l.note("section %s has already started, so this is left in the section above", name)
		return
	}
	r.started[name] = true
	r.section = &section{name: name, title: h.title, sourceLine: l.sourceLine}
	r.story.sections = append(r.story.sections, r.section)
	r.above = ""
	l.text = h.prose
}

func (r *manuscriptReader) readLine(l line) {
	if !l.literal {
		usedUp := r.takeMetadata(&l)
		isRow := tableRow.MatchString(l.text)
		isTableRule := isRow && strings.Trim(l.text, "|-: ") == ""
		switch {
		case usedUp || isTableRule:
			return
		case isRow:
			r.readTableRow(l)
			return
		}
		above := r.above
		r.above = l.text
		r.convert(&l, above)
	}
	r.add(l)
	if r.unwrapped {
		r.add(line{})
	}
}

func (r *manuscriptReader) readTableRow(l line) {
	l.text = strings.Trim(l.text, "| ")
	l.note("a table's row stays as a line of text")
	r.convert(&l, "")
	r.add(line{})
	r.add(l)
	r.add(line{})
}

func (r *manuscriptReader) add(l line) {
	if r.section == nil {
		r.story.preface = append(r.story.preface, l)
	} else {
		r.section.lines = append(r.section.lines, l)
	}
}

// takeMetadata reads what a line says about the book or its section, and reports if nothing else is left of it.
func (r *manuscriptReader) takeMetadata(l *line) bool {
	if r.section == nil {
		return r.story.takeProperty(l.text)
	}
	return r.markdown && r.section.takeFlags(l)
}

// takeProperty reads the title or the author from a line of the preface, and reports if the line is used up.
func (s *story) takeProperty(text string) bool {
	if text == "---" { // around front matter
		return !slices.ContainsFunc(s.preface, func(l line) bool { return l.text != "" })
	}
	if m := property.FindStringSubmatch(text); m != nil {
		field := &s.title
		if strings.EqualFold(m[1], "author") {
			field = &s.author
		}
		if *field != "" {
			return false
		}
		*field = m[2]
		return true
	}
	if s.title != "" {
		return false
	}
	if m := markdownHeading.FindStringSubmatch(text); m != nil {
		s.title = prose.Inline(m[2])
		return true
	}
	if text != "" && len(text) <= longestTitle && !strings.ContainsAny(text, ".:") {
		s.title = prose.Inline(text)
		return true
	}
	return false
}

// takeFlags reads and removes Magebook's flags, and reports if the line is used up.
func (s *section) takeFlags(l *line) bool {
	flags := magebookFlag.FindAllStringSubmatch(l.text, -1)
	for _, flag := range flags {
		switch flag[1] {
		case "final":
			s.flag = victory
		case "death":
			s.flag = defeat
		}
	}
	l.text = strings.TrimSpace(magebookFlag.ReplaceAllString(l.text, ""))
	return flags != nil && l.text == ""
}

// convert makes a line Markdown, with its links marked. above is the line before it.
func (r *manuscriptReader) convert(l *line, above string) {
	if r.markdown {
		if m := htmlTag.FindStringSubmatch(l.text); m != nil {
			l.note("the HTML %s stays as text", quoted(m[1]))
			if strings.Contains(m[1], "href") {
				l.unreadLink = m[1]
			}
		}
		convertLink := func(m []string) string { return r.convertLink(l, m) }
		l.text = rewrite(markdownLink, l.text, convertLink, unchanged)
	} else {
		l.text = strings.ReplaceAll(markdownEscaper.Replace(l.text), "&#", `\&#`)
	}
	if r.section != nil {
		markNumberLinks(l, above, r.names)
	}
}

// convertLink gives what stands in the place of a match of markdownLink.
func (r *manuscriptReader) convertLink(l *line, m []string) string {
	whole := m[0]
	isPicture := m[1] != ""
	text := m[2]
	address := strings.TrimSpace(m[3])
	target, isLocal := strings.CutPrefix(prose.Unescape(address), "#")
	switch {
	case isPicture && r.canShow(address):
		return whole
	case isPicture:
		l.note(pictureNote)
		return prose.Escape(whole)
	case isLocal:
		return markLink(cmp.Or(text, prose.Escape(target)), target)
	case address == "" && r.names[text]: // Magebook's [12]
		return markLink(text, text)
	case address != "" && !webPage.MatchString(address):
		l.note("%s leads out of the book, and stays as text", quoted(whole))
		l.unreadLink = whole
		return prose.Escape(whole)
	}
	return whole
}

func (r *manuscriptReader) canShow(picture string) bool {
	return book.IsPicture(picture) && r.hasPicture != nil && r.hasPicture(prose.Unescape(picture))
}
