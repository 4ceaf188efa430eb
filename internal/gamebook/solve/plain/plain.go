// Package plain finds the best chance of victory by searching every whole state of a game, and forgetting nothing.
// It is the reference that package solve is tested and timed against, and is no part of the program.
package plain

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An edge is one way that a move can go.
type edge struct {
	to     int32
	chance float64
}

// A Search holds every game that a hero can come to, and what it is worth.
type Search struct {
	Games  []*play.Game // the first is the shut book
	Values []float64

	moves  [][][]edge // by game, and then by move
	index  map[play.Key]int32
	chance scene.Chance
}

// Solve searches a book for a new hero. It gives nil if there are more than limit states.
func Solve(b *book.Book, start play.State, limit int) *Search {
	s := &Search{Games: []*play.Game{play.New(b, start)}, index: map[play.Key]int32{}}
	s.moves = [][][]edge{{s.edges(s.Games[0], (*play.Game).Begin)}}
	for i := 1; i < len(s.Games); i++ {
		if i > limit {
			return nil
		}
		var moves [][]edge
		for _, m := range s.Games[i].Decisions() {
			moves = append(moves, s.edges(s.Games[i], func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) }))
		}
		s.moves = append(s.moves, moves)
	}
	s.Values = make([]float64, len(s.Games))
	for part := range graph.Components(len(s.Games), s.next) {
		for moved := true; moved; {
			moved = s.improve(part)
		}
	}
	return s
}

// edges takes a step every way that it can go, and adds the games that are new.
func (s *Search) edges(from *play.Game, step func(*play.Game, *scene.Scene)) (edges []edge) {
	var g *play.Game
	take := func(sc *scene.Scene) {
		g = from.Clone()
		step(g, sc)
	}
	s.chance.Each(take, func(chance float64) {
		key := g.Key()
		to, known := s.index[key]
		if !known {
			to = int32(len(s.Games))
			s.index[key] = to
			s.Games = append(s.Games, g)
		}
		edges = append(edges, edge{to, chance})
	})
	return edges
}

// After gives what a decision in one of the games is worth.
func (s *Search) After(from *play.Game, m play.Move) float64 {
	return s.worth(s.edges(from, func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) }))
}

func (s *Search) worth(edges []edge) (sum float64) {
	for _, e := range edges {
		sum += e.chance * s.Values[e.to]
	}
	return sum
}

func (s *Search) next(i int32, list []int32) []int32 {
	for _, e := range slices.Concat(s.moves[i]...) {
		list = append(list, e.to)
	}
	return list
}

// improve raises some values to what their best moves give, and reports if any has moved.
func (s *Search) improve(part []int32) (moved bool) {
	for _, i := range slices.Backward(part) {
		best := 0.0
		if s.Games[i].Outcome() == play.Victory {
			best = 1
		}
		for _, edges := range s.moves[i] {
			best = max(best, s.worth(edges))
		}
		moved = moved || best > s.Values[i]+1e-14
		s.Values[i] = best
	}
	return moved
}
