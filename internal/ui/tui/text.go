package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// The terminal's own colours suit both light and dark themes.
var (
	bold   = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	accent = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
	markup = prose.Style{Bold: bold.Render, Italic: lipgloss.NewStyle().Italic(true).Render}
	tones  = map[scene.Kind]lipgloss.Style{
		scene.Good:    lipgloss.NewStyle().Foreground(lipgloss.Green),
		scene.Bad:     lipgloss.NewStyle().Foreground(lipgloss.Red),
		reader.ByHand: accent,
		reader.Chosen: lipgloss.NewStyle().Italic(true),
	}
)

// textWidth is a comfortable line.
const textWidth = 76

func title(h reader.Heading) string {
	if h.Title != "" && h.Numbered() {
		return h.Section + " · " + h.Title
	}
	return cmp.Or(h.Title, h.Section)
}

func events(list []scene.Event) string {
	var lines []string
	for _, e := range list {
		lines = append(lines, faint.Render("│ ")+tones[e.Kind].Render(e.Text))
		for _, w := range e.Workings {
			lines = append(lines, faint.Render("│   "+w.String()))
		}
	}
	return strings.Join(lines, "\n")
}

func block(b reader.Block) string {
	switch {
	case b.Heading == nil && b.Prose == "":
		return events(slices.Concat(b.Earlier, b.Events))
	case b.Heading == nil:
		return prose.Text(b.Prose, markup)
	case b.Heading.Chapter != "":
		chapter := faint.Render(strings.ToUpper(b.Heading.Chapter))
		return chapter + "\n\n" + accent.Bold(true).Render(title(*b.Heading))
	}
	return accent.Bold(true).Render(title(*b.Heading))
}

func story(blocks []reader.Block) string {
	parts := make([]string, len(blocks))
	for i, b := range blocks {
		parts[i] = block(b)
	}
	return strings.Join(parts, "\n\n")
}

// Account writes out what happened in a step.
func Account(account []scene.Event) string {
	return lipgloss.Wrap(story(reader.Tell(reader.Step{Account: account})), textWidth, "")
}

// pageText gives the story of a page, under the book's title and preface if it opens the book.
func pageText(b *book.Book, page reader.Page) string {
	if !page.Opens {
		return story(page.Story)
	}
	byline := faint.Render(prose.Either(b.Author == "", "", "by "+b.Author))
	heading := joinParts("\n", bold.Render(b.Title), byline)
	return joinParts("\n\n", heading, prose.Text(b.Preface, markup), story(page.Story))
}

// joinParts joins the parts in which there is something to see.
func joinParts(separator string, parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return lipgloss.Width(part) == 0 })
	return strings.Join(parts, separator)
}

func (it item) line() string {
	text := fmt.Sprintf("%2s. %s", it.key, it.text)
	if it.do == nil {
		text = faint.Render(text + " (closed)")
	}
	if it.detail != "" {
		text += faint.Render(" · " + it.detail)
	}
	return text
}

func (m menu) keys() string {
	var keys []string
	for _, c := range m.commands {
		keys = append(keys, accent.Render(c.key)+faint.Render(" "+c.text))
	}
	return strings.Join(keys, "  ")
}

// heading gives a menu's title and body.
func (m menu) heading() string {
	return strings.TrimSpace(accent.Bold(true).Render(m.title) + "\n\n" + m.body)
}
