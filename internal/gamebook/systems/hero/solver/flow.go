package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
)

// This file finds the chance of each ending under best play. All the probability mass starts in one cell of the root.
// Level by level, from the highest down, each node sends its mass along the edges of its best choices, until all of it
// has ended. A level with loops is swept again until what is left in it is negligible.

var outcomeOf = map[int32]play.Outcome{
	victory: play.Outcome(book.Victory),
	defeat:  play.Outcome(book.Defeat),
	neutral: play.Outcome(book.Neutral),
	dead:    play.Death,
}

// A distribution says where the mass is.
type distribution struct {
	evaluator *evaluator
	mass      []tactics.Grid // by node; nil where there is none
	ended     solve.EndingChances
}

// A nodeMass is the mass that has been taken out of a node, to be sent on.
type nodeMass struct {
	node     int32
	mass     tactics.Grid
	outflows []outflow
}

// An outflow is the mass that best play sends along the edges of one option, or of one exit of a fight.
type outflow struct {
	edges []edge
	mass  tactics.Grid
}

// endings follows best play from the start, and gives where it ends.
func (v *evaluator) endings(ctx context.Context) []solve.Ending {
	d := distribution{
		evaluator: v,
		mass:      make([]tactics.Grid, len(v.graph.nodes)),
		ended:     solve.EndingChances{},
	}
	d.mass[root] = v.unitMass(root, v.graph.startCell())
	for _, components := range slices.Backward(v.levels) {
		d.drain(ctx, slices.Concat(components...))
	}
	return d.ended.List()
}

// unitMass gives a grid for a node, with all the mass in one cell.
func (v *evaluator) unitMass(i, cell int32) tactics.Grid {
	mass := make(tactics.Grid, len(v.values[i]))
	mass[cell] = 1
	return mass
}

// drain sends mass on from the nodes of one level, until they have none left.
func (d *distribution) drain(ctx context.Context, nodes []int32) {
	for sweep := 0; ctx.Err() == nil; sweep++ {
		taken := d.takeMass(nodes)
		if len(taken) == 0 {
			return
		}
		if sweep < maxSweeps { // or else the mass goes round for ever, and counts as stuck
			d.evaluator.inParallel(len(taken), func(w *worker, i int) {
				taken[i].outflows = w.outflows(ctx, taken[i].node, taken[i].mass)
			})
		}
		for _, from := range taken {
			d.send(from)
		}
	}
}

// takeMass empties those of some nodes whose mass is not negligible.
func (d *distribution) takeMass(nodes []int32) (taken []nodeMass) {
	const negligible = 1e-16
	for _, i := range nodes {
		if mass := d.mass[i]; mass != nil && slices.Max(mass) > negligible {
			taken = append(taken, nodeMass{node: i, mass: mass})
			d.mass[i] = nil
		}
	}
	return taken
}

// outflows splits a node's mass by where best play takes it.
func (w *worker) outflows(ctx context.Context, i int32, mass tactics.Grid) (outflows []outflow) {
	n := w.evaluator.graph.nodes[i]
	choices := w.choicesAt(ctx, i)
	for _, c := range choicesWithMass(choices, mass) {
		share := make(tactics.Grid, len(mass))
		for cell, chance := range mass {
			if choices[cell] == c {
				share[cell] = chance
			}
		}
		if !c.isFight() {
			outflows = append(outflows, outflow{n.actions.options[c.option()].edges, share})
			continue
		}
		fight := n.actions.fight
		plan := w.plan(ctx, i, c.outfit())
		if ctx.Err() != nil {
			return nil
		}
		for exit, exitMass := range w.planner.Flow(plan, share) {
			setupExit := fight.setup.graphs[c.outfit()].setupExits[exit]
			outflows = append(outflows, outflow{fight.exitEdges[setupExit], exitMass})
		}
	}
	return outflows
}

// choicesWithMass lists the choices of the cells that have mass, without repeats.
func choicesWithMass(choices []choice, mass tactics.Grid) (made []choice) {
	for cell, c := range choices {
		if mass[cell] > 0 && c != noChoice && !slices.Contains(made, c) {
			made = append(made, c)
		}
	}
	return made
}

// send moves a node's mass along its outflows. What none of them takes is stuck.
func (d *distribution) send(from nodeMass) {
	const negligible = 1e-15
	unsent := 0.0
	for _, chance := range from.mass {
		unsent += chance
	}
	var deaths tactics.Grid
	for _, out := range from.outflows {
		for _, e := range out.edges {
			zeroed(&deaths, len(e.transition.sections)+1)
			unsent = d.sendAlong(from.node, e, out.mass, deaths, unsent)
		}
	}
	if unsent > negligible {
		d.addEnding(from.node, nil, play.Stuck, unsent)
	}
}

// sendAlong moves an edge's share of some mass, and gives unsent less that share. deaths is zeroed memory in which to
// add up the deaths, by the number of sections entered.
func (d *distribution) sendAlong(from int32, e edge, mass, deaths tactics.Grid, unsent float64) float64 {
	next := d.evaluator.graph.follow(from, e.target)
	atTerminal := 0.0
	for cell, to := range e.transition.cells {
		chance := mass[cell] * e.chance
		if chance == 0 || to == closed {
			continue
		}
		unsent -= chance
		switch {
		case isDeath(to):
			deaths[sectionsBeforeDeath(to)] += chance
		case isTerminal(next):
			atTerminal += chance
		default:
			d.massAt(next)[to] += chance
		}
	}
	for entered, chance := range deaths {
		d.addEnding(from, e.transition.sections[:entered], play.Death, chance)
	}
	if atTerminal > 0 {
		d.addEnding(from, e.transition.sections, outcomeOf[next], atTerminal)
	}
	return unsent
}

// massAt gives a node's grid, which it makes if there is none.
func (d *distribution) massAt(i int32) tactics.Grid {
	if d.mass[i] == nil {
		d.mass[i] = make(tactics.Grid, len(d.evaluator.values[i]))
	}
	return d.mass[i]
}

// addEnding counts an ending in the last section that a step entered, or in its node's section if it entered none.
func (d *distribution) addEnding(from int32, entered []*book.Section, outcome play.Outcome, chance float64) {
	if chance == 0 {
		return
	}
	section := d.evaluator.graph.nodes[from].section()
	if len(entered) > 0 {
		section = entered[len(entered)-1]
	}
	d.ended[solve.Ending{Section: section.Name, Outcome: outcome}] += chance
}
