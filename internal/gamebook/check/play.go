package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
)

// Play gives the report with the checks that depend on play, and the 18 heroes' results. It takes at most the solver's
// time in all. solved sees each hero's solution, from several goroutines at once. It fails only if ctx ends.
func (r Report) Play(ctx context.Context, s *solve.Solver, solved func(*solve.Solution)) (*Report, []solve.Result, error) {
	r.Findings = slices.Clone(r.Findings)
	within, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	half := *s
	half.Budget.Time /= 2
	survey := half.Survey(within)
	if !survey.Whole {
		r.Unchecked = append(r.Unchecked, "The budget ran out in the search for never-open and farming: "+survey.Large+".")
	}
	var mu sync.Mutex
	snags := map[string][]solve.Snag{}
	results, _ := half.Each(within, s.QuickHeroes(), func(solution *solve.Solution) {
		found := solution.Snags()
		solved(solution)
		mu.Lock()
		defer mu.Unlock()
		snags[solution.Hero] = found
	})
	r.closedLinks(survey.Closed)
	var unsolved, losers []string
	for _, result := range results {
		for _, snag := range snags[result.Hero] {
			r.snag(snag)
		}
		if !result.Exact {
			unsolved = append(unsolved, result.Hero)
		}
		if result.Upper == 0 {
			losers = append(losers, result.Hero)
		}
	}
	for _, farm := range survey.Farms {
		r.snag(farm)
	}
	if r.losers(losers, len(results)); unsolved != nil {
		r.Unchecked = append(r.Unchecked, fmt.Sprintf("The budget ran out for %d of the %d heroes, so unwinnable, endless-fight, trap and dead-end may have been missed.", len(unsolved), len(results)))
	}
	r.Deep = r.Unchecked == nil
	r.sort()
	return &r, results, ctx.Err()
}

func (r *Report) closedLinks(links []solve.ClosedLink) {
	for _, l := range links {
		if l.Target == "" {
			continue // it is a broken link
		}
		why := "change what it needs, or put that on the way here"
		if l.If == nil && l.Rules == nil && !l.Special {
			why = "its label or the rules above it never let it show, so change those or remove it"
		}
		r.add(neverOpen, l.Section, l.Line, "no hero can ever take the link %q; %s", l.Text, why)
	}
}

var snagMessages = map[solve.SnagKind]string{
	solve.DeadEnd:      "a hero can be left in section %s with no link open; add one that needs nothing",
	solve.Trap:         "a hero can be caught in a loop through section %s with every way out closed; add one that needs nothing",
	solve.EndlessFight: "the fight in section %s can come to where nobody can be hurt and the hero cannot escape; lower the foe's Evasion or Armor, or allow an escape",
	solve.Farming:      "what is gained here, in section %s, can be gained again and again; add @once, take away @recurring, or close the way back",
}

func (r *Report) snag(s solve.Snag) {
	for i, f := range r.Findings {
		same := f.Section == s.Section.Name && s.Kind != solve.Farming
		switch {
		case f.Kind == string(s.Kind) && (same || s.Kind == solve.Trap && r.together(f, s)):
			if f.Heroes != nil && !slices.Contains(f.Heroes, s.Hero) {
				r.Findings[i].Heroes = slices.Concat(f.Heroes, []string{s.Hero})
			}
			return
		case same && s.Kind == solve.DeadEnd && f.Kind == missingOutcome:
			return
		}
	}
	f := r.add(string(s.Kind), s.Section, s.Line, snagMessages[s.Kind], s.Section.Name)
	f.Heroes, f.Route, f.State = []string{s.Hero}, s.Route, &s.State
}

// together reports if a snag lies in the same loop as a finding.
func (r *Report) together(f Finding, s solve.Snag) bool {
	outline, other := r.Draft.Outline(), r.Draft.Section(f.Section)
	return outline.Reached(s.Section)[other.Index] && outline.Reached(other)[s.Section.Index]
}

func (r *Report) losers(heroes []string, of int) {
	at, remedy := r.Draft.Sections()[0], "add @ending victory where the book is won"
	if i := slices.IndexFunc(r.Draft.Sections(), func(s *book.Section) bool { return has(s, func(e book.Ending) bool { return e == book.Victory }) }); i >= 0 {
		at, remedy = r.Draft.Sections()[i], "open a way here, or weaken what stands in it"
	}
	switch len(heroes) {
	case 0:
	case of:
		r.add(unwinnable, at, at.Line, "none of the %d heroes, from the %s to the %s, can reach a victory; %s", of, heroes[0], heroes[of-1], remedy).Heroes = heroes
	default:
		r.add(unwinnable, at, at.Line, "the %s cannot reach a victory; %s", list(heroes), remedy).Heroes = heroes
	}
}
