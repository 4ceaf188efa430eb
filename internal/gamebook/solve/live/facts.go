package live

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
)

// Facts are those that can still be read from some point of a book on, each with its cap.
//
// The cap of a number is the most that it is compared with, plus all that can be taken off it before then. Any amount
// from the cap up plays alike. A fact that is only there or not, such as a code, has the cap 1.
type Facts map[book.Fact]int

// Has reports if a fact can still be read.
func (f Facts) Has(fact book.Fact) bool { return f[fact] > 0 }

// Cap gives the value that stands for all those which play as this one does.
func (f Facts) Cap(fact book.Fact, value int) int { return Cap(value, f[fact]) }

// Cap is [Facts.Cap] for a cap that has been looked up.
func Cap(value, limit int) int {
	if limit == 0 {
		return 0
	}
	return min(value, limit)
}

// raise makes a fact live, with a cap of at least some amount.
func (f Facts) raise(fact book.Fact, amount int) {
	f[fact] = max(f[fact], min(amount, book.Unbounded), 1)
}

func (f Facts) merge(other Facts) {
	for fact, amount := range other {
		f.raise(fact, amount)
	}
}

// readMark makes a mark live, unless it is "".
func (f Facts) readMark(mark string) {
	if mark != "" {
		f.raise(book.Fact{Kind: book.MarkFact, Name: mark}, 1)
	}
}

// before turns what is live after some touches into what is live before them. sure says that they are certain to
// happen.
func (f Facts) before(touches []book.Touch, sure bool) {
	for _, touch := range slices.Backward(touches) {
		switch touch.How {
		case book.Reads:
			f.raise(touch.Fact, touch.Amount)
		case book.Costs:
			f.raise(touch.Fact, f[touch.Fact]+touch.Amount)
		case book.Spends:
			if f.Has(touch.Fact) {
				f.raise(touch.Fact, f[touch.Fact]+touch.Amount)
			}
		case book.Overwrites:
			if sure {
				delete(f, touch.Fact)
			}
		}
	}
}

// beforeAnyOrder is before for touches that can happen in any order, or not at all. The worst order is the one in which
// everything is spent before anything is read.
func (f Facts) beforeAnyOrder(touches []book.Touch) {
	for _, how := range []book.How{book.Reads, book.Costs, book.Spends} {
		for _, touch := range touches {
			if touch.How == how {
				f.before([]book.Touch{touch}, false)
			}
		}
	}
}

// repeated gives the touches of a rule that can run any number of times.
func repeated(touches []book.Touch) []book.Touch {
	for i, touch := range touches {
		if touch.How == book.Costs || touch.How == book.Spends {
			touches[i].Amount = book.Unbounded
		}
	}
	return touches
}
