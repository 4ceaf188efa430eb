package tui

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// FullScreen plays on the whole terminal until the reader quits.
func FullScreen(ctx context.Context, p *Player) error {
	_, err := tea.NewProgram(newScreen(ctx, p), tea.WithContext(ctx)).Run()
	return err
}

func newScreen(ctx context.Context, p *Player) *screen {
	s := &screen{player: p, text: viewport.New(), input: textinput.New()}
	s.enter = func(input string) { p.enter(ctx, input) }
	s.input.Focus()
	return s
}

// sheetWidth is the room that the sheet takes beside the story, on a terminal that has it.
const sheetWidth = 36

var sheetBox = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Padding(0, 1).MarginLeft(2).Width(sheetWidth)

// A screen is the full-screen player, as package tea drives it.
type screen struct {
	player        *Player
	enter         func(input string)
	width, height int
	cursor        int
	digits        string // of a number that may not be finished
	showing       string // changes when the text should start from its top
	text          viewport.Model
	input         textinput.Model
	header, side  string
	footer        string
}

func (s *screen) Init() tea.Cmd { return nil }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	moved := false
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width = msg.Width
		s.height = msg.Height
	case tea.MouseWheelMsg:
		s.text, _ = s.text.Update(msg)
	case tea.PasteMsg:
		s.input, _ = s.input.Update(msg)
	case tea.KeyPressMsg:
		moved = s.press(msg)
	}
	if s.player.done {
		return s, tea.Quit
	}
	s.layOut(moved)
	return s, nil
}

// press takes a key, and reports if it chose something.
func (s *screen) press(key tea.KeyPressMsg) bool {
	m, choice := s.player.current(), ""
	digits := s.digits + key.Text
	s.digits = ""
	switch name := key.String(); {
	case name == "ctrl+c":
		s.player.done = true
	case name == "esc" && s.player.canClose():
		s.player.close()
		s.input.Reset()
	case name == "pgup" || name == "left" && m.ask == nil:
		s.text.HalfPageUp()
	case name == "pgdown" || (name == "space" || name == "right") && m.ask == nil:
		s.text.HalfPageDown()
	case m.ask != nil && name == "enter":
		s.enter(s.input.Value())
		s.input.Reset()
		return true
	case m.ask != nil:
		s.input, _ = s.input.Update(key)
	case name == "up" && len(m.items) > 0:
		s.cursor = (s.cursor + len(m.items) - 1) % len(m.items)
	case name == "down" && len(m.items) > 0:
		s.cursor = (s.cursor + 1) % len(m.items)
	case name == "enter" && s.cursor < len(m.items):
		choice = m.items[s.cursor].key
	case len(name) == 1 && unicode.IsDigit(key.Code):
		choice = s.typeNumber(digits, len(m.items))
	default:
		choice = key.Text
	}
	if choice != "" {
		s.enter(choice)
		s.cursor = 0
	}
	return choice != ""
}

// typeNumber gives the number that some digits choose among so many items. If it could go on, as 1 could to 12, it only
// moves the cursor, and waits for Enter or another digit.
func (s *screen) typeNumber(digits string, items int) string {
	number, _ := strconv.Atoi(digits)
	if number == 0 || number*10 > items {
		return digits
	}
	s.digits = digits
	s.cursor = number - 1
	s.player.message = fmt.Sprintf("Press Enter for %d, or type its second digit.", number)
	return ""
}

func (s *screen) layOut(moved bool) {
	p, m := s.player, s.player.current()
	width := max(20, min(s.width-2, textWidth))
	text := m.heading()
	under := "" // what stands between the text and the items
	showing := fmt.Sprint(len(p.menus), m.title)
	s.header = bold.Render("Rollbook")
	s.side = ""
	if p.reading != nil {
		page := p.reading.Page()
		s.header = joinParts("  ", gauges(page.Sheet), faint.Render(p.reading.Game.Book.Title))
		if len(p.menus) == 0 {
			text = pageText(p.reading.Game.Book, page)
			under = situation(page, p.odds)
			showing = fmt.Sprint(page.Turned)
		}
		if s.width >= 60+sheetWidth && page.Sheet.Parts != nil {
			width = min(width, s.width-sheetWidth-4)
			s.side = sheetBox.Render(sheet(page.Sheet))
		}
	}
	s.footer = lipgloss.Wrap(s.choices(m, under, width), width, "")
	text = lipgloss.Wrap(text, width, "")
	s.text.SetWidth(width)
	s.text.SetHeight(max(1, min(lipgloss.Height(text), s.height-lipgloss.Height(s.footer)-3)))
	s.text.SetContent(text)
	if showing != s.showing {
		s.text.GotoTop()
	} else if moved {
		s.text.GotoBottom()
	}
	s.showing = showing
}

// choices draws what stands under the text, with as many items around the cursor as half the screen holds.
func (s *screen) choices(m menu, under string, width int) string {
	var lines []string
	if under != "" {
		lines = append(lines, under, "")
	}
	s.cursor = max(0, min(s.cursor, len(m.items)-1))
	room := max(3, s.height/2-lipgloss.Height(under))
	first := max(0, min(s.cursor-room/2, len(m.items)-room))
	for i := first; i < min(first+room, len(m.items)); i++ {
		pointer := " "
		if i == s.cursor {
			pointer = accent.Render("›")
		}
		wrapped := lipgloss.Wrap(m.items[i].line(), width-5, "")
		lines = append(lines, pointer+strings.ReplaceAll(wrapped, "\n", "\n     "))
	}
	if len(m.items) > room {
		lines = append(lines, faint.Render(fmt.Sprintf("     ↑↓ for all %d", len(m.items))))
	}
	if m.ask != nil {
		lines = append(lines, s.input.View())
	}
	return strings.Join(append(lines, accent.Render(s.player.message), m.keys()), "\n")
}

func (s *screen) View() tea.View {
	rule := strings.Repeat("─", s.text.Width())
	if !s.text.AtBottom() {
		rule = ansi.Truncate("── "+accent.Render("space for more")+" "+rule, s.text.Width(), "")
	} else if !s.text.AtTop() {
		rule = ansi.Truncate("── ← for earlier "+rule, s.text.Width(), "")
	}
	column := s.text.View() + "\n" + rule + "\n" + s.footer
	whole := s.header + "\n\n" + lipgloss.JoinHorizontal(lipgloss.Top, column, s.side)
	v := tea.NewView(lipgloss.NewStyle().PaddingLeft(1).MaxWidth(s.width).MaxHeight(s.height).Render(whole))
	v.AltScreen = true
	return v
}
