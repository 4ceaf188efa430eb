package solve

import (
	"context"
	"encoding/binary"
	"slices"
	"strconv"
	"unique"

	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/tactics"
)

// A node is a state in which the book waits for the reader, for every Endurance and Magic at once.
type node struct {
	key
	options []option
	bout    *bout
	parent  int32 // on a shortest way here
	open    bool  // it is not explored yet
}

// An option is a move, perhaps with gear to put to use first.
type option struct {
	move  move
	gear  tactics.Pack
	edges []edge
}

// move is a [play.Move], kept small.
type move struct {
	verb       unique.Handle[hero.Verb]
	index, who int16
	magic      bool
}

func packMove(m play.Move) move {
	return move{unique.Make(m.Verb), int16(m.Index), int16(m.Who), m.Magic}
}

func (m move) unpack() play.Move {
	return play.Move{Verb: m.verb.Value(), Index: int(m.index), Who: int(m.who), Magic: m.magic}
}

// An edge is one way that the dice can fall.
type edge struct {
	to     int32 // a node, or one of the ends below
	gains  int8  // above 0 if it brings money or a higher maximum, and below if it costs any
	chance float64
	*passage
}

// The ends, as edges name them.
const (
	victory int32 = -1 - iota
	defeat
	neutral
	dead
)

var ends = map[book.Ending]int32{book.Victory: victory, book.Defeat: defeat, book.Neutral: neutral}

// A passage is the sections that an edge enters, and what it makes of each Endurance and Magic. Edges share them.
type passage struct {
	cells    []int32 // a cell of the next node's grid, or closed, or dying-i for a death after entering i sections
	sections []*book.Section
}

const (
	closed = -1
	dying  = -2
)

// An explorer charts every state that a hero can come to, by driving the engine.
//
// A step is taken once, by a probe who has Endurance and Magic to spare. The scene lists what the step did to those, and
// doing the same to each real Endurance and Magic gives its passage.
type explorer struct {
	*chart
	// loosely explores for any hero at all: every result of a check or fight, and of a comparison with a score, can happen.
	loosely bool

	midFight hero.Fight // of the first node, if the search starts in one

	nodes []*node
	index map[*place]map[key]int32 // a small map is a quick one
	start []edge
	size  int // of all that is held, in bytes, roughly

	before, after play.Game // kept here, so that they are not allocated for each step
	chance        hero.Chance
	watch         play.Watch
	entered       []*book.Section
	marks         []int // how many changes had been made when each section was entered
	scene         *hero.Scene
	vitals        []hero.VitalChange
	scratch       []byte
	lastSeldom    unique.Handle[seldom]
	sets          map[sight[hero.Set]]hero.Set
	packs         map[sight[tactics.Pack]]tactics.Pack
	results       map[sight[book.Result]]book.Result
	passages      map[string]*passage
	arena
}

// spare is what a probe has over the real Endurance and Magic.
const spare = 5000

func newExplorer(c *chart, loosely bool) *explorer {
	e := &explorer{
		chart: c, loosely: loosely, index: map[*place]map[key]int32{}, results: map[sight[book.Result]]book.Result{}, lastSeldom: unique.Make(seldom{}), vitals: make([]hero.VitalChange, 0, 16),
		sets: map[sight[hero.Set]]hero.Set{}, packs: map[sight[tactics.Pack]]tactics.Pack{}, passages: map[string]*passage{}, arena: newArena(),
	}
	e.watch.Entered = func(s *book.Section) { e.entered, e.marks = append(e.entered, s), append(e.marks, len(e.scene.Vitals)) }
	if loosely {
		e.watch.Compared = e.guess
	}
	return e
}

// A span is the cells that one run of a step stands for.
type span struct {
	shape tactics.Shape
	cell  int  // or every for a probe
	magic bool // the step needs some
	lost  bool // the hero has lost a fight, and has no Endurance
}

const every = -1

// each calls take with the game as a probe, or if the place asks about Endurance or Magic, once for each.
func (e *explorer) each(n *node, lost bool, take func(*play.Game, span)) {
	e.before = e.game(n.key)
	g, shape := &e.before, n.shape()
	if e.midFight.Begun() && n.parent < 0 {
		g.Fight = e.midFight
	}
	if s := &g.Hero; !n.asksVitals || e.loosely {
		s.Max.Endurance, s.Max.Magic = s.Max.Endurance+spare, s.Max.Magic+spare
		s.Now.Endurance, s.Now.Magic = s.Max.Endurance, s.Max.Magic
		take(g, span{shape: shape, cell: every, lost: lost})
		return
	}
	for cell := range shape.Cells() {
		if g.Hero.Now.Endurance, g.Hero.Now.Magic = shape.At(cell); (g.Hero.Now.Endurance == 0) == lost {
			take(g, span{shape: shape, cell: cell, lost: lost})
		}
	}
}

// edges takes a step every way that it can go.
func (e *explorer) edges(from int32, before *play.Game, sp span, step func(*play.Game, *hero.Scene)) (edges []edge) {
	g := &e.after
	e.chance.Each(func(sc *hero.Scene) {
		*g = *before
		sc.Vitals, e.scene, e.entered, e.marks = e.vitals[:0], sc, e.entered[:0], e.marks[:0]
		if step(g, sc); from >= 0 && g.Result != "" && len(e.entered) == 0 {
			e.followOnly(e.nodes[from], g, sc)
		}
	}, func(chance float64) {
		next := edge{chance: chance, gains: gains(&before.Hero, &g.Hero)}
		if s := &g.Hero; sp.cell == every {
			s.Max.Endurance, s.Max.Magic = s.Max.Endurance-spare, max(0, s.Max.Magic-spare)
		}
		next.to, next.passage = e.reach(from, g), e.passage(sp, g)
		if i := slices.IndexFunc(edges, func(old edge) bool { return old.to == next.to && old.passage == next.passage }); i >= 0 {
			edges[i].chance += chance
		} else {
			edges, e.size = append(edges, next), e.size+32
		}
	})
	return edges
}

// followOnly follows the one link that a result leaves, if there is nothing else to do. That saves most of the nodes.
func (e *explorer) followOnly(n *node, g *play.Game, sc *hero.Scene) {
	if g.Outcome() != "" || e.hasChores(n, &g.Hero) {
		return
	}
	var only *book.Link
	for link := range g.Links() {
		if only != nil || link.Special || !g.Open(link) {
			return
		}
		only = link
	}
	if only != nil {
		g.Step(sc, play.Move{Verb: play.Follow, Index: only.Index})
	}
}

func gains(before, after *hero.Sheet) int8 {
	worth := func(s *hero.Sheet) int { return int(s.Purse.Loose) + s.Purse.Gold*int(hero.GoldCoin) + s.Max.Total() }
	return int8(max(-1, min(1, worth(after)-worth(before))))
}

// reach gives the node or the end that a game has come to.
func (e *explorer) reach(from int32, g *play.Game) int32 {
	switch {
	case g.Hero.Dead() || g.Hero.Max.Endurance <= 0 && !e.loosely:
		return dead
	case g.Ending != "":
		return ends[g.Ending]
	}
	k := e.keyOf(g)
	if e.loosely && (hero.Money(k.loose) > e.ceiling || from >= 0 && hero.Money(e.nodes[from].loose) == e.ceiling && k.loose > 0) {
		k.loose = int32(e.ceiling) // and there it stays, or money that can be farmed would make the search endless
	}
	index := remember(e.index, k.place, func() map[key]int32 { return map[key]int32{} })
	at, known := index[k]
	if !known {
		at, e.nodes, e.size = int32(len(e.nodes)), append(e.nodes, &node{key: k, parent: from, open: true}), e.size+400
		index[k] = at
	}
	return at
}

func (e *explorer) passage(sp span, after *play.Game) *passage {
	id := e.scratch[:0]
	number := func(n int) { id = binary.AppendVarint(id, int64(n)) }
	flags := func(a, b bool) { number(boolInt(a) + 2*boolInt(b)) }
	number(sp.shape.Endurance)
	number(sp.shape.Magic)
	number(sp.cell)
	flags(sp.magic, sp.lost)
	number(len(e.entered))
	for i, s := range e.entered {
		number(s.Line)
		number(e.marks[i])
	}
	for _, c := range e.scene.Vitals {
		id = append(id, c.Box...)
		number(c.Delta)
		flags(c.Nonlethal, c.Spares)
	}
	if e.scratch = id; e.passages[string(id)] == nil {
		p := &passage{sections: slices.Clone(e.entered), cells: make([]int32, sp.shape.Cells())}
		for cell := range p.cells {
			p.cells[cell] = e.replay(sp, cell, after)
		}
		e.passages[string(id)], e.size = p, e.size+4*len(p.cells)+100
	}
	return e.passages[string(id)]
}

// replay does what the step did to one real Endurance and Magic.
func (e *explorer) replay(sp span, cell int, after *play.Game) int32 {
	s := hero.Sheet{Max: hero.Scores{Endurance: sp.shape.Endurance, Magic: sp.shape.Magic}}
	s.Now.Endurance, s.Now.Magic = sp.shape.At(cell)
	switch {
	case e.loosely:
		return int32(cell)
	case sp.cell != every && sp.cell != cell, s.Dead() != sp.lost, sp.magic && !s.HasMagic():
		return closed
	}
	quiet := &hero.Scene{Quiet: true}
	for i, change := range e.scene.Vitals {
		if s.Apply(quiet, change); s.Dead() {
			entered, _ := slices.BinarySearch(e.marks, i+1)
			return int32(dying - entered)
		}
	}
	if s.Dead() {
		return dying
	}
	return int32(tactics.Shape{Endurance: after.Hero.Max.Endurance}.Cell(s.Now.Endurance, s.Now.Magic))
}

// begin opens the book for a hero.
func (e *explorer) begin(sheet hero.Sheet) {
	g, sp := play.Game{Book: e.Book, State: play.State{Hero: sheet}, Watch: &e.watch}, span{}
	sp.shape = tactics.Shape{Endurance: sheet.Max.Endurance, Magic: sheet.Max.Magic}
	if sp.cell = sp.shape.Cell(sheet.Now.Endurance, sheet.Now.Magic); e.loosely {
		g.Hero.Now.Endurance, g.Hero.Max.Endurance = spare, spare
	}
	e.start = append(e.start, e.edges(-1, &g, sp, (*play.Game).Begin)...)
}

// explore expands the nodes, nearest first, until none is left or the budget is spent. It reports if none is left.
func (e *explorer) explore(ctx context.Context, memory int) bool {
	whole := true
	for i := int32(0); int(i) < len(e.nodes); i++ {
		if e.size > memory || i%64 == 0 && ctx.Err() != nil {
			return false
		}
		n := e.nodes[i]
		n.open = n.shape().Cells() > maxGrid
		for _, lost := range []bool{false, true} {
			if !n.open && (!lost || n.bout != nil) {
				e.each(n, lost, func(g *play.Game, sp span) { e.expand(ctx, i, n, g, sp) })
			}
		}
		whole = whole && !n.open
	}
	return whole
}

// maxGrid bounds Endurance times Magic, which a book can let grow without end.
const maxGrid = 10_000

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (e *explorer) waitsToFight(k key) bool {
	if !k.fights || k.seldom.Value().result != "" {
		return false
	}
	g := e.game(k)
	return g.Fighting() && !g.Hero.Overloaded()
}

// expand adds a node's options.
func (e *explorer) expand(ctx context.Context, i int32, n *node, g *play.Game, sp span) {
	add := func(g *play.Game, m play.Move, gear tactics.Pack) {
		sp.magic = m.Magic || m.Verb == play.Follow && n.Links[m.Index].Special
		edges := e.edges(i, g, sp, func(g *play.Game, sc *hero.Scene) { g.Step(sc, m) })
		n.options, e.size = append(n.options, option{packMove(m), gear, edges}), e.size+56
	}
	check, checking := g.Check()
	switch overloaded := g.Hero.Overloaded(); {
	case overloaded:
	case e.loosely:
		e.expandLoosely(i, n, g, sp)
	case g.Fighting():
		e.expandFight(ctx, i, n, g, sp)
	case checking:
		ways := g.Ways()
		for _, gear := range e.gearFor(check, &g.Hero) {
			g.Hero.Pack = gear
			for _, m := range ways {
				if !m.Magic || sp.shape.Magic > 0 {
					add(g, m, gear)
				}
			}
		}
		g.Hero.Pack = n.pack
	case g.Test() != nil:
		e.expandRoll(i, n, g, sp)
	default:
		for _, m := range g.Ways() {
			add(g, m, tactics.Pack{})
		}
	}
	if sp.lost || !e.hasChores(n, &g.Hero) {
		return
	}
	for _, m := range g.Chores() {
		if m.Verb != play.Equip && m.Verb != play.Give && (m.Verb != play.Drop || g.Hero.Overloaded() || e.loosely && n.has(fact{itemFact, g.Hero.Pack.At(m.Index).Name})) {
			add(g, m, tactics.Pack{})
		}
	}
}

// expandRoll takes a roll once for each set of links that it can open.
func (e *explorer) expandRoll(i int32, n *node, g *play.Game, sp span) {
	roll, _ := g.Test().Effect.(book.Roll)
	var results []book.Result
	chances := map[book.Result]float64{}
	for _, total := range e.chance.Totals(roll.Dice) {
		result := e.likeResult(n.place, book.Result(strconv.Itoa(total.Result)))
		if chances[result] += total.Chance; !slices.Contains(results, result) {
			results = append(results, result)
		}
	}
	o := option{move: packMove(play.Move{Verb: play.Roll})}
	for _, result := range results {
		for _, way := range e.edges(i, g, sp, func(g *play.Game, sc *hero.Scene) { g.Settle(sc, result) }) {
			way.chance *= chances[result]
			o.edges = append(o.edges, way)
		}
	}
	n.options = append(n.options, o)
}

// hasChores saves listing them where there is nothing to use, buy, sell, inherit or lose.
func (e *explorer) hasChores(n *node, s *hero.Sheet) bool {
	return e.loosely || n.trades || s.Overloaded() || s.Pack.Any(func(c hero.Carried) bool { return c.Use != "" }) ||
		s.Party.Any(func(c hero.Companion) bool { return !c.Alive() })
}
