package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// The general method knows nothing of any system. It works in three steps:
//
//  1. This file finds every state that the reader can come to. From each it makes every move, with every fall of the
//     dice, and forgets whatever nothing ahead can read (package live). If the budget runs out, some states are left
//     unexplored.
//  2. search_value.go gives each state its best chance of victory, the last parts of the book first. Counting the
//     unexplored states as lost gives a lower bound, and counting them as won an upper one.
//  3. search_play.go picks a best move in each state, and follows those for the endings, a route and hints.
//
// search_fault.go looks through the same states for an author's faults.

// general is the [Method] of a system that has none of its own.
type general struct {
	book  *book.Book
	chart *live.Chart
}

// A search is the states that have been found. The first is the shut book, whose options are the ways to open it.
type search struct {
	general
	states  []state
	index   map[play.Key]int32
	size    int    // of all that is held, in bytes, roughly
	tooMany string // says which step was not searched whole

	// counted are the items whose copies a survey counts wherever they are carried. It is nil in any other search.
	counted live.Facts

	forHint bool // each chore costs [ChoreCost]

	chance  scene.Chance
	watch   play.Watch
	entered []*book.Section // by the step that is being taken

	values  []float64 // by state
	choices []choice  // by state
}

// A state is a game that waits for the reader, or has ended.
type state struct {
	game     *play.Game
	parent   int32 // on a shortest way here
	options  []option
	explored bool
	unknown  bool // it stands for the rest of a step that can go too many ways, and is never explored
}

// An option is a move, and each way that it can go.
type option struct {
	move  play.Move
	edges []edge
	cost  float64 // the share that comes off its worth
}

type edge struct {
	to      int32
	chance  float64
	entered []*book.Section
	gain    int // in items, which only a survey counts
}

func (m general) newSearch() *search {
	s := &search{general: m, states: []state{{explored: true}}, index: map[play.Key]int32{}}
	s.watch.Entered = func(section *book.Section) { s.entered = append(s.entered, section) }
	return s
}

// open adds a way into the book: a step from a game that is none of the states.
func (s *search) open(g *play.Game, step func(*play.Game, *scene.Scene)) {
	edges := s.edges(0, g, step)
	s.states[0].options = append(s.states[0].options, option{edges: edges})
}

// explore expands the states, nearest first, until none is left or the budget is spent. It reports if none is left.
func (s *search) explore(ctx context.Context, memory int) bool {
	for i := int32(1); int(i) < len(s.states); i++ {
		if s.size > memory || ctx.Err() != nil {
			return false
		}
		if s.states[i].unknown {
			continue
		}
		g := s.states[i].game
		ways := 0
		if s.forHint {
			ways = len(g.Ways())
		}
		var options []option
		for _, m := range g.Decisions() {
			if ctx.Err() != nil {
				return false
			}
			o := option{move: m, edges: s.edges(i, g, making(m))}
			if s.forHint && len(options) >= ways { // the chores come last
				o.cost = ChoreCost
			}
			options = append(options, o)
		}
		s.states[i].options = options
		s.states[i].explored = true
	}
	return s.tooMany == ""
}

// making gives the step that makes a move.
func making(m play.Move) func(*play.Game, *scene.Scene) {
	return func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) }
}

// maxStepWork bounds the ways of one step, and the sections that they enter. Those multiply with each die that its
// rules throw, and a loop of "@go" rules can throw a thousand.
const maxStepWork = 100_000

// edges takes a step every way that it can go. If those are too many, the last edge has the chance of the rest.
func (s *search) edges(from int32, before *play.Game, step func(*play.Game, *scene.Scene)) (edges []edge) {
	var after *play.Game
	work, rest := maxStepWork, 1.0
	if s.tooMany != "" { // the answer is bounds already, and many more steps may be like that one
		work /= 100
	}
	take := func(sc *scene.Scene) {
		after = before.Clone()
		after.Watch = &s.watch
		s.entered = nil
		step(after, sc)
		after.Watch = nil
	}
	s.chance.Each(take, func(chance float64) {
		gain := s.itemsIn(after) - s.itemsIn(before)
		edges = append(edges, edge{s.stateOf(after, from), chance, s.entered, gain})
		s.size += 60 + 8*len(s.entered)
		work -= 1 + len(s.entered)
		rest -= chance
		if work < 0 {
			s.chance.Stop()
			s.tooMany = cmp.Or(s.tooMany, StepTooLarge(after.Section))
			s.states = append(s.states, state{game: after, parent: from, unknown: true})
			edges = append(edges, edge{to: int32(len(s.states) - 1), chance: max(0, rest)})
		}
	})
	return edges
}

// StepTooLarge is a result's Large where one step could not be searched whole.
func StepTooLarge(section string) string {
	return fmt.Sprintf("the rules that run on the way through section %s can go too many ways", section)
}

// stateOf makes a game forget what cannot matter, and gives its state, which it adds if that is new.
func (s *search) stateOf(g *play.Game, parent int32) int32 {
	s.forget(g)
	key := g.Key()
	i, known := s.index[key]
	if !known {
		i = int32(len(s.states))
		s.index[key] = i
		s.states = append(s.states, state{game: g, parent: parent})
		s.size += 900
	}
	return i
}

func (s *search) forget(g *play.Game) {
	facts := s.chart.At(g.Here()).Waiting
	if s.counted != nil {
		facts = s.forSurvey(g, facts)
	}
	s.chart.Forget(g, facts)
}

// next adds to a list the states that one leads to, as package graph takes them.
func (s *search) next(i int32, list []int32) []int32 {
	for _, o := range s.states[i].options {
		for _, e := range o.edges {
			list = append(list, e.to)
		}
	}
	return list
}

// Sizes is part of [Search].
func (s *search) Sizes() map[string]int {
	sizes := map[string]int{}
	for _, st := range s.states[1:] {
		sizes[st.game.Section]++
	}
	return sizes
}

// largeness says what made the search too large.
func (s *search) largeness() string {
	if s.tooMany != "" {
		return s.tooMany
	}
	sizes := s.Sizes()
	largest := slices.MaxFunc(s.book.SectionNames(), func(a, b string) int { return sizes[a] - sizes[b] })
	return fmt.Sprintf("section %s alone has %d states", largest, sizes[largest])
}

// Effort is part of [Method].
func (general) Effort(play.State) int { return 0 }

// Solve is part of [Method].
func (m general) Solve(ctx context.Context, job Job) *Solution {
	s := m.newSearch()
	s.open(play.New(m.book, job.Start), (*play.Game).Begin)
	return &Solution{Result: s.solve(ctx, job.Budget), Search: s}
}

// solve explores and values a search that has been opened.
func (s *search) solve(ctx context.Context, budget Budget) Result {
	ctx, cancel := context.WithTimeout(ctx, budget.Time)
	defer cancel()
	exploring, cancel := context.WithTimeout(ctx, budget.Time/2) // it must leave time to value what it found
	defer cancel()
	whole := s.explore(exploring, budget.Memory)

	values, unsettled := s.value(ctx, 0)
	s.values = values
	r := Result{Victory: min(1, values[0]), Lower: min(1, values[0]), Upper: 1, States: len(s.states) - 1}
	switch {
	case !whole:
		r.Large = s.largeness()
		if upper, unsettled := s.value(ctx, 1); unsettled == nil {
			r.Upper = min(1, upper[0])
		}
	case unsettled != nil:
		r.Large = LoopTooLong(unsettled.Section)
	default:
		r.Exact = true
		r.Upper = r.Lower
		s.choose()
	}
	return r
}

// LoopTooLong is a result's Large where some chances did not settle.
func LoopTooLong(section string) string {
	return "a loop or fight through section " + section + " can go on too long"
}
