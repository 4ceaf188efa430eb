package solve

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

// asks says what a step from a place can depend on, beside its key.
type asks struct {
	asksVitals bool // other than by dying or spending Magic; the step must then be taken for each Endurance and Magic
	asksMoney  bool // other than by adding to it; the step must then be taken for each purse
}

func (a *asks) about(box hero.Box) {
	a.asksVitals = a.asksVitals || hero.IsPool(box)
	a.asksMoney = a.asksMoney || box == hero.Copper || box == hero.Coins || box == hero.Gold
}

func (a *asks) test(c book.Condition) {
	for leaf := range book.Leaves(c) {
		if compare, ok := leaf.(book.Compare); ok {
			a.about(compare.Box)
		}
	}
}

func (a *asks) run(effect book.Effect) {
	switch e := effect.(type) {
	case book.Set:
		a.about(e.Box)
	case book.Change:
		if f, _ := boxOf(e.Box); e.Lose && f == money {
			a.asksMoney = true
		}
	case book.Pay, book.Sells:
		a.asksMoney = true
	case book.Check:
		for _, box := range e.Scores.All() {
			a.about(box)
		}
		for _, bonus := range e.Bonuses {
			a.test(bonus.If)
		}
	}
}

// asksOf looks at a section's links and test, and at the rules that run on arriving wherever one step can lead.
func (c *chart) asksOf(s *book.Section) (a asks) {
	for _, use := range c.ItemUses() {
		a.run(use)
	}
	for _, link := range s.Links {
		a.test(link.If)
		a.asksVitals = a.asksVitals || link.Special && link.Label.Text == string(book.Lose)
	}
	for _, rule := range s.Rules() {
		a.run(rule.Effect)
	}
	queue := slices.Concat([]*book.Section{s}, c.outline.Next(s), c.outline.Jumps)
	for i := 0; i < len(queue); i++ {
		for n := range book.Nodes(queue[i].Body) {
			if block, ok := n.(*book.If); ok && matters(block) {
				a.test(block.Condition)
			} else if rule, ok := n.(*book.Rule); ok && isChange(rule) {
				a.run(rule.Effect)
			} else if ok {
				if e, ok := rule.Effect.(book.Go); ok {
					queue = append(queue, slices.DeleteFunc(slices.Clone(c.outline.Targets(e.Target)), func(to *book.Section) bool { return slices.Contains(queue, to) })...)
				}
			}
		}
	}
	return a
}
