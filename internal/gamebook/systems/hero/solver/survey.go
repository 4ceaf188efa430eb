package solver

import (
	"context"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// A survey finds what holds for every hero: the links that none can take, and the loops that can be farmed
// (survey_farm.go). It explores one graph for them all, of either sex, with any instrument and any starting scores.
//
// That graph is an over-approximation. Its keys hold no scores, and whatever depends on a score can go every way
// (survey_expand.go). Its chances mean nothing, and it is never evaluated.

// Survey is part of [solve.Method].
func (a *analysis) Survey(ctx context.Context, budget solve.Budget) solve.Survey {
	e := newSurveyExplorer(a, budget)
	heroes := a.everyOrigin()
	for _, sheet := range heroes {
		e.addHero(sheet)
	}
	exploring, cancel := solve.LeavingTime(ctx, budget)
	defer cancel()
	whole := e.explore(exploring, budget.Memory)
	survey := solve.Survey{Farms: e.farms(ctx, heroes)}
	switch {
	case !whole:
		survey.Large = e.whyTooLarge()
	case ctx.Err() != nil:
		survey.Large = solve.TooManyLoops
	default:
		survey.Whole = true
		survey.Closed = e.closedLinks()
	}
	return survey
}

func newSurveyExplorer(a *analysis, budget solve.Budget) *explorer {
	e := newExplorer(a, budget)
	e.surveying = true
	e.watch.Compared = e.guessComparison
	e.graph.unlimitedMoney = int32(a.moneyBound)
	return e
}

// everyOrigin gives a starting sheet for each combination of the choices that make a hero.
func (a *analysis) everyOrigin() (sheets []rules.Sheet) {
	for _, choices := range rules.QuickHeroes() {
		for _, sex := range rules.Sexes {
			for _, instrument := range rules.Instruments {
				choices.Sex = sex
				choices.Instrument = instrument
				sheets = append(sheets, sheetOf(a.rules.RecipeOf(choices).Typical()))
			}
		}
	}
	return sheets
}

// closedLinks lists the links that no option takes, in the sections that some edge enters.
func (e *explorer) closedLinks() []solve.ClosedLink {
	entered := map[*book.Section]bool{}
	for _, t := range e.transitions {
		for _, section := range t.sections {
			entered[section] = true
		}
	}
	taken := map[*book.Link]bool{}
	for _, n := range e.graph.nodes[1:] {
		for _, o := range n.actions.options {
			if m := o.move.unpack(); m.Verb == play.Follow {
				taken[n.section().Links[m.Index]] = true
			}
		}
	}
	return solve.ClosedLinks(e.analysis.book, entered, taken)
}
