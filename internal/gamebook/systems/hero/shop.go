package hero

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A shop is three kinds of rule, which hold for as long as the reader stays in their section.

// Merchant is "@shop", which names who trades.
type Merchant string

func readMerchant(_ *book.Parser, args string) book.Effect { return Merchant(book.Unquote(args)) }

// Subject is part of [book.Effect].
func (Merchant) Subject() string { return "" }

// Touches is part of [book.Effect].
func (Merchant) Touches() []book.Touch { return nil }

// Words is part of [book.Effect].
func (e Merchant) Words(*book.Wording) string {
	return "You can trade with " + prose.Escape(string(e)) + " here."
}

// Sells is "@sells", which offers an item.
type Sells struct {
	Item  rules.Item
	Price rules.Money
}

func readSells(p *book.Parser, args string) book.Effect {
	parts := book.Split(args, " for ")
	if _, isName := p.Book().Items.Get(args); len(parts) > 1 && !isName {
		last := len(parts) - 1
		return Sells{details(p.Item(strings.Join(parts[:last], " for "))), readMoney(p, parts[last])}
	}
	item := details(p.Item(args))
	if item.Name != "" && item.Price == 0 {
		p.Fail("%s has no price; write @sells %[1]s for 5 coins, or give the item a price", item.Name)
	}
	return Sells{item, item.Price}
}

// Subject is part of [book.Effect].
func (e Sells) Subject() string { return e.Item.Name }

// Touches is part of [book.Effect].
func (e Sells) Touches() []book.Touch {
	return append(bookItem(e.Item).Touches(book.Gives), Money.Touch(book.Costs, int(e.Price)))
}

func (e Sells) offer(w *book.Wording) string {
	w.Use(tradeTopic)
	return fmt.Sprintf("can buy the %s for %s", itemWords(w, e.Item), moneyWords(w, e.Price))
}

// Words is part of [book.Effect].
func (e Sells) Words(w *book.Wording) string { return "You " + e.offer(w) + "." }

// TickedWords is part of [book.Ticked].
func (e Sells) TickedWords(w *book.Wording, box string) string {
	return fmt.Sprintf("Unless %s is ticked, you %s. There is only one, so tick the box if you do.", box, e.offer(w))
}

// Buys is "@buys", which takes the items, or anything if it lists none.
type Buys struct{ Items []string }

func readBuys(p *book.Parser, args string) book.Effect {
	var e Buys
	if !strings.EqualFold(args, "anything") {
		for _, name := range book.Split(args, ",") {
			e.Items = append(e.Items, p.Item(name).Name)
		}
	}
	return e
}

// Subject is part of [book.Effect].
func (Buys) Subject() string { return "" }

// Touches is part of [book.Effect].
func (Buys) Touches() []book.Touch { return []book.Touch{Resale.Touch(book.Reads, 1)} }

// Words is part of [book.Effect].
func (e Buys) Words(w *book.Wording) string {
	w.Use(tradeTopic)
	var goods []string
	for _, name := range e.Items {
		goods = append(goods, "the "+book.Bold(name))
	}
	return "You can sell " + cmp.Or(prose.List(goods, "or"), "anything") + " here, if you know its worth."
}

// A shop is the trade that a section offers now. The zero shop is none.
type shop struct {
	merchant string
	wares    []ware
	buys     []Buys
}

// A ware is an item for sale.
type ware struct {
	Sells
	mark string // set if there is only one
}

// shopIn gives the section's shop, less what is sold out.
func shopIn(g *play.Game) (s shop) {
	for rule := range g.Rules() {
		switch e := rule.Effect.(type) {
		case Merchant:
			s.merchant = string(e)
		case Sells:
			if !g.Done.Has(rule.Mark) {
				s.wares = append(s.wares, ware{e, rule.Mark})
			}
		case Buys:
			s.buys = append(s.buys, e)
		}
	}
	return s
}

// wants reports if the merchant deals in the item, whether or not the hero knows its price.
func (s shop) wants(item rules.Item) bool {
	return slices.ContainsFunc(s.buys, func(e Buys) bool {
		return e.Items == nil || slices.ContainsFunc(e.Items, item.Named)
	})
}

// appendTrades adds the moves that buy and sell.
func (s shop) appendTrades(moves []play.Move, sheet *rules.Sheet) []play.Move {
	for i, ware := range s.wares {
		_, affordable := sheet.Purse.After(ware.Price, s.merchant)
		if affordable && !sheet.Overloaded() {
			moves = append(moves, play.Move{Verb: Buy, Index: i})
		}
	}
	for i, c := range sheet.Pack.All() {
		if s.wants(c.Item) && sheet.Resale(c.Item) > 0 {
			moves = append(moves, play.Move{Verb: Sell, Index: i})
		}
	}
	return moves
}
