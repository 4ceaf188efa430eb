package tactics

import (
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A Plan is the best choice everywhere in a fight. It is immutable, and equal plans share their memory.
type Plan struct {
	graph   *Graph
	shape   Shape
	choices unique.Handle[string] // for each cell, a byte for each place
}

// Choice gives the best choice in a position, and reports if the fight can come to it.
func (p Plan) Choice(f hero.Fight, s *hero.Sheet) (Choice, bool) {
	g := p.graph
	f.Foes = withoutLoot(f.Foes)
	i, known := g.index[positionOf(&f, s)]
	if !known {
		return Choice{}, false
	}
	chosen := p.choices.Value()[p.shape.Cell(s.Now.Endurance, s.Now.Magic)*g.places()+int(g.place(i))]
	return g.nodes[i].options[min(s.Now.Magic, 2)][chosen].Choice, true
}

// Flow follows a plan from some chances of each Endurance and Magic, and gives those at each exit. What they lack
// went round for ever.
func (p *Planner) Flow(plan Plan, start Grid) []Grid {
	g := plan.graph
	p.reset(g, plan.shape)
	p.put(g.place(0), start)
	for magic := p.shape.Magic; magic >= 0; magic-- {
		for endurance := p.shape.Endurance; endurance > 0; endurance-- {
			here := p.shape.Cell(endurance, magic) * p.places
			row := p.values[here:][:p.places]
			for _, steps := range slices.Backward(g.programs[min(magic, 2)].turns) {
				if slices.ContainsFunc(steps, func(s step) bool { return row[s.place] > 0 }) {
					p.flowThrough(steps, plan.choices.Value()[here:], here, endurance)
				}
			}
		}
	}
	exits := make([]Grid, len(g.Exits))
	for i := range exits {
		exits[i] = p.get(g.place(^int32(i)))
	}
	return exits
}

// flowThrough empties a turn. What comes to its first node passes it 1/(1-s) times, if s is the chance of coming round.
func (p *Planner) flowThrough(steps []step, choices string, here, endurance int) {
	mass, row, first := p.values, p.values[here:], steps[len(steps)-1].place
	p.slopes[first] = 1
	arriving := row[first]
	for _, s := range steps {
		k := &s.picks[choices[s.place]]
		slope := k.loop.chance * p.slopes[k.loop.place]
		for _, e := range k.more {
			slope += e.chance * p.slopes[e.place]
		}
		if p.slopes[s.place] = slope; s.place != first {
			arriving += slope * row[s.place]
		}
	}
	if row[first] = 0; p.slopes[first] < 1-tie {
		row[first] = arriving / (1 - p.slopes[first])
	}
	for _, s := range slices.Backward(steps) {
		k, at, amount := &s.picks[choices[s.place]], here, row[s.place]
		if k.magic {
			at -= (p.shape.Endurance + 1) * p.places
		}
		row[k.loop.place] += amount * k.loop.chance
		for _, e := range k.more {
			row[e.place] += amount * e.chance
		}
		for _, e := range k.terms {
			if int(e.damage) >= endurance {
				mass[at-endurance*p.places+int(k.lost)] += amount * e.orMore
				break
			}
			mass[at-int(e.damage)*p.places+int(e.place)] += amount * e.chance
		}
	}
}
