package book

import (
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Systems are those that a book can name. Package systems has the program's own list.
type Systems []System

// Parse reads a book. Its error is a [source.Problems] that holds every fault, each with the file's name.
//
// It takes three passes, so that a name can be used before it is given:
//
//  1. The text is cut into front matter and sections (outline).
//  2. The front matter picks the system, and declares the other names (front.go).
//  3. Each section's body is read, and its names are resolved (body.go).
func (systems Systems) Parse(file string, data []byte) (*Book, error) {
	b, err := systems.ParseDraft(file, data)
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

// ParseDraft is [Systems.Parse], but gives what it could read of a faulty book too. That can be looked at, but not
// played.
func (systems Systems) ParseDraft(file string, data []byte) (*Book, error) {
	p := &Parser{systems: systems, book: &Book{}, report: &source.Report{File: file}, line: 1}
	text, err := source.Decode(data)
	if err != nil {
		p.Fail("%v", err)
	} else {
		p.checkSize(text)
	}
	if err := p.report.Err(); err != nil {
		p.chooseSystem(nil)
		return p.book, err
	}
	front, body := p.cutFrontMatter(numberLines(text))
	drafts := p.outline(body)
	p.frontMatter(front)
	p.declareNotedWords(text)
	for _, d := range drafts {
		if !p.report.Full() {
			p.body(d)
		}
	}
	if len(drafts) == 0 {
		lastLine := strings.Count(strings.TrimRight(text, "\n"), "\n") + 1
		p.report.Add(lastLine, "the book has no sections; start one with a line such as ## 1")
	} else if p.book.Starts == nil {
		p.book.Starts = []Start{{Section: drafts[0].section.Name}}
	}
	return p.book, p.report.Err()
}

// maxLines is more than the largest file has, unless most of its lines are all but empty.
const maxLines = 500_000

// checkSize refuses a text that would cost far more to read than its size suggests.
func (p *Parser) checkSize(text string) {
	if strings.Count(text, "\n") > maxLines {
		p.report.Add(maxLines+1, "a book has at most %d lines; split it, or remove blank lines", maxLines)
	} else if line := prose.FirstTooCostly(text); line > 0 {
		p.report.Add(line, "there is too much markup here to read; "+
			"break up paragraphs that have thousands of *, _ or links, and nest fewer quotes and lists")
	}
}

// A Parser reads one book. A system's verbs and keys use it to read their own words, and to report faults.
type Parser struct {
	systems Systems
	book    *Book
	report  *source.Report
	line    int // where faults are reported
	section *Section
	uses    []source.Value // of the items, still to be read
	draft   bool
	blind   bool // the front matter could not be understood, so an unknown name may be no fault
}

// Book gives what has been read so far.
func (p *Parser) Book() *Book { return p.book }

// At moves the parser to a value of the front matter, so that faults get its line.
func (p *Parser) At(v source.Value) { p.line = v.Line }

// Fail reports a fault on the current line. The message should say what was seen, and what to type.
func (p *Parser) Fail(format string, args ...any) { p.report.Add(p.line, format, args...) }

func (p *Parser) unknown(format string, args ...any) {
	if !p.blind {
		p.report.AddKind(UnknownName, p.line, format, args...)
	}
}

var notedWord = regexp.MustCompile(`(?i)(?:@|use: *"?)note[ \t\x{a0}]+([\pL\pN_-]+)`)

// declareNotedWords makes a code of each word that some "@note" writes, so that it can be tested further up.
func (p *Parser) declareNotedWords(text string) {
	for _, match := range notedWord.FindAllStringSubmatch(text, -1) {
		word := match[1]
		if _, known := p.book.Code(word); !known {
			p.book.codes.Add(word, strings.ToUpper(word))
		}
	}
}
