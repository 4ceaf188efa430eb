package importer

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// Libro Game Creator keeps a book as XML: a list of entities, each with named attributes. The entity "game" describes
// the book, and every other one is a section whose description is HTML.

type lgcEntity struct {
	Name       string `xml:"name,attr"`
	Type       string `xml:"type,attr"`
	Attributes []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:",chardata"`
	} `xml:"attribute"`
}

func readLGC(text string) (*story, error) {
	s := newStory()
	decoder := xml.NewDecoder(strings.NewReader(strings.TrimSpace(text)))
	// The text is UTF-8 already, whatever it declares.
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		next, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return s, nil
		}
		if err != nil {
			return nil, fmt.Errorf("it is damaged: %w", err)
		}
		start, ok := next.(xml.StartElement)
		if !ok || start.Name.Local != "entity" {
			continue
		}
		sourceLine, _ := decoder.InputPos()
		var entity lgcEntity
		if err := decoder.DecodeElement(&entity, &start); err != nil {
			return nil, fmt.Errorf("it is damaged: %w", err)
		}
		s.addEntity(entity, sourceLine)
	}
}

func (s *story) addEntity(entity lgcEntity, sourceLine int) {
	values := map[string]string{}
	for _, attribute := range entity.Attributes {
		values[attribute.Name] = strings.TrimSpace(attribute.Value)
	}
	lines := lgcLines(values["description"], sourceLine)
	if entity.Name == "game" && entity.Type == "entity" {
		s.title = values["title"]
		s.author = values["author"]
		s.preface = append(s.preface, lines...)
		return
	}
	sec := &section{name: entity.Name, title: values["chapter_title"], sourceLine: sourceLine, lines: lines}
	if values["flag_death"] == "true" {
		sec.flag = defeat
	} else if values["flag_final"] == "true" {
		sec.flag = victory
	}
	s.sections = append(s.sections, sec)
	if entity.Type == "chapter" && (s.start == "" || entity.Name == "1") {
		s.start = entity.Name
	}
}

// lgcLines reads a description. Each paragraph becomes one line.
func lgcLines(description string, sourceLine int) []line {
	var lines []line
	var text styledText
	var style textStyle
	endParagraph := func() {
		lines = append(lines, lgcLine(text.markdown(), sourceLine), line{})
		text = nil
	}
	tokenizer := html.NewTokenizer(strings.NewReader(description))
	for tokenizer.Next() != html.ErrorToken {
		t := tokenizer.Token()
		if t.Type == html.TextToken {
			text.add(strings.ReplaceAll(prose.Printable(t.Data), "\n", " "), style)
			continue
		}
		switch t.Data {
		case "b", "strong":
			style.bold = t.Type == html.StartTagToken
		case "i", "em":
			style.italic = t.Type == html.StartTagToken
		case "img":
			endParagraph()
			picture := line{text: picturePlaceholder, sourceLine: sourceLine}
			picture.note(pictureNote)
			lines = append(lines, picture, line{})
		case "p", "br", "div", "li", "tr", "td", "h1", "h2", "h3":
			endParagraph()
		}
	}
	endParagraph()
	return lines
}

var (
	// {link 12} or {link 12:text}. In the text, @T stands for the target.
	lgcLink = regexp.MustCompile(`\{link +([^:{} ]+)(?::([^{}]*))?\}`)
	lgcTag  = regexp.MustCompile(`\{+[^{}]*\}+`)
)

// lgcLine marks a paragraph's links, and notes its other tags.
func lgcLine(markdown string, sourceLine int) line {
	l := line{sourceLine: sourceLine}
	mark := func(m []string) string {
		target := m[1]
		text := strings.ReplaceAll(cmp.Or(m[2], target), "@T", target)
		return markLink(text, withoutBackslashes(target))
	}
	noteTags := func(plain string) string {
		for _, tag := range lgcTag.FindAllString(plain, -1) {
			l.note("%s stays as text", quoted(tag))
			if strings.Contains(tag, "link") {
				l.unreadLink = tag
			}
		}
		return plain
	}
	l.text = rewrite(lgcLink, markdown, mark, noteTags)
	return l
}
