package solve

import (
	"github.com/rollbook/rollbook/internal/gamebook/book"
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
		if sure {
			delete(a, fact{boxFact, string(e.Box)})
		}
	case book.Memorize:
		if sure {
			delete(a, fact{otherFact, e.Target()})
		}
	case book.Change:
		if f, unit := boxOf(e.Box); e.Lose && a.has(f) {
			a.need(f, a[f]+unit*mostOf(e))
		}
	case book.Pay:
		a.need(money, a[money]+int(e.Price))
	case book.Recruit, book.Part: // who is there decides which codes change
		a.need(company, 1)
	}
}

func mostOf(e book.Change) int {
	if e.Dice == nil {
		return e.Amount
	}
	return max(0, e.Dice.Most())
}
