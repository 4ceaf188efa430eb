package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A story is what the reader of every format gives.
type story struct {
	title    string
	author   string
	start    string // the name of the first section to read; if no section has it, the first one in the file
	preface  []line
	sections []*section
	anchors  map[string]*section // other names that links may use
}

func newStory() *story {
	return &story{anchors: map[string]*section{}}
}

type section struct {
	name       string // as the source has it
	title      string
	flag       string // the ending that a flag of the source's format gives it, or ""
	sourceLine int
	lines      []line
}

// A line is Markdown, with each link marked by [markLink]. The zero line is a blank one.
type line struct {
	text       string
	sourceLine int
	literal    bool   // it is written as it stands: it is in a fenced block, or is the importer's own rule or heading
	unreadLink string // markup in it that stays as text, and that may have led to another section
	notes      []Note // their line numbers are filled in last
}

func (l *line) note(format string, args ...any) {
	l.notes = append(l.notes, Note{Message: fmt.Sprintf(format, args...)})
}

// A link is marked with control characters, which decoded text never has. So no prose can be mistaken for one, and its
// target can be looked up once every section is known.
const (
	linkStart  = "\x01"
	linkMiddle = "\x02"
	linkEnd    = "\x03"
)

// markedLink has two groups: the text and the target.
var markedLink = regexp.MustCompile(linkStart + "([^\x01-\x03]*)" + linkMiddle + "([^\x01-\x03]*)" + linkEnd)

func markLink(text, target string) string {
	return linkStart + text + linkMiddle + target + linkEnd
}

// withoutLinks leaves only the text of each marked link.
func withoutLinks(text string) string {
	return markedLink.ReplaceAllString(text, "$1")
}

// fenced gives a text as a fenced block, with a note on its first line.
func fenced(text string, sourceLine int, note string) []line {
	fence := line{text: "~~~", sourceLine: sourceLine, literal: true}
	opening := fence
	opening.note("%s", note)
	lines := []line{{}, opening}
	for i, text := range strings.Split(strings.TrimSpace(text), "\n") {
		text = strings.ReplaceAll(text, fence.text, "~ ~ ~")
		lines = append(lines, line{text: text, sourceLine: sourceLine + i, literal: true})
	}
	return append(lines, fence, line{})
}

// paragraphs groups lines. A blank line is a group by itself, and a fenced block is never grouped with prose.
func paragraphs(lines []line) [][]line {
	var groups [][]line
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || lines[i-1].text == "" || lines[i].text == "" || lines[i].literal != lines[start].literal {
			groups = append(groups, lines[start:i])
			start = i
		}
	}
	return groups
}

// joinLines gives a paragraph as one line, with all its notes.
func joinLines(paragraph []line) line {
	joined := paragraph[0]
	joined.notes = slices.Clone(joined.notes)
	texts := []string{joined.text}
	for _, l := range paragraph[1:] {
		texts = append(texts, l.text)
		joined.notes = append(joined.notes, l.notes...)
	}
	joined.text = strings.Join(texts, " ")
	return joined
}
