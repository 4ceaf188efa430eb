package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A choice is the option that best play takes in a state.
type choice struct {
	option *option // nil in an ending, and where no option leads to one
	// distance is the fewest moves in which best play can end the game, plus 1. It is 0 where it cannot.
	distance int
}

// choose picks a best option in each state.
//
// In a loop, an option that is worth as much as the best may only lead round. So the choices are made backward from the
// endings: a state takes the first of its best options that is found to lead to a state which has chosen already. Where
// victory is possible, it must be possible there too.
func (s *search) choose() {
	type way struct {
		from   int32
		option *option
	}
	waysInto := make([][]way, len(s.states))
	s.choices = make([]choice, len(s.states))
	var queue []int32
	for i, st := range s.states {
		if st.outcome() != "" {
			s.choices[i].distance = 1
			queue = append(queue, int32(i))
		}
		for j, o := range st.options {
			if o.worth(s.values) < s.values[i]*(1-100*rounding) {
				continue
			}
			for _, e := range o.edges {
				if s.values[i] == 0 || s.values[e.to] > 0 {
					waysInto[e.to] = append(waysInto[e.to], way{int32(i), &st.options[j]})
				}
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, w := range waysInto[queue[0]] {
			if s.choices[w.from].distance == 0 {
				s.choices[w.from] = choice{w.option, s.choices[queue[0]].distance + 1}
				queue = append(queue, w.from)
			}
		}
	}
	s.choices[0].option = &s.states[0].options[0] // the book is opened even if it can never end
}

// Endings is part of [Search]. It pours a chance of 1 in at the start, and lets it run down the best choices.
func (s *search) Endings(ctx context.Context) []Ending {
	chances := make([]float64, len(s.states))
	chances[0] = 1
	var parts [][]int32
	for part := range graph.Components(len(s.states), s.next) {
		parts = append(parts, slices.Clone(part))
	}
	for _, part := range slices.Backward(parts) {
		for sweep := 0; sweep < maxSweeps && ctx.Err() == nil; sweep++ {
			moved := s.pour(part, chances)
			if !moved {
				break
			}
		}
	}
	ended := EndingChances{}
	for i, st := range s.states {
		if st.game != nil {
			ended[Ending{Section: st.game.Section, Outcome: cmp.Or(st.outcome(), play.Stuck)}] += chances[i]
		}
	}
	return ended.List()
}

// pour moves the chances of some states on by one move, and reports if there were any to move.
func (s *search) pour(part []int32, chances []float64) (moved bool) {
	for _, i := range part {
		chance, chosen := chances[i], s.choices[i].option
		if chosen == nil || chance < 1e-16 {
			continue
		}
		chances[i] = 0
		for _, e := range chosen.edges {
			chances[e.to] += chance * e.chance
		}
		moved = true
	}
	return moved
}

// Route is part of [Search]. Of the ways that come nearer to victory, it takes the likeliest at each move.
func (s *search) Route(context.Context) (route []string) {
	if s.values[0] == 0 {
		return nil
	}
	for at := int32(0); s.choices[at].option != nil; {
		var best edge
		for _, e := range s.choices[at].option.edges {
			nearer := s.choices[e.to].distance < s.choices[at].distance
			if nearer && e.chance*s.values[e.to] > best.chance*s.values[best.to] {
				best = e
			}
		}
		if best.chance == 0 {
			return nil
		}
		route = AppendNames(route, best.entered)
		at = best.to
	}
	return route
}

// Policy is part of [Search].
func (s *search) Policy(context.Context) play.Policy { return s.bestMove }

// bestMove gives the chosen move in a real game. That has all which the search forgot, so an item may have another
// place in its pack. The move is therefore known by where it leads.
func (s *search) bestMove(g *play.Game) (play.Move, bool) {
	i := s.stateOf(g.Clone(), 0)
	if int(i) >= len(s.choices) || s.choices[i].option == nil {
		return play.Move{}, false
	}
	chosen := s.choices[i].option
	if chosen.move.Verb == play.Follow { // links keep their places
		return chosen.move, true
	}
	for _, m := range g.Decisions() {
		if m.Verb == chosen.move.Verb && slices.EqualFunc(s.edges(i, g, making(m)), chosen.edges, leadAlike) {
			return m, true
		}
	}
	return play.Move{}, false
}

func leadAlike(a, b edge) bool { return a.to == b.to && a.chance == b.chance }

// Appraise is part of [Method].
func (m general) Appraise(ctx context.Context, g *play.Game, budget Budget) (Appraisal, bool) {
	const first = 1 // the game's state, which is the only one that the shut book leads to
	s := m.newSearch()
	s.forHint = true
	s.open(g, func(*play.Game, *scene.Scene) {})
	result := s.solve(ctx, budget)
	if !result.Exact {
		return Appraisal{}, false
	}
	var appraisal Appraisal
	loop := s.partOf(first)
	leavesLoop := func(e edge) bool { return !loop[e.to] }
	for _, o := range s.states[first].options {
		if slices.Contains(g.Ways(), o.move) && slices.ContainsFunc(o.edges, leavesLoop) {
			appraisal.Ways = append(appraisal.Ways, Hint{o.move, o.worth(s.values)})
		}
	}
	move, known := s.bestMove(g)
	appraisal.Best = Hint{move, result.Victory}
	return appraisal, known || result.Victory == 0
}

// partOf gives the states that a state leads to and that lead back to it, with itself.
func (s *search) partOf(i int32) map[int32]bool {
	for part := range graph.Components(len(s.states), s.next) {
		if slices.Contains(part, i) {
			return setOf(part)
		}
	}
	return nil
}
