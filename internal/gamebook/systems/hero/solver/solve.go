// Package solver is the hero rules' own [solve.Method]. Their games are far too many for the general one.
//
// It works in four steps, a file or two to each:
//
//  1. chart.go takes from package live what each section can still read. forget.go drops everything else from a state.
//  2. explore.go finds the states that a hero can come to (node.go), a step at a time (step.go). A node stands for every
//     Endurance and Magic at once (passage.go), and a whole fight is one step (fight.go), which package tactics solves.
//  3. value.go gives each node its grid of chances, the last parts of the book first.
//  4. flow.go follows the best choices forward, for the endings, route.go finds one way through, and policy.go plays them
//     in a real game.
//
// fault.go (with reach.go) and survey.go look through the same states for an author's faults. The tests hold the chances
// equal to those of package plain, which takes none of these short cuts.
package solver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/source"
)

// System is the hero rules, solved by this method.
var System = book.System{
	Name: hero.System.Name,
	New:  func(declaration source.Value) book.Rules { return tuned{hero.System.New(declaration).(*hero.Rules)} },
}

type tuned struct{ *hero.Rules }

// Method is part of [solve.Tuned].
func (tuned) Method(b *book.Book) solve.Method { return newChart(b) }

// A search is one hero's states with their values. It is not safe for concurrent use.
type search struct {
	sheet    rules.Sheet
	explorer *explorer
	valuer   *valuer
	changes  map[change]play.Move
}

func sheetOf(start play.State) rules.Sheet { return start.(*hero.State).Hero }

// Effort is part of [solve.Method].
func (c *chart) Effort(start play.State) int { return sheetOf(start).Max.Magic }

// Solve is part of [solve.Method].
func (c *chart) Solve(ctx context.Context, job solve.Job) *solve.Solution {
	sheet := sheetOf(job.Start)
	ctx, cancel := context.WithTimeout(ctx, job.Budget.Time)
	defer cancel()
	explore := func(ctx context.Context, memory int) (*explorer, bool) {
		e := newExplorer(c, false)
		e.toPlay = job.ToPlay
		e.begin(sheet)
		return e, e.explore(ctx, memory)
	}
	// A search that is cut short must leave time to value what it found.
	exploring, cancel := context.WithTimeout(ctx, job.Budget.Time/2)
	defer cancel()
	e, whole := explore(exploring, job.Budget.Memory)
	if whole {
		result, s := e.solution(ctx, sheet, job.Processors, true)
		return &solve.Solution{Result: result, Search: s}
	}
	// The loops of a vast space may never settle, so the bounds come from its start first, and then from more and more of it.
	best, size := &solve.Solution{Result: solve.Result{Upper: 1}}, e.size
	best.Large = e.largeness()
	best.States = len(e.nodes) - 1
	for memory := min(size, 1<<16); memory < 8*size && best.Upper-best.Lower > 1e-9 && (ctx.Err() == nil || best.Search == nil); memory *= 8 {
		part := e
		if memory < size {
			part, _ = explore(ctx, memory)
		}
		result, s := part.solution(ctx, sheet, job.Processors, false)
		best.Search = s
		best.Lower = max(best.Lower, result.Lower)
		best.Upper = min(best.Upper, result.Upper)
	}
	best.Victory = best.Lower
	return best
}

// solution values what has been explored, which may be the whole space.
func (e *explorer) solution(ctx context.Context, sheet rules.Sheet, processors int, whole bool) (solve.Result, *search) {
	v := e.value(ctx, 0, processors)
	r := solve.Result{Upper: 1, States: len(e.nodes) - 1}
	if v != nil {
		r.Lower = v.opening()
	}
	r.Victory = r.Lower
	switch {
	case !whole:
		if upper := e.value(ctx, 1, processors); upper != nil && upper.unsolved.Load() == nil {
			r.Upper = upper.opening()
		}
	case v == nil:
		r.Large = e.largeness()
	case v.unsolved.Load() != nil:
		r.Large = solve.LoopTooLong(v.unsolved.Load().Name)
	default:
		r.Exact = true
		r.Upper = r.Lower
	}
	return r, &search{sheet: sheet, explorer: e, valuer: v, changes: map[change]play.Move{}}
}

// Endings is part of [solve.Search].
func (s *search) Endings(ctx context.Context) []solve.Ending { return s.valuer.flow(ctx) }

// Route is part of [solve.Search].
func (s *search) Route(ctx context.Context) []string { return s.valuer.route(ctx) }

// Sizes is part of [solve.Search].
func (s *search) Sizes() map[string]int {
	sizes := map[string]int{}
	for _, n := range s.explorer.nodes[1:] {
		sizes[n.Name]++
	}
	return sizes
}

// largeness names the section with most states, and what varies most in it.
func (e *explorer) largeness() string {
	if e.tooMany != "" {
		return e.tooMany
	}
	counts := map[*place]int{}
	for _, n := range e.nodes[min(1, len(e.nodes)-1):] { // the shut book has no name
		counts[n.place]++
	}
	largest := slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b *place) int { return cmp.Or(counts[a]-counts[b], b.Line-a.Line) })
	kinds := map[string]map[any]bool{}
	for _, n := range e.nodes {
		if r := n.seldom.Value(); n.place == largest {
			for name, value := range map[string]any{
				"codes": n.codes, "sections visited": n.visited, "finds made": n.done, "packs": n.pack, "parties": n.party, "amounts of money": [2]int{int(n.loose), r.gold},
				"values of Time": n.time, "values of Honor": n.honor, "values of Infamy": n.infamy, "scores": [2]rules.Scores{r.now, r.max}, "values of counters": r.counters,
			} {
				remember(kinds, name, func() map[any]bool { return map[any]bool{} })[value] = true
			}
		}
	}
	var parts []string
	for _, name := range slices.SortedFunc(maps.Keys(kinds), func(a, b string) int { return cmp.Or(len(kinds[b])-len(kinds[a]), cmp.Compare(a, b)) })[:3] {
		if len(kinds[name]) > 1 {
			parts = append(parts, fmt.Sprintf("%d different %s", len(kinds[name]), name))
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("section %s alone has %d states, with %s", largest.Name, counts[largest], strings.Join(parts, ", ")), ", with ")
}
