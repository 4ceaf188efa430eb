package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// A chart is what is known of a book before any hero plays it.
type chart struct {
	*book.Book
	rules     *hero.Rules
	live      *live.Chart
	places    map[*book.Section]*place
	overloads bool        // a hero could come to carry too much
	ceiling   rules.Money // more than the book has any use for
}

// A place is a section, as a state that waits in it sees it.
type place struct {
	*book.Section
	facts    live.Facts
	branches uint64 // the blocks that still matter once its rules have run
	asks
	reads
	trades bool // it has a shop
	spares bool // it has a "lose" link
}

// reads is the facts that are asked for at every step, looked up once.
type reads struct {
	money, time, honor, infamy, gold int // their caps

	purse, resale, memorized, recalled, fights, checks, company bool
	anyItem                                                     bool // some item is asked about
}

func number(box rules.Box) book.Fact { return book.Fact{Kind: book.NumberFact, Name: string(box)} }

func readsOf(facts live.Facts) reads {
	r := reads{
		money:     facts[hero.Money],
		time:      facts[number(rules.Time)],
		honor:     facts[number(rules.Honor)],
		infamy:    facts[number(rules.Infamy)],
		gold:      facts[number(rules.Gold)],
		resale:    facts.Has(hero.Resale),
		memorized: facts.Has(book.Fact{Kind: book.MemoryFact, Name: book.Memorized}),
		recalled:  facts.Has(book.Fact{Kind: book.MemoryFact, Name: book.Recalled}),
		fights:    facts.Has(hero.Fights),
		checks:    facts.Has(hero.Checks),
		company:   facts.Has(hero.Company),
	}
	r.purse = r.money > 0 || r.gold > 0
	for fact := range facts {
		r.anyItem = r.anyItem || fact.Kind == book.ItemFact
	}
	return r
}

// asksAbout reports if something ahead asks if an item is carried.
func (p *place) asksAbout(item string) bool {
	return p.facts.Has(book.Fact{Kind: book.ItemFact, Name: item})
}

func newChart(b *book.Book) *chart {
	c := &chart{Book: b, rules: hero.RulesOf(b), live: live.Of(b), places: map[*book.Section]*place{}}
	for _, s := range b.Sections() {
		facts := c.live.At(s).Waiting
		c.places[s] = &place{
			Section:  s,
			facts:    facts,
			branches: c.live.At(s).Branches,
			asks:     c.asksOf(s),
			reads:    readsOf(facts),
			trades:   slices.ContainsFunc(s.Rules(), func(r *book.Rule) bool { return r.Kind == book.OfferKind }),
			spares:   slices.ContainsFunc(s.Links, hero.IsLoseLink),
		}
	}
	c.overloads = c.mostLoad() > rules.PackLimit
	c.ceiling = c.mostMoney()
	return c
}

// mostLoad gives no less than the most items that a hero could come to have.
func (c *chart) mostLoad() int {
	load := rules.MostStartingGear()
	for _, s := range c.Sections() {
		repeats := c.live.At(s).Looped || c.places[s].trades
		for _, rule := range s.Rules() {
			for _, touch := range rule.Effect.Touches() {
				if touch.Fact.Kind != book.ItemFact || touch.How != book.Gives {
					continue
				}
				load += touch.Amount
				if repeats && rule.Mark == "" {
					load += rules.PackLimit
				}
			}
		}
	}
	return load
}

// mostMoney gives an amount that is more than the book has any use for: twice all that its rules give and take.
func (c *chart) mostMoney() rules.Money {
	most := int(rules.StartingMoney)
	for _, s := range c.Sections() {
		for _, rule := range s.Rules() {
			for _, touch := range rule.Effect.Touches() {
				if touch.Fact == hero.Money && touch.How != book.Reads {
					most += 2 * touch.Amount
				}
			}
		}
		if need := c.live.At(s).Arriving[hero.Money]; need < book.Unbounded {
			most = max(most, need)
		}
	}
	return rules.Money(most)
}

// needsMagic reports if a link is closed to a hero who has none. That is all that a link can require.
func needsMagic(link *book.Link) bool { return link.Requires != nil }
