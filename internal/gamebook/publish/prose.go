package publish

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// prose gives an author's Markdown. free says that the reader may leave by a link in it.
func (c *composer) prose(md string, free bool) (blocks []Block) {
	for _, b := range prose.Blocks(md) {
		var spans []prose.Span
		for _, s := range b.Spans {
			spans = append(spans, c.span(s, free)...)
		}
		b.Spans = slices.DeleteFunc(spans, func(s prose.Span) bool { return s.Text == "" && b.Kind != prose.Picture })
		blocks = append(blocks, Block{Block: b})
	}
	return blocks
}

// span gives a span of prose as it is printed. A link that ends in a number gets the printed number in its place.
// Any other says where to turn if the reader is free to, and is otherwise left for the choices.
func (c *composer) span(s prose.Span, free bool) []prose.Span {
	target := s.Target
	to := c.Section(target)
	s.Target = ""
	s.Text = strings.ReplaceAll(s.Text, pending, "")
	endsLink := target != "" && s.Last && (to != nil || book.IsRemembered(source.Fold(target)))
	if !endsLink {
		return []prose.Span{s}
	}
	if written := numberIn(s.Text, to); written != "" {
		s.Text = strings.TrimSuffix(strings.TrimSpace(s.Text), written)
		return []prose.Span{s, {Text: pending, Bold: true, Target: strconv.Itoa(to.Index)}}
	}
	if !free {
		return []prose.Span{s}
	}
	turn := prose.Blocks("(" + c.words.TurnTo(target) + ")")[0].Spans
	return append([]prose.Span{s, {Text: " "}}, turn...)
}

// numberIn gives the number that a link's text ends in, if that is its section's or is the whole text.
func numberIn(text string, to *book.Section) string {
	words := strings.Fields(text)
	if to == nil || len(words) == 0 {
		return ""
	}
	last := words[len(words)-1]
	if strings.Trim(last, "0123456789") == "" && (last == to.Name || len(words) == 1) {
		return last
	}
	return ""
}
