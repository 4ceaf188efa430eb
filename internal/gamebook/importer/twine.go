package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// Twine has two file formats, Twee and HTML. Both are lists of passages, whose text passage.go reads.

var (
	tweeHeaderStart = regexp.MustCompile(`(?m)^::`)
	// Groups: the passage's name, and its tags.
	tweeHeader = regexp.MustCompile(`^::\s*((?:\\.|[^\\\[{])*)(?:\[((?:\\.|[^\\\]])*)\])?`)
)

func readTwee(text string) (*story, error) {
	starts := tweeHeaderStart.FindAllStringIndex(text, -1)
	if starts == nil {
		return nil, errors.New("it has no passages; each starts with a line such as :: Start")
	}
	s := newStory()
	s.start = "Start"
	preface := text[:starts[0][0]]
	s.preface = passage{text: preface, sourceLine: 1}.lines()

	headerLine := 1 + strings.Count(preface, "\n")
	for i, start := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		whole := text[start[0]:end]
		header, body, _ := strings.Cut(whole, "\n")
		m := tweeHeader.FindStringSubmatch(header)
		s.addTweePassage(passage{
			name:       withoutBackslashes(strings.TrimSpace(m[1])),
			tags:       strings.Fields(m[2]),
			text:       body,
			sourceLine: headerLine + 1,
		})
		headerLine += strings.Count(whole, "\n")
	}
	return s, nil
}

// addTweePassage also reads the passages in which Twee describes the story.
func (s *story) addTweePassage(p passage) {
	switch p.name {
	case "StoryTitle":
		s.title = html.UnescapeString(p.text)
	case "StoryAuthor":
		s.author = html.UnescapeString(p.text)
	case "StoryData":
		data := struct{ Start string }{Start: s.start}
		if err := json.Unmarshal([]byte(p.text), &data); err != nil {
			const note = "the StoryData is not JSON, so the book may start in the wrong section"
			s.preface = append(s.preface, fenced(p.text, p.sourceLine, note)...)
		}
		s.start = data.Start
	default:
		s.addPassage(p)
	}
}

// A twineReader goes through the tokens of a Twine 2 HTML file.
type twineReader struct {
	story      *story
	sourceLine int
	opened     bool     // the story's element has started
	closed     bool     // and has ended
	startID    string   // the pid of the first passage
	passage    *passage // the one being read, or nil between passages
}

func readTwine(text string) (*story, error) {
	r := &twineReader{story: newStory(), sourceLine: 1}
	tokenizer := html.NewTokenizer(strings.NewReader(text))
	for tokenizer.Next() != html.ErrorToken {
		raw := string(tokenizer.Raw())
		r.sourceLine += strings.Count(raw, "\n")
		if err := r.read(tokenizer.Token(), raw); err != nil {
			return nil, err
		}
	}
	if !r.closed {
		return nil, fmt.Errorf("it is cut off at line %d, before the story ends", r.sourceLine)
	}
	return r.story, nil
}

// read takes one token. raw is the token as the file has it.
func (r *twineReader) read(t html.Token, raw string) error {
	opens := t.Type == html.StartTagToken
	closes := t.Type == html.EndTagToken
	isStory := t.Data == "tw-storydata"
	isPassage := t.Data == "tw-passagedata" || t.Data == "script" || t.Data == "style"
	switch {
	case isStory && opens:
		if r.opened {
			return fmt.Errorf("a second story starts on line %d; archive or publish one story at a time", r.sourceLine)
		}
		r.opened = true
		r.story.title = attribute(t, "name")
		r.startID = attribute(t, "startnode")
	case isStory && closes:
		r.closed = r.passage == nil
	case r.passage == nil:
		if isPassage && opens && r.opened && !r.closed {
			r.startPassage(t)
		}
	case isPassage && closes:
		r.story.addPassage(*r.passage)
		r.passage = nil
	case t.Type == html.TextToken:
		r.passage.text += prose.Printable(t.Data)
	default:
		r.passage.text += raw
	}
	return nil
}

// startPassage treats the story's script and style sheet as passages, as Twee does.
func (r *twineReader) startPassage(t html.Token) {
	if t.Data != "tw-passagedata" {
		r.passage = &passage{name: "the story's " + t.Data, tags: []string{"script"}, sourceLine: r.sourceLine}
		return
	}
	r.passage = &passage{
		name:       attribute(t, "name"),
		tags:       strings.Fields(attribute(t, "tags")),
		sourceLine: r.sourceLine,
	}
	if attribute(t, "pid") == r.startID {
		r.story.start = r.passage.name
	}
}

func attribute(t html.Token, key string) string {
	for _, a := range t.Attr {
		if a.Key == key {
			return prose.Printable(a.Val)
		}
	}
	return ""
}
