package tui

import (
	"context"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// bookMenu is the menu under the story.
func (p *Player) bookMenu() menu {
	page := p.reading.Page()
	m := menu{commands: p.bookCommands(page)}
	for _, c := range page.Choices {
		m.items = append(m.items, p.choice(c, ""))
	}
	if refuge := page.Refuge; refuge != nil {
		m.items = append(m.items, item{text: "Go back to " + refuge.Place, do: p.returnTo(refuge.Step)})
	}
	if page.Burden != nil {
		m.items = append(m.items, p.itemChoices(page.Burden.Items)...)
	}
	if page.Shop != nil {
		m.items = append(m.items, p.itemChoices(slices.Concat(page.Shop.Wares, page.Shop.Offers))...)
	}
	if page.Ending != "" {
		m.items = append(m.items, item{text: page.NewGame, do: p.newGame(p.reading.Game.Book)})
	}
	if m.items == nil {
		m.items = p.handMenu().items
	}
	return m
}

func (p *Player) bookCommands(page reader.Page) (commands []item) {
	if page.Sheet.Parts != nil {
		commands = append(commands, item{key: "s", text: "sheet", do: p.open(p.sheetMenu)})
	}
	commands = append(commands,
		item{key: "h", text: "by hand", do: p.open(p.handMenu)},
		item{key: "b", text: "back", do: p.reading.Back},
	)
	if page.Furthest != nil {
		commands = append(commands, item{key: "f", text: "forward", do: p.reading.Forward})
	}
	commands = append(commands,
		item{key: "m", text: prose.Either(page.Bookmarked, "unmark", "bookmark"), do: p.reading.Bookmark},
		item{key: "j", text: "journal", do: p.openJournal},
		item{key: "d", text: "dice", do: p.options(page.HasOdds)},
	)
	if page.HasHints {
		commands = append(commands, item{key: "i", text: "hint", do: p.hint})
	}
	return commands
}

func (p *Player) hint(ctx context.Context) error {
	p.message = p.reading.Hint(ctx)
	return nil
}

// choice gives the item that makes a move. about is what its text must name, or "".
func (p *Player) choice(c view.Choice, about string) item {
	it := item{text: joinParts(": ", about, c.Text), detail: c.Detail}
	if c.Move == "" {
		return it
	}
	move := func(ctx context.Context, typed reader.Typed) error { return p.reading.Move(ctx, c.Move, typed) }
	it.do = func(ctx context.Context) error { return p.withDice(ctx, reader.Typed{}, move) }
	return it
}

func (p *Player) itemChoices(things []view.Item) (items []item) {
	for _, thing := range things {
		for _, c := range thing.Choices {
			c.Detail = thing.Summary
			items = append(items, p.choice(c, thing.Name))
		}
	}
	return items
}

func (p *Player) sheetMenu() menu {
	s := p.reading.Page().Sheet
	m := menu{title: "Adventure sheet", body: sheet(s)}
	for _, part := range s.Parts {
		m.items = append(m.items, p.itemChoices(part.Items)...)
		for _, companion := range part.Companions {
			for _, c := range companion.Choices {
				m.items = append(m.items, p.choice(c, companion.Fighter.Name))
			}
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

func (p *Player) openJournal(ctx context.Context) error {
	journal, err := p.reading.Journal(ctx)
	if err != nil {
		return err
	}
	return p.open(func() menu { return p.journalMenu(journal) })(ctx)
}

func (p *Player) journalMenu(journal reader.Journal) menu {
	m := menu{title: "The way you took"}
	for _, mark := range p.reading.Save.Bookmarks {
		m.items = append(m.items, item{text: "Go to the bookmark at " + mark.Place, do: p.returnTo(mark.Step)})
	}
	for _, way := range journal.Others {
		detail := joinParts(", ", way.Ending, "by way of "+way.Parts)
		m.items = append(m.items, item{text: "Go on from " + way.Place, detail: detail, do: p.returnTo(way.Step)})
	}
	for _, stop := range journal.Stops {
		m.body += strings.TrimSpace(bold.Render(title(stop.Heading))+"\n"+block(stop.Rules)) + "\n"
	}
	for _, stop := range slices.Backward(journal.Stops) {
		if stop.Step > 0 {
			m.items = append(m.items, item{text: "Return to " + title(stop.Heading), do: p.returnTo(stop.Step)})
		}
	}
	return m
}

func (p *Player) options(hasOdds bool) action {
	realDice, showOdds := p.reading.Save.RealDice, p.reading.Save.ShowOdds
	keep := func(ctx context.Context) error { return p.thenBook(p.reading.SetOptions(ctx, realDice, showOdds)) }
	return p.open(func() menu {
		fields := []form.Field{form.Flag("Real dice", &realDice).Hinted("You roll real dice and type them in.")}
		if hasOdds {
			fields = append(fields, form.Flag("Show odds", &showOdds))
		}
		m := p.formMenu(fields, "Keep", keep)
		m.title = prose.Either(hasOdds, "Dice and odds", "Dice")
		return m
	})
}
