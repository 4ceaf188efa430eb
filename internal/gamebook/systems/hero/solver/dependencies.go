package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// dependencies say what a step from a section can depend on, beside the state's key. Most steps depend on neither of
// these, and are taken once for a whole group of nodes and all their cells.
type dependencies struct {
	// pools is Endurance or Magic, other than by dying or spending Magic. The step is then taken for each cell.
	pools bool
	// money is the amount that the hero has, other than by adding to it. The step is then taken for each node.
	money bool
}

// dependenciesOf looks at a section's links and test, and at the rules that run on arriving wherever one step can lead.
func (a *analysis) dependenciesOf(s *book.Section) dependencies {
	var d dependencies
	for _, rule := range slices.Concat(a.book.ItemUses(), s.Rules()) {
		d.add(rule.Effect.Touches())
	}
	for _, link := range s.Links {
		d.add(book.TouchesOf(link.If))
		if needsMagic(link) && hero.IsLoseLink(link) {
			d.pools = true
		}
	}
	outline := a.liveness.Outline
	queue := slices.Concat([]*book.Section{s}, outline.Next(s), outline.Jumps)
	for i := 0; i < len(queue); i++ {
		goTargets := d.addArrival(queue[i])
		for _, name := range goTargets {
			for _, to := range outline.Targets(name) {
				if !slices.Contains(queue, to) {
					queue = append(queue, to)
				}
			}
		}
	}
	return d
}

// add adds what one effect or condition depends on.
func (d *dependencies) add(touches []book.Touch) {
	for _, touch := range touches {
		if touch.Fact.Kind != book.NumberFact {
			continue
		}
		box := rules.Box(touch.Fact.Name)
		switch touch.How {
		case book.Reads, book.Overwrites:
			d.pools = d.pools || rules.IsPool(box)
			d.money = d.money || touch.Fact == hero.Money || box == rules.Gold
		case book.Costs, book.Spends:
			d.money = d.money || touch.Fact == hero.Money
		}
	}
}

// addArrival adds what the rules that run on arriving in a section depend on, and gives the targets of its "@go" rules.
func (d *dependencies) addArrival(s *book.Section) (goTargets []string) {
	for n := range book.Nodes(s.Body) {
		switch n := n.(type) {
		case *book.If:
			if live.Matters(n) {
				d.add(n.Condition.Touches())
			}
		case *book.Rule:
			if jump, isGo := n.Effect.(book.Go); isGo {
				goTargets = append(goTargets, jump.Target)
			} else if n.Kind == book.ChangeKind {
				d.add(n.Effect.Touches())
			}
		}
	}
	return goTargets
}
