package solve

import (
	"context"
	"maps"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// Faults is part of [Search].
func (s *search) Faults(ctx context.Context) (faults []Fault) {
	kinds := make([]FaultKind, len(s.states))
	for part := range graph.Components(len(s.states), s.next) {
		kind := s.shutIn(part)
		for _, i := range part {
			kinds[i] = kind
		}
	}
	type place struct {
		kind    FaultKind
		section string
	}
	listed := map[place]bool{}
	for i, kind := range kinds { // nearest first
		if kind == "" || ctx.Err() != nil {
			continue
		}
		if at := (place{kind, s.states[i].game.Section}); !listed[at] {
			listed[at] = true
			faults = append(faults, s.fault(kind, int32(i)))
		}
	}
	return faults
}

// shutIn says what a strongly connected part is, if nothing leads out of it and it is no ending.
func (s *search) shutIn(part []int32) FaultKind {
	inside := setOf(part)
	kind := DeadEnd
	for _, i := range part {
		st := &s.states[i]
		if !st.explored || st.outcome() != "" {
			return ""
		}
		for _, o := range st.options {
			for _, e := range o.edges {
				if !inside[e.to] {
					return ""
				}
				if len(e.entered) > 0 {
					kind = Trap
				}
			}
		}
	}
	return kind
}

func setOf(part []int32) map[int32]bool {
	set := make(map[int32]bool, len(part))
	for _, i := range part {
		set[i] = true
	}
	return set
}

// fault describes a state, and a shortest way to it.
func (s *search) fault(kind FaultKind, at int32) Fault {
	g := s.states[at].game
	f := Fault{Kind: kind, Section: g.Here(), Line: LineOf(g), Hero: play.NameOf(s.book, g.State), Game: g}
	var way []edge
	for ; at != 0; at = s.states[at].parent {
		way = append(way, s.edgeInto(at))
	}
	for _, e := range slices.Backward(way) {
		f.Route = AppendNames(f.Route, e.entered)
	}
	return f
}

// edgeInto gives the edge by which a state was found.
func (s *search) edgeInto(i int32) edge {
	for _, o := range s.states[s.states[i].parent].options {
		for _, e := range o.edges {
			if e.to == i {
				return e
			}
		}
	}
	return edge{}
}

// Survey is part of [Method]. It is one search from every preset.
func (m general) Survey(ctx context.Context, budget Budget) Survey {
	s := m.newSearch()
	s.counted = itemsThatCanBeLost(m.book)
	for _, start := range Starts(m.book) {
		s.open(play.New(m.book, start), (*play.Game).Begin)
	}
	exploring, cancel := LeavingTime(ctx, budget)
	defer cancel()
	whole := s.explore(exploring, budget.Memory)
	survey := Survey{Farms: s.farms(ctx)}
	switch {
	case !whole:
		survey.Large = s.largeness()
	case ctx.Err() != nil:
		survey.Large = TooManyLoops
	default:
		survey.Whole = true
		survey.Closed = s.closedLinks()
	}
	return survey
}

// maxCopies is how many of one item a survey counts, so that it ends where one can be taken again and again.
const maxCopies = 10

// itemsThatCanBeLost gives those that some rule takes away. If a survey forgot one, it would not see that a loop which
// gives the item also takes it back.
func itemsThatCanBeLost(b *book.Book) live.Facts {
	facts := live.Facts{}
	for _, rule := range b.AllRules() {
		for _, touch := range rule.Effect.Touches() {
			if touch.Fact.Kind == book.ItemFact && touch.How == book.Spends {
				facts[touch.Fact] = maxCopies
			}
		}
	}
	return facts
}

// forSurvey drops a game's copies of an item past the most, and gives the facts that a survey keeps of it.
func (s *search) forSurvey(g *play.Game, facts live.Facts) live.Facts {
	quiet := &scene.Scene{Quiet: true}
	for _, item := range s.book.Items.Values() {
		for range g.State.Count(item.Name) - maxCopies {
			g.State.Drop(quiet, item.Name)
		}
	}
	facts = maps.Clone(facts)
	maps.Copy(facts, s.counted)
	return facts
}

// itemsIn counts what is carried, in a survey.
func (s *search) itemsIn(g *play.Game) (n int) {
	if s.counted == nil {
		return 0
	}
	for _, item := range s.book.Items.Values() {
		n += g.State.Count(item.Name)
	}
	return n
}

func (s *search) closedLinks() []ClosedLink {
	entered := map[*book.Section]bool{}
	taken := map[*book.Link]bool{}
	for _, st := range s.states {
		for _, o := range st.options {
			if o.move.Verb == play.Follow {
				taken[st.game.Here().Links[o.move.Index]] = true
			}
			for _, e := range o.edges {
				for _, section := range e.entered {
					entered[section] = true
				}
			}
		}
	}
	return ClosedLinks(s.book, entered, taken)
}

// farms finds the loops that give an item each time round, one for each rule that gives.
func (s *search) farms(ctx context.Context) (faults []Fault) {
	isItem := func(fact book.Fact) bool { return fact.Kind == book.ItemFact }
	for part := range graph.Components(len(s.states), s.next) {
		if ctx.Err() != nil {
			break
		}
		for _, farm := range FindFarms(ctx, s.hops(part), isItem) {
			if !slices.ContainsFunc(faults, func(f Fault) bool { return f.Line == farm.Line }) {
				faults = append(faults, farm.Fault(s.fault(Farming, farm.Round[0].From)))
			}
		}
	}
	return faults
}

// hops lists the edges inside a strongly connected part.
func (s *search) hops(part []int32) (hops []Hop) {
	inside := setOf(part)
	for _, from := range slices.Sorted(slices.Values(part)) {
		st := s.states[from]
		for _, o := range st.options {
			for _, e := range o.edges {
				if inside[e.to] {
					hops = append(hops, Hop{from, e.to, e.gain, st.game.Here(), o.move, e.entered})
				}
			}
		}
	}
	return hops
}
