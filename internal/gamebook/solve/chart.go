package solve

import (
	"maps"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A chart is what is known of a book before any hero plays it.
type chart struct {
	*book.Book
	outline   *book.Outline
	arriving  map[*book.Section]ahead
	places    map[*book.Section]*place
	overloads bool // a hero could come to carry too much
	ceiling   hero.Money
}

// A place is a section, as a state that waits in it sees it.
type place struct {
	*book.Section
	ahead
	branches uint64 // the blocks that still matter once its rules have run
	asks
	trades, looped, spares bool
	reads
}

// reads is the facts that are asked for at every step, looked up once.
type reads struct {
	money, time, honor, infamy                          int
	purse, resale, memorized, recalled, fights, company bool
}

func (a ahead) reads() reads {
	of := func(box hero.Box) int { return a[fact{boxFact, string(box)}] }
	return reads{
		a[money], of(hero.Time), of(hero.Honor), of(hero.Infamy),
		a.has(money) || of(hero.Gold) > 0, a.has(resale), a.has(memorized), a.has(recalled), a.has(fights), a.has(company),
	}
}

func newChart(b *book.Book) *chart {
	c := &chart{Book: b, outline: b.Outline(), arriving: map[*book.Section]ahead{}, places: map[*book.Section]*place{}}
	sections := b.Sections()
	for _, s := range sections {
		c.places[s] = &place{Section: s, asks: c.asksOf(s)}
		c.places[s].spares = slices.ContainsFunc(s.Links, func(l *book.Link) bool { return l.Label.Text == string(book.Lose) })
		c.places[s].trades = slices.ContainsFunc(s.Rules(), func(r *book.Rule) bool { return !isChange(r) && !book.IsLast(r.Effect) })
	}
	// Each part of the book is settled after all that it leads to. A cap that still grows once every section of a loop
	// has had its say is being spent in that loop.
	for part := range graph.Components(len(sections), c.outline.Onward) {
		for round, changed := 0, true; changed; round++ {
			changed = false
			for _, i := range part {
				c.places[sections[i]].looped = c.outline.Loops(part)
				changed = c.settle(sections[i], round > len(part)+1) || changed
			}
		}
	}
	c.weigh()
	return c
}

// settle works out what is read from a section on, and reports if that has grown.
func (c *chart) settle(s *book.Section, looping bool) bool {
	p := c.places[s]
	p.ahead = c.waiting(p)
	p.reads = p.ahead.reads()
	a := maps.Clone(p.ahead)
	c.runBack(a, s.Body, true)
	if looping {
		for f, n := range a {
			if old := c.arriving[s][f]; n > old && old > 0 {
				a[f] = uncapped
			}
		}
	}
	a.merge(c.arriving[s])
	grew := !maps.Equal(a, c.arriving[s])
	c.arriving[s] = a
	return grew
}

func (c *chart) leadingTo(target string) ahead {
	a := ahead{}
	for _, to := range c.outline.Targets(target) {
		a.merge(c.arriving[to])
	}
	return a
}

func (a ahead) remembers(target string) {
	if target == book.Memorized || target == book.Recalled {
		a.need(fact{otherFact, target}, 1)
	}
}

// waiting gives what can be read once a section's rules have run.
func (c *chart) waiting(p *place) ahead {
	a, tested := ahead{}, false
	var stock int
	for _, to := range c.outline.Jumps {
		a.merge(c.arriving[to])
	}
	for n := range book.Nodes(p.Body) {
		switch n := n.(type) {
		case *book.If:
			if holds(n, func(n book.Node) bool { return !isChange(n) }) {
				if p.branches |= 1 << n.Index; tested {
					a.read(n.Condition)
				}
			}
		case *book.Link:
			after := c.leadingTo(n.Target)
			for _, rule := range slices.Backward(n.Rules) {
				after.before(rule.Effect, n.Mark == "")
			}
			a.merge(after)
			a.read(n.If)
			a.remembers(n.Target)
			a.need(fact{markFact, n.Mark}, 1)
		case *book.Rule:
			tested = tested || book.IsTest(n.Effect)
			stock += a.offers(n)
		}
	}
	if stock > 0 {
		a.need(money, a[money]+stock)
	}
	for _, use := range c.ItemUses() { // any number of times
		a.before(use, false)
		if e, ok := use.(book.Go); ok {
			a.remembers(e.Target)
		} else if e, ok := use.(book.Change); ok && e.Lose {
			if f, _ := boxOf(e.Box); a.has(f) {
				a[f] = uncapped
			}
		}
	}
	if honor := (fact{boxFact, string(hero.Honor)}); a.has(honor) && slices.ContainsFunc(p.Rules(), allowsEscape) {
		a[honor] = uncapped
	}
	return a
}

func allowsEscape(rule *book.Rule) bool {
	fight, ok := rule.Effect.(book.Fight)
	return ok && fight.Escape > 0
}

// offers notes what a test or a shop reads, and gives what can be spent on it.
func (a ahead) offers(rule *book.Rule) int {
	switch e := rule.Effect.(type) {
	case book.Check:
		if a.need(checks, 1); e.Party {
			a.need(company, 1)
		}
		for _, bonus := range e.Bonuses {
			a.read(bonus.If)
		}
	case book.Fight:
		a.need(fights, 1)
		a.need(company, 1)
	case book.Buys:
		a.need(resale, 1)
	case book.Sells:
		if a.need(fact{markFact, rule.Mark}, 1); rule.Mark == "" {
			return uncapped
		}
		return int(e.Price)
	}
	return 0
}

// isChange reports if a node is done with once the reader waits: prose, or a rule that has run.
func isChange(n book.Node) bool {
	switch n := n.(type) {
	case *book.Link:
		return false
	case *book.Rule:
		switch n.Effect.(type) {
		case book.Sells, book.Buys, book.Shop:
			return false
		}
		return !book.IsLast(n.Effect)
	}
	return true
}

func holds(block *book.If, match func(book.Node) bool) bool {
	for n := range book.Nodes([]book.Node{block}) {
		if match(n) {
			return true
		}
	}
	return false
}

// matters reports if a block holds more than prose.
func matters(block *book.If) bool {
	return holds(block, func(n book.Node) bool {
		_, isRule := n.(*book.Rule)
		_, isLink := n.(*book.Link)
		return isRule || isLink
	})
}

// runBack takes what is read after some rules to what is read before them.
func (c *chart) runBack(a ahead, body []book.Node, sure bool) {
	// A rule below a block that may end the section's rules is not sure to run.
	ends := slices.IndexFunc(body, func(n book.Node) bool {
		block, ok := n.(*book.If)
		return ok && holds(block, func(n book.Node) bool { rule, ok := n.(*book.Rule); return ok && book.IsLast(rule.Effect) })
	})
	for i, n := range slices.Backward(body) {
		switch n := n.(type) {
		case *book.If:
			c.runBack(a, n.Then, false)
			if c.runBack(a, n.Else, false); matters(n) {
				a.read(n.Condition)
			}
		case *book.Rule:
			if e, ok := n.Effect.(book.Go); ok {
				a.merge(c.leadingTo(e.Target))
				a.remembers(e.Target)
			}
			a.before(n.Effect, sure && n.Mark == "" && (ends < 0 || i < ends))
			a.need(fact{markFact, n.Mark}, 1)
		}
	}
}
