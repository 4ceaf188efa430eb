// Package solve finds the exact chance of winning a book with best play, by driving the engine that readers play.
//
// It works in four steps, a file or two to each:
//
//  1. chart.go finds what each section can still read (ahead.go). forget.go drops everything else from a state.
//  2. explore.go finds the states that a hero can come to (node.go), a step at a time (step.go). A node stands for every
//     Endurance and Magic at once (passage.go), and a whole fight is one step (fight.go), which package tactics solves.
//  3. value.go gives each node its grid of chances, the last parts of the book first.
//  4. flow.go follows the best choices forward, for the endings, route.go finds one way through, and policy.go plays them
//     in a real game.
//
// snag.go (with reach.go) and survey.go look through the same states for an author's faults. The tests hold the chances equal
// to those of package plain, which takes none of these short cuts.
package solve

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	percent "github.com/rollbook/rollbook/internal/text/chart"
)

// A Budget bounds the work on one hero.
type Budget struct {
	Time   time.Duration
	Memory int // in bytes, roughly
}

// DefaultBudget is far above what a book of 400 sections needs.
var DefaultBudget = Budget{Time: 2 * time.Minute, Memory: 1 << 30}

// A Result is what is known of one hero in a book.
type Result struct {
	Hero    string  `json:"hero"`
	Victory float64 `json:"victory"` // if it is not exact, the lower bound
	Exact   bool    `json:"exact"`
	Lower   float64 `json:"lower"`
	Upper   float64 `json:"upper"`
	States  int     `json:"states"`
	Large   string  `json:"large,omitempty"` // what made the book too large

	Endings []Ending `json:"endings,omitempty"` // the likeliest first
	Route   []string `json:"route,omitempty"`
}

// Figure writes the chance of victory, or its bounds.
func (r Result) Figure() string {
	if r.Exact {
		return percent.Percent(r.Victory)
	}
	if r.Upper-r.Lower < 0.02 {
		return fmt.Sprintf("%.2f%% to %.2f%%", math.Floor(1e4*r.Lower)/100, math.Ceil(1e4*r.Upper-1e-7)/100)
	}
	return fmt.Sprintf("%.0f%% to %.0f%%", math.Floor(100*r.Lower), math.Ceil(100*r.Upper-1e-9))
}

func byChance(a, b Ending) int {
	return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Section, b.Section), cmp.Compare(a.Outcome, b.Outcome))
}

// A Solver solves one book. It is safe for concurrent use.
type Solver struct {
	chart  *chart
	Budget Budget
}

// New gives a solver with the default budget.
func New(b *book.Book) *Solver { return &Solver{newChart(b), DefaultBudget} }

// A Solution is a hero's result, and can play it. It is not safe for concurrent use.
type Solution struct {
	Result
	sheet    hero.Sheet
	explorer *explorer
	valuer   *valuer
	changes  map[change]play.Move
}

// Solve solves the book for a new hero. It fails only if ctx ends.
func (s *Solver) Solve(ctx context.Context, sheet hero.Sheet) (*Solution, error) {
	return s.solve(ctx, sheet, runtime.GOMAXPROCS(0), true)
}

func (s *Solver) solve(ctx context.Context, sheet hero.Sheet, processors int, toPlay bool) (*Solution, error) {
	within, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	search := func(ctx context.Context, memory int) (*explorer, bool) {
		e := newExplorer(s.chart, false)
		e.toPlay = toPlay
		e.begin(sheet)
		return e, e.explore(ctx, memory)
	}
	// A search that is cut short must leave time to value what it found.
	exploring, cancel := context.WithTimeout(within, s.Budget.Time/2)
	defer cancel()
	e, whole := search(exploring, s.Budget.Memory)
	if whole {
		return e.solution(within, sheet, processors, true), ctx.Err()
	}
	// The loops of a vast space may never settle, so the bounds come from its start first, and then from more and more of it.
	best, size := &Solution{Result: Result{Upper: 1}}, e.size
	large, states := e.largeness(), len(e.nodes)-1
	for memory := min(size, 1<<16); memory < 8*size && best.Upper-best.Lower > 1e-9 && (within.Err() == nil || best.explorer == nil); memory *= 8 {
		part := e
		if memory < size {
			part, _ = search(within, memory)
		}
		next := part.solution(within, sheet, processors, false)
		next.Lower, next.Upper, best = max(next.Lower, best.Lower), min(next.Upper, best.Upper), next
	}
	best.Victory, best.Large, best.States = best.Lower, large, states
	return best, ctx.Err()
}

func nameOf(s *hero.Sheet) string { return strings.ToLower(s.Calling()) }

// solution values what has been explored, which may be the whole space.
func (e *explorer) solution(ctx context.Context, sheet hero.Sheet, processors int, whole bool) *Solution {
	solution := &Solution{Result: Result{Hero: nameOf(&sheet), Upper: 1, States: len(e.nodes) - 1}, sheet: sheet,
		explorer: e, valuer: e.value(ctx, 0, processors), changes: map[change]play.Move{}}
	r, v := &solution.Result, solution.valuer
	if v != nil {
		r.Lower = v.opening()
	}
	switch r.Victory = r.Lower; {
	case !whole:
		if upper := e.value(ctx, 1, processors); upper != nil && upper.unsolved.Load() == nil {
			r.Upper = upper.opening()
		}
	case v == nil:
		r.Large = e.largeness()
	case v.unsolved.Load() != nil:
		r.Large = "a loop or fight through section " + v.unsolved.Load().Name + " can go on too long"
	default:
		r.Exact, r.Upper = true, r.Lower
	}
	return solution
}

// Describe adds the endings and a route to an exact result.
func (s *Solution) Describe(ctx context.Context) {
	if s.Exact {
		s.Endings = s.valuer.flow(ctx)
		s.Route = s.valuer.route(ctx)
	}
}

// Sizes counts the states in each section, which says where a book is large.
func (s *Solution) Sizes() map[string]int {
	sizes := map[string]int{}
	for _, n := range s.explorer.nodes[1:] {
		sizes[n.Name]++
	}
	return sizes
}

// Quick gives the sheet of a quick-made hero in the book.
func (s *Solver) Quick(recipe hero.Recipe) hero.Sheet {
	recipe.Method = hero.Quick
	sheet, _ := recipe.Make(&scene.Scene{Quiet: true}, s.chart.Items.Values()...) // a quick one rolls nothing, and cannot fail
	return sheet
}

// QuickHeroes gives the sheets of all 18.
func (s *Solver) QuickHeroes() (sheets []hero.Sheet) {
	for _, recipe := range hero.QuickHeroes() {
		sheets = append(sheets, s.Quick(recipe))
	}
	return sheets
}

// Each solves for some heroes on all the processors, and gives their results in order. done sees each solution as it is
// found, and may be called from several goroutines at once.
func (s *Solver) Each(ctx context.Context, sheets []hero.Sheet, done func(*Solution)) ([]Result, error) {
	results, work := make([]Result, len(sheets)), make(chan int, len(sheets))
	order := make([]int, len(sheets))
	for i := range order {
		order[i], results[i] = i, Result{Hero: nameOf(&sheets[i]), Upper: 1, Large: "there was no time left"}
	}
	// Those with most Magic take most time and memory, so they go early, and each has some with least behind it.
	slices.SortStableFunc(order, func(a, b int) int { return sheets[b].Max.Magic - sheets[a].Max.Magic })
	for ; len(order) > 0; order = order[1:] {
		work <- order[0]
		for light := 0; light < 3 && len(order) > 1; light++ {
			work <- order[len(order)-1]
			order = order[:len(order)-1]
		}
	}
	close(work)
	var workers sync.WaitGroup
	together := min(runtime.GOMAXPROCS(0), len(sheets), 4) // each has a budget of memory
	for range together {
		workers.Go(func() {
			for i := range work {
				if solution, err := s.solve(ctx, sheets[i], runtime.GOMAXPROCS(0)/together, len(sheets) == 1); err == nil {
					done(solution)
					results[i] = solution.Result
				}
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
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
				"values of Time": n.time, "values of Honor": n.honor, "values of Infamy": n.infamy, "scores": [2]hero.Scores{r.now, r.max}, "values of counters": r.counters,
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
