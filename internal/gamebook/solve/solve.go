// Package solve finds the exact chance of winning a book with best play, by driving the engine that readers play. It
// also looks through the same games for an author's faults, and plays many at random (simulate.go).
//
// The work is done by a [Method]. The general one, in the files named search, solves a book under any system. A system
// whose games are too many for that can bring a method of its own, by being [Tuned]. Tests hold every method equal to
// package plain, which takes no short cuts.
package solve

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
)

// A Budget bounds the work on one hero.
type Budget struct {
	Time   time.Duration
	Memory int // in bytes, roughly
}

// DefaultBudget is far above what a book of 400 sections needs.
var DefaultBudget = Budget{Time: 2 * time.Minute, Memory: 1 << 30}

// A Method is a way to solve one book. It must be safe for concurrent use.
type Method interface {
	// Solve gives what it has found when the job's budget runs out, or ctx ends.
	Solve(ctx context.Context, job Job) *Solution
	// Effort ranks a start by how much work it will be.
	Effort(start play.State) int
	// Survey looks for what holds for every hero.
	Survey(ctx context.Context, budget Budget) Survey
	// Appraise solves the book from where a game waits in a section, and reports if it has a move to offer. Each
	// chore must cost [ChoreCost].
	Appraise(ctx context.Context, g *play.Game, budget Budget) (Appraisal, bool)
}

// Tuned is [book.Rules] that bring their own method.
type Tuned interface{ Method(b *book.Book) Method }

// A Job is one start to solve a book for.
type Job struct {
	Start      play.State
	Budget     Budget
	Processors int
	ToPlay     bool // the solution's policy will be followed, so keeping plans is worth their memory
}

// A Solution is a start's result, with the search that found it. It is not safe for concurrent use.
type Solution struct {
	Result
	Search Search
}

// A Search holds the games that a method has been through.
type Search interface {
	// Endings says where best play ends. It is only for a result that is exact.
	Endings(ctx context.Context) []Ending
	// Route gives the sections of a likely way to victory with best play, or nil. It is only for an exact result too.
	Route(ctx context.Context) []string
	// Policy gives best play for one game at a time. Where the search knows nothing, it has no move.
	Policy(ctx context.Context) play.Policy
	// Sizes counts the states in each section, which says where a book is large.
	Sizes() map[string]int
	// Faults lists where this hero can be left with no way on: one of a kind for each section. If ctx ends, some
	// may be missing.
	Faults(ctx context.Context) []Fault
}

// Describe adds the endings and a route to an exact result, unless ctx ends first.
func (s *Solution) Describe(ctx context.Context) {
	if !s.Exact {
		return
	}
	endings := s.Search.Endings(ctx)
	if ctx.Err() != nil {
		return
	}
	route := s.Search.Route(ctx)
	if ctx.Err() != nil {
		return
	}
	slices.SortFunc(endings, likeliestFirst)
	s.Endings = endings
	s.Route = route
}

// A Solver solves one book. It is safe for concurrent use.
type Solver struct {
	Book   *book.Book
	Budget Budget
	method Method
}

// New gives a solver with the default budget.
func New(b *book.Book) *Solver {
	s := &Solver{Book: b, Budget: DefaultBudget}
	if tuned, ok := b.Rules.(Tuned); ok {
		s.method = tuned.Method(b)
	} else {
		s.method = general{b, live.Of(b)}
	}
	return s
}

// Starts gives the state of each of the book's presets.
func Starts(b *book.Book) (starts []play.State) {
	for _, recipe := range play.RulesOf(b).Presets().Recipes {
		starts = append(starts, recipe.Typical())
	}
	return starts
}

// Solve solves the book for a new hero. It fails only if ctx ends.
func (s *Solver) Solve(ctx context.Context, start play.State) (*Solution, error) {
	return s.solve(ctx, Job{Start: start, Budget: s.Budget, Processors: runtime.GOMAXPROCS(0), ToPlay: true})
}

func (s *Solver) solve(ctx context.Context, job Job) (*Solution, error) {
	solution := s.method.Solve(ctx, job)
	solution.Hero = play.NameOf(s.Book, job.Start)
	return solution, ctx.Err()
}

// maxTogether is how many heroes are solved at once, each with a budget of memory of its own.
const maxTogether = 4

// Each solves for some heroes on all the processors, and gives their results in order. done sees each solution as it is
// found, and may be called from several goroutines at once.
func (s *Solver) Each(ctx context.Context, starts []play.State, done func(*Solution)) ([]Result, error) {
	results := make([]Result, len(starts))
	work := make(chan int, len(starts))
	for _, i := range s.schedule(starts) {
		results[i] = Result{Hero: play.NameOf(s.Book, starts[i]), Upper: 1, Large: "there was no time left"}
		work <- i
	}
	close(work)
	var workers sync.WaitGroup
	together := min(runtime.GOMAXPROCS(0), len(starts), maxTogether)
	for range together {
		job := Job{Budget: s.Budget, Processors: runtime.GOMAXPROCS(0) / together, ToPlay: len(starts) == 1}
		workers.Go(func() {
			for i := range work {
				if ctx.Err() != nil {
					return
				}
				job.Start = starts[i]
				solution, err := s.solve(ctx, job)
				if err == nil {
					done(solution)
					results[i] = solution.Result
				}
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
}

// schedule orders some starts. The heaviest take most time and memory, so they go early, and each has three of the
// lightest behind it to run beside.
func (s *Solver) schedule(starts []play.State) (order []int) {
	var waiting []int
	for i := range starts {
		waiting = append(waiting, i)
	}
	slices.SortStableFunc(waiting, func(a, b int) int {
		return s.method.Effort(starts[b]) - s.method.Effort(starts[a])
	})
	for len(waiting) > 0 {
		next := len(waiting) - 1
		if len(order)%4 == 0 {
			next = 0
		}
		order = append(order, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return order
}

// Survey looks for what holds for every hero.
func (s *Solver) Survey(ctx context.Context) Survey {
	ctx, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	return s.method.Survey(ctx, s.Budget)
}

// LeavingTime gives the context in which a survey explores. It ends in time to look for farms in what was found.
func LeavingTime(ctx context.Context, budget Budget) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, budget.Time-budget.Time/4)
}

// TooManyLoops is a survey's Large where the time ran out in the search for farms.
const TooManyLoops = "there are too many loops to follow"
