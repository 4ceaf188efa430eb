package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// The graph forgets what the hero has in hand, and its best outfit for a check or a fight is any one of many that are
// as good. A reader keeps what a hint makes them put on. So this file looks through the outfits from the present one
// outward, and takes the first that is as good as the best.

// An adviser weighs the moves in the node of a hint.
type adviser struct {
	*search
	game   *play.Game
	node   node
	cell   int
	chosen choice // by best play
}

func (s *search) adviserFor(ctx context.Context, g *play.Game) adviser {
	n := s.explorer.graph.nodes[hintNode]
	sheet := heroOf(g)
	return adviser{
		search: s,
		game:   g,
		node:   n,
		cell:   n.shape().Cell(sheet.Now.Endurance, sheet.Now.Magic),
		chosen: s.bestChoice(ctx, hintNode, sheet),
	}
}

// ways is [solve.Appraisal.Ways] for a hero who wears some outfit.
func (a adviser) ways(ctx context.Context, pack tactics.Pack) []solve.Hint {
	if a.node.actions.fight != nil {
		return a.waysToFight(ctx, pack)
	}
	var ways []solve.Hint
	for _, o := range a.node.actions.options {
		m := o.move.unpack()
		isWay := m.Verb == play.Follow || m.Verb == play.Roll && a.checkTotal(o.gear) == a.checkTotal(pack)
		if !isWay || o.edges[0].transition.cells[a.cell] == closed || !a.getsSomewhere(o) {
			continue
		}
		values := make(tactics.Grid, a.node.shape().Cells())
		a.evaluator.addEdgeValues(values, hintNode, o.edges)
		ways = append(ways, solve.Hint{Move: m, Victory: values[a.cell]})
	}
	return ways
}

// checkTotal gives what an outfit adds to the check at hand, or 0 if there is none.
func (a adviser) checkTotal(pack tactics.Pack) int {
	check, waiting := hero.StateOf(a.game).Check(a.game)
	if !waiting {
		return 0
	}
	sheet := *heroOf(a.game)
	sheet.Pack = pack
	return check.Terms(&sheet).Total()
}

// getsSomewhere reports if an option is sure not to lead only round a loop. In one, that is so if it can go every way
// that best play's option can.
func (a adviser) getsSomewhere(o option) bool {
	if !a.evaluator.isInLoop(hintNode) {
		return true
	}
	for _, best := range a.node.actions.options[a.chosen.option()].edges {
		leadsAlike := func(e edge) bool {
			return e.target == best.target && e.transition.cells[a.cell] == best.transition.cells[a.cell]
		}
		if !slices.ContainsFunc(o.edges, leadsAlike) {
			return false
		}
	}
	return true
}

// waysToFight gives the best first move of the node's fight in an outfit, unless that may only lead round a loop.
func (a adviser) waysToFight(ctx context.Context, pack tactics.Pack) []solve.Hint {
	setup := a.node.actions.fight.setup
	fighterIn := func(pack tactics.Pack) rules.Fighter {
		sheet := *heroOf(a.game)
		sheet.Pack = pack
		return setup.fight.Hero(&sheet)
	}
	outfit := slices.IndexFunc(setup.outfits, func(other tactics.Pack) bool {
		return fighterIn(other) == fighterIn(pack)
	})
	if a.chosen.isFight() && fighterIn(setup.outfits[a.chosen.outfit()]) == fighterIn(pack) {
		outfit = a.chosen.outfit()
	}
	if outfit < 0 || setup.graphs[outfit] == nil && a.explorer.buildGraph(ctx, setup, outfit) != nil {
		return nil
	}
	if a.evaluator.isInLoop(hintNode) && !a.endsAlike(setup, outfit) {
		return nil
	}
	w := a.evaluator.workers[0]
	solved := w.solveFight(ctx, a.node, setup.graphs[outfit], w.exitValues(hintNode), false)
	if solved.values == nil {
		return nil
	}
	dressed := a.game.Clone()
	heroOf(dressed).Pack = setup.outfits[outfit]
	p := fightPlayer{search: a.search}
	p.usePlanOf(ctx, hintNode, outfit)
	return []solve.Hint{{Move: p.move(dressed), Victory: solved.values[a.cell]}}
}

// endsAlike reports if best play fights, and the fight in some outfit can end in every way that it can in best play's.
func (a adviser) endsAlike(setup *fightSetup, outfit int) bool {
	if !a.chosen.isFight() {
		return false
	}
	for _, exit := range setup.graphs[a.chosen.outfit()].setupExits {
		if !slices.Contains(setup.graphs[outfit].setupExits, exit) {
			return false
		}
	}
	return true
}

// leastChange gives the first move on the way to the nearest outfit that is as good as the best, and reports if the
// hero needs one.
func (a adviser) leastChange(ctx context.Context, best float64) (play.Move, bool) {
	isAsGood := func(way solve.Hint) bool { return solve.AsGood(way.Victory, best) }
	outfits := listOutfits(*heroOf(a.game), anyItem)
	nearest := slices.IndexFunc(outfits, func(o outfit) bool {
		return slices.ContainsFunc(a.ways(ctx, o.pack), isAsGood)
	})
	if nearest <= 0 {
		return play.Move{}, false
	}
	return firstMoveTo(outfits, nearest), true
}
