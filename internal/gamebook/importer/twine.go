package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// A passage is a Twine passage in either file format.
type passage struct {
	name, text string
	tags       []string
	from       int // the line on which its text starts
}

var (
	header    = regexp.MustCompile(`^::\s*((?:\\.|[^\\\[{])*)(?:\[((?:\\.|[^\\\]])*)\])?`)
	backslash = regexp.MustCompile(`\\(.)`)
)

func readTwee(text string) (*story, error) {
	s, starts := &story{start: "Start"}, tweeHeader.FindAllStringIndex(text, -1)
	if starts == nil {
		return nil, errors.New("it has no passages; each starts with a line such as :: Start")
	}
	s.preface = twineLines(passage{text: text[:starts[0][0]], from: 1})
	from := 1 + strings.Count(text[:starts[0][0]], "\n")
	for i, start := range starts {
		whole := text[start[0]:]
		if i+1 < len(starts) {
			whole = text[start[0]:starts[i+1][0]]
		}
		top, body, _ := strings.Cut(whole, "\n")
		m := header.FindStringSubmatch(top)
		p := passage{backslash.ReplaceAllString(strings.TrimSpace(m[1]), "$1"), body, strings.Fields(m[2]), from + 1}
		switch p.name {
		case "StoryTitle":
			s.title = html.UnescapeString(body)
		case "StoryAuthor":
			s.author = html.UnescapeString(body)
		case "StoryData":
			data := struct{ Start *string }{&s.start}
			if json.Unmarshal([]byte(body), &data) != nil {
				s.preface = append(s.preface, fenced(body, p.from, "the StoryData is not JSON, so the book may start in the wrong section")...)
			}
		default:
			s.addPassage(p)
		}
		from += strings.Count(whole, "\n")
	}
	return s, nil
}

func readTwine(text string) (*story, error) {
	s, z, from := &story{}, html.NewTokenizer(strings.NewReader(text)), 1
	var p *passage
	stories, closed, startNode := 0, false, ""
	for z.Next() != html.ErrorToken {
		raw := string(z.Raw())
		t, attrs := z.Token(), map[string]string{}
		for _, a := range t.Attr {
			attrs[a.Key] = prose.Printable(a.Val)
		}
		from += strings.Count(raw, "\n")
		opens, closes, inside := t.Type == html.StartTagToken, t.Type == html.EndTagToken, stories > 0 && !closed
		switch isPart := t.Data == "tw-passagedata" || t.Data == "script" || t.Data == "style"; {
		case opens && t.Data == "tw-storydata":
			if stories++; stories > 1 {
				return nil, fmt.Errorf("a second story starts on line %d; archive or publish one story at a time", from)
			}
			s.title, startNode = attrs["name"], attrs["startnode"]
		case closes && t.Data == "tw-storydata":
			closed = p == nil
		case inside && opens && p == nil && t.Data == "tw-passagedata":
			if p = (&passage{name: attrs["name"], tags: strings.Fields(attrs["tags"]), from: from}); attrs["pid"] == startNode {
				s.start = p.name
			}
		case inside && opens && p == nil && isPart:
			p = &passage{name: "the story's " + t.Data, tags: []string{"script"}, from: from}
		case p != nil && closes && isPart:
			s.addPassage(*p)
			p = nil
		case p != nil && t.Type == html.TextToken:
			p.text += prose.Printable(t.Data)
		case p != nil:
			p.text += raw
		}
	}
	if !closed {
		return nil, fmt.Errorf("it is cut off at line %d, before the story ends", from)
	}
	return s, nil
}

func (s *story) addPassage(p passage) {
	if !slices.Contains(p.tags, "script") && !slices.Contains(p.tags, "stylesheet") {
		s.sections = append(s.sections, &section{name: p.name, from: p.from, lines: twineLines(p)})
	} else if strings.TrimSpace(p.text) != "" {
		s.preface = append(s.preface, fenced(p.text, p.from, p.name+" is code, which a book cannot run; delete it when you have carried it over")...)
	}
}

var (
	twineLink = regexp.MustCompile(`\[\[([^\[\]]+)\](\[[^\]]*\])?\]`)
	// The logic of Harlowe, SugarCube, Chapbook and Snowman, and HTML.
	macro = regexp.MustCompile(`\([\w-]+:[^)]*\)?|<<.*?(?:>>|$)|<%.*|</?[a-zA-Z][^>]*>?|\{+[^{}]*\}+|^\[[^\[\]]+\]$|\$[a-zA-Z_]\w*`)
	// Twine's emphasis and entities are Markdown's.
	notMarkdown = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, "`", "\\`", "~", `\~`)
	slanted     = regexp.MustCompile(`(^|[^:])//([^/]*[^/:])//`)
	bothBold    = regexp.MustCompile(`''([^']+)''`)
)

func twineLines(p passage) (lines []line) {
	texts := strings.Split(p.text, "\n")
	variables := slices.Index(texts, "--") // Chapbook sets them above such a line
	for i, text := range texts {
		l := line{from: p.from + i}
		text = strings.TrimSpace(strings.Replace(text, `\::`, "::", 1))
		if found := macro.FindString(twineLink.ReplaceAllString(text, "")); i < variables && text != "" {
			l.note("the variable %s stays as text", quoted(text))
		} else if found != "" {
			l.note("%s stays as text; write it as a rule, or delete it", quoted(found))
		}
		l.text = around(twineLink, text, func(m []string) string { return l.twineLink(m[1], m[2]) }, func(plain string) string {
			if l.notes != nil {
				return prose.Escape(plain)
			}
			return slanted.ReplaceAllString(bothBold.ReplaceAllString(notMarkdown.Replace(plain), "**$1**"), "$1*$2*")
		})
		if lines = append(lines, l); i <= variables || l.notes != nil {
			lines = append(lines, line{}) // a line of logic is no part of a paragraph
		}
	}
	return lines
}

func (l *line) twineLink(inner, setter string) string {
	text, target := inner, inner
	if i := strings.LastIndex(inner, "->"); i >= 0 {
		text, target = inner[:i], inner[i+2:]
	} else if before, after, found := strings.Cut(inner, "<-"); found {
		text, target = after, before
	} else if before, after, found := strings.Cut(inner, "|"); found {
		text, target = before, after
	}
	if setter != "" {
		l.note("%s stays as text; write it as a rule, or delete it", quoted(setter))
	}
	if text, target = notMarkdown.Replace(text), strings.TrimSpace(target); webPage.MatchString(target) {
		return "[" + text + "](" + target + ")" + prose.Escape(setter)
	}
	return link(text, target) + prose.Escape(setter)
}

var webPage = regexp.MustCompile(`^https?://[^\s()<>]+$`)

// around rewrites a pattern's matches in one way, and the text between them in another.
func around(pattern *regexp.Regexp, text string, match func([]string) string, between func(string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			groups[i] = text[max(0, at[2*i]):max(0, at[2*i+1])]
		}
		out.WriteString(between(text[done:at[0]]) + match(groups))
		done = at[1]
	}
	return out.String() + between(text[done:])
}

func quoted(text string) string {
	if letters := []rune(text); len(letters) > 60 {
		text = string(letters[:59]) + "…"
	}
	return `"` + text + `"`
}
