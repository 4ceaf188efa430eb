// Package live works out, for each section of a book, which facts can still be read from there on. A search can forget
// every other, and that is what keeps a long book small: two games that differ only in a code which nothing ahead tests
// are one state.
//
// It is a compiler's liveness analysis, and knows a rule only by its [book.Touch] list. It goes backward:
//
//  1. While the reader waits in a section, what is live is what its links and test read, and what is live on arriving
//     wherever they lead, less what a link's own rules overwrite.
//  2. On arriving, what is live is that, taken backward through the section's rules: a read makes a fact live, a
//     certain overwrite ends that, and spending raises its cap.
//  3. Sections are settled last first. Those of a loop are settled again and again until nothing grows. A cap that
//     still grows once each has had its turn is being spent in that loop, and becomes unbounded.
//
// That can take the square of a book's size. Past a limit on the work, every fact is taken to be live in the sections
// that are left. A search then forgets less, and is still right.
package live

import (
	"maps"
	"math"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/graph"
)

// A Chart holds what is live in each section of a book.
type Chart struct {
	Outline *book.Outline

	uses   []*book.Rule // of the book's items
	places []*Place     // by the section's index
	work   int          // the facts that have been copied so far
}

// maxWork is far more than a book of a thousand sections needs, unless it tracks hundreds of facts throughout.
const maxWork = 4_000_000

// A Place is what matters in one section.
type Place struct {
	Arriving Facts  // before its rules have run
	Waiting  Facts  // after
	Branches uint64 // the "@if" blocks whose outcomes still matter while the reader waits
	Looped   bool   // a reader can come here twice
}

// Of charts a book.
func Of(b *book.Book) *Chart {
	sections := b.Sections()
	c := &Chart{Outline: b.Outline(), uses: b.ItemUses()}
	for range sections {
		c.places = append(c.places, &Place{})
	}
	all := everyFact(b)
	for part := range graph.Components(len(sections), c.Outline.Onward) {
		settled := c.settlePart(sections, part)
		looped := c.Outline.Loops(part)
		for _, i := range part {
			if !settled {
				c.places[i] = &Place{Arriving: all, Waiting: all, Branches: math.MaxUint64}
			}
			c.places[i].Looped = looped
		}
	}
	return c
}

// settlePart settles some sections that all lead to one another, and reports if that was within maxWork.
func (c *Chart) settlePart(sections []*book.Section, part []int32) bool {
	for round, grew := 0, true; grew; round++ {
		grew = false
		for _, i := range part {
			if c.work > maxWork {
				return false
			}
			grew = c.settle(sections[i], round > len(part)+1) || grew
		}
	}
	return true
}

// everyFact gives all that a book touches, with no caps.
func everyFact(b *book.Book) Facts {
	facts := Facts{}
	add := func(touches ...book.Touch) {
		for _, touch := range touches {
			facts.raise(touch.Fact, book.Unbounded)
		}
	}
	for _, rule := range b.AllRules() {
		add(rule.Effect.Touches()...)
		facts.readMark(rule.Mark)
	}
	for _, s := range b.Sections() {
		for _, touch := range s.Touches() {
			add(touch)
		}
		for _, link := range s.Links {
			add(book.TargetTouches(link.Target)...)
			facts.readMark(link.Mark)
		}
	}
	return facts
}

// At gives the place of a section.
func (c *Chart) At(s *book.Section) *Place { return c.places[s.Index] }

// settle works out what is live in a section, and reports if that has grown.
func (c *Chart) settle(s *book.Section, unboundGrowth bool) bool {
	p := c.At(s)
	p.Waiting = c.waiting(s)
	arriving := maps.Clone(p.Waiting)
	c.runBack(arriving, s.Body, true)
	if unboundGrowth {
		for fact, limit := range arriving {
			if old := p.Arriving[fact]; old > 0 && limit > old {
				arriving[fact] = book.Unbounded
			}
		}
	}
	arriving.merge(p.Arriving)
	grew := !maps.Equal(arriving, p.Arriving)
	p.Arriving = arriving
	c.work += 3*len(arriving) + len(c.Outline.Jumps)*len(p.Waiting)
	return grew
}

// leadingTo gives what is live on arriving at a target.
func (c *Chart) leadingTo(target string) Facts {
	facts := Facts{}
	for _, to := range c.Outline.Targets(target) {
		facts.merge(c.At(to).Arriving)
		c.work += len(facts)
	}
	return facts
}

// waiting gives what is live once a section's rules have run.
func (c *Chart) waiting(s *book.Section) Facts {
	facts := Facts{}
	for _, to := range c.Outline.Jumps {
		facts.merge(c.At(to).Arriving)
	}
	var open []book.Touch // of all that the reader can do here without leaving
	belowTest := false
	for n := range book.Nodes(s.Body) {
		switch n := n.(type) {
		case *book.If:
			if !n.Contains(Waits) {
				continue
			}
			c.At(s).Branches |= 1 << n.Index
			if belowTest { // it is decided once the test has a result
				open = append(open, n.Condition.Touches()...)
			}
		case *book.Link:
			facts.merge(c.beforeLink(n))
		case *book.Rule:
			belowTest = belowTest || n.Kind == book.TestKind
			open = append(open, waitingTouches(n)...)
			if n.Kind == book.OfferKind {
				facts.readMark(n.Mark)
			}
		}
	}
	for _, use := range c.uses {
		open = append(open, repeated(use.Effect.Touches())...)
	}
	facts.beforeAnyOrder(open)
	return facts
}

// waitingTouches gives those of a test or an offer. Any other rule has run by the time that the reader waits.
func waitingTouches(rule *book.Rule) []book.Touch {
	switch {
	case rule.Kind == book.OfferKind && rule.Mark == "":
		return repeated(rule.Effect.Touches())
	case rule.Kind == book.OfferKind, rule.Kind == book.TestKind:
		return rule.Effect.Touches()
	}
	return nil
}

// beforeLink gives what is live just before a link is taken.
func (c *Chart) beforeLink(link *book.Link) Facts {
	facts := c.leadingTo(link.Target)
	for _, rule := range slices.Backward(link.Rules) {
		facts.before(rule.Effect.Touches(), link.Mark == "")
	}
	facts.before(book.TouchesOf(link.If, link.Requires), true)
	facts.before(book.TargetTouches(link.Target), true)
	facts.readMark(link.Mark)
	return facts
}

// runBack turns what is live after some of a section's rules into what is live before them.
// sure says that the reader is certain to come to the first.
func (c *Chart) runBack(facts Facts, body []book.Node, sure bool) {
	firstExit := slices.IndexFunc(body, mayEndRules)
	for i, n := range slices.Backward(body) {
		switch n := n.(type) {
		case *book.If:
			c.runBack(facts, n.Then, false)
			c.runBack(facts, n.Else, false)
			if Matters(n) {
				facts.before(n.Condition.Touches(), true)
			}
		case *book.Rule:
			if e, leaves := n.Effect.(book.Go); leaves {
				facts.merge(c.leadingTo(e.Target))
			}
			if n.Kind == book.ChangeKind || n.Kind == book.GoKind {
				reached := sure && (firstExit < 0 || i < firstExit)
				facts.before(n.Effect.Touches(), reached && n.Mark == "")
			}
			facts.readMark(n.Mark)
		}
	}
}

// mayEndRules reports if a node is a block after which the section's other rules may not run.
func mayEndRules(n book.Node) bool {
	block, isBlock := n.(*book.If)
	return isBlock && block.Contains(func(n book.Node) bool {
		rule, isRule := n.(*book.Rule)
		return isRule && rule.IsLast()
	})
}

// Waits reports if a node still counts while the reader waits: it is a link, or a rule that is no mere change.
func Waits(n book.Node) bool {
	switch n := n.(type) {
	case *book.Link:
		return true
	case *book.Rule:
		return n.Kind != book.ChangeKind
	}
	return false
}

// Matters reports if a block holds more than prose.
func Matters(block *book.If) bool {
	return block.Contains(func(n book.Node) bool {
		switch n.(type) {
		case *book.Rule, *book.Link:
			return true
		}
		return false
	})
}
