package solve

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// A Snag is a fault of a book that shows only in play.
type Snag struct {
	Kind    SnagKind
	Section *book.Section
	Line    int
	Hero    string
	Route   []string   // the sections on a shortest way to it
	State   play.State // at the end of the route, less what cannot matter from there
}

// A SnagKind is named as a checker names it.
type SnagKind string

// The kinds of snag.
const (
	DeadEnd      SnagKind = "dead-end"
	Trap         SnagKind = "trap"
	EndlessFight SnagKind = "endless-fight"
	Farming      SnagKind = "farming"
)

// Snags lists where this hero can be left with no way on, or in a fight that cannot end: one of a kind for each section.
func (s *Solution) Snags() (snags []Snag) {
	e := s.explorer
	suspects := e.suspects()
	type fault struct {
		kind SnagKind
		*place
	}
	wanted := map[fault]bool{}
	for i, suspect := range suspects {
		wanted[fault{suspect.kind, e.nodes[i].place}] = true
	}
	for w := range e.waves() {
		if len(wanted) == 0 {
			break
		}
		n, suspect := e.nodes[w.node], suspects[w.node]
		for cell := n.shape.Cells() - 1; cell >= 0 && wanted[fault{suspect.kind, n.place}]; cell-- {
			if w.cells.Value()[cell] == 1 && suspect.holds(int32(cell)) {
				delete(wanted, fault{suspect.kind, n.place})
				snag := e.snag(suspect.kind, w.path(), s.sheet)
				snag.State.Hero.Now.Endurance, snag.State.Hero.Now.Magic = n.shape.At(cell)
				snags = append(snags, snag)
			}
		}
	}
	return snags
}

type suspect struct {
	kind  SnagKind
	holds func(cell int32) bool
}

func (e *explorer) suspects() map[int32]suspect {
	suspects, always := map[int32]suspect{}, func(int32) bool { return true }
	for part := range graph.Components(len(e.nodes), e.next) {
		if kind := e.shutIn(part); kind != "" {
			for _, i := range part {
				suspects[i] = suspect{kind, always}
			}
		}
	}
	for i, n := range e.nodes {
		switch _, known := suspects[int32(i)]; {
		case known || i == 0 || n.ways == nil:
		case n.bout != nil:
			if n.bout.canBeEndless() {
				suspects[int32(i)] = suspect{EndlessFight, func(cell int32) bool { _, magic := n.shape.At(int(cell)); return magic == 0 }}
			}
		case n.asksVitals || slices.ContainsFunc(n.Links, func(l *book.Link) bool { return l.Special }):
			for cell := range int32(n.shape.Cells()) {
				if endurance, _ := n.shape.At(int(cell)); endurance > 0 && n.closedAt(cell) {
					suspects[int32(i)] = suspect{DeadEnd, n.closedAt}
				}
			}
		}
	}
	return suspects
}

func (w *ways) closedAt(cell int32) bool {
	return !slices.ContainsFunc(w.options, func(o option) bool { return o.edges[0].cells[cell] != closed })
}

// shutIn says what a strongly connected part is, if nothing leads out of it alive.
func (e *explorer) shutIn(part []int32) SnagKind {
	var inside map[int32]bool
	if len(part) > 1 {
		inside = map[int32]bool{}
		for _, i := range part {
			inside[i] = true
		}
	}
	moves := false
	for _, i := range part {
		w := e.nodes[i].ways
		if w == nil || slices.ContainsFunc(w.next, func(a arrival) bool { to := e.follow(i, a); return to != i && !inside[to] }) {
			return ""
		}
		for edge := range w.edges {
			if edge.to < 0 && edge.to != dead && (edge.to != defeat || len(edge.sections) > 0) {
				return ""
			}
			moves = moves || len(edge.sections) > 0 || edge.to < 0
		}
	}
	switch {
	case !moves:
		return DeadEnd
	case e.loops(part):
		return Trap
	}
	return ""
}

// canBeEndless reports if the fight can come to a standstill whatever the hero wears.
func (m *match) canBeEndless() bool {
	return !slices.ContainsFunc(m.plays[:m.strong], func(g *fightGraph) bool {
		return !slices.ContainsFunc(g.ends, func(end int) bool { return m.ends[end].Stage == hero.Endless })
	})
}

// snag describes the end of a path of nodes, which starts after the shut book.
func (e *explorer) snag(kind SnagKind, path []int32, sheet hero.Sheet) Snag {
	n, from := e.nodes[path[len(path)-1]], int32(0)
	g := e.game(n)
	snag := Snag{Kind: kind, Section: n.Section, Line: n.Line, Hero: nameOf(&sheet), State: g.State}
	if test := g.Test(); test != nil {
		snag.Line = test.Line
	}
	for _, to := range path {
		for edge := range e.nodes[from].edges {
			if e.follow(from, edge.arrival) == to {
				for _, s := range edge.sections {
					snag.Route = append(snag.Route, s.Name)
				}
				break
			}
		}
		from = to
	}
	s := &snag.State.Hero
	if s.Codes = immutable.SetOf(append(s.Codes.Names(), sheet.Codes.Names()...)...); e.loosely {
		s.Now, s.Max = sheet.Now, sheet.Max
	}
	s.Pack = immutable.List[hero.Carried]{}
	for _, c := range n.pack.All() {
		s.Keep(c.Item)
	}
	return snag
}
