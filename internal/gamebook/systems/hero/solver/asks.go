package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// asks says what a step from a place can depend on, beside its key.
type asks struct {
	asksVitals bool // other than by dying or spending Magic; the step must then be taken for each Endurance and Magic
	asksMoney  bool // other than by adding to it; the step must then be taken for each purse
}

func (a *asks) note(touches []book.Touch) {
	for _, touch := range touches {
		if touch.Fact.Kind != book.NumberFact {
			continue
		}
		box := rules.Box(touch.Fact.Name)
		switch touch.How {
		case book.Reads, book.Overwrites:
			a.asksVitals = a.asksVitals || rules.IsPool(box)
			a.asksMoney = a.asksMoney || touch.Fact == hero.Money || box == rules.Gold
		case book.Costs, book.Spends:
			a.asksMoney = a.asksMoney || touch.Fact == hero.Money
		}
	}
}

// asksOf looks at a section's links and test, and at the rules that run on arriving wherever one step can lead.
func (c *chart) asksOf(s *book.Section) (a asks) {
	for _, rule := range slices.Concat(c.ItemUses(), s.Rules()) {
		a.note(rule.Effect.Touches())
	}
	for _, link := range s.Links {
		a.note(book.TouchesOf(link.If))
		a.asksVitals = a.asksVitals || needsMagic(link) && hero.IsLoseLink(link)
	}
	outline := c.live.Outline
	queue := slices.Concat([]*book.Section{s}, outline.Next(s), outline.Jumps)
	for i := 0; i < len(queue); i++ {
		for _, target := range a.noteArrival(queue[i]) {
			for _, to := range outline.Targets(target) {
				if !slices.Contains(queue, to) {
					queue = append(queue, to)
				}
			}
		}
	}
	return a
}

// noteArrival looks at what runs on arriving in a section, and gives the targets of its "@go" rules.
func (a *asks) noteArrival(s *book.Section) (targets []string) {
	for n := range book.Nodes(s.Body) {
		switch n := n.(type) {
		case *book.If:
			if live.Matters(n) {
				a.note(n.Condition.Touches())
			}
		case *book.Rule:
			if e, leaves := n.Effect.(book.Go); leaves {
				targets = append(targets, e.Target)
			} else if n.Kind == book.ChangeKind {
				a.note(n.Effect.Touches())
			}
		}
	}
	return targets
}
