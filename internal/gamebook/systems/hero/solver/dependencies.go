package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/graph"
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
// onArrival is what [analysis.arrivalDependencies] gives.
func (a *analysis) dependenciesOf(s *book.Section, onArrival []dependencies) dependencies {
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
	for _, to := range slices.Concat([]*book.Section{s}, outline.Next(s), outline.Jumps) {
		d.merge(onArrival[to.Index])
	}
	return d
}

// arrivalDependencies gives, by index, what arriving in each section depends on, with all that its "@go" rules lead to.
func (a *analysis) arrivalDependencies() []dependencies {
	sections := a.book.Sections()
	all := make([]dependencies, len(sections))
	goesTo := make([][]int32, len(sections))
	for i, s := range sections {
		for _, name := range all[i].addArrival(s) {
			for _, to := range a.liveness.Outline.Targets(name) {
				goesTo[i] = append(goesTo[i], int32(to.Index))
			}
		}
	}
	next := func(i int32, list []int32) []int32 { return append(list, goesTo[i]...) }
	for part := range graph.Components(len(sections), next) { // the last first
		var shared dependencies
		for _, i := range part {
			shared.merge(all[i])
			for _, to := range goesTo[i] {
				shared.merge(all[to])
			}
		}
		for _, i := range part {
			all[i] = shared
		}
	}
	return all
}

func (d *dependencies) merge(other dependencies) {
	d.pools = d.pools || other.pools
	d.money = d.money || other.money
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
