package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// An analysis is what is known of a book before any hero plays it. It is the [solve.Method], and never changes, so
// searches for several heroes share it.
type analysis struct {
	book        *book.Book
	rules       *hero.Rules
	liveness    *live.Chart
	sections    map[*book.Section]*sectionInfo
	canOverload bool        // a hero could come to carry too much
	moneyBound  rules.Money // more than the book has any use for
}

// A sectionInfo is what the search needs to know of a section for each state that waits in it.
type sectionInfo struct {
	section     *book.Section
	live        liveFacts
	dependsOn   dependencies
	hasShop     bool
	hasLoseLink bool
}

// liveFacts say what can still be read once a section's rules have run. The facts that every step needs have fields of
// their own, which saves looking them up in a map.
type liveFacts struct {
	all      live.Facts
	branches uint64 // the "@if" blocks whose outcomes still matter

	// Nothing ahead can tell a number that is over its cap from the cap. A number that nothing reads has the cap 0.
	moneyCap, goldCap, timeCap, honorCap, infamyCap int

	purse     bool // money or gold
	resale    bool // what items sell for
	memorized bool
	recalled  bool
	fights    bool // whatever bears on a fight
	checks    bool // whatever bears on a check
	company   bool // who is in the party
	anyItem   bool // whether some item is carried
}

func analyse(b *book.Book) *analysis {
	a := &analysis{
		book:     b,
		rules:    hero.RulesOf(b),
		liveness: live.Of(b),
		sections: map[*book.Section]*sectionInfo{},
	}
	onArrival := a.arrivalDependencies()
	isOffer := func(rule *book.Rule) bool { return rule.Kind == book.OfferKind }
	for _, s := range b.Sections() {
		a.sections[s] = &sectionInfo{
			section:     s,
			live:        liveFactsOf(a.liveness.At(s)),
			dependsOn:   a.dependenciesOf(s, onArrival),
			hasShop:     slices.ContainsFunc(s.Rules(), isOffer),
			hasLoseLink: slices.ContainsFunc(s.Links, hero.IsLoseLink),
		}
	}
	a.canOverload = a.boundItems() > rules.PackLimit
	a.moneyBound = a.boundMoney()
	return a
}

func numberFact(box rules.Box) book.Fact { return book.Fact{Kind: book.NumberFact, Name: string(box)} }

func liveFactsOf(place *live.Place) liveFacts {
	facts := place.Waiting
	l := liveFacts{
		all:       facts,
		branches:  place.Branches,
		moneyCap:  facts[hero.Money],
		goldCap:   facts[numberFact(rules.Gold)],
		timeCap:   facts[numberFact(rules.Time)],
		honorCap:  facts[numberFact(rules.Honor)],
		infamyCap: facts[numberFact(rules.Infamy)],
		resale:    facts.Has(hero.Resale),
		memorized: facts.Has(book.Fact{Kind: book.MemoryFact, Name: book.Memorized}),
		recalled:  facts.Has(book.Fact{Kind: book.MemoryFact, Name: book.Recalled}),
		fights:    facts.Has(hero.Fights),
		checks:    facts.Has(hero.Checks),
		company:   facts.Has(hero.Company),
	}
	l.purse = l.moneyCap > 0 || l.goldCap > 0
	for fact := range facts {
		if fact.Kind == book.ItemFact {
			l.anyItem = true
		}
	}
	return l
}

// hasItem reports if something ahead reads whether an item is carried.
func (l *liveFacts) hasItem(name string) bool {
	return l.all.Has(book.Fact{Kind: book.ItemFact, Name: name})
}

// boundItems gives no less than the most items that a hero could come to have.
func (a *analysis) boundItems() int {
	items := rules.MostStartingGear()
	for _, s := range a.book.Sections() {
		repeats := a.liveness.At(s).Looped || a.sections[s].hasShop
		for _, rule := range s.Rules() {
			for _, touch := range rule.Effect.Touches() {
				if touch.Fact.Kind != book.ItemFact || touch.How != book.Gives {
					continue
				}
				items += touch.Amount
				if repeats && rule.Mark == "" { // this rule alone can fill a pack
					items += rules.PackLimit
				}
			}
		}
	}
	return items
}

// boundMoney gives an amount that is more than the book has any use for: twice all that its rules give and take.
func (a *analysis) boundMoney() rules.Money {
	bound := int(rules.StartingMoney)
	for _, s := range a.book.Sections() {
		for _, rule := range s.Rules() {
			for _, touch := range rule.Effect.Touches() {
				if touch.Fact == hero.Money && touch.How != book.Reads {
					bound += 2 * touch.Amount
				}
			}
		}
		if needed := a.liveness.At(s).Arriving[hero.Money]; needed < book.Unbounded {
			bound = max(bound, needed)
		}
	}
	return rules.Money(bound)
}

// needsMagic reports if a link is closed to a hero who has none. That is all that a link can require.
func needsMagic(link *book.Link) bool { return link.Requires != nil }
