package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/text/form"
)

func (p *Player) bookMenu() menu {
	page := p.reading.Page()
	var m menu
	for _, c := range page.Choices {
		m.items = append(m.items, p.choice(c, ""))
	}
	if refuge := page.Refuge; refuge != nil {
		m.items = append(m.items, item{text: "Go back to " + refuge.Place, do: p.returnTo(refuge.Step)})
	}
	m.items = append(m.items, p.belongings(page.Burden)...)
	if page.Shop != nil {
		m.items = append(m.items, p.belongings(slices.Concat(page.Shop.Wares, page.Shop.Offers))...)
	}
	if page.Ending != "" {
		m.items = append(m.items, item{text: "A new hero", do: p.newHero(p.reading.Game.Book)})
	}
	if game := p.reading.Game; m.items == nil {
		for _, tool := range game.Tools() {
			m.items = append(m.items, item{text: tool.Title, do: p.useTool(tool)})
		}
	}
	mark := "bookmark"
	if page.Bookmarked {
		mark = "unmark"
	}
	m.commands = []item{
		{key: "s", text: "sheet", do: p.open(p.sheetMenu)}, {key: "h", text: "by hand", do: p.open(p.handMenu)},
		{key: "b", text: "back", do: p.reading.Back}, {key: "m", text: mark, do: p.reading.Bookmark},
		{key: "j", text: "journal", do: p.open(p.journalMenu)}, {key: "d", text: "dice", do: p.options()},
	}
	if !p.reading.Game.Book.OnPaper() {
		m.commands = append(m.commands, item{key: "i", text: "hint", do: func(ctx context.Context) error { p.problem = p.reading.Hint(ctx); return nil }})
	}
	return m
}

func (p *Player) choice(c reader.Choice, about string) item {
	it := item{text: strings.TrimPrefix(about+": "+c.Text, ": "), detail: c.Detail}
	if c.Move != "" {
		it.do = func(ctx context.Context) error {
			return p.withDice(ctx, reader.Typed{}, func(ctx context.Context, typed reader.Typed) error {
				return p.reading.Move(ctx, c.Move, typed)
			})
		}
	}
	return it
}

func (p *Player) belongings(list []reader.Belonging) (items []item) {
	for _, b := range list {
		for _, c := range b.Choices {
			c.Detail = b.Summary
			items = append(items, p.choice(c, b.Name))
		}
	}
	return items
}

func (p *Player) sheetMenu() menu {
	s := p.reading.Page().Sheet
	m := menu{title: "Adventure sheet", body: sheet(s), items: p.belongings(s.Pack)}
	for _, companion := range s.Party {
		for _, c := range companion.Choices {
			m.items = append(m.items, p.choice(c, companion.Name))
		}
	}
	return m
}

// thenBook closes every menu once something has been done.
func (p *Player) thenBook(err error) error {
	if err == nil {
		p.menus = nil
	}
	return err
}

func (p *Player) returnTo(step int) action {
	return func(ctx context.Context) error { return p.thenBook(p.reading.ReturnTo(ctx, step)) }
}

func (p *Player) journalMenu() menu {
	m := menu{title: "The way you took"}
	for _, mark := range p.reading.Save.Bookmarks {
		m.items = append(m.items, item{text: "Go to the bookmark at " + mark.Place, do: p.returnTo(mark.Step)})
	}
	stops := p.reading.Journal()
	for _, stop := range stops {
		m.body += strings.TrimSpace(bold.Render(title(stop.Heading))+"\n"+block(stop.Rules)) + "\n"
	}
	for _, stop := range slices.Backward(stops) {
		if stop.Step > 0 {
			m.items = append(m.items, item{text: "Return to " + title(stop.Heading), do: p.returnTo(stop.Step)})
		}
	}
	return m
}

func (p *Player) options() action {
	realDice, showOdds := p.reading.Save.RealDice, p.reading.Save.ShowOdds
	return p.open(func() menu {
		fields := []form.Field{form.Flag("Real dice", &realDice).Hinted("You roll real dice and type them in."), form.Flag("Show odds", &showOdds)}
		m := p.formMenu(fields, "Keep", func(ctx context.Context) error { return p.thenBook(p.reading.SetOptions(ctx, realDice, showOdds)) })
		m.title = "Dice and odds"
		return m
	})
}
