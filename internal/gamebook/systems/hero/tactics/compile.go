package tactics

import "slices"

// This file copies a graph into schedules. Nearly all the time that solving a book takes is spent running these, so
// what can be worked out once is worked out here: the order of the work, each vertex's column, and the chance of death
// at each Endurance. Nodes that cannot affect a value are left out.

// A schedule is a graph at one level of Magic, in the order in which it is solved: the last turn first.
type schedule []turnSteps

// turnSteps are the nodes of one turn, the last attack first.
type turnSteps []step

// head gives the column of the turn's first node, which is its last step. Every cycle passes through it.
func (t turnSteps) head() int32 { return t[len(t)-1].column }

// A step is a compiled node.
type step struct {
	column int32
	moves  []move // in the order of the node's options
}

// A move is a compiled option.
type move struct {
	onward      []onwardEdge // the least damage first, so that all that kill come last
	death       int32        // the column of the exit if the hero dies
	spendsMagic bool

	// Nearly every option has one edge within its turn or none, so the first is held here and costs no loop. If there
	// is none, its chance is 0.
	within     withinEdge
	moreWithin []withinEdge
}

// A withinEdge stays in the same turn and cell.
type withinEdge struct {
	column int32
	chance float64
}

// An onwardEdge leads to another turn or cell.
type onwardEdge struct {
	column     int32
	damage     int32
	chance     float64
	tailChance float64 // of this edge and all after it: the chance of death, if this is the first that kills
}

// compile makes the schedule for one level of Magic. order is the result of sortTurns.
func (g *Graph) compile(order []int32, level int) schedule {
	var turns schedule
	for _, turn := range order {
		var steps turnSteps
		for _, v := range g.turns[turn] {
			if g.needsStep(v, level) {
				steps = append(steps, g.compileNode(v, level))
			}
		}
		if steps != nil {
			turns = append(turns, steps)
		}
	}
	return turns
}

// needsStep reports if any compiled edge can lead to a node at this level of Magic.
func (g *Graph) needsStep(v vertex, level int) bool {
	switch {
	case v == startNode:
		return true
	case level == 0:
		return !g.nodes[v].isDefence // a hero with no Magic is never asked how to defend
	}
	return g.skipToDefence(v, level) == v
}

// skipToDefence gives the vertex that an edge to v can lead to instead. When a foe's only target is a hero who has
// Magic, the foe's node rolls nothing and always leads to the hero's defence, so the edge goes straight there. Any
// other vertex is given back as it is, and so are the start and the head of a turn, whose values are read.
func (g *Graph) skipToDefence(v vertex, level int) vertex {
	if level == 0 || !v.isNode() || v == startNode {
		return v
	}
	turn := g.turns[g.nodes[v].turn]
	head := turn[len(turn)-1]
	options := g.nodes[v].options[1] // any Magic at all gives a foe's node the same options
	if v == head || len(options) != 1 {
		return v
	}
	only := &options[0]
	if len(only.onward) > 0 || len(only.within) != 1 {
		return v
	}
	next := only.within[0].to
	if !g.nodes[next].isDefence {
		return v
	}
	return next
}

func (g *Graph) compileNode(v vertex, level int) step {
	n := &g.nodes[v]
	moves := make([]move, len(n.options[level]))
	for i, o := range n.options[level] {
		moves[i] = g.compileOption(o, n.death, level)
	}
	return step{column: g.column(v), moves: moves}
}

func (g *Graph) compileOption(o option, death vertex, level int) move {
	m := move{
		onward:      make([]onwardEdge, len(o.onward)),
		death:       g.column(death),
		spendsMagic: o.choice.Magic,
	}
	levelAfter := level
	if m.spendsMagic {
		levelAfter--
	}
	target := func(e edge) int32 { return g.column(g.skipToDefence(e.to, levelAfter)) }

	for i, e := range o.within {
		compiled := withinEdge{column: target(e), chance: e.chance}
		if i == 0 {
			m.within = compiled
		} else {
			m.moreWithin = append(m.moreWithin, compiled)
		}
	}
	slices.SortStableFunc(o.onward, func(a, b edge) int { return int(a.damage - b.damage) })
	tailChance := 0.0
	for i, e := range slices.Backward(o.onward) {
		tailChance += e.chance
		m.onward[i] = onwardEdge{column: target(e), damage: e.damage, chance: e.chance, tailChance: tailChance}
	}
	return m
}
