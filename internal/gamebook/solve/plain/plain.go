// Package plain finds the best chance of victory by searching every whole state of a game, and forgetting nothing. It is
// the reference that package solve is tested and timed against, and is no part of the program.
package plain

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

type way struct {
	to     int32
	chance float64
}

// A Search holds every state that a hero can come to, and what it is worth.
type Search struct {
	States []play.State // the first is the shut book
	Values []float64
	moves  [][][]way
	index  map[play.State]int32
}

// Solve searches a book for a new hero. It gives nil if there are more than limit states.
func Solve(b *book.Book, sheet hero.Sheet, limit int) *Search {
	s := &Search{States: []play.State{{Hero: sheet}}, index: map[play.State]int32{}}
	var chance scene.Chance
	ways := func(from play.Game, step func(*play.Game, *scene.Scene)) (ways []way) {
		var g play.Game
		chance.Each(func(sc *scene.Scene) { g = from; step(&g, sc) }, func(p float64) {
			to, known := s.index[g.State]
			if !known {
				to, s.States = int32(len(s.States)), append(s.States, g.State)
				s.index[g.State] = to
			}
			ways = append(ways, way{to, p})
		})
		return ways
	}
	s.moves = [][][]way{{ways(play.Game{Book: b, State: s.States[0]}, (*play.Game).Begin)}}
	for i := 1; i < len(s.States); i++ {
		if i > limit {
			return nil
		}
		from := play.Game{Book: b, State: s.States[i]}
		s.moves = append(s.moves, nil)
		for _, m := range from.Moves() {
			if m.Verb != play.Give && (m.Verb != play.Drop || from.Hero.Overloaded()) {
				s.moves[i] = append(s.moves[i], ways(from, func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) }))
			}
		}
	}
	s.Values = make([]float64, len(s.States))
	for part := range graph.Components(len(s.States), s.next) {
		for s.improve(part) {
		}
	}
	return s
}

// After gives what a move from one of the states is worth.
func (s *Search) After(from play.Game, m play.Move) (value float64) {
	var g play.Game
	new(scene.Chance).Each(func(sc *scene.Scene) { g = from; g.Step(sc, m) }, func(p float64) { value += p * s.Values[s.index[g.State]] })
	return value
}

func (s *Search) next(i int32, list []int32) []int32 {
	for _, w := range slices.Concat(s.moves[i]...) {
		list = append(list, w.to)
	}
	return list
}

// improve raises some values to what their best moves give, and reports if any has moved.
func (s *Search) improve(part []int32) (moved bool) {
	for _, i := range slices.Backward(part) {
		best := 0.0
		if s.States[i].Ending == book.Victory && !s.States[i].Hero.Dead() {
			best = 1
		}
		for _, ways := range s.moves[i] {
			value := 0.0
			for _, w := range ways {
				value += w.chance * s.Values[w.to]
			}
			best = max(best, value)
		}
		s.Values[i], moved = best, moved || best > s.Values[i]+1e-14
	}
	return moved
}
