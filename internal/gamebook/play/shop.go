package play

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Shop is the trade that a section offers. The zero Shop is none.
type Shop struct {
	Merchant string
	Wares    []Ware
	buys     []book.Buys
}

// A Ware is an item for sale.
type Ware struct {
	book.Sells
	mark string // set if there is only one
}

// Shop gives the section's shop, less what is sold out.
func (g *Game) Shop() (shop Shop) {
	for rule := range g.rules() {
		switch e := rule.Effect.(type) {
		case book.Shop:
			shop.Merchant = e.Merchant
		case book.Sells:
			if !g.Done.Has(rule.Mark) {
				shop.Wares = append(shop.Wares, Ware{e, rule.Mark})
			}
		case book.Buys:
			shop.buys = append(shop.buys, e)
		}
	}
	return shop
}

// Wants reports if the merchant deals in the item, whether or not the hero knows its price.
func (shop Shop) Wants(item hero.Item) bool {
	return slices.ContainsFunc(shop.buys, func(b book.Buys) bool { return b.Items == nil || slices.ContainsFunc(b.Items, item.Named) })
}

func (g *Game) tradeMoves(moves []Move) []Move {
	shop := g.Shop()
	for i, ware := range shop.Wares {
		if _, ok := g.Hero.Purse.After(ware.Price, shop.Merchant); ok && !g.Hero.Overloaded() {
			moves = append(moves, Move{Verb: Buy, Index: i})
		}
	}
	for i, c := range g.Hero.Pack.All() {
		if shop.Wants(c.Item) && g.Hero.Resale(c.Item) > 0 {
			moves = append(moves, Move{Verb: Sell, Index: i})
		}
	}
	return moves
}

func (g *Game) buy(sc *scene.Scene, i int) {
	shop := g.Shop()
	ware := shop.Wares[i]
	g.Hero.Buy(sc, ware.Item, ware.Price, shop.Merchant)
	g.Done = g.Done.With(ware.mark)
}
