package solver

import (
	"context"
	"runtime"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// hintNode is the node of the game that a hint is for. It is the only one that the root leads to.
const hintNode = root + 1

// Appraise is part of [solve.Method].
func (a *analysis) Appraise(ctx context.Context, g *play.Game, budget solve.Budget) (solve.Appraisal, bool) {
	if hasVastPools(heroOf(g)) {
		return solve.Appraisal{}, false
	}
	g = g.Clone()
	e := a.explorerAt(g, budget)
	if !e.explore(ctx, budget.Memory) {
		return solve.Appraisal{}, false
	}
	result, s := e.solveWhole(ctx, *heroOf(g), runtime.GOMAXPROCS(0))
	if !result.Exact {
		return solve.Appraisal{}, false
	}
	now := heroOf(g).Now
	s.evaluator.chooseWayOut(ctx, e.graph.nodes[hintNode].shape().Cell(now.Endurance, now.Magic))
	m, found := s.firstMove(ctx, g)
	appraisal := solve.Appraisal{Best: solve.Hint{Move: m, Victory: result.Victory}}
	ways := g.Ways()
	if !found || fightOf(g).Begun() || len(ways) == 0 || slices.Contains(ways, m) {
		return appraisal, found
	}
	adviser := s.adviserFor(ctx, g)
	appraisal.Ways = adviser.ways(ctx, heroOf(g).Pack)
	if m.Verb == hero.Equip {
		if change, needed := adviser.leastChange(ctx, result.Victory); needed {
			appraisal.Best.Move = change
		}
	}
	return appraisal, true
}

// explorerAt gives an explorer that starts where a game stands.
func (a *analysis) explorerAt(g *play.Game, budget solve.Budget) *explorer {
	e := newExplorer(a, budget)
	e.forHint = true
	stay := func(*play.Game, *scene.Scene) {}
	e.addStart(g.Clone(), stay)
	if fightOf(g).Begun() {
		// A key does not hold a fight that is under way, so coming back to this section must give another node.
		clear(e.graph.groupIndex)
		e.startingFight = *fightOf(g)
		e.graph.nodes[hintNode].group.key.pack = heroOf(g).Pack // with the gear that is in hand
	}
	return e
}

// firstMove gives the best move in the game that the search started from, and reports if there is one.
func (s *search) firstMove(ctx context.Context, g *play.Game) (play.Move, bool) {
	if !fightOf(g).Begun() {
		return s.Policy(ctx)(g)
	}
	p := fightPlayer{search: s}
	p.usePlanOf(ctx, hintNode, s.bestChoice(ctx, hintNode, heroOf(g)).outfit())
	return p.move(g), true
}
