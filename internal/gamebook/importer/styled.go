package importer

import (
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// What stands in for a picture that the book cannot have, and its note.
const (
	picturePlaceholder = "(A picture stood here.)"
	pictureNote        = "a picture was not carried over; save it beside the book, " +
		"and write ![what it shows](its-name.png)"
)

type textStyle struct {
	bold   bool
	italic bool
	anchor string // what the text links to
}

// A run is text in one style.
type run struct {
	text  string
	style textStyle
}

// A styledText is a paragraph of a DOCX or of HTML, on its way to being Markdown.
type styledText []run

// add joins runs of one style, since a word processor cuts them anywhere, even inside a word.
func (t *styledText) add(text string, style textStyle) {
	runs := *t
	if last := len(runs) - 1; last >= 0 && runs[last].style == style {
		runs[last].text += text
		return
	}
	*t = append(*t, run{text: text, style: style})
}

func (t styledText) markdown() string {
	var out strings.Builder
	for _, r := range t {
		out.WriteString(r.markdown())
	}
	return strings.TrimSpace(out.String())
}

// markdown keeps the spaces at a run's ends outside its marks, where Markdown needs them.
func (r run) markdown() string {
	words := strings.TrimSpace(r.text)
	if words == "" {
		return r.text
	}
	before, after, _ := strings.Cut(r.text, words)
	words = prose.Escape(words)
	if r.style.anchor != "" {
		words = "[" + words + "](#" + r.style.anchor + ")"
	}
	mark := prose.Span{Bold: r.style.bold, Italic: r.style.italic}.Mark()
	return before + mark + words + mark + after
}
