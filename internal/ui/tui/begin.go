package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/store"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// newGame opens the form that makes a hero. A book that has none begins at once.
func (p *Player) newGame(b *book.Book) action {
	maker, hasHero := b.Rules.(play.HeroMaker)
	if !hasHero {
		return func(ctx context.Context) error {
			recipe, err := play.RulesOf(b).Recipe("")
			if err != nil {
				return err
			}
			return p.Begin(ctx, b, recipe, false)
		}
	}
	answers, realDice := maker.NewForm(), false
	begin := func(ctx context.Context) error { return p.Begin(ctx, b, answers.Recipe(), realDice) }
	return p.open(func() menu {
		fields := append(view.OpenFields(answers.Questions()), form.Flag("Real dice", &realDice))
		m := p.formMenu(fields, "Begin", begin)
		m.title = b.Title
		m.body = strings.TrimSpace(prose.Text(b.Preface, markup) + "\n\nMake your hero.")
		return m
	})
}

// Begin starts a new game.
func (p *Player) Begin(ctx context.Context, b *book.Book, recipe play.Recipe, realDice bool) error {
	save := reader.Save{Owner: store.Host, Seed: p.Seed, RealDice: realDice}
	return p.withDice(ctx, reader.Typed{}, func(ctx context.Context, typed reader.Typed) error {
		reading, err := reader.Begin(ctx, p.Store, b, save, recipe, typed)
		if err == nil {
			p.show(reading)
		}
		return err
	})
}

// show puts a game on the screen, and closes every menu.
func (p *Player) show(reading *reader.Reading) {
	p.reading = reading
	p.menus = nil
}

// resume opens a save in its book as it is now.
func (p *Player) resume(ctx context.Context, id string) error {
	save, err := p.Store.Save(ctx, store.Host, id)
	if err != nil {
		return fmt.Errorf("cannot open the save: %w", err)
	}
	v, err := p.Library.Volume(ctx, save.Book)
	if err != nil {
		return fmt.Errorf("cannot open the book %q: %w", save.Book, err)
	}
	reading, err := reader.Open(ctx, p.Store, v.Book, save)
	if err == nil {
		p.show(reading)
	}
	return err
}

// Browse starts with the books and their saves: those of one book, or all if only is nil.
func (p *Player) Browse(ctx context.Context, only *book.Book) error {
	saves, err := p.Store.Saves(ctx, store.Host)
	if err != nil {
		return err
	}
	books := []*book.Book{only}
	if only == nil {
		books, err = p.allBooks(ctx)
	}
	if err != nil {
		return err
	}
	var newGames, oldGames []item
	for _, b := range books {
		newGames = append(newGames, item{text: "Begin " + b.Title, do: p.newGame(b)})
		for _, save := range saves {
			if save.Book == b.ID {
				oldGames = append(oldGames, p.saveItem(b, save))
			}
		}
	}
	items := slices.Concat(newGames, oldGames)
	if len(items) == 1 {
		return items[0].do(ctx)
	}
	return p.open(func() menu { return menu{title: "Library", items: items} })(ctx)
}

func (p *Player) allBooks(ctx context.Context) (books []*book.Book, err error) {
	volumes, err := p.Library.Volumes(ctx)
	for _, v := range volumes {
		books = append(books, v.Book)
	}
	return append(books, systems.Paper()), err
}

func (p *Player) saveItem(b *book.Book, save reader.Save) item {
	return item{
		text:   strings.TrimSuffix("Continue as "+save.Hero, " as "),
		detail: joinParts(", ", b.Title, save.Place, string(save.Outcome)),
		do:     func(ctx context.Context) error { return p.resume(ctx, save.ID) },
	}
}
