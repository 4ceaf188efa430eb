package solve

import (
	"slices"

	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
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

// A spot is one Endurance and Magic in a node.
type spot struct{ node, cell int32 }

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
	// A node can hold an Endurance that no hero brings there, so each suspect needs a way that leads to it.
	first := spot{0, e.firstCell()}
	queue, came := []spot{first}, map[spot]spot{first: first}
	for ; len(queue) > 0 && len(wanted) > 0 && len(came) < maxSpots; queue = queue[1:] {
		at, n := queue[0], e.nodes[queue[0].node]
		if suspect := suspects[at.node]; wanted[fault{suspect.kind, n.place}] && suspect.holds(at.cell) {
			delete(wanted, fault{suspect.kind, n.place})
			var path []int32
			for back := at; back != first; back = came[back] {
				path = append(path, back.node)
			}
			slices.Reverse(path)
			snag := e.snag(suspect.kind, slices.Compact(path), s.sheet)
			snag.State.Hero.Now.Endurance, snag.State.Hero.Now.Magic = n.shape.At(int(at.cell))
			snags = append(snags, snag)
		}
		for _, to := range e.onwardSpots(at) {
			if _, seen := came[to]; !seen {
				came[to], queue = at, append(queue, to)
			}
		}
	}
	return snags
}

// maxSpots bounds the search for the way to a snag.
const maxSpots = 2_000_000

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

// onwardSpots lists where some choice and some luck lead. A fight is taken to cost any Endurance and any Magic.
func (e *explorer) onwardSpots(at spot) (spots []spot) {
	n := e.nodes[at.node]
	if n.ways == nil {
		return nil
	}
	along := func(edges []edge) {
		for _, edge := range edges {
			if cell := edge.cells[at.cell]; edge.to >= 0 && cell >= 0 {
				spots = append(spots, spot{e.follow(at.node, edge.arrival), cell})
			}
		}
	}
	for _, o := range n.options {
		along(o.edges)
	}
	if n.bout == nil {
		return spots
	}
	for _, g := range n.bout.plays[:n.bout.strong] {
		for _, end := range g.ends {
			along(n.bout.exits[end])
		}
	}
	if endurance, magic := n.shape.At(int(at.cell)); endurance > 0 {
		spots = append(spots, spot{at.node, at.cell - 1}, spot{at.node, int32(n.shape.Cell(endurance, max(0, magic-1)))})
	}
	return spots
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
	if s.Codes = hero.SetOf(append(s.Codes.Names(), sheet.Codes.Names()...)...); e.loosely {
		s.Now, s.Max = sheet.Now, sheet.Max
	}
	s.Pack = hero.List[hero.Carried]{}
	for _, c := range n.pack.All() {
		s.Keep(c.Item)
	}
	return snag
}
