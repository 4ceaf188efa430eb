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
	told := ""
	for !p.done {
		m := p.current()
		var parts []string
		switch {
		case p.problem != "":
			parts = append(parts, "! "+p.problem)
		case len(p.menus) > 0:
			parts = append(parts, m.heading())
		default:
			page := p.reading.Page()
			whole := story(page.Story)
			parts = append(parts, strings.TrimPrefix(whole, told), situation(page, p.odds), gauges(page.Sheet))
			told = whole
		}
		list := ""
		for _, it := range m.items {
			list += it.line() + "\n"
		}
		for _, part := range append(parts, list+m.keys()) {
			if part = strings.Trim(part, "\n"); part != "" {
				fmt.Fprintf(out, "\n%s\n", lipgloss.Wrap(part, textWidth, ""))
			}
		}
		if _, err := fmt.Fprint(out, "> "); err != nil {
			return err
		}
		select {
		case line, more := <-lines:
			if fmt.Fprintln(out); !more {
				return nil
			}
			p.enter(ctx, line)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
