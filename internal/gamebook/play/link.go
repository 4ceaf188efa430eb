package play

import (
	"fmt"
	"iter"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Links yields the links that the reader can see, open or closed. There are none until the section's test is made.
func (g *Game) Links() iter.Seq[*book.Link] {
	return func(yield func(*book.Link) bool) {
		if g.Test() != nil {
			return
		}
		for n := range g.nodes() {
			if link, ok := n.(*book.Link); ok && link.Label.Selects(g.Result) && !yield(link) {
				return
			}
		}
	}
}

// Open reports if the reader can follow a link.
func (g *Game) Open(link *book.Link) bool {
	return g.Holds(link.If) && (!link.Special || g.Hero.HasMagic()) && g.affords(link) && g.target(link.Target) != ""
}

// Needs says why a link is closed.
func (g *Game) Needs(link *book.Link) string {
	switch {
	case link.Target == "":
		return "Leads to a section that is not written yet"
	case !g.Holds(link.If):
		return "Needs " + g.lack(link.If, true)
	case link.Special && !g.Hero.HasMagic():
		return "Needs at least 1 Magic"
	case !g.affords(link):
		return fmt.Sprintf("Needs %v", g.Price(link))
	}
	return "Needs a section that you remember"
}

// payments yields what following the link would pay.
func (g *Game) payments(link *book.Link) iter.Seq[book.Pay] {
	return func(yield func(book.Pay) bool) {
		for _, rule := range link.Rules {
			if pay, ok := rule.Effect.(book.Pay); ok && !g.Done.Has(link.Mark) && !yield(pay) {
				return
			}
		}
	}
}

// Price gives what it costs to follow a link.
func (g *Game) Price(link *book.Link) (total hero.Money) {
	for pay := range g.payments(link) {
		total += pay.Price
	}
	return total
}

func (g *Game) affords(link *book.Link) bool {
	purse := g.Hero.Purse
	for pay := range g.payments(link) {
		var ok bool
		if purse, ok = purse.After(pay.Price, pay.To); !ok {
			return false
		}
	}
	return true
}

func (g *Game) follow(sc *scene.Scene, link *book.Link) {
	target := g.target(link.Target) // before the link's own rules can replace the remembered number
	if !g.Done.Has(link.Mark) {
		g.Done = g.Done.With(link.Mark)
		for _, rule := range link.Rules {
			if !g.Hero.Dead() {
				g.apply(sc, rule.Effect)
			}
		}
	}
	g.goOn(sc, target)
}
