package tui

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/text/form"
)

// formMenu shows every field with its value, so that the reader changes only those that matter.
func (p *Player) formMenu(fields []form.Field, button string, submit action) menu {
	m := menu{items: []item{{text: button, do: submit}}}
	for i := range fields {
		m.items = append(m.items, item{text: fields[i].Label, detail: fields[i].Value, do: p.askField(&fields[i], nil)})
	}
	return m
}

// askField asks for one field, and then does what follows, if anything.
func (p *Player) askField(f *form.Field, then action) action {
	set := func(ctx context.Context, typed string) error {
		if err := f.Set(typed); err != nil {
			return err
		}
		if f.Value = typed; then != nil {
			return then(ctx)
		}
		p.close()
		return nil
	}
	return p.open(func() menu {
		m := menu{title: f.Label, body: f.Hint}
		for _, option := range f.Options {
			m.items = append(m.items, item{text: option, do: func(ctx context.Context) error { return set(ctx, option) }})
		}
		if m.items == nil {
			m.body = strings.TrimSpace(fmt.Sprintf("%s\nIt is now %q. Type - to empty it, or nothing to leave it.", f.Hint, f.Value))
			m.ask = func(ctx context.Context, typed string) error {
				switch {
				case typed == "" && f.Value == "":
					p.close()
					return nil
				case typed == "":
					typed = f.Value
				case typed == "-":
					typed = ""
				}
				return set(ctx, typed)
			}
		}
		return m
	})
}

func (p *Player) handMenu() menu {
	m := menu{title: "By hand", body: "The journal marks what is done by hand."}
	game := p.reading.Game // the fields fill a copy, until the form is sent
	for _, tool := range game.Tools() {
		m.items = append(m.items, item{text: tool.Title, do: p.useTool(tool)})
	}
	return m
}

func (p *Player) useTool(tool play.Tool) action {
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
		return m
	})
}

// withDice takes a step, and asks for each real die that it wants.
func (p *Player) withDice(ctx context.Context, typed reader.Typed, step func(context.Context, reader.Typed) error) error {
	err := step(ctx, typed)
	wanted, ok := errors.AsType[*reader.DieWanted](err)
	if !ok {
		return err
	}
	return p.open(func() menu {
		body := events(wanted.SoFar) + "\nType what it shows, or several dice in order. Type r to have the rest rolled, or x to cancel."
		return menu{title: wanted.Error(), body: strings.TrimSpace(body), ask: func(ctx context.Context, line string) error {
			next := reader.Typed{Faces: wanted.Faces, RollRest: line == "r"}
			for i, word := range strings.Fields(line) {
				face, err := strconv.Atoi(word)
				if line != "r" && line != "x" && (err != nil || i == 0 && (face < 1 || face > wanted.Sides)) {
					return fmt.Errorf("a d%d shows 1 to %[1]d, not %q", wanted.Sides, word)
				} else if err == nil {
					next.Faces = append(next.Faces, face)
				}
			}
			if p.close(); line == "x" {
				return nil
			}
			return p.withDice(ctx, next, step)
		}}
	})(ctx)
}
