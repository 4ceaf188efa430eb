package play

import (
	"iter"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Links yields the links that the reader can see, open or closed. There are none until the section's test is made.
func (g *Game) Links() iter.Seq[*book.Link] {
	return func(yield func(*book.Link) bool) {
		if g.Test() != nil {
			return
		}
		for n := range g.nodes() {
			link, ok := n.(*book.Link)
			if ok && link.Label.Selects(g.Result) && !yield(link) {
				return
			}
		}
	}
}

// Open reports if the reader can follow a link.
func (g *Game) Open(link *book.Link) bool {
	return g.Holds(link.If) && g.Holds(link.Requires) && g.Holds(g.price(link)) && g.target(link.Target) != ""
}

// Needs says why a link is closed.
func (g *Game) Needs(link *book.Link) string {
	if link.Target == "" {
		return "Leads to a section that is not written yet"
	}
	for _, need := range []book.Condition{link.If, link.Requires, g.price(link)} {
		if !g.Holds(need) {
			return "Needs " + need.Lack(g, true)
		}
	}
	return "Needs a section that you remember"
}

// price gives what following the link would cost now, or nil. One whose rules run once is free after that.
func (g *Game) price(link *book.Link) book.Condition {
	if link.Price == nil || g.Done.Has(link.Mark) {
		return nil
	}
	return link.Price
}

func (g *Game) follow(sc *scene.Scene, link *book.Link) {
	target := g.target(link.Target) // before the link's own rules can replace the remembered number
	if !g.Done.Has(link.Mark) {
		g.Done = g.Done.With(link.Mark)
		for _, rule := range link.Rules {
			if !g.State.Dead() {
				g.apply(sc, rule)
			}
		}
	}
	g.goOn(sc, target)
}

// target gives the section that a link or "@go" leads to, or "" if it leads to a number that is not remembered.
func (g *Game) target(name string) string {
	switch name {
	case book.Memorized:
		name = g.State.Common().Memorized
	case book.Recalled:
		name = g.State.Common().Recalled
	default:
		return name
	}
	if section := g.Book.Section(name); section != nil {
		return section.Name
	}
	return ""
}
