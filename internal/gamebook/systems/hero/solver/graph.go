package solver

import (
	"iter"
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/graph"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// This file holds the graph of states. An edge does not point to a node, but to a group of nodes, with a change in
// money. So the nodes of one group can share their edges, and [stateGraph.follow] works out which node an edge leads to
// from each of them.

// A stateGraph is the nodes that a hero can come to, numbered in the order in which they were found.
type stateGraph struct {
	nodes  []node
	groups []*stateGroup
	// groupIndex numbers the groups. It has a map for each section, since small maps are quicker than one large one.
	groupIndex map[*sectionInfo]map[stateKey]int32
	size       int // of all that the search holds, in bytes, roughly
	// unlimitedMoney is an amount that never runs out once it is reached, or 0 if there is none. It keeps a survey
	// finite where money can be farmed.
	unlimitedMoney int32
}

// root is the number of the node before the book is opened. It is in no section, and has an option for each hero.
const root int32 = 0

// What the parts of a graph add to its size, in bytes, roughly.
const (
	groupBytes      = 400
	nodeBytes       = 120 // without its grid
	optionBytes     = 80
	edgeBytes       = 40
	transitionBytes = 100 // without its cells, sections and key
	positionBytes   = 500 // for a position of a fight, at one level of Magic
)

// A node is a state in which the book waits for the reader, for every Endurance and Magic at once.
type node struct {
	group   *stateGroup
	actions *actions // nil until the node is explored, and for good if it is too large
	money   int32    // the purse's loose money; gold is in the group's key
	parent  int32    // the node before this one on a shortest path from the root
}

func (n node) info() *sectionInfo     { return n.group.key.info }
func (n node) section() *book.Section { return n.group.key.info.section }
func (n node) shape() tactics.Shape   { return n.group.shape }

// A stateGroup is the nodes that differ only in money.
type stateGroup struct {
	key     stateKey
	shape   tactics.Shape // of its nodes' grids
	amounts []int32       // of money, in rising order
	nodes   []int32       // for each amount
	// sharedActions are those of all its nodes. It stays nil where a step can depend on money.
	sharedActions *actions
}

// actions are what the reader can do in a node.
type actions struct {
	options []option
	fight   *fightState // nil if there is no fight
	targets []target    // the groups that the edges of both lead to, without repeats
}

// An option is a move, and each way that it can go.
type option struct {
	move  packedMove
	gear  tactics.Pack // to put on before the move, or empty
	edges []edge
}

// A packedMove is a [play.Move] in less memory.
type packedMove struct {
	verb       unique.Handle[play.Verb]
	index, who int16
	boost      bool
}

func packMove(m play.Move) packedMove {
	return packedMove{verb: unique.Make(m.Verb), index: int16(m.Index), who: int16(m.Who), boost: m.Boost}
}

func (m packedMove) unpack() play.Move {
	return play.Move{Verb: m.verb.Value(), Index: int(m.index), Who: int(m.who), Boost: m.boost}
}

// isChore reports if the move of an option deals with belongings, and does not go on with the story.
func (m packedMove) isChore() bool {
	return m.verb.Value() != play.Follow && m.verb.Value() != play.Roll
}

// An edge is one way that the dice can fall.
type edge struct {
	target     target
	chance     float64
	transition *transition
}

// A target is where an edge leads.
type target struct {
	group       int32 // the number of a group, or a terminal
	moneyChange int32
}

// The terminals are where play stops. They are negative, so that they can stand in for the number of a group or a node.
const (
	victory int32 = -1 - iota
	defeat
	neutral
	dead
	unsearched // the rest of a step that can go too many ways
)

func isTerminal(number int32) bool { return number < 0 }

var terminalOf = map[book.Ending]int32{book.Victory: victory, book.Defeat: defeat, book.Neutral: neutral}

// edges yields the edges of the options, and then those of the fight.
func (a *actions) edges(yield func(*edge) bool) {
	for _, o := range a.options {
		for i := range o.edges {
			if !yield(&o.edges[i]) {
				return
			}
		}
	}
	if a.fight == nil {
		return
	}
	for _, edges := range a.fight.exitEdges {
		for i := range edges {
			if !yield(&edges[i]) {
				return
			}
		}
	}
}

// newStateGraph gives a graph with only its root.
func newStateGraph() *stateGraph {
	key := stateKey{
		info:     &sectionInfo{section: &book.Section{}},
		interned: unique.Make(internedFields{}),
	}
	return &stateGraph{
		nodes:      []node{{group: &stateGroup{key: key}, actions: &actions{}}},
		groupIndex: map[*sectionInfo]map[stateKey]int32{},
	}
}

// stateCount counts the nodes other than the root.
func (g *stateGraph) stateCount() int { return len(g.nodes) - 1 }

// startCell gives the Endurance and Magic with which the book is opened.
func (g *stateGraph) startCell() int32 {
	opening := g.nodes[root].actions.options[0].edges[0]
	return int32(slices.IndexFunc(opening.transition.cells, func(to int32) bool { return to != closed }))
}

// groupOf gives the number of a key's group. It adds the group if that is new.
func (g *stateGraph) groupOf(key stateKey) int32 {
	index := g.groupIndex[key.info]
	if index == nil {
		index = map[stateKey]int32{}
		g.groupIndex[key.info] = index
	}
	if number, known := index[key]; known {
		return number
	}
	number := int32(len(g.groups))
	index[key] = number
	most := key.interned.Value().max
	g.groups = append(g.groups, &stateGroup{key: key, shape: shapeOf(most)})
	g.size += groupBytes
	return number
}

// shapeOf gives the shape of the grids for a hero's maximum scores.
func shapeOf(most rules.Scores) tactics.Shape {
	return tactics.Shape{Endurance: most.Endurance, Magic: most.Magic}
}

// follow gives the node or terminal that a target stands for, from one node. It adds the node if that is new.
func (g *stateGraph) follow(from int32, to target) int32 {
	if isTerminal(to.group) {
		return to.group
	}
	group := g.groups[to.group]
	money := group.capMoney(g.addMoney(g.nodes[from].money, to.moneyChange))
	at, known := slices.BinarySearch(group.amounts, money)
	if !known {
		group.amounts = slices.Insert(group.amounts, at, money)
		group.nodes = slices.Insert(group.nodes, at, int32(len(g.nodes)))
		g.nodes = append(g.nodes, node{group: group, money: money, parent: from})
		g.size += nodeBytes + 8*group.shape.Cells()
	}
	return group.nodes[at]
}

// addMoney applies a change to an amount. An unlimited amount stays so, unless all of it is taken.
func (g *stateGraph) addMoney(had, change int32) int32 {
	money := had + change
	if g.unlimitedMoney <= 0 {
		return money
	}
	if money > g.unlimitedMoney || had == g.unlimitedMoney && money > 0 {
		return g.unlimitedMoney
	}
	return money
}

// capMoney lowers an amount to the most that anything ahead can tell apart.
func (s *stateGroup) capMoney(money int32) int32 {
	return int32(live.Cap(int(money), s.key.info.live.moneyCap))
}

// find gives the node of a state, and reports if there is one.
func (g *stateGraph) find(key stateKey, money rules.Money) (int32, bool) {
	number, known := g.groupIndex[key.info][key]
	if !known {
		return 0, false
	}
	group := g.groups[number]
	at, known := slices.BinarySearch(group.amounts, group.capMoney(int32(money)))
	if !known {
		return 0, false
	}
	return group.nodes[at], true
}

// appendSuccessors adds to a list the nodes that a node leads to.
func (g *stateGraph) appendSuccessors(i int32, list []int32) []int32 {
	if a := g.nodes[i].actions; a != nil {
		for _, to := range a.targets {
			list = append(list, g.follow(i, to))
		}
	}
	return list
}

// components yields the strongly connected components, each after all those that it leads to.
func (g *stateGraph) components() iter.Seq[[]int32] {
	return graph.Components(len(g.nodes), g.appendSuccessors)
}

// hasCycle reports if a component has one. A single node can, in any section, by a chore that changes nothing.
func (g *stateGraph) hasCycle(component []int32) bool {
	if len(component) > 1 {
		return true
	}
	i := component[0]
	n := g.nodes[i]
	if n.actions == nil {
		return false
	}
	return slices.ContainsFunc(n.actions.targets, func(to target) bool {
		return !isTerminal(to.group) && g.groups[to.group] == n.group && g.follow(i, to) == i
	})
}
