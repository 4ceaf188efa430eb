package tactics

import (
	"context"
	"math"
	"slices"
)

// This file finds the value of every node in every cell, by backward induction. Cells are taken from the least
// Endurance and Magic up, and turns from last to first, so the only values still unknown are those of the turn in hand.
//
// Those depend on each other in a cycle, and every cycle passes through the turn's first node, its head. If the choices
// are fixed, each node's value is a linear function of the head's value v:
//
//	value = a + slope·v
//
// where slope is the chance of coming back to the head with nobody hurt and nothing spent. For the head itself this
// says v = a + slope·v. So if a guess at v gives the head some value, the true v for those choices is
//
//	v = guess + (value - guess) / (1 - slope)
//
// Policy iteration makes the best choices for a guess, corrects the guess in this way, and repeats until nothing is
// gained. One round is usually enough, for two reasons. The first guess comes from the neighboring cells, and is close.
// And each round measures how far the guess could move before any choice would change: if the correction is within
// that, the choices stand and every value is corrected along its slope.

// A Planner solves fights, and reuses its memory from one to the next. The zero Planner is ready to use, by one
// goroutine.
type Planner struct {
	shape   Shape
	columns int       // the width of the two tables, which have a row for each cell and a column for each vertex
	values  []float64 // what each state is worth; Flow keeps the chance of being in each state here
	choices []byte    // the index of the best move in each state
	slopes  []float64 // by column, for the turn in hand
}

// epsilon is the least gain for which a choice is changed. Without it, rounding errors could favor a choice that goes
// round for ever.
const epsilon = 1e-14

// Solve finds the best choices, when worth gives the worth of each exit in each cell. A hero who has lost has 0
// Endurance. It gives what the fight is worth in each cell.
func (p *Planner) Solve(ctx context.Context, g *Graph, shape Shape, worth []Grid) (Grid, error) {
	if !g.fits(shape) {
		return nil, ErrTooLarge
	}
	p.reset(g, shape)
	p.choices = zeroed(p.choices, len(p.values))
	for i, grid := range worth {
		p.setColumn(g.column(exitVertex(i)), grid)
	}
	for magic := range shape.Magic + 1 {
		turns := g.schedules[magicLevel(magic)]
		for endurance := 1; endurance <= shape.Endurance; endurance++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p.solveCell(turns, endurance, magic)
		}
	}
	return p.copyColumn(g.column(startNode)), nil
}

// solveCell solves every turn for one Endurance and Magic, by policy iteration.
func (p *Planner) solveCell(turns schedule, endurance, magic int) {
	rowStart := p.rowStart(endurance, magic)
	row := p.values[rowStart:][:p.columns]
	for _, steps := range turns {
		head := steps.head()
		guess := p.firstGuess(rowStart+int(head), magic)
		for repeat := false; ; repeat = true {
			row[head] = guess
			p.slopes[head] = 1
			leeway := p.chooseMoves(steps, rowStart, endurance, repeat)
			value := row[head]
			slope := p.slopes[head]

			endless := slope >= 1-epsilon
			if repeat && (endless || value <= guess+epsilon) {
				break // nothing was gained
			}
			if endless {
				guess = 0 // the first guess was too high: going round for ever is worth nothing
				continue
			}
			correction := (value - guess) / (1 - slope)
			if math.Abs(correction) <= leeway {
				for i := range steps {
					column := steps[i].column
					row[column] += p.slopes[column] * correction
				}
				break
			}
			guess += correction
		}
	}
}

// firstGuess estimates values[i] from the same vertex in the cells that are solved. It takes the value with 1 less
// Endurance, and adds what that point of Endurance was worth with 1 less Magic.
func (p *Planner) firstGuess(i, magic int) float64 {
	guess := p.values[i-p.columns]
	if magic > 0 {
		lessMagic := i - p.magicStride()
		guess += p.values[lessMagic] - p.values[lessMagic-p.columns]
	}
	return guess
}

// chooseMoves takes the best move at each step of a turn, and stores its value and slope. The head must hold a guess,
// with slope 1. If keepTies is set, the move that was chosen before stays unless another is better.
//
// It gives the leeway: how far the guess could move, either way, without another move becoming the best.
func (p *Planner) chooseMoves(steps turnSteps, rowStart, endurance int, keepTies bool) (leeway float64) {
	values := p.values
	slopes := p.slopes
	columns := p.columns
	row := values[rowStart:][:columns]
	choices := p.choices[rowStart:][:columns]
	leeway = 1
	for i := range steps {
		s := &steps[i]
		bestValue := -math.MaxFloat64
		bestSlope := 0.0
		bestMove := 0
		for j := range s.moves {
			m := &s.moves[j]
			unhurtRow := rowStart
			if m.spendsMagic {
				unhurtRow -= p.magicStride()
			}
			value, slope := m.withinValue(row, slopes)
			value += m.onwardValue(values, unhurtRow, columns, endurance)

			// Two moves' values are lines, which cross when the guess has moved by gap/slopeGap.
			gap := math.Abs(value - bestValue)
			slopeGap := math.Abs(slope - bestSlope)
			if gap < leeway*slopeGap {
				leeway = gap / slopeGap
			}
			if value > bestValue+epsilon || keepTies && j == int(choices[s.column]) && value >= bestValue-epsilon {
				bestValue = value
				bestSlope = slope
				bestMove = j
			}
		}
		row[s.column] = bestValue
		slopes[s.column] = bestSlope
		choices[s.column] = byte(bestMove)
	}
	return leeway
}

// withinValue gives the expected value and slope over the edges that stay within the turn.
func (m *move) withinValue(row, slopes []float64) (value, slope float64) {
	value = m.within.chance * row[m.within.column]
	slope = m.within.chance * slopes[m.within.column]
	for _, e := range m.moreWithin {
		value += e.chance * row[e.column]
		slope += e.chance * slopes[e.column]
	}
	return value, slope
}

// onwardValue gives the expected value over the other edges. unhurtRow starts the row of a hero who has made the move
// and taken no damage. Each point of damage leads to the row before.
func (m *move) onwardValue(values []float64, unhurtRow, columns, endurance int) (value float64) {
	for i := range m.onward {
		e := &m.onward[i]
		if int(e.damage) >= endurance {
			return value + e.tailChance*values[unhurtRow-endurance*columns+int(m.death)]
		}
		value += e.chance * values[unhurtRow-int(e.damage)*columns+int(e.column)]
	}
	return value
}

// reset sizes the table of values for a graph, and fills it with zeros.
func (p *Planner) reset(g *Graph, shape Shape) {
	p.shape = shape
	p.columns = g.columns()
	p.values = zeroed(p.values, p.columns*shape.Cells())
	p.slopes = zeroed(p.slopes, p.columns)
}

// zeroed gives a list of zeros, in the memory of an old list if that is large enough.
func zeroed[T any](old []T, size int) []T {
	list := slices.Grow(old[:0], size)[:size]
	clear(list)
	return list
}

// rowStart gives the index in the tables at which a cell's row begins.
func (p *Planner) rowStart(endurance, magic int) int {
	return p.shape.Cell(endurance, magic) * p.columns
}

// magicStride gives the distance in the tables between two rows that differ by 1 Magic.
func (p *Planner) magicStride() int { return (p.shape.Endurance + 1) * p.columns }

func (p *Planner) setColumn(column int32, grid Grid) {
	for cell, value := range grid {
		p.values[cell*p.columns+int(column)] = value
	}
}

func (p *Planner) copyColumn(column int32) Grid {
	grid := make(Grid, p.shape.Cells())
	for cell := range grid {
		grid[cell] = p.values[cell*p.columns+int(column)]
	}
	return grid
}
