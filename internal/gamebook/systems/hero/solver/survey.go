package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/graph"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// Survey is part of [solve.Method]. It searches the book loosely, for all heroes at once: of either sex, with any
// instrument and with any starting scores.
func (c *chart) Survey(ctx context.Context, budget solve.Budget) solve.Survey {
	e := newExplorer(c, true)
	sheets := c.everyOrigin()
	for _, sheet := range sheets {
		e.begin(sheet)
	}
	survey := solve.Survey{Whole: e.explore(ctx, budget.Memory)}
	survey.Farms = e.farms(sheets)
	if survey.Whole {
		survey.Closed = e.closedLinks()
	} else {
		survey.Large = e.largeness()
	}
	return survey
}

func (c *chart) everyOrigin() (sheets []rules.Sheet) {
	for _, choices := range rules.QuickHeroes() {
		for _, sex := range rules.Sexes {
			for _, instrument := range rules.Instruments {
				choices.Sex = sex
				choices.Instrument = instrument
				sheets = append(sheets, sheetOf(c.rules.RecipeOf(choices).Typical()))
			}
		}
	}
	return sheets
}

func (e *explorer) closedLinks() []solve.ClosedLink {
	entered := map[*book.Section]bool{}
	for _, p := range e.passages {
		for _, section := range p.sections {
			entered[section] = true
		}
	}
	taken := map[*book.Link]bool{}
	for _, n := range e.nodes[1:] {
		for _, o := range n.options {
			if m := o.move.unpack(); m.Verb == play.Follow {
				taken[n.Links[m.Index]] = true
			}
		}
	}
	return solve.ClosedLinks(e.Book, entered, taken)
}

// riches are what can grow without end: money, maximum scores and belongings.
type riches [3]int

func richesOf(s *rules.Sheet) riches {
	return riches{int(s.Purse.Loose) + s.Purse.Gold*int(rules.GoldCoin), s.Max.Total(), s.Pack.Len()}
}

func (r riches) less(other riches) riches {
	return riches{r[0] - other[0], r[1] - other[1], r[2] - other[2]}
}

func isRiches(fact book.Fact) bool {
	isMaximum := func(box rules.Box) bool { return fact == number(box.Max()) }
	return fact.Kind == book.ItemFact || fact == hero.Money || fact == number(rules.Gold) ||
		slices.ContainsFunc(rules.Characteristics, isMaximum)
}

// farms finds the loops that leave a hero richer each time round, one for each rule that gives.
func (e *explorer) farms(sheets []rules.Sheet) (faults []solve.Fault) {
	for part := range graph.Components(len(e.nodes), e.next) {
		if !e.loops(part) {
			continue
		}
		for kind := range len(riches{}) {
			for _, farm := range solve.FindFarms(e.hops(part, kind), isRiches) {
				if !slices.ContainsFunc(faults, func(f solve.Fault) bool { return f.Line == farm.Line }) {
					faults = append(faults, farm.Fault(e.wayTo(farm.Round[0].From, sheets)))
				}
			}
		}
	}
	return faults
}

// hops lists the edges inside a strongly connected part, with their gains in one kind of riches.
func (e *explorer) hops(part []int32, kind int) (hops []solve.Hop) {
	part = slices.Sorted(slices.Values(part))
	for _, from := range part {
		n := e.nodes[from]
		for _, o := range n.options {
			for _, edge := range o.edges {
				to := e.follow(from, edge.arrival)
				if _, inside := slices.BinarySearch(part, to); !inside {
					continue
				}
				hop := solve.Hop{From: from, To: to, Gain: edge.gains[kind], Section: n.Section, Move: o.move.unpack(), Entered: edge.sections}
				if hop.Move.Verb == hero.Drop { // what is thrown away was still had
					hop.Gain = max(0, hop.Gain)
				}
				hops = append(hops, hop)
			}
		}
	}
	return hops
}

// wayTo describes a shortest way to a node where something is farmed, and the hero who takes it.
func (e *explorer) wayTo(target int32, sheets []rules.Sheet) solve.Fault {
	var path []int32
	for i := target; i != 0; i = e.nodes[i].parent {
		path = append(path, i)
	}
	slices.Reverse(path)
	who := slices.IndexFunc(e.nodes[0].options, func(o option) bool {
		return slices.ContainsFunc(o.edges, func(edge edge) bool { return e.follow(0, edge.arrival) == path[0] })
	})
	return e.snag(solve.Farming, path, sheets[who])
}
