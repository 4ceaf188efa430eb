package tactics

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
)

// A Shape is the most Endurance and Magic that a [Grid] covers.
type Shape struct{ Endurance, Magic int }

// A Grid holds a number for each Endurance and Magic from 0 up.
type Grid []float64

// Cells gives the length of a grid.
func (s Shape) Cells() int { return (s.Endurance + 1) * (s.Magic + 1) }

// Cell gives a place in a grid.
func (s Shape) Cell(endurance, magic int) int { return magic*(s.Endurance+1) + endurance }

// At gives the Endurance and Magic of a place in a grid.
func (s Shape) At(cell int) (endurance, magic int) {
	return cell % (s.Endurance + 1), cell / (s.Endurance + 1)
}

// A Plan is the best choice everywhere in a fight. It can be solved again and again, and keeps its memory.
type Plan struct {
	graph   *Graph
	shape   Shape
	values  []float64 // a grid for each exit, last first, and then for each node
	choices []uint8
	slopes  []float64
	bases   []float64
}

// tie is the least gain that is worth a change of mind. It keeps rounding from making a choice that goes round for ever.
const tie = 1e-14

func (p *Plan) offset(place int32) int { return (int(place) + len(p.graph.Exits)) * p.shape.Cells() }

// Solve finds the choices that give the most, when worth says what each exit is worth. A hero who has lost has 0
// Endurance. It gives what the fight is worth, which holds until the next call.
func (p *Plan) Solve(g *Graph, shape Shape, worth []Grid) (Grid, error) {
	cells := shape.Cells()
	size := (len(g.Exits) + len(g.nodes)) * cells
	if size > maxCells {
		return nil, ErrTooLarge
	}
	p.graph, p.shape = g, shape
	p.values, p.choices = slices.Grow(p.values[:0], size)[:size], slices.Grow(p.choices[:0], size)[:size]
	p.slopes = slices.Grow(p.slopes[:0], len(g.nodes))[:len(g.nodes)]
	clear(p.values)
	clear(p.choices)
	for i, grid := range worth {
		copy(p.values[p.offset(^int32(i)):], grid)
	}
	for _, turn := range g.turns {
		for magic := range shape.Magic + 1 {
			for endurance := 1; endurance <= shape.Endurance; endurance++ {
				p.solveTurn(turn, endurance, magic)
			}
		}
	}
	return p.values[p.offset(0):][:cells], nil
}

// solveTurn solves one turn for one Endurance and Magic.
//
// Every loop passes the turn's first node. For fixed choices its value v is a + s·v, where s is the chance that the turn
// comes round with nothing changed, so v = a/(1-s). Choosing again with that v, until nothing is gained, gives the best.
func (p *Plan) solveTurn(turn []int32, endurance, magic int) {
	nodes, values, cells := p.graph.nodes, p.values, p.shape.Cells()
	here := p.offset(0) + p.shape.Cell(endurance, magic)
	bases := p.bases[:0]
	for _, i := range turn {
		n := &nodes[i]
		for o := range n.options[min(magic, 2)] {
			option, at := &n.options[min(magic, 2)][o], here
			if option.Magic {
				at -= p.shape.Endurance + 1
			}
			base := 0.0
			for _, e := range option.edges {
				if int(e.damage) < endurance {
					base += e.chance * values[at+int(e.to)*cells-int(e.damage)]
				} else {
					base += e.chance * values[at+int(n.lost)*cells-endurance]
				}
			}
			bases = append(bases, base)
		}
	}
	p.bases = bases
	first := turn[len(turn)-1]
	for guess := 0.0; ; {
		values[here+int(first)*cells], p.slopes[first] = guess, 1
		bases = p.bases
		for _, i := range turn {
			options, at := nodes[i].options[min(magic, 2)], here+int(i)*cells
			best, bestSlope, kept := -1.0, 0.0, int(p.choices[at])
			for o := range options {
				value, slope := bases[o], 0.0
				for _, e := range options[o].loops {
					value, slope = value+e.chance*values[here+int(e.to)*cells], slope+e.chance*p.slopes[e.to]
				}
				if value > best+tie || o == kept && value >= best-tie {
					best, bestSlope, p.choices[at] = value, slope, uint8(o)
				}
			}
			values[at], p.slopes[i], bases = best, bestSlope, bases[len(options):]
		}
		value, slope := values[here+int(first)*cells], p.slopes[first]
		if value <= guess+tie || slope >= 1 {
			return
		}
		guess = (value - slope*guess) / (1 - slope)
	}
}

// Choice gives the best choice in a position, and reports if the fight can come to it.
func (p *Plan) Choice(f hero.Fight, s *hero.Sheet) (Choice, bool) {
	f.Foes = withoutLoot(f.Foes)
	i, known := p.graph.index[positionOf(&f, s)]
	if !known {
		return Choice{}, false
	}
	return p.chosen(i, s.Now.Endurance, s.Now.Magic).Choice, true
}

func (p *Plan) chosen(i int32, endurance, magic int) *option {
	return &p.graph.nodes[i].options[min(magic, 2)][p.choices[p.offset(i)+p.shape.Cell(endurance, magic)]]
}

// Flow follows the plan from some chances of each Endurance and Magic, and gives those at each exit. What they lack
// went round for ever.
func (p *Plan) Flow(start Grid) []Grid {
	g, cells := p.graph, p.shape.Cells()
	mass := make([]float64, len(p.values))
	copy(mass[p.offset(0):], start)
	for _, turn := range slices.Backward(g.turns) {
		for cell := cells - 1; cell >= 0; cell-- {
			if slices.ContainsFunc(turn, func(i int32) bool { return mass[p.offset(i)+cell] > 0 }) {
				p.flowThrough(turn, cell, mass)
			}
		}
	}
	exits := make([]Grid, len(g.Exits))
	for i := range exits {
		exits[i] = slices.Clone(mass[p.offset(^int32(i)):][:cells])
	}
	return exits
}

func (p *Plan) flowThrough(turn []int32, cell int, mass []float64) {
	endurance, magic := p.shape.At(cell)
	first := turn[len(turn)-1]
	push := func(turn []int32) {
		for _, i := range slices.Backward(turn) {
			option, at, amount := p.chosen(i, endurance, magic), cell, mass[p.offset(i)+cell]
			if mass[p.offset(i)+cell] = 0; option.Magic {
				at -= p.shape.Endurance + 1
			}
			for _, e := range option.loops {
				mass[p.offset(e.to)+at] += amount * e.chance
			}
			for _, e := range option.edges {
				if int(e.damage) < endurance {
					mass[p.offset(e.to)+at-int(e.damage)] += amount * e.chance
				} else {
					mass[p.offset(p.graph.nodes[i].lost)+at-endurance] += amount * e.chance
				}
			}
		}
	}
	p.slopes[first] = 1
	for _, i := range turn {
		slope := 0.0
		for _, e := range p.chosen(i, endurance, magic).loops {
			slope += e.chance * p.slopes[e.to]
		}
		p.slopes[i] = slope
	}
	push(turn[:len(turn)-1])
	if again := p.slopes[first]; again < 1-tie {
		mass[p.offset(first)+cell] /= 1 - again
		push(turn)
	}
}
