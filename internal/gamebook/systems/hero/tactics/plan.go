package tactics

import (
	"unique"

	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A Plan is the best choice everywhere in a fight. It is immutable, and equal plans share their memory.
type Plan struct {
	graph   *Graph
	shape   Shape
	choices unique.Handle[string] // a copy of Planner.choices
}

// Plan gives the choices that the last call of [Planner.Solve] found for a graph.
func (p *Planner) Plan(g *Graph) Plan {
	return Plan{graph: g, shape: p.shape, choices: unique.Make(string(p.choices))}
}

// Choice gives the best choice in a position, and reports if the fight can come to that position.
func (p Plan) Choice(f hero.Fight, s *hero.Sheet) (Choice, bool) {
	g := p.graph
	if g == nil { // the fight could not be solved
		return Choice{}, false
	}
	f.Foes = withoutLoot(f.Foes)
	v, known := g.vertices[positionOf(&f, s)]
	if !known || !v.isNode() {
		return Choice{}, false
	}
	rowStart := p.shape.Cell(s.Now.Endurance, s.Now.Magic) * g.columns()
	chosen := p.choices.Value()[rowStart+int(g.column(v))]
	options := g.nodes[v].options[magicLevel(s.Now.Magic)]
	return options[chosen].choice, true
}
