// Package importer turns other tools' stories, and manuscripts, into books.
//
// A reader for each format (twine.go, lgc.go, manuscript.go, docx.go) gives a story: sections of Markdown lines, in which
// each link is marked. write.go then makes that a book which is sure to load, and lists what was not carried over.
package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// MaxSize is the most bytes in a file to import, and in the text that an archive unpacks to.
const MaxSize = 64 << 20

// A Result is an imported book.
type Result struct {
	Book     []byte `json:"-"`
	Sections int    `json:"sections"`
	Links    int    `json:"links"`
	Notes    []Note `json:"notes"`
}

// A Note is something that stands in the book as text, for its author to carry over.
type Note struct {
	Line    int    `json:"line"`        // in the book
	Source  int    `json:"source_line"` // in what was imported; of a DOCX, the paragraph
	Message string `json:"message"`
}

type story struct {
	title, author, start string
	preface              []line
	sections             []*section
	anchors              map[string]*section // other names that links may use
}

type section struct {
	name, title, ending string
	from                int
	lines               []line
}

// A line is Markdown, with each link marked by [link].
type line struct {
	text    string
	from    int
	literal bool // in a fenced block
	notes   []string
}

func (l *line) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// link marks a link with control characters, which decoded text never has.
func link(text, target string) string { return "\x01" + text + "\x02" + target + "\x03" }

var marked = regexp.MustCompile("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03")

func fenced(text string, from int, note string) []line {
	fence := "~~~"
	lines := []line{{}, {text: fence, from: from, literal: true, notes: []string{note}}}
	for i, text := range strings.Split(strings.TrimSpace(text), "\n") {
		lines = append(lines, line{text: strings.ReplaceAll(text, fence, "~ ~ ~"), from: from + i, literal: true})
	}
	return append(lines, line{text: fence, from: from, literal: true}, line{})
}

// Import reads a file by what it holds, whatever its name. hasPicture reports if the book will have a picture beside it.
func Import(name string, data []byte, hasPicture func(path string) bool) (*Result, error) {
	s, err := read(name, data, hasPicture)
	if err == nil && len(s.sections) == 0 {
		err = errors.New("it has no sections; start each with its number on a line of its own")
	}
	var result *Result
	if err == nil {
		s.title = cmp.Or(strings.TrimSpace(s.title), strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), "Untitled")
		result, err = write(s)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", name, err)
	}
	return result, nil
}

var tweeHeader = regexp.MustCompile(`(?m)^::`)

func read(name string, data []byte, hasPicture func(string) bool) (*story, error) {
	extension := strings.ToLower(filepath.Ext(name))
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || extension == ".docx" && len(data) > 0 {
		return readDOCX(data)
	}
	if bytes.HasPrefix(data, []byte("%PDF")) || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return nil, errors.New("PDF and RTF cannot be read; save it as DOCX or plain text")
	}
	text, err := source.Decode(data)
	start := strings.TrimSpace(text)
	switch {
	case err != nil:
		return nil, err
	case start == "":
		return nil, errors.New("it is empty")
	case strings.HasPrefix(start, "<") && strings.Contains(text, "<tw-storydata"):
		return readTwine(text)
	case extension == ".xlgc" || strings.HasPrefix(start, "<") && strings.Contains(text, "<entities"):
		return readLGC(text)
	case extension == ".html" || extension == ".htm":
		return nil, errors.New("it holds no Twine 2 story; in Twine, publish the story to a file or archive it")
	case len(text) > source.MaxSize:
		return nil, fmt.Errorf("its text is larger than a book's limit of %d MB", source.MaxSize>>20)
	case extension == ".twee" || extension == ".tw" || strings.HasPrefix(start, "::"):
		return readTwee(text)
	}
	var lines []line
	for i, text := range strings.Split(text, "\n") {
		lines = append(lines, line{text: text, from: i + 1})
	}
	markdown := extension == ".md" || extension == ".markdown" || extension == ".magebook" || markdownHeading.MatchString(text)
	return manuscript{markdown: markdown, hasPicture: hasPicture}.read(lines), nil
}
