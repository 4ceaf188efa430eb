package tactics

import (
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
)

// magicLevels counts the amounts of Magic that the rules can tell apart in one action: 0, 1, and 2 or more.
const magicLevels = 3

func magicLevel(magic int) int { return min(magic, magicLevels-1) }

// A Pack is the hero's belongings, and says which of them are in use.
type Pack = immutable.List[hero.Carried]

// An Exit is how a fight ends, and what it leaves. Loot is not taken.
type Exit struct {
	Stage hero.Stage
	Party immutable.List[hero.Companion]
	Pack  Pack
	Honor int
}

// A Choice is an action, or a change of weapons when the shooting ends.
type Choice struct {
	hero.Action
	Pack Pack // set if the verb is Rearm
}

// Rearm is the verb of a change of weapons.
const Rearm hero.Verb = "rearm"

// A position is everything that a fight can change, except the hero's Endurance and Magic.
type position struct {
	fight hero.Fight
	party immutable.List[hero.Companion]
	pack  Pack
	honor int
}

func positionOf(f *hero.Fight, s *hero.Sheet) position {
	return position{fight: *f, party: s.Party, pack: s.Pack, honor: s.Honor.Value}
}

// withoutLoot strips the foes of what they drop, so that winning does not change the hero's pack.
func withoutLoot(foes immutable.List[hero.Foe]) immutable.List[hero.Foe] {
	list := foes.Slice()
	for i, foe := range list {
		list[i] = hero.Foe{Fighter: foe.Fighter}
	}
	return immutable.ListOf(list...)
}

// A Graph is every position that a fight can come to, and the chances that lead from one to another. Its vertices are
// nodes, where the fight goes on, and exits, where it is over. It is immutable.
type Graph struct {
	Exits []Exit

	nodes     []node
	turns     [][]vertex // the nodes of each turn, the last attack first
	vertices  map[position]vertex
	schedules [magicLevels]schedule
}

// A vertex names a node or an exit. Nodes count up from 0 and exits down from -1, so that the search can number both
// before it knows how many there are of either.
type vertex int32

// startNode is where the fight stood when it was charted.
const startNode vertex = 0

// exitVertex names Graph.Exits[i].
func exitVertex(i int) vertex { return vertex(-1 - i) }

func (v vertex) isNode() bool { return v >= 0 }

// A node is a position in which the fight goes on.
type node struct {
	options   [magicLevels][]option
	death     vertex // the exit if the hero dies here
	turn      int32  // an index in Graph.turns
	order     int    // within the turn; a later attack has a higher number
	isDefence bool   // the hero is choosing whether to spend Magic against a blow
}

// An option is one choice at a node, with what can come of it.
type option struct {
	choice Choice
	within []edge // stay in the same turn and cell: nobody is hurt and nothing is spent
	onward []edge // all the others
}

// An edge is one result of an option.
type edge struct {
	to     vertex
	damage int32 // to the hero
	chance float64
}

// Size counts the positions in which the fight goes on.
func (g *Graph) Size() int { return len(g.nodes) }

// A table of values has a row for each cell and a column for each vertex. columns gives its width.
func (g *Graph) columns() int { return len(g.Exits) + len(g.nodes) }

// column gives a vertex's column, counting from 0. The exits come first.
func (g *Graph) column(v vertex) int32 { return int32(v) + int32(len(g.Exits)) }
