package tactics

import "slices"

// This file follows a plan forwards. The table of values holds the chance of coming to each state, and the work runs in
// the opposite order to solving: cells from the most Endurance and Magic down, and turns from first to last. By the
// time a turn is taken, everything that flows into it has arrived.
//
// A turn's cycle is a geometric series. If slope is the chance of coming back to the head with nothing changed, what
// arrives at the head passes through it 1/(1-slope) times on average. With that total at the head, one pass over the
// turn's nodes in the order of play sends everything onward.

// Flow follows a plan from some chances of starting in each cell, and gives the chances of ending in each cell at each
// exit. Any chance that is missing from those is the chance of going round for ever.
func (p *Planner) Flow(plan Plan, start Grid) []Grid {
	g := plan.graph
	p.reset(g, plan.shape)
	p.setColumn(g.column(startNode), start)
	for magic := p.shape.Magic; magic >= 0; magic-- {
		turns := g.schedules[magicLevel(magic)]
		for endurance := p.shape.Endurance; endurance > 0; endurance-- {
			p.flowCell(plan, turns, endurance, magic)
		}
	}
	exits := make([]Grid, len(g.Exits))
	for i := range exits {
		exits[i] = p.copyColumn(g.column(exitVertex(i)))
	}
	return exits
}

func (p *Planner) flowCell(plan Plan, turns schedule, endurance, magic int) {
	rowStart := p.rowStart(endurance, magic)
	row := p.values[rowStart:][:p.columns]
	choices := plan.choices.Value()[rowStart:]
	reached := func(s step) bool { return row[s.column] > 0 }
	for _, steps := range slices.Backward(turns) {
		if slices.ContainsFunc(steps, reached) {
			row[steps.head()] = p.passesThroughHead(steps, row, choices)
			p.flowTurn(steps, choices, rowStart, endurance)
		}
	}
}

// passesThroughHead gives the expected number of times that play is at the head of a turn, or 0 if it never leaves.
func (p *Planner) passesThroughHead(steps turnSteps, row []float64, choices string) float64 {
	head := steps.head()
	p.slopes[head] = 1
	arriving := row[head]
	for _, s := range steps {
		m := &s.moves[choices[s.column]]
		slope := m.within.chance * p.slopes[m.within.column]
		for _, e := range m.moreWithin {
			slope += e.chance * p.slopes[e.column]
		}
		p.slopes[s.column] = slope
		if s.column != head {
			arriving += slope * row[s.column] // from play that enters the turn midway
		}
	}
	if p.slopes[head] >= 1-epsilon {
		return 0
	}
	return arriving / (1 - p.slopes[head])
}

// flowTurn shares out the chance at each of a turn's nodes along the edges of its chosen move.
func (p *Planner) flowTurn(steps turnSteps, choices string, rowStart, endurance int) {
	chances := p.values
	row := chances[rowStart:]
	for _, s := range slices.Backward(steps) {
		m := &s.moves[choices[s.column]]
		amount := row[s.column]
		row[m.within.column] += amount * m.within.chance
		for _, e := range m.moreWithin {
			row[e.column] += amount * e.chance
		}
		unhurtRow := rowStart
		if m.spendsMagic {
			unhurtRow -= p.magicStride()
		}
		for _, e := range m.onward {
			if int(e.damage) >= endurance {
				chances[unhurtRow-endurance*p.columns+int(m.death)] += amount * e.tailChance
				break
			}
			chances[unhurtRow-int(e.damage)*p.columns+int(e.column)] += amount * e.chance
		}
	}
}
