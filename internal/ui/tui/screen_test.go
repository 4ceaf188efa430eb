package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/store"
)

var sizes = []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 130, Height: 40}}

// A terminal is the full-screen player at one size, with a data folder of its own.
type terminal struct {
	t      *testing.T
	screen *screen
	width  int
}

func open(t *testing.T, b *book.Book, size tea.WindowSizeMsg) *terminal {
	t.Helper()
	db, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	p := &Player{Store: db, Library: library.New(db)}
	if err := p.Browse(t.Context(), b); err != nil {
		t.Fatal(err)
	}
	s := newScreen(t.Context(), p)
	s.Update(size)
	return &terminal{t: t, screen: s, width: size.Width}
}

// press types some keys, checks that the screen then shows a text and fits, and gives the screen.
func (term *terminal) press(keys, want string) string {
	term.t.Helper()
	for _, key := range keys {
		term.screen.Update(tea.KeyPressMsg{Code: key, Text: strings.TrimSpace(string(key))})
	}
	view := ansi.Strip(term.screen.View().Content)
	for _, text := range []string{want, "q quit"} {
		if !strings.Contains(view, text) {
			term.t.Fatalf("after %q, want %q in:\n%s", keys, text, view)
		}
	}
	if lipgloss.Width(view) > term.width {
		term.t.Errorf("after %q, the screen is wider than %d:\n%s", keys, term.width, view)
	}
	return view
}

func TestTheFullScreenPlaysAndFitsItsTerminal(t *testing.T) {
	for _, size := range sizes {
		term := open(t, content.Sample().Book, size)
		term.press("", "Begin")
		term.press("\r", "The Wrong Line")
		term.press("1", "Mr. Pask")
		term.press("b", "The Wrong Line")
		term.press("s", "Sloe Gin: Drink")
		term.press("xh1\rtoll-fight\r", "Tollman 2")
		term.press("2", "Tollman 2")
		term.press("j", "The way you took")
	}
}

func TestANumberOfTwoDigitsChoosesOneItem(t *testing.T) {
	text := "---\ntitle: Doors\nrules: none\n---\n## hall\n"
	rooms := ""
	for n := 1; n <= 12; n++ {
		text += fmt.Sprintf("- [Door %d](#%[1]d)\n", n)
		rooms += fmt.Sprintf("## %d\nRoom %[1]d.\n- [Leave](#hall)\n- [Stay](#%[1]d)\n", n)
	}
	doors, err := systems.All.Parse("doors.md", []byte(text+rooms))
	if err != nil {
		t.Fatal(err)
	}
	term := open(t, doors, sizes[0])
	term.press("12", "Room 12.")
	term.press("b", "f forward")
	term.press("f", "Room 12.")
	term.press("b1", "Press Enter for 1")
	term.press("\r", "Room 1.")
	term.press("b3", "Room 3.")
	term.press("j", "Go on from Section 12")
}

func TestAStoryOpensAtItsFirstSectionAndHasNoSheet(t *testing.T) {
	const text = "---\ntitle: Rain\nrules: none\n---\n## 1\nIt rains.\n- [Go in](#2)\n## 2\nDry.\n@ending neutral\n"
	story, err := systems.All.Parse("rain.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range sizes {
		term := open(t, story, size)
		first := strings.ToLower(term.press("", "It rains."))
		for _, word := range []string{"hero", "sheet", "hint"} {
			if strings.Contains(first, word) {
				t.Errorf("a story speaks of a %s:\n%s", word, first)
			}
		}
		term.press("1", "THE END")
	}
}
