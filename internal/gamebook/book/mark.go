package book

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/text/source"
)

// Some rules count once in a playthrough. Each gets a mark, which a save stores when the rule has run. A mark is the
// section's name, the verb and the rule's subject, as in "cellar take rope", and a second like it in the same section
// ends in " #2". It has no line number or amount, so most edits to a book leave its marks as they were.

// A markable is a rule or a link that may count once, depending on flags that can stand below it.
type markable struct {
	name string
	rule *Rule
	link *Link
	once bool // the link has an "@once" of its own
}

// mark gives out the section's marks.
func (b *bodyParser) mark() {
	seen := map[string]int{}
	for _, m := range b.marked {
		mark := source.Fold(b.section.Name + " " + m.name)
		seen[mark]++
		if seen[mark] > 1 {
			mark = fmt.Sprintf("%s #%d", mark, seen[mark])
		}
		if m.link == nil {
			b.markRule(m.rule, mark)
		} else if m.once || b.once {
			m.link.Mark = mark
		}
	}
}

func (b *bodyParser) markRule(rule *Rule, mark string) {
	if verb, _ := b.book.verb(rule.Verb); verb.NeverOnce {
		return
	}
	rule.Once = rule.Once || b.once
	find, isFind := rule.Effect.(Find)
	if rule.Once || isFind && find.CountsOnce() && !b.recurring {
		rule.Mark = mark
	}
}
