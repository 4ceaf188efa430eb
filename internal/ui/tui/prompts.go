package tui

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
)

// Prompts plays with numbered prompts, one answer to a line, until the reader quits or the input ends.
func Prompts(ctx context.Context, p *Player, in io.Reader, out io.Writer) error {
	lines := readLines(ctx, in)
	told := "" // the story of this page so far, which is not printed twice
	for !p.done {
		m := p.current()
		var parts []string
		switch {
		case p.message != "":
			parts = append(parts, "! "+p.message)
		case len(p.menus) > 0:
			parts = append(parts, m.heading())
		default:
			page := p.reading.Page()
			whole := pageText(p.reading.Game.Book, page)
			parts = append(parts, strings.TrimPrefix(whole, told), situation(page, p.odds), gauges(page.Sheet))
			told = whole
		}
		if err := prompt(out, parts, m); err != nil {
			return err
		}
		select {
		case line, more := <-lines:
			fmt.Fprintln(out)
			if !more {
				return nil
			}
			p.enter(ctx, line)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// readLines reads in a goroutine of its own, so that waiting for a line can be interrupted.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// prompt prints some paragraphs, and a menu under them.
func prompt(out io.Writer, parts []string, m menu) error {
	list := ""
	for _, it := range m.items {
		list += it.line() + "\n"
	}
	for _, part := range append(parts, list+m.keys()) {
		part = strings.Trim(part, "\n")
		if part != "" {
			fmt.Fprintf(out, "\n%s\n", lipgloss.Wrap(part, textWidth, ""))
		}
	}
	_, err := fmt.Fprint(out, "> ")
	return err
}
