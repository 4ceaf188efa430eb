package play

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Tool does by hand what a book states only in prose, or on paper. It belongs to the game that gave it.
type Tool struct {
	view.Tool
	// Do runs once the fields are filled.
	Do func(sc *scene.Scene) error
}

// NewTool makes a tool.
func NewTool(id, title, button string, fields []form.Field, do func(sc *scene.Scene) error) Tool {
	return Tool{view.Tool{ID: id, Title: title, Button: button, Fields: fields}, do}
}

// Noted gives the tool with a word on what to know before filling it in.
func (t Tool) Noted(note string) Tool {
	t.Note = note
	return t
}

// Then gives the tool with something more to do once it has worked.
func (t Tool) Then(next func(sc *scene.Scene)) Tool {
	do := t.Do
	t.Do = func(sc *scene.Scene) error {
		if err := do(sc); err != nil {
			return err
		}
		next(sc)
		return nil
	}
	return t
}

// What can be written in by hand.
const (
	MaxName  = 60   // characters in a name
	MaxNotes = 4000 // characters in the notes
	MaxKept  = 100  // items, companions or numbers
)

// ErrNoTool refuses a tool that is not among the game's.
var ErrNoTool = errors.New("that cannot be done by hand just now")

// Tools lists what the reader can do by hand now.
func (g *Game) Tools() []Tool {
	tools := []Tool{g.turnTool()}
	if g.Outcome() == "" {
		tools = append(tools, rollTool())
	}
	return append(tools, g.State.Tools(g)...)
}

// ByHand uses a tool, and gives its title. If it fails, the game may be half changed.
func (g *Game) ByHand(sc *scene.Scene, id string, values url.Values) (string, error) {
	tools := g.Tools()
	i := slices.IndexFunc(tools, func(t Tool) bool { return t.ID == id })
	if i < 0 {
		return "", ErrNoTool
	}
	if err := form.Fill(tools[i].Fields, values); err != nil {
		return "", err
	}
	saidBefore := len(sc.Account)
	if err := tools[i].Do(sc); err != nil {
		return "", err
	}
	if len(sc.Account) == saidBefore {
		sc.Say(scene.Neutral, "Nothing changed.")
	}
	g.PrepareTest(sc) // a death may have been overruled
	return tools[i].Title, nil
}

// NumberField asks for any number that a sheet can hold.
func NumberField(label string, n *int) form.Field {
	return form.Number(label, n, -record.MaxNumber, record.MaxNumber)
}

func (g *Game) turnTool() Tool {
	var name string
	fields := []form.Field{form.Line("Section", &name, MaxName)}
	return NewTool("turn", "Turn to a section", "Turn", fields, func(sc *scene.Scene) error {
		return g.Jump(sc, name, nil)
	})
}

// Jump makes some changes, each written as a book's rule is, and then turns to any section.
func (g *Game) Jump(sc *scene.Scene, name string, changes []string) error {
	g.Fit()
	for _, text := range changes {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		rule, err := g.Book.Use(text)
		if err != nil {
			return err
		}
		g.apply(sc, rule)
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), "#")
	section := g.Book.Section(name)
	switch {
	case name == "":
		return errors.New("type the section's number or name")
	case section != nil:
		name = section.Name
	case !g.Book.OnPaper():
		remedy := source.Suggest(name, g.Book.SectionNames(), "look at the number again")
		return fmt.Errorf("the book has no section %s; %s", name, remedy)
	}
	g.turnTo(sc, name)
	return nil
}

func rollTool() Tool {
	text := "2d6"
	fields := []form.Field{form.Line("Dice", &text, MaxName)}
	return NewTool("roll", "Roll dice", "Roll", fields, func(sc *scene.Scene) error {
		dice, ok := book.ParseDice(text)
		if !ok {
			return fmt.Errorf("%q is not plain dice; type some such as 2d6+1, up to 20d100", text)
		}
		book.Roll{Dice: dice}.Throw(sc)
		return nil
	})
}

// RewriteCodes replaces the codes on the sheet with those that were typed.
func (g *Game) RewriteCodes(typed string) {
	r := g.State.Common()
	r.Codes = ""
	for _, word := range strings.FieldsFunc(typed, func(c rune) bool { return c == ' ' || c == ',' }) {
		code, _ := g.Book.Code(word) // the reader can note any word
		r.Codes = r.Codes.With(code)
	}
}
