package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/store"
)

func TestTheFullScreenPlaysAndFitsItsTerminal(t *testing.T) {
	for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 130, Height: 40}} {
		db, err := store.Open(t.Context(), t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		p := &Player{Store: db, Library: library.New(db)}
		if err := p.Browse(t.Context(), content.Sample().Book); err != nil {
			t.Fatal(err)
		}
		s := newScreen(t.Context(), p)
		s.Update(size)
		for _, step := range [][2]string{
			{"", "Begin"}, {"\r", "The Wrong Line"}, {"1", "Mr. Pask"}, {"b", "The Wrong Line"}, {"s", "Sloe Gin: Drink"},
			{"xh1toll-fight\r", "Tollman 2"}, {"2", "q quit"}, {"j", "The way you took"},
		} {
			for _, key := range step[0] {
				s.Update(tea.KeyPressMsg{Code: key, Text: strings.TrimSpace(string(key))})
			}
			view := ansi.Strip(s.View().Content)
			if !strings.Contains(view, step[1]) || !strings.Contains(view, "q quit") || lipgloss.Width(view) > size.Width {
				t.Errorf("after %q, want %q in:\n%s", step[0], step[1], view)
			}
		}
		_ = db.Close()
	}
}
