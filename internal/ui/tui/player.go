// Package tui plays a book in the terminal.
//
// A [Player] is a tree of menus that takes one key or line at a time. [FullScreen] and [Prompts] are two ways to draw
// it, so both have the same powers.
package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/library"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/store"
)

// A Player is a reader at a terminal, whose saves are the host's.
type Player struct {
	Store   *store.Store
	Library *library.Library
	Seed    uint64 // of a new game

	reading *reader.Reading
	menus   []func() menu // those open over the book, the last on top
	odds    *view.Odds
	message string // what went wrong, or a hint
	done    bool
}

// A menu offers items, or else asks for a line.
type menu struct {
	title, body string
	items       []item
	commands    []item // by letter
	ask         func(ctx context.Context, line string) error
}

type item struct {
	key, text, detail string
	do                action // nil if it is closed
}

type action func(ctx context.Context) error

// open puts a menu on top. It is made anew each time it is drawn.
func (p *Player) open(m func() menu) action {
	return func(context.Context) error {
		p.menus = append(p.menus, m)
		return nil
	}
}

func (p *Player) close() { p.menus = p.menus[:len(p.menus)-1] }

func (p *Player) closeMenu(context.Context) error {
	p.close()
	return nil
}

func (p *Player) quit(context.Context) error {
	p.done = true
	return nil
}

// current gives the menu on top, with its items numbered.
func (p *Player) current() (m menu) {
	if len(p.menus) == 0 {
		m = p.bookMenu()
	} else {
		m = p.menus[len(p.menus)-1]()
	}
	for i := range m.items {
		m.items[i].key = fmt.Sprint(i + 1)
	}
	if m.ask == nil {
		if p.canClose() {
			m.commands = append(m.commands, item{key: "x", text: "close", do: p.closeMenu})
		}
		m.commands = append(m.commands, item{key: "q", text: "quit", do: p.quit})
	}
	return m
}

func (p *Player) canClose() bool { return len(p.menus) > 1 || len(p.menus) == 1 && p.reading != nil }

// enter takes a key or a line. What goes wrong is shown, and the game goes on.
func (p *Player) enter(ctx context.Context, input string) {
	p.message = ""
	err := p.current().enter(ctx, strings.TrimSpace(input))
	if errors.Is(err, reader.ErrStale) && p.reading != nil {
		err = errors.Join(err, p.resume(ctx, p.reading.Save.ID))
	}
	if err != nil {
		p.message = err.Error()
	}
	if p.reading != nil && len(p.menus) == 0 {
		p.odds = p.reading.Odds(ctx)
	}
}

func (m menu) enter(ctx context.Context, input string) error {
	if m.ask != nil {
		return m.ask(ctx, input)
	}
	all := slices.Concat(m.items, m.commands)
	i := slices.IndexFunc(all, func(it item) bool {
		return strings.EqualFold(it.key, input) || strings.EqualFold(it.text, input)
	})
	switch {
	case i < 0:
		return fmt.Errorf("%q is not on the menu; type one of its numbers or letters", input)
	case all[i].do == nil:
		return fmt.Errorf("that is closed. %s", all[i].detail)
	}
	return all[i].do(ctx)
}
