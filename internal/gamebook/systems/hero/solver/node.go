package solver

import (
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve/live"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// A node is a state in which the book waits for the reader, for every Endurance and Magic at once.
type node struct {
	*stem
	*ways        // nil until it is explored, and for good if it is too large
	loose  int32 // money
	parent int32 // on a shortest way here
}

// A stem is the nodes that differ only in loose money. Where no step can ask about that, they share their ways.
type stem struct {
	key
	shape  tactics.Shape
	purses []int32 // in order
	nodes  []int32 // for each purse
	shared *ways
}

// ways are what can be done in a node.
type ways struct {
	options []option
	bout    *bout
	next    []arrival // where all their edges lead, each once
}

// An option is a move, perhaps with gear to put to use first.
type option struct {
	move  move
	gear  tactics.Pack
	edges []edge
}

// move is a [play.Move], kept small.
type move struct {
	verb       unique.Handle[play.Verb]
	index, who int16
	magic      bool
}

func packMove(m play.Move) move {
	return move{unique.Make(m.Verb), int16(m.Index), int16(m.Who), m.Boost}
}

func (m move) unpack() play.Move {
	return play.Move{Verb: m.verb.Value(), Index: int(m.index), Who: int(m.who), Boost: m.magic}
}

// An edge is one way that the dice can fall.
type edge struct {
	arrival
	chance float64
	*passage
}

// An arrival is a stem or one of the ends below, with the loose money that is earned or spent on the way.
type arrival struct{ to, earns int32 }

// The ends.
const (
	victory int32 = -1 - iota
	defeat
	neutral
	dead
	unsearched // the rest of a step that can go too many ways
)

var ends = map[book.Ending]int32{book.Victory: victory, book.Defeat: defeat, book.Neutral: neutral}

// edges yields those of the options, and then those of the fight.
func (w *ways) edges(yield func(*edge) bool) {
	var lists [][]edge
	for _, o := range w.options {
		lists = append(lists, o.edges)
	}
	if w.bout != nil {
		lists = append(lists, w.bout.exits...)
	}
	for _, edges := range lists {
		for i := range edges {
			if !yield(&edges[i]) {
				return
			}
		}
	}
}

// A space is the nodes that a hero can come to. The first is the shut book, whose one option opens it.
type space struct {
	nodes []node
	stems []*stem
	index map[*place]map[key]int32 // a small map is a quick one
	size  int                      // of all that is held, in bytes, roughly
	// plenty is money that never runs out again, or 0. It keeps a loose search finite where money can be farmed.
	plenty int32
}

func (g *space) stemOf(k key) int32 {
	return remember(remember(g.index, k.place, func() map[key]int32 { return map[key]int32{} }), k, func() int32 {
		most := k.seldom.Value().max
		g.stems, g.size = append(g.stems, &stem{key: k, shape: tactics.Shape{Endurance: most.Endurance, Magic: most.Magic}}), g.size+400
		return int32(len(g.stems) - 1)
	})
}

// follow gives the node or the end that an arrival is from a node. It adds the node if that is new.
func (g *space) follow(from int32, a arrival) int32 {
	if a.to < 0 {
		return a.to
	}
	s, had := g.stems[a.to], g.nodes[from].loose
	loose := had + a.earns
	if g.plenty > 0 && (loose > g.plenty || had == g.plenty && loose > 0) {
		loose = g.plenty
	}
	loose = int32(live.Cap(int(loose), s.money))
	at, known := slices.BinarySearch(s.purses, loose)
	if !known {
		s.purses, s.nodes = slices.Insert(s.purses, at, loose), slices.Insert(s.nodes, at, int32(len(g.nodes)))
		g.nodes, g.size = append(g.nodes, node{stem: s, loose: loose, parent: from}), g.size+120+8*s.shape.Cells()
	}
	return s.nodes[at]
}

// find gives the node of a state, and reports if there is one.
func (g *space) find(k key, loose rules.Money) (int32, bool) {
	if i, known := g.index[k.place][k]; known {
		if at, known := slices.BinarySearch(g.stems[i].purses, int32(live.Cap(int(loose), k.money))); known {
			return g.stems[i].nodes[at], true
		}
	}
	return 0, false
}

// next adds to a list the nodes that a node leads to.
func (g *space) next(i int32, list []int32) []int32 {
	if w := g.nodes[i].ways; w != nil {
		for _, a := range w.next {
			list = append(list, g.follow(i, a))
		}
	}
	return list
}

// loops reports if a strongly connected part has a way round. One node can, in any section, by a chore that changes nothing.
func (g *space) loops(part []int32) bool {
	i, n := part[0], g.nodes[part[0]]
	return len(part) > 1 || n.ways != nil && slices.ContainsFunc(n.next, func(a arrival) bool {
		return a.to >= 0 && g.stems[a.to] == n.stem && g.follow(i, a) == i
	})
}
