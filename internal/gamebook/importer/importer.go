// Package importer turns other tools' stories, and manuscripts, into books.
//
// An import has three steps:
//
//  1. The reader of the file's format (twine.go, lgc.go, manuscript.go, docx.go) gives a story: sections of Markdown
//     lines, in which each link is marked (story.go).
//  2. system.go decides which rules the book is played under.
//  3. write.go makes the story a book that is sure to load. On the way, rules.go turns plain rule sentences into
//     rules, and ending.go gives an ending to each section with no way on.
//
// Any step can leave a note on a line, for what it could not carry over or had to guess.
package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// MaxSize is the most bytes in a file to import, and in the text that an archive unpacks to.
const MaxSize = 64 << 20

// Options are the choices of an import.
type Options struct {
	// Rules is the value of the book's rules key. If it is empty, the source decides between hero and none.
	Rules string
	// HasPicture reports if the book will have a picture beside it. If it is nil, the book has none.
	HasPicture func(path string) bool
}

// A Result is an imported book.
type Result struct {
	Book        []byte `json:"-"`
	Sections    int    `json:"sections"`
	Links       int    `json:"links"`
	Notes       []Note `json:"notes"`
	Rules       string `json:"rules"`
	RulesReason string `json:"rules_reason"` // a clause that can follow "because"
}

// A Note is something for the author to look at: text to carry over, or an ending that was written.
type Note struct {
	Line    int    `json:"line"`        // in the book
	Source  int    `json:"source_line"` // in what was imported; of a DOCX, the paragraph
	Message string `json:"message"`

	// Only the note of an ending has these.
	Section string `json:"section,omitempty"`
	Ending  string `json:"ending,omitempty"`
}

// Import makes a book of a file. It tells the format by what the file holds, and then by its name. options may be nil.
func Import(name string, data []byte, options *Options) (*Result, error) {
	if options == nil {
		options = &Options{}
	}
	result, err := convert(name, data, options)
	if err != nil {
		return nil, fmt.Errorf("cannot import %s: %w", name, err)
	}
	return result, nil
}

func convert(name string, data []byte, options *Options) (*Result, error) {
	s, err := read(name, data, options.HasPicture)
	if err != nil {
		return nil, err
	}
	if len(s.sections) == 0 {
		return nil, errors.New("it has no sections; start each with its number on a line of its own")
	}
	fileTitle := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	s.title = cmp.Or(strings.TrimSpace(s.title), fileTitle, "Untitled")

	rules, reason := chooseRules(s, options.Rules)
	result, err := write(s, rules)
	if err != nil {
		return nil, err
	}
	result.Rules = rules
	result.RulesReason = reason
	return result, nil
}

// read hands a file to the reader of its format.
func read(name string, data []byte, hasPicture func(string) bool) (*story, error) {
	extension := strings.ToLower(filepath.Ext(name))
	isArchive := bytes.HasPrefix(data, []byte("PK\x03\x04"))
	if isArchive || (extension == ".docx" && len(data) > 0) {
		return readDOCX(data)
	}
	if bytes.HasPrefix(data, []byte("%PDF")) || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return nil, errors.New("PDF and RTF cannot be read; save it as DOCX or plain text")
	}
	text, err := source.Decode(data)
	if err != nil {
		return nil, err
	}
	trimmed := strings.TrimSpace(text)
	isMarkup := strings.HasPrefix(trimmed, "<")
	switch {
	case trimmed == "":
		return nil, errors.New("it is empty")
	case isMarkup && strings.Contains(text, "<tw-storydata"):
		return readTwine(text)
	case extension == ".xlgc" || (isMarkup && strings.Contains(text, "<entities")):
		return readLGC(text)
	case extension == ".html" || extension == ".htm":
		return nil, errors.New("it holds no Twine 2 story; in Twine, publish the story to a file or archive it")
	case len(text) > source.MaxSize:
		return nil, fmt.Errorf("its text is larger than a book's limit of %d MB", source.MaxSize>>20)
	case extension == ".twee" || extension == ".tw" || strings.HasPrefix(trimmed, "::"):
		return readTwee(text)
	}
	namedMarkdown := slices.Contains([]string{".md", ".markdown", ".magebook"}, extension)
	markdown := namedMarkdown || markdownHeading.MatchString(text)
	return readManuscript(splitLines(text), markdown, hasPicture), nil
}

func splitLines(text string) []line {
	var lines []line
	for i, text := range strings.Split(text, "\n") {
		lines = append(lines, line{text: text, sourceLine: i + 1})
	}
	return lines
}
