package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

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
		scene.Good: lipgloss.NewStyle().Foreground(lipgloss.Green), scene.Bad: lipgloss.NewStyle().Foreground(lipgloss.Red),
		reader.ByHand: accent, reader.Chosen: lipgloss.NewStyle().Italic(true),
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
		return faint.Render(strings.ToUpper(b.Heading.Chapter)) + "\n\n" + accent.Bold(true).Render(title(*b.Heading))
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

func bar(now, limit int) string {
	const width = 10
	full := min(width, (max(0, now)*width+limit-1)/max(1, limit))
	return accent.Render(strings.Repeat("█", max(0, full))) + faint.Render(strings.Repeat("░", width-max(0, full))) + fmt.Sprintf(" %d/%d", now, limit)
}

func fighter(f reader.Fighter) string {
	if f.Out {
		f.Scores = ""
	}
	return fmt.Sprintf("%s  %s  %s", bar(f.Now, f.Max), bold.Render(f.Name), faint.Render(strings.Trim(f.State+"; "+f.Scores, "; ")))
}

// situation says what waits for the reader under the story.
func situation(p reader.Page, odds *reader.Odds) string {
	var lines []string
	if f := p.Fight; f != nil {
		for _, row := range slices.Concat(f.Heroes, f.Foes) {
			lines = append(lines, fighter(row))
		}
		lines = append(lines, strings.Join(f.Circumstances, "; "), bold.Render(f.Status))
	}
	if p.Task != nil {
		lines = append(lines, bold.Render(p.Task.Title)+"  "+faint.Render(p.Task.Detail))
	}
	if odds != nil {
		for _, row := range odds.Rows {
			line := fmt.Sprintf("%-11s", row.Label)
			for i, chance := range row.Chances {
				line += fmt.Sprintf(" %s %-8s", faint.Render(odds.Columns[i]), chance)
			}
			lines = append(lines, line)
		}
		lines = append(lines, faint.Render(odds.Note))
	}
	if p.Shop != nil {
		lines = append(lines, "You have "+p.Shop.Purse+".")
	}
	lines = append(lines, accent.Render(p.Notice), accent.Bold(true).Render(strings.ToUpper(p.Ending)))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return lipgloss.Width(line) == 0 }), "\n")
}

func gauges(s reader.Sheet) string {
	return fmt.Sprintf("Endurance %s  Magic %d/%d", bar(s.Endurance.Now, s.Endurance.Max), s.Magic.Now, s.Magic.Max)
}

func sheet(s reader.Sheet) string {
	var b strings.Builder
	line := func(changed bool, label, value string) {
		if changed {
			value = accent.Bold(true).Render(value) + " *"
		}
		fmt.Fprintf(&b, "%-10s %s\n", label, value)
	}
	b.WriteString(bold.Render(strings.TrimPrefix(s.Name+", "+s.Calling, ", ")) + "\n")
	for _, score := range append([]reader.Score{s.Endurance, s.Magic}, s.Scores...) {
		line(score.Changed, string(score.Box), strings.TrimSpace(fmt.Sprintf("%d/%d %s", score.Now, score.Max, score.Armed)))
	}
	for _, r := range s.Records {
		line(r.Changed, r.Label, r.Value)
	}
	fmt.Fprintf(&b, "\n%s\n", bold.Render(fmt.Sprintf("Pack, %d of %d", s.Load, s.Limit)))
	for _, item := range s.Pack {
		if item.InUse {
			item.Name += " (in use)"
		}
		fmt.Fprintf(&b, "%s %s\n", item.Name, faint.Render(item.Summary))
	}
	for _, c := range s.Party {
		fmt.Fprintf(&b, "\n%s %d/%d %s\n", bold.Render(c.Name), c.Now, c.Max, faint.Render(strings.TrimSpace(c.State+" "+c.Notes)))
	}
	fmt.Fprintf(&b, "\n%s %s\n%s", bold.Render("Codes"), strings.Join(s.Codes, ", "), s.Notes)
	return strings.TrimSpace(b.String())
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
