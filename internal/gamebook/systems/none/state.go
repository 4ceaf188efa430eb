package none

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A state is what the reader has written down. Saves store it as JSON.
type state struct {
	play.NoTests `json:"-"`
	Own          sheet `json:"sheet"`
}

type sheet struct {
	record.Record
	Items   immutable.List[item]   `json:"items,omitzero"`   // in order of name
	Numbers immutable.List[number] `json:"numbers,omitzero"` // the reader's own, which no rule reads
}

// An item copies its use from the book, so that it stays whole when the book changes.
type item struct {
	Name string `json:"name"`
	Use  string `json:"use,omitempty"`
}

type number struct {
	Name  scene.Box `json:"name"`
	Value int       `json:"value"`
}

func (s *state) Clone() play.State { return new(*s) }

func (s *state) Key() any { return *s }

func (*state) Calling() string { return "" }

func (*state) Dead() bool { return false }

func (*state) Revive() {}

func (*state) Fit(*book.Book) {}

func (*state) Arrive(*scene.Scene, *play.Game) {}

func (s *state) Common() *record.Record { return &s.Own.Record }

func named(name string) func(item) bool {
	return func(i item) bool { return strings.EqualFold(i.Name, name) }
}

func (s *state) Count(name string) int { return s.Own.Items.Count(named(name)) }

func (s *state) Take(sc *scene.Scene, found book.Item) {
	items := append(s.Own.Items.Slice(), item{found.Name, found.Use})
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.Name, b.Name) })
	s.Own.Items = immutable.ListOf(items...)
	sc.SayAbout(scene.Good, record.PackBox, "You take the %s.", found.Name)
}

func (s *state) Drop(sc *scene.Scene, name string) {
	if i := s.Own.Items.Index(named(name)); i >= 0 {
		s.remove(sc, i, "part with")
	}
}

func (s *state) remove(sc *scene.Scene, i int, verb string) {
	sc.SayAbout(scene.Neutral, record.PackBox, "You %s the %s.", verb, s.Own.Items.At(i).Name)
	s.Own.Items = s.Own.Items.Without(i)
}

// Chores lists the items that can be used. There is no limit to what is carried, so nothing is ever dropped by choice.
func (s *state) Chores(*play.Game) (moves []play.Move) {
	for i, carried := range s.Own.Items.All() {
		if carried.Use != "" {
			moves = append(moves, play.Move{Verb: play.Use, Index: i})
		}
	}
	return moves
}

func (*state) Purpose(play.Move) play.Purpose { return play.Useful }

func (s *state) Step(sc *scene.Scene, g *play.Game, m play.Move) {
	used := s.Own.Items.At(m.Index)
	g.UseItem(sc, used.Name, used.Use, func() { s.remove(sc, m.Index, "use up") })
}

// Forget is part of [live.Forgetful]. An item with no use matters only to the rules that ask for it.
func (s *state) Forget(facts live.Facts) {
	s.Own.Numbers = immutable.List[number]{}
	kept := map[string]int{}
	items := slices.DeleteFunc(s.Own.Items.Slice(), func(i item) bool {
		kept[i.Name]++
		return i.Use == "" && kept[i.Name] > facts[book.Fact{Kind: book.ItemFact, Name: i.Name}]
	})
	s.Own.Items = immutable.ListOf(items...)
}
