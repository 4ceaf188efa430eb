package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file is the breadth-first search. The graph's list of nodes is its queue: expanding a node finds its actions,
// and following their edges appends the nodes that are new.

// An explorer builds the graph of every state that a hero can come to, by driving the engine.
type explorer struct {
	analysis *analysis
	graph    *stateGraph
	cutShort string // says which fight or step was not searched whole, if any

	// surveying explores for any hero at all. Every result of a check, a fight or a comparison with a score can happen.
	surveying bool
	// moneyIsUnlimited says that the node being expanded has the graph's unlimited money. Only a survey reads it.
	moneyIsUnlimited bool
	// keepPlans keeps each fight's plan as it is found. That takes memory, and saves time if the solution is played.
	keepPlans bool
	// forHint charges each chore its [solve.ChoreCost].
	forHint bool
	// memory is what the graph may take, and fightMemory what solving one fight may.
	memory, fightMemory int
	// startingFight is the fight that is under way, if the search starts in one.
	startingFight rules.Fight

	// Every step reuses these, so that it allocates little.
	before, after *play.Game
	chance        scene.Chance
	watch         play.Watch
	trace         stepTrace
	keyBuffer     []byte

	keys        keyCache
	fights      fightCache
	gear        gearCache
	transitions map[string]*transition // by the key that transitionKey writes
}

// A stepFunc plays one step of a game, with the dice of a scene.
type stepFunc func(*play.Game, *scene.Scene)

func newExplorer(a *analysis, budget solve.Budget) *explorer {
	e := &explorer{
		fightMemory: max(tactics.QuickMemory, budget.Memory/2),
		analysis:    a,
		graph:       newStateGraph(),
		before:      newGame(),
		after:       newGame(),
		trace:       stepTrace{poolBuffer: make([]scene.PoolChange, 0, 16)},
		keys:        newKeyCache(),
		fights:      newFightCache(),
		gear:        newGearCache(),
		transitions: map[string]*transition{},
	}
	e.watch.Entered = func(s *book.Section) { e.trace.enter(s) }
	return e
}

// addHero gives the root an option that opens the book for a new hero.
func (e *explorer) addHero(sheet rules.Sheet) {
	g := play.New(e.analysis.book, &hero.State{Hero: sheet})
	e.addStart(g, (*play.Game).Begin)
}

// addStart gives the root an option: a step from a game that is not in the graph.
func (e *explorer) addStart(g *play.Game, step stepFunc) {
	n := e.graph.nodes[root]
	s := heroOf(g)
	g.Watch = &e.watch
	if e.surveying {
		s.Now.Endurance = probeSurplus
		s.Max.Endurance = probeSurplus
	} else {
		n.group.shape = shapeOf(s.Max)
	}
	cells := cellSet{shape: n.shape(), cell: n.shape().Cell(s.Now.Endurance, s.Now.Magic)}
	n.actions.options = append(n.actions.options, option{edges: e.takeStep(n, g, cells, step)})
	n.actions.listTargets()
	e.addSuccessors(root)
}

// listTargets adds to the targets those of the edges that are not yet among them.
func (a *actions) listTargets() {
	for edge := range a.edges {
		if !isTerminal(edge.target.group) && !slices.Contains(a.targets, edge.target) {
			a.targets = append(a.targets, edge.target)
		}
	}
}

// addSuccessors adds to the graph the nodes that a node leads to.
func (e *explorer) addSuccessors(i int32) {
	for _, to := range e.graph.nodes[i].actions.targets {
		e.graph.follow(i, to)
	}
}

// explore expands the nodes, nearest first, until none is left or the budget is spent. It reports if the graph is
// whole.
func (e *explorer) explore(ctx context.Context, memory int) bool {
	e.memory = memory
	whole := true
	for i := root + 1; int(i) < len(e.graph.nodes); i++ {
		if e.isSpent(ctx) {
			return false
		}
		found := e.actionsOf(ctx, e.graph.nodes[i])
		if found == nil {
			whole = false
			continue
		}
		e.graph.nodes[i].actions = found
		e.addSuccessors(i)
	}
	return whole && e.cutShort == ""
}

// isSpent reports if the budget has run out.
func (e *explorer) isSpent(ctx context.Context) bool {
	return e.graph.size > e.memory || ctx.Err() != nil
}

// actionsOf finds a node's actions, unless its group has them already. It gives nil if the node is too large.
func (e *explorer) actionsOf(ctx context.Context, n node) *actions {
	if e.isOutOfBounds(n) {
		return nil
	}
	if n.group.sharedActions != nil {
		return n.group.sharedActions
	}
	n.actions = &actions{}
	if !e.expand(ctx, n) {
		return nil
	}
	n.actions.listTargets()
	if !n.info().dependsOn.money {
		n.group.sharedActions = n.actions
	}
	return n.actions
}

// A book can let Endurance, Magic and money grow without end. A node past these bounds is left unexplored.
const (
	maxPool  = 500
	maxCells = 10_000
	maxMoney = int32(record.MaxNumber * rules.Coin)
)

// hasVastPools reports if a hero has so much Endurance and Magic that even one grid is too large to make.
func hasVastPools(s *rules.Sheet) bool { return shapeOf(s.Max).Cells() > 4*maxCells }

const vastPools = "the hero can have too much Endurance and Magic"

func (e *explorer) isOutOfBounds(n node) bool {
	shape := n.shape()
	if shape.Cells() > maxCells || n.money > maxMoney {
		return true
	}
	return !e.surveying && max(shape.Endurance, shape.Magic) > maxPool
}
