package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// newHero opens the form that makes a hero.
func (p *Player) newHero(b *book.Book) action {
	h, realDice := reader.NewHero(), false
	return p.open(func() menu {
		fields := slices.DeleteFunc(h.Fields(), func(f form.Field) bool { return f.Label == "Instrument" && h.Class != hero.Troubadour.Name })
		if h.Method == hero.Points {
			fields = append(fields, h.PointFields()...)
		}
		m := p.formMenu(append(fields, form.Flag("Real dice", &realDice)), "Begin", func(ctx context.Context) error {
			return p.Begin(ctx, b, h.Recipe(), realDice)
		})
		m.title, m.body = b.Title, strings.TrimSpace(prose.Text(b.Preface, markup)+"\n\nMake your hero.")
		return m
	})
}

// Begin starts a new game.
func (p *Player) Begin(ctx context.Context, b *book.Book, recipe hero.Recipe, realDice bool) error {
	return p.withDice(ctx, reader.Typed{}, func(ctx context.Context, typed reader.Typed) error {
		reading, err := reader.Begin(ctx, p.Store, b, reader.Save{Owner: store.Host, Seed: p.Seed, RealDice: realDice}, recipe, typed)
		if err == nil {
			p.reading, p.menus = reading, nil
		}
		return err
	})
}
