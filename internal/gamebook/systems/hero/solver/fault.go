package solver

import (
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/graph"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// Faults is part of [solve.Search]. It finds the fights that cannot end too.
func (s *search) Faults() (snags []solve.Fault) {
	e := s.explorer
	suspects := e.suspects()
	type fault struct {
		kind solve.FaultKind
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
				now := &hero.StateOf(snag.Game).Hero.Now
				now.Endurance, now.Magic = n.shape.At(cell)
				snags = append(snags, snag)
			}
		}
	}
	return snags
}

type suspect struct {
	kind  solve.FaultKind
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
				suspects[int32(i)] = suspect{solve.EndlessFight, func(cell int32) bool { _, magic := n.shape.At(int(cell)); return magic == 0 }}
			}
		case n.asksVitals || slices.ContainsFunc(n.Links, needsMagic):
			for cell := range int32(n.shape.Cells()) {
				if endurance, _ := n.shape.At(int(cell)); endurance > 0 && n.closedAt(cell) {
					suspects[int32(i)] = suspect{solve.DeadEnd, n.closedAt}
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
func (e *explorer) shutIn(part []int32) solve.FaultKind {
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
		return solve.DeadEnd
	case e.loops(part):
		return solve.Trap
	}
	return ""
}

// canBeEndless reports if the fight can come to a standstill whatever the hero wears.
func (m *match) canBeEndless() bool {
	return !slices.ContainsFunc(m.plays[:m.strong], func(g *fightGraph) bool {
		return !slices.ContainsFunc(g.ends, func(end int) bool { return m.ends[end].Stage == rules.Endless })
	})
}

// snag describes the end of a path of nodes, which starts after the shut book.
func (e *explorer) snag(kind solve.FaultKind, path []int32, sheet rules.Sheet) solve.Fault {
	n, from := e.nodes[path[len(path)-1]], int32(0)
	g := e.game(n)
	g.Watch = nil
	who := play.NameOf(e.Book, &hero.State{Hero: sheet})
	snag := solve.Fault{Kind: kind, Section: n.Section, Line: solve.LineOf(g), Hero: who, Game: g}
	for _, to := range path {
		for edge := range e.nodes[from].edges {
			if e.follow(from, edge.arrival) == to {
				snag.Route = solve.AppendNames(snag.Route, edge.sections)
				break
			}
		}
		from = to
	}
	s := &hero.StateOf(g).Hero
	if s.Codes = immutable.SetOf(append(s.Codes.Names(), sheet.Codes.Names()...)...); e.loosely {
		s.Now, s.Max = sheet.Now, sheet.Max
	}
	s.Pack = immutable.List[rules.Carried]{}
	for _, c := range n.pack.All() {
		s.Keep(c.Item)
	}
	return snag
}
