package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
)

// Play gives the report with the checks that depend on play, and the result of each of the book's presets. It takes at
// most the solver's time in all. solved sees each solution, from several goroutines at once. It fails only if ctx ends.
func (r Report) Play(
	ctx context.Context, s *solve.Solver, solved func(*solve.Solution),
) (*Report, []solve.Result, error) {
	r.Findings = slices.Clone(r.Findings)
	within, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	half := *s // so that a survey that runs out of time leaves some for the rest
	half.Budget.Time /= 2
	survey := half.Survey(within)

	var mu sync.Mutex
	faults := map[string][]solve.Fault{} // by hero
	searched := map[string]bool{}        // the heroes whose games were all looked through for faults
	results, _ := half.Each(within, solve.Starts(r.Draft), func(solution *solve.Solution) {
		found := solution.Search.Faults(within)
		solved(solution)
		mu.Lock()
		defer mu.Unlock()
		faults[solution.Hero] = found
		searched[solution.Hero] = solution.Exact && within.Err() == nil
	})

	r.closedLinks(survey.Closed)
	faultList := newFaultList(&r)
	for _, result := range results {
		for _, fault := range faults[result.Hero] {
			faultList.add(fault)
		}
	}
	for _, farm := range survey.Farms {
		faultList.add(farm)
	}
	r.losers(results)
	r.noteUnchecked(survey, results, searched)
	r.Deep = r.Unchecked == nil
	r.sort()
	return &r, results, ctx.Err()
}

func (r *Report) noteUnchecked(survey solve.Survey, results []solve.Result, searched map[string]bool) {
	if !survey.Whole {
		why := "The budget ran out in the search for never-open and farming: " + survey.Large + "."
		r.Unchecked = append(r.Unchecked, why)
	}
	unsolved := heroesWith(results, func(result solve.Result) bool { return !searched[result.Hero] })
	if unsolved == nil {
		return
	}
	note := "The budget ran out, so unwinnable, trap and dead-end may have been missed."
	if len(results) > 1 {
		note = fmt.Sprintf("The budget ran out for %d of the %d heroes, "+
			"so unwinnable, endless-fight, trap and dead-end may have been missed.", len(unsolved), len(results))
	}
	r.Unchecked = append(r.Unchecked, note)
}

func heroesWith(results []solve.Result, match func(solve.Result) bool) (heroes []string) {
	for _, result := range results {
		if match(result) {
			heroes = append(heroes, result.Hero)
		}
	}
	return heroes
}

// noun gives the word for who plays the book.
func (r *Report) noun() string { return play.RulesOf(r.Draft).Noun() }

func (r *Report) closedLinks(closed []solve.ClosedLink) {
	for _, c := range closed {
		link := c.Link
		if link.Target == "" {
			continue // it is a broken link
		}
		remedy := "change what it needs, or put that on the way here"
		if link.If == nil && link.Requires == nil && link.Rules == nil {
			remedy = "its label or the rules above it never let it show, so change those or remove it"
		}
		r.add(neverOpen, c.Section, link.Line, "no %s can ever take the link %q; %s", r.noun(), link.Text, remedy)
	}
}

// losers reports the heroes who cannot win.
func (r *Report) losers(results []solve.Result) {
	losers := heroesWith(results, func(result solve.Result) bool { return result.Upper == 0 })
	onlyAStory := !play.HasHero(r.Draft) && !r.Draft.CanBeWon()
	if losers == nil || onlyAStory {
		return
	}
	sections := r.Draft.Sections()
	at, remedy := sections[0], "add @ending victory where the book is won"
	if i := slices.IndexFunc(sections, func(s *book.Section) bool { return s.Ends(book.Victory) }); i >= 0 {
		at = sections[i]
		remedy = "open a way here, or weaken what stands in it"
	}
	who := "the " + list(losers) + " cannot"
	if n := len(results); n > 1 && len(losers) == n {
		who = fmt.Sprintf("none of the %d heroes, from the %s to the %s, can", n, losers[0], losers[n-1])
	}
	f := r.add(unwinnable, at, at.Line, "%s reach a victory; %s", who, remedy)
	f.Heroes = losers
}
