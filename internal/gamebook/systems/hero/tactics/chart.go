package tactics

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// This file builds a Graph by breadth-first search. Expanding a node runs each of its actions, at each level of Magic,
// over every way that the dice can fall. Results with the same position and damage are merged into one edge, and a
// position that is new joins the queue. A depth-first search then sorts the turns topologically.

// A Charter builds the graphs of fights, and keeps the odds of blows from one to the next. The zero Charter is ready to
// use, by one goroutine.
type Charter struct {
	// Loadouts lists the packs that a hero could change to when the shooting ends. If it is nil, they keep what they
	// hold.
	Loadouts func(*hero.Sheet) []Pack

	chance scene.Chance
}

// ampleEndurance is more than any blow takes. The hero has this much before each action, so never dies in the search,
// and what is missing afterwards is the damage.
const ampleEndurance = 1 << 20

// cancelCheckInterval is how many nodes are expanded between looks at the context.
const cancelCheckInterval = 256

// Chart builds the graph of a fight from where it stands, for a hero with up to the Magic that the sheet has.
// It refuses one that could not be solved for a shape in some memory.
func (c *Charter) Chart(
	ctx context.Context, fight hero.Fight, sheet hero.Sheet, shape Shape, memory int,
) (*Graph, error) {
	limit := min(maxNodes, nodesWithin(memory, shape))
	if limit < 1 || c.foreseenNodes(&fight, &sheet) > float64(limit) {
		return nil, ErrTooLarge
	}
	g := &Graph{vertices: map[position]vertex{}}
	b := builder{
		charter: c,
		graph:   g,
		levels:  magicLevel(sheet.Now.Magic) + 1,
		turns:   map[position]int32{},
	}
	fight.Foes = withoutLoot(fight.Foes)
	b.vertexAt(positionOf(&fight, &sheet))
	for next := 0; next < len(b.positions); next++ {
		if len(b.positions) > limit {
			return nil, ErrTooLarge
		}
		if next%cancelCheckInterval == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		b.expand(vertex(next), sheet)
	}
	if !g.FitsIn(memory, shape) {
		return nil, ErrTooLarge
	}
	order := g.sortTurns()
	for level := range b.levels {
		g.schedules[level] = g.compile(order, level)
	}
	g.dropEdges()
	return g, nil
}

// A builder holds what is needed only while one graph is being explored.
type builder struct {
	charter   *Charter
	graph     *Graph
	levels    int                // how many levels of Magic the hero can be at
	positions []position         // of each node; those that are not yet expanded are the queue
	turns     map[position]int32 // indexes in Graph.turns, by turnKey
}

// vertexAt gives the vertex of a position, and adds one if the position is new.
func (b *builder) vertexAt(p position) vertex {
	over := p.fight.Over()
	if over {
		p.fight = hero.Fight{Stage: p.fight.Stage} // the state of the foes no longer matters
	}
	v, known := b.graph.vertices[p]
	if known {
		return v
	}
	if over {
		v = b.addExit(p)
	} else {
		v = b.addNode(p)
	}
	b.graph.vertices[p] = v
	return v
}

func (b *builder) addExit(p position) vertex {
	g := b.graph
	g.Exits = append(g.Exits, Exit{Stage: p.fight.Stage, Party: p.party, Pack: p.pack, Honor: p.honor})
	return exitVertex(len(g.Exits) - 1)
}

func (b *builder) addNode(p position) vertex {
	g := b.graph
	key := turnKey(p)
	turn, known := b.turns[key]
	if !known {
		turn = int32(len(g.turns))
		b.turns[key] = turn
		g.turns = append(g.turns, nil)
	}
	v := vertex(len(g.nodes))
	g.nodes = append(g.nodes, node{turn: turn, order: orderInTurn(&p.fight), isDefence: p.fight.Stage == hero.Defence})
	g.turns[turn] = append(g.turns[turn], v)
	b.positions = append(b.positions, p)
	return v
}

// turnKey gives what all the positions of one turn have in common: it leaves out whose attack is next. The position
// before a fight begins is a turn by itself.
func turnKey(p position) position {
	if p.fight.Stage != hero.Ready {
		p.fight.Stage = ""
		p.fight.Actor = 0
		p.fight.Tried = false
	}
	return p
}

// orderInTurn numbers the positions of a turn in the order of play: the hero, the hero after a failed escape, each
// ally, and then each foe, followed by the hero's defence against that foe.
func orderInTurn(f *hero.Fight) int {
	const (
		turnStart   = 0
		afterEscape = 1
		firstAlly   = 2
		firstFoe    = 1000 // after any number of allies
	)
	switch {
	case f.Stage == hero.AllyTurn:
		return firstAlly + f.Actor
	case f.Stage == hero.FoeTurn:
		return firstFoe + 2*f.Actor
	case f.Stage == hero.Defence:
		return firstFoe + 2*f.Actor + 1
	case f.Tried:
		return afterEscape
	}
	return turnStart
}

// expand finds a node's options at each level of Magic. The sheet supplies all that a fight does not change.
func (b *builder) expand(v vertex, sheet hero.Sheet) {
	g := b.graph
	p := b.positions[v]
	sheet.Party = p.party
	sheet.Pack = p.pack
	sheet.Honor.Value = p.honor
	sheet.Now.Endurance = ampleEndurance

	// Finding a vertex can move g.nodes, so each result is found first and stored afterwards.
	death := b.vertexAt(positionOf(&hero.Fight{Stage: hero.Lost}, &sheet))
	g.nodes[v].death = death
	for level := range b.levels {
		sheet.Now.Magic = level
		options := b.options(&p.fight, &sheet)
		for i := range options {
			g.splitEdges(&options[i], g.nodes[v].turn)
		}
		g.nodes[v].options[level] = options
	}
}

// options lists all that the hero can choose, with every edge counted as onward.
func (b *builder) options(fight *hero.Fight, sheet *hero.Sheet) []option {
	actions := fight.Actions(sheet)
	options := make([]option, 0, len(actions))
	for _, action := range actions {
		options = append(options, option{choice: Choice{Action: action}, onward: b.edges(fight, sheet, action)})
	}
	if !fight.Rearming || b.charter.Loadouts == nil {
		return options
	}
	copied := *sheet // passing on the sheet itself would move it to the heap for every node
	for _, pack := range b.charter.Loadouts(&copied) {
		if pack == sheet.Pack {
			continue
		}
		rearmed := positionOf(fight, sheet)
		rearmed.fight.Rearming = false
		rearmed.pack = pack
		options = append(options, option{
			choice: Choice{Action: hero.Action{Verb: Rearm}, Pack: pack},
			onward: []edge{{to: b.vertexAt(rearmed), chance: 1}},
		})
	}
	return options
}

// edges runs an action over every way that the dice can fall, and lists what can come of it.
func (b *builder) edges(fight *hero.Fight, sheet *hero.Sheet, action hero.Action) []edge {
	var (
		edges      []edge
		fightAfter hero.Fight
		sheetAfter hero.Sheet

		// A blow at the hero changes only their Endurance, so most results have the same position as the one before.
		// Remembering it saves a map lookup.
		last       position
		lastVertex vertex
	)
	act := func(sc *scene.Scene) {
		fightAfter = *fight
		sheetAfter = *sheet
		fightAfter.Act(sc, &sheetAfter, action)
	}
	b.charter.chance.Each(act, func(chance float64) {
		if p := positionOf(&fightAfter, &sheetAfter); p != last {
			last = p
			lastVertex = b.vertexAt(p)
		}
		damage := int32(ampleEndurance - sheetAfter.Now.Endurance)
		edges = addEdge(edges, edge{to: lastVertex, damage: damage, chance: chance})
	})
	return edges
}

// addEdge appends an edge, or adds its chance to one with the same result.
func addEdge(edges []edge, e edge) []edge {
	for i := range edges {
		if edges[i].to == e.to && edges[i].damage == e.damage {
			edges[i].chance += e.chance
			return edges
		}
	}
	return append(edges, e)
}

// splitEdges moves the edges that stay in the same turn and cell from o.onward to o.within.
func (g *Graph) splitEdges(o *option, turn int32) {
	if o.choice.Magic {
		return // spending Magic always changes the cell
	}
	onward := o.onward[:0]
	for _, e := range o.onward {
		if e.damage == 0 && e.to.isNode() && g.nodes[e.to].turn == turn {
			o.within = append(o.within, e)
		} else {
			onward = append(onward, e)
		}
	}
	o.onward = onward
}

// sortTurns lists each turn after all those that it leads to. It also sorts each turn's nodes, the last attack first.
func (g *Graph) sortTurns() []int32 {
	var sorted []int32
	visited := make([]bool, len(g.turns))
	var visit func(turn int32)
	visit = func(turn int32) {
		visited[turn] = true
		for _, v := range g.turns[turn] {
			for e := range g.nodes[v].onwardEdges {
				if e.to.isNode() && !visited[g.nodes[e.to].turn] {
					visit(g.nodes[e.to].turn)
				}
			}
		}
		slices.SortFunc(g.turns[turn], func(a, b vertex) int { return g.nodes[b].order - g.nodes[a].order })
		sorted = append(sorted, turn)
	}
	visit(g.nodes[startNode].turn)
	return sorted
}

// onwardEdges yields those of every option, at every level of Magic.
func (n *node) onwardEdges(yield func(edge) bool) {
	for _, options := range n.options {
		for _, o := range options {
			for _, e := range o.onward {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// dropEdges frees the edges once the schedules have their own copies. A plan still needs each option's choice.
func (g *Graph) dropEdges() {
	for _, n := range g.nodes {
		for _, options := range n.options {
			for i := range options {
				options[i].within = nil
				options[i].onward = nil
			}
		}
	}
}
