package importer

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// An entity is a part of a Libro Game Creator book.
type entity struct {
	Name       string `xml:"name,attr"`
	Type       string `xml:"type,attr"`
	Attributes []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:",chardata"`
	} `xml:"attribute"`
}

func readLGC(text string) (*story, error) {
	s, decoder := &story{}, xml.NewDecoder(strings.NewReader(strings.TrimSpace(text)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "entity" {
			var e entity
			from, _ := decoder.InputPos()
			if err = decoder.DecodeElement(&e, &start); err == nil {
				s.addEntity(e, from)
			}
		}
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, fmt.Errorf("it is damaged: %w", err)
		}
	}
}

func (s *story) addEntity(e entity, from int) {
	values := map[string]string{}
	for _, a := range e.Attributes {
		values[a.Name] = strings.TrimSpace(a.Value)
	}
	lines := lgcLines(values["description"], from)
	if e.Name == "game" && e.Type == "entity" {
		s.title, s.author, s.preface = values["title"], values["author"], append(s.preface, lines...)
		return
	}
	sec := &section{name: e.Name, title: values["chapter_title"], from: from, lines: lines}
	if values["flag_death"] == "true" {
		sec.ending = "defeat"
	} else if values["flag_final"] == "true" {
		sec.ending = "victory"
	}
	if s.sections = append(s.sections, sec); e.Type == "chapter" && (s.start == "" || e.Name == "1") {
		s.start = e.Name
	}
}

var (
	lgcLink = regexp.MustCompile(`\{link +([^:{} ]+)(?::([^{}]*))?\}`)
	lgcTag  = regexp.MustCompile(`\{+[^{}]*\}+`)
)

// lgcLines reads a description, which is HTML.
func lgcLines(description string, from int) (lines []line) {
	var p paragraph
	flush := func() {
		l := line{from: from}
		l.text = around(lgcLink, p.markdown(), func(m []string) string {
			target := backslash.ReplaceAllString(m[1], "$1")
			return link(strings.ReplaceAll(cmp.Or(m[2], m[1]), "@T", m[1]), target)
		}, func(plain string) string {
			for _, tag := range lgcTag.FindAllString(plain, -1) {
				l.note("%s stays as text", quoted(tag))
			}
			return plain
		})
		lines, p = append(lines, l, line{}), nil
	}
	var style run
	for z := html.NewTokenizer(strings.NewReader(description)); z.Next() != html.ErrorToken; {
		switch t := z.Token(); {
		case t.Type == html.TextToken:
			p.add(strings.ReplaceAll(prose.Printable(t.Data), "\n", " "), style)
		case t.Data == "b" || t.Data == "strong":
			style.bold = t.Type == html.StartTagToken
		case t.Data == "i" || t.Data == "em":
			style.italic = t.Type == html.StartTagToken
		case t.Data == "img":
			flush()
			lines = append(lines, line{text: "(A picture stood here.)", from: from, notes: []string{pictureNote}}, line{})
		case slices.Contains([]string{"p", "br", "div", "li", "tr", "td", "h1", "h2", "h3"}, t.Data):
			flush()
		}
	}
	flush()
	return lines
}
