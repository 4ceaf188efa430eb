package publish

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// sentence makes a block of our own Markdown, which is one paragraph whatever name it starts with.
func sentence(kind prose.Kind, md string) Block {
	const guard = pending + " " // so that a name such as "1. Fish" starts no list
	b := prose.Blocks(guard + book.Capital(md))[0]
	b.Kind = kind
	b.Spans[0].Text = strings.TrimPrefix(b.Spans[0].Text, guard)
	if b.Spans[0].Text == "" {
		b.Spans = b.Spans[1:]
	}
	return Block{Block: b}
}

// number links to a passage.
func number(place int) string { return fmt.Sprintf("[**%s**](#%d)", pending, place) }

// stopped gives a link's text as a sentence.
func stopped(text string) string {
	text = book.Capital(strings.TrimSpace(prose.Escape(text)) + ".")
	bare := strings.TrimSuffix(text, ".")
	if last, _ := utf8.DecodeLastRuneInString(bare); strings.ContainsRune(".!?…”’:", last) {
		return bare
	}
	return text
}
