package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file draws the types of package view.

func bar(g view.Gauge) string {
	const width = 10
	full := (max(0, g.Now)*width + g.Max - 1) / max(1, g.Max) // rounded up, so that the last point still shows
	full = max(0, min(width, full))
	return accent.Render(strings.Repeat("█", full)) + faint.Render(strings.Repeat("░", width-full)) + " " + outOf(g)
}

func outOf(g view.Gauge) string { return fmt.Sprintf("%d/%d", g.Now, g.Max) }

// gauges gives the line that is always in view. Only the first gauge has room for a bar.
func gauges(s view.Sheet) string {
	var parts []string
	for i, g := range s.Gauges {
		parts = append(parts, g.Name+" "+prose.Either(i == 0, bar(g), outOf(g)))
	}
	return strings.Join(parts, "  ")
}

func fighter(f view.Fighter) string {
	if f.Out {
		f.Scores = ""
	}
	return fmt.Sprintf("%s  %s  %s", bar(f.Life), bold.Render(f.Name), faint.Render(joinParts("; ", f.State, f.Scores)))
}

// situation says what waits for the reader under the story.
func situation(p reader.Page, odds *view.Odds) string {
	var lines []string
	if f := p.Fight; f != nil {
		for _, row := range slices.Concat(f.Friends, f.Foes) {
			lines = append(lines, fighter(row))
		}
		lines = append(lines, strings.Join(f.Circumstances, "; "), bold.Render(f.Status))
	}
	if p.Task != nil {
		lines = append(lines, bold.Render(p.Task.Title)+"  "+faint.Render(p.Task.Detail))
	}
	if odds != nil {
		lines = append(lines, oddsLines(odds)...)
	}
	if p.Shop != nil {
		lines = append(lines, "You have "+p.Shop.Purse+".")
	}
	lines = append(lines, accent.Render(p.Notice), accent.Bold(true).Render(strings.ToUpper(p.Ending)))
	return joinParts("\n", lines...)
}

func oddsLines(odds *view.Odds) (lines []string) {
	for _, row := range odds.Rows {
		line := fmt.Sprintf("%-11s", row.Label)
		for i, chance := range row.Chances {
			line += fmt.Sprintf(" %s %-8s", faint.Render(odds.Columns[i]), chance)
		}
		lines = append(lines, line)
	}
	return append(lines, faint.Render(odds.Note))
}

// sheet draws the whole sheet. Its numbers come first, as one list, to leave room for the rest in a small terminal.
func sheet(s view.Sheet) string {
	numbers := []string{bold.Render(joinParts(", ", s.Title, s.Subtitle))}
	for _, g := range s.Gauges {
		numbers = append(numbers, scoreLine(g))
	}
	var lists []string
	for _, part := range s.Parts {
		for _, g := range part.Scores {
			numbers = append(numbers, scoreLine(g))
		}
		for _, r := range part.Records {
			numbers = append(numbers, recordLine(r))
		}
		if part.Scores == nil && part.Records == nil {
			lists = append(lists, partList(part))
		}
	}
	return strings.Join(append([]string{strings.Join(numbers, "\n")}, lists...), "\n\n")
}

func scoreLine(g view.Gauge) string {
	return recordLine(view.Record{Label: g.Name, Value: joinParts(" ", outOf(g), g.Note), Changed: g.Changed})
}

func recordLine(r view.Record) string {
	if r.Changed {
		r.Value = accent.Bold(true).Render(r.Value) + " *"
	}
	return fmt.Sprintf("%-10s %s", r.Label, r.Value)
}

func partList(part view.Part) string {
	lines := []string{bold.Render(part.Title)}
	for _, thing := range part.Items {
		name := thing.Name + prose.Either(thing.InUse, " (in use)", "")
		lines = append(lines, joinParts(" ", name, faint.Render(thing.Summary)))
	}
	for _, c := range part.Companions {
		notes := faint.Render(joinParts(" ", c.Fighter.State, c.Notes))
		lines = append(lines, joinParts(" ", c.Fighter.Name, outOf(c.Fighter.Life), notes))
	}
	lines = append(lines, strings.Join(part.Codes, ", "), part.Notes)
	if part.IsEmpty() {
		lines = append(lines, faint.Render("Nothing yet."))
	}
	return joinParts("\n", lines...)
}
