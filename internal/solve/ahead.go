package solve

import (
	"maps"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// An ahead says what can still be read from some point on. Whatever is not in it can be forgotten, which is what keeps a
// book small. For a number it holds a cap: all that can still be taken off it, plus the most that it is compared with.
// Any amount from the cap up plays alike.
type ahead map[fact]int

type fact struct {
	kind factKind
	name string
}

type factKind uint8

const (
	codeFact factKind = iota
	itemFact
	visitFact
	markFact
	boxFact
	otherFact
)

var (
	money     = fact{boxFact, string(hero.Copper)}
	fights    = fact{otherFact, "fights"}
	checks    = fact{otherFact, "checks"}
	company   = fact{otherFact, "company"}
	resale    = fact{otherFact, "resale"}
	carrying  = fact{otherFact, "carrying"} // some item is asked about
	memorized = fact{otherFact, book.Memorized}
	recalled  = fact{otherFact, book.Recalled}
)

// uncapped is the cap of a number that a loop can spend without end.
const uncapped = 1 << 30

func (a ahead) has(f fact) bool { return a[f] > 0 }

func (a ahead) need(f fact, n int) { a[f] = max(a[f], min(n, uncapped), 1) }

func (a ahead) merge(b ahead) {
	for f, n := range b {
		a.need(f, n)
	}
}

// boxOf gives the fact of a box, and how many of its units one of the box's is.
func boxOf(box hero.Box) (fact, int) {
	if box == hero.Coins {
		return money, int(hero.Coin)
	}
	return fact{boxFact, string(box)}, 1
}

func (a ahead) read(c book.Condition) {
	for leaf := range book.Leaves(c) {
		switch leaf := leaf.(type) {
		case book.Code:
			a.need(fact{codeFact, string(leaf)}, 1)
			if strings.ContainsAny(string(leaf[:1]), "CD") {
				a.need(company, 1)
			}
		case book.Has:
			a.need(fact{itemFact, string(leaf)}, 1)
			a.need(carrying, 1)
		case book.With:
			a.need(company, 1)
		case book.Visited:
			a.need(fact{visitFact, string(leaf)}, 1)
		case book.Compare:
			f, unit := boxOf(leaf.Box)
			past := leaf.Value + 1
			if leaf.Relation == ">=" || leaf.Relation == "<" {
				past = leaf.Value
			}
			if a.need(f, past*unit); leaf.Box == hero.Gold {
				a.need(money, 1) // loose money decides when Gold is spent
			}
		}
	}
}

// before turns what is read after an effect into what is read before it. sure says that it is certain to run.
func (a ahead) before(effect book.Effect, sure bool) {
	switch e := effect.(type) {
	case book.Note:
		if sure {
			delete(a, fact{codeFact, e.Code})
		}
	case book.Set:
		if f, _ := boxOf(e.Box); sure && f != money {
			delete(a, f)
		}
	case book.Memorize:
		if sure {
			delete(a, map[bool]fact{false: memorized, true: recalled}[e.Second])
		}
	case book.Change:
		if f, unit := boxOf(e.Box); e.Lose && a.has(f) {
			a.need(f, a[f]+unit*mostOf(e))
		}
	case book.Pay:
		a.need(money, a[money]+int(e.Price))
	case book.Recruit:
		a.need(company, 1)
	}
}

func mostOf(e book.Change) int {
	if e.Dice == nil {
		return e.Amount
	}
	most, _ := e.Dice.Total(highest{})
	return int(max(0, most))
}

type highest struct{}

func (highest) Roll(sides int) int { return sides }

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
	// A step from here can ask about Endurance or Magic, so it must be taken for each.
	asksVitals             bool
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
		c.places[s] = &place{Section: s, asksVitals: c.asksVitals(s)}
		c.places[s].spares = slices.ContainsFunc(s.Links, func(l *book.Link) bool { return l.Label.Text == string(book.Lose) })
		c.places[s].trades = slices.ContainsFunc(s.Rules(), func(r *book.Rule) bool { return !isChange(r) && !book.IsLast(r.Effect) })
	}
	// Each part of the book is settled after all that it leads to. A cap that still grows once every section of a loop
	// has had its say is being spent in that loop.
	index := map[*book.Section]int32{}
	for i, s := range sections {
		index[s] = int32(i)
	}
	for part := range components(len(sections), func(i int32) (next []int32) {
		for _, to := range slices.Concat(c.outline.Next(sections[i]), c.outline.Jumps) {
			next = append(next, index[to])
		}
		return next
	}) {
		for round, changed := 0, true; changed; round++ {
			changed = false
			for _, i := range part {
				c.places[sections[i]].looped = len(part) > 1 || slices.Contains(c.outline.Next(sections[i]), sections[i])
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

func isVital(box hero.Box) bool {
	return strings.HasSuffix(string(box), string(hero.Endurance)) || strings.HasSuffix(string(box), string(hero.Magic))
}

// asksVitals reports if a step from a section can depend on Endurance or Magic, other than by dying or spending it.
func (c *chart) asksVitals(s *book.Section) bool {
	queue := slices.Concat([]*book.Section{s}, c.outline.Next(s), c.outline.Jumps)
	for i := 0; i < len(queue); i++ {
		a := ahead{}
		for n := range book.Nodes(queue[i].Body) {
			switch n := n.(type) {
			case *book.If:
				if matters(n) {
					a.read(n.Condition)
				}
			case *book.Link:
				if a.read(n.If); n.Special && n.Label.Text == string(book.Lose) {
					return true
				}
			case *book.Rule:
				switch a.offers(n); e := n.Effect.(type) {
				case book.Set:
					a.need(fact{boxFact, string(e.Box)}, 1)
				case book.Check:
					if e.Scores.Any(isVital) {
						return true
					}
				case book.Go:
					queue = append(queue, slices.DeleteFunc(slices.Clone(c.outline.Targets(e.Target)), func(to *book.Section) bool { return slices.Contains(queue, to) })...)
				}
			}
		}
		for f := range a {
			if f.kind == boxFact && isVital(hero.Box(f.name)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(append(c.ItemUses(), effectsOf(s)...), func(e book.Effect) bool { set, ok := e.(book.Set); return ok && isVital(set.Box) })
}

func effectsOf(s *book.Section) (effects []book.Effect) {
	for _, rule := range s.Rules() {
		effects = append(effects, rule.Effect)
	}
	return effects
}
