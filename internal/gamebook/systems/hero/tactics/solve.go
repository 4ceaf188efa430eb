package tactics

import (
	"math"
	"slices"
	"unique"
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

// A Planner solves fights, and keeps its memory from one to the next. The zero Planner is ready to use, by one goroutine.
type Planner struct {
	shape   Shape
	places  int
	values  []float64 // for each cell, a row of places
	choices []byte
	slopes  []float64
}

// tie is the least gain that is worth a change of mind. It keeps rounding from making a choice that goes round for ever.
const tie = 1e-14

func resized[T any](list []T, size int) []T {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}

func (p *Planner) reset(g *Graph, shape Shape) {
	p.shape, p.places = shape, g.places()
	p.values, p.slopes = resized(p.values, p.places*shape.Cells()), resized(p.slopes, p.places)
}

func (p *Planner) put(place int32, grid Grid) {
	for cell, value := range grid {
		p.values[cell*p.places+int(place)] = value
	}
}

func (p *Planner) get(place int32) Grid {
	grid := make(Grid, p.shape.Cells())
	for cell := range grid {
		grid[cell] = p.values[cell*p.places+int(place)]
	}
	return grid
}

// Solve finds the choices that give the most, when worth says what each exit is worth. A hero who has lost has 0
// Endurance. It gives what the fight is worth.
func (p *Planner) Solve(g *Graph, shape Shape, worth []Grid) (Grid, error) {
	if !g.fits(shape) {
		return nil, ErrTooLarge
	}
	p.reset(g, shape)
	p.choices = resized(p.choices, len(p.values))
	for i, grid := range worth {
		p.put(g.place(^int32(i)), grid)
	}
	for magic := range shape.Magic + 1 {
		for endurance := 1; endurance <= shape.Endurance; endurance++ {
			p.solveCell(g.programs[min(magic, 2)], endurance, magic)
		}
	}
	return p.get(g.place(0)), nil
}

// Plan gives the choices that the last call of [Planner.Solve] found for a graph.
func (p *Planner) Plan(g *Graph) Plan { return Plan{g, p.shape, unique.Make(string(p.choices))} }

// solveCell solves every turn for one Endurance and Magic.
//
// Every loop passes a turn's first node, which is its last step. For fixed choices its value v is a + s·v, where s is the
// chance that the turn comes round with nothing changed, so v = a/(1-s). Choosing again with that v, until nothing is
// gained, gives the best. A first guess at v from the neighboring cells is mostly so near that no choice can change.
func (p *Planner) solveCell(code program, endurance, magic int) {
	here, down := p.shape.Cell(endurance, magic)*p.places, (p.shape.Endurance+1)*p.places
	row := p.values[here:][:p.places]
	for _, steps := range code.turns {
		first := int(steps[len(steps)-1].place)
		guess := p.values[here-p.places+first]
		if magic > 0 {
			guess += p.values[here-down+first] - p.values[here-down-p.places+first]
		}
		for settled := false; ; settled = true {
			row[first], p.slopes[first] = guess, 1
			lead := p.choose(steps, here, endurance, settled)
			value, slope := row[first], p.slopes[first]
			if slope >= 1-tie && !settled {
				guess = 0 // which is what going round for ever is worth
				continue
			}
			if slope >= 1-tie || settled && value <= guess+tie {
				break
			}
			move := (value - guess) / (1 - slope)
			if guess += move; math.Abs(move) <= lead {
				for i := range steps {
					row[steps[i].place] += p.slopes[steps[i].place] * move
				}
				break
			}
		}
	}
}

// choose takes the best option at each step of a turn, and gives how far the guess could move before another is better.
func (p *Planner) choose(steps []step, here, endurance int, keep bool) float64 {
	values, places, slopes, lead := p.values, p.places, p.slopes, 1.0
	row, choices := values[here:][:places], p.choices[here:][:places]
	for i := range steps {
		s := &steps[i]
		best, bestSlope, chosen := -math.MaxFloat64, 0.0, 0
		for j := range s.picks {
			k, at := &s.picks[j], here
			if k.magic {
				at -= (p.shape.Endurance + 1) * places
			}
			value, slope := k.loop.chance*row[k.loop.place], k.loop.chance*slopes[k.loop.place]
			for _, e := range k.more {
				value, slope = value+e.chance*row[e.place], slope+e.chance*slopes[e.place]
			}
			base := 0.0
			for t := range k.terms {
				e := &k.terms[t]
				if int(e.damage) >= endurance {
					base += e.orMore * values[at-endurance*places+int(k.lost)]
					break
				}
				base += e.chance * values[at-int(e.damage)*places+int(e.place)]
			}
			value += base
			if gap, closing := math.Abs(value-best), math.Abs(slope-bestSlope); gap < lead*closing {
				lead = gap / closing
			}
			if value > best+tie || keep && j == int(choices[s.place]) && value >= best-tie {
				best, bestSlope, chosen = value, slope, j
			}
		}
		row[s.place], slopes[s.place], choices[s.place] = best, bestSlope, byte(chosen)
	}
	return lead
}
