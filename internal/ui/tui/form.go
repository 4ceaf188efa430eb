package tui

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/text/form"
)

// formMenu shows every field with its value, so that the reader changes only those that matter.
func (p *Player) formMenu(fields []form.Field, button string, submit action) menu {
	m := menu{items: []item{{text: button, do: submit}}}
	for _, group := range form.Groups(fields) {
		if group.Heading == "" {
			m.items = append(m.items, p.fieldItems(group.Fields)...)
		} else {
			m.items = append(m.items, p.foldItem(group))
		}
	}
	return m
}

func (p *Player) fieldItems(fields []form.Field) (items []item) {
	for i, f := range fields {
		items = append(items, item{text: f.Label, detail: f.Value, do: p.askField(&fields[i], p.closeMenu)})
	}
	return items
}

// foldItem opens the fields under a heading as a menu of their own. It shows those that hold something.
func (p *Player) foldItem(group form.Group) item {
	var filled []string
	for _, f := range group.Fields {
		if f.Value != "" && f.Value != "0" && f.Value != "no" {
			filled = append(filled, f.Label+": "+f.Value)
		}
	}
	open := p.open(func() menu {
		done := item{text: "Done", do: p.closeMenu}
		return menu{title: group.Heading, items: append([]item{done}, p.fieldItems(group.Fields)...)}
	})
	return item{text: group.Heading + "…", detail: strings.Join(filled, ", "), do: open}
}

// askField asks for one field, and then does what follows.
func (p *Player) askField(f *form.Field, then action) action {
	set := func(ctx context.Context, typed string) error {
		if err := f.Set(typed); err != nil {
			return err
		}
		f.Value = typed
		return then(ctx)
	}
	readLine := func(ctx context.Context, typed string) error {
		switch {
		case typed == "" && f.Value == "":
			return p.closeMenu(ctx)
		case typed == "":
			return set(ctx, f.Value)
		case typed == "-":
			return set(ctx, "")
		}
		return set(ctx, typed)
	}
	return p.open(func() menu {
		if f.Options == nil {
			help := fmt.Sprintf("It is now %q. Type - to empty it, or nothing to leave it.", f.Value)
			return menu{title: f.Label, body: joinParts("\n", f.Hint, help), ask: readLine}
		}
		m := menu{title: f.Label, body: f.Hint}
		for _, option := range f.Options {
			choose := func(ctx context.Context) error { return set(ctx, option) }
			m.items = append(m.items, item{text: option, do: choose})
		}
		return m
	})
}

func (p *Player) handMenu() menu {
	m := menu{title: "By hand", body: "The journal marks what is done by hand."}
	for _, tool := range p.reading.Tools() {
		m.items = append(m.items, item{text: tool.Title, do: p.useTool(tool)})
	}
	return m
}

func (p *Player) useTool(tool view.Tool) action {
	submit := func(ctx context.Context) error {
		values := url.Values{}
		for _, f := range tool.Fields {
			values.Set(f.Name(), f.Value)
		}
		return p.withDice(ctx, reader.Typed{}, func(ctx context.Context, typed reader.Typed) error {
			return p.thenBook(p.reading.ByHand(ctx, tool.ID, values, typed))
		})
	}
	if len(tool.Fields) == 1 {
		return p.askField(&tool.Fields[0], submit)
	}
	return p.open(func() menu {
		m := p.formMenu(tool.Fields, tool.Button, submit)
		m.title = tool.Title
		m.body = tool.Note
		return m
	})
}

// A step is something that the reader does, which may need real dice.
type step func(context.Context, reader.Typed) error

// withDice takes a step, and asks for each real die that it wants.
func (p *Player) withDice(ctx context.Context, typed reader.Typed, take step) error {
	err := take(ctx, typed)
	wanted, ok := errors.AsType[*reader.DieWanted](err)
	if !ok {
		return err
	}
	readLine := func(ctx context.Context, line string) error {
		if line == "x" {
			return p.closeMenu(ctx)
		}
		next, err := typedDice(wanted, line)
		if err != nil {
			return err
		}
		p.close()
		return p.withDice(ctx, next, take)
	}
	const help = "Type what it shows, or several dice in order. Type r to have the rest rolled, or x to cancel."
	body := joinParts("\n", events(wanted.SoFar), wanted.How(), meanings(wanted), help)
	return p.open(func() menu { return menu{title: wanted.Error(), body: body, ask: readLine} })(ctx)
}

// meanings says what each face of a die stands for, or gives "" if they are only numbers.
func meanings(wanted *reader.DieWanted) string {
	var parts []string
	for i, meaning := range wanted.Meanings {
		parts = append(parts, fmt.Sprintf("%d: %s", i+1, meaning))
	}
	return strings.Join(parts, ", ")
}

// typedDice adds a line's dice to those so far. Only the first can be checked: the sizes of the others depend on it.
func typedDice(wanted *reader.DieWanted, line string) (reader.Typed, error) {
	if line == "r" {
		return reader.Typed{Faces: wanted.Faces, RollRest: true}, nil
	}
	typed := reader.Typed{Faces: wanted.Faces}
	for i, word := range strings.Fields(line) {
		face, err := strconv.Atoi(word)
		if err != nil || i == 0 && (face < 1 || face > wanted.Sides) {
			return typed, fmt.Errorf("a d%d shows 1 to %[1]d, not %q", wanted.Sides, word)
		}
		typed.Faces = append(typed.Faces, face)
	}
	return typed, nil
}
