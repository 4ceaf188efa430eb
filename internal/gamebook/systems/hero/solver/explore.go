package solver

import (
	"context"
	"slices"
	"unique"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An explorer charts every state that a hero can come to, by driving the engine.
type explorer struct {
	*chart
	space
	arena
	// loosely explores for any hero at all: every result of a check or fight, and of a comparison with a score, can happen.
	loosely bool
	rich    bool // the node that is being expanded has plenty
	// toPlay keeps each fight's plan as it is found. That takes memory, and saves time if the solution is to be followed.
	toPlay   bool
	midFight rules.Fight // if the search starts in one
	tooMany  string      // says which fight or step was not searched whole

	before, after *play.Game // kept here, so that they are not allocated for each step
	chance        scene.Chance
	watch         play.Watch
	entered       []*book.Section
	marks         []int // how many changes had been made when each section was entered
	scene         *scene.Scene
	vitals        []scene.PoolChange
	scratch       []byte
	lastSeldom    unique.Handle[seldom]
	sets          map[sight[immutable.Set]]immutable.Set
	doneSets      map[sight[play.Marks]]play.Marks
	packs         map[sight[tactics.Pack]]tactics.Pack
	results       map[sight[book.Result]]book.Result
	passages      map[string]*passage
}

func newExplorer(c *chart, loosely bool) *explorer {
	e := &explorer{
		chart: c, loosely: loosely, results: map[sight[book.Result]]book.Result{}, lastSeldom: unique.Make(seldom{}), vitals: make([]scene.PoolChange, 0, 16),
		sets: map[sight[immutable.Set]]immutable.Set{}, packs: map[sight[tactics.Pack]]tactics.Pack{}, passages: map[string]*passage{}, arena: newArena(),
	}
	e.before = newGame()
	e.after = newGame()
	e.doneSets = map[sight[play.Marks]]play.Marks{}
	e.index = map[*place]map[key]int32{}
	e.nodes = []node{{stem: &stem{key: key{place: &place{Section: &book.Section{}}, seldom: e.lastSeldom}}, ways: &ways{}}}
	e.watch.Entered = func(s *book.Section) { e.entered, e.marks = append(e.entered, s), append(e.marks, len(e.scene.Pools)) }
	if loosely {
		e.watch.Compared, e.plenty = e.guess, int32(c.ceiling)
	}
	return e
}

// open adds a way into the book: a step from a game that stands outside the space.
func (e *explorer) open(g *play.Game, step func(*play.Game, *scene.Scene)) {
	s, shut := &hero.StateOf(g).Hero, e.nodes[0]
	if g.Watch = &e.watch; e.loosely {
		s.Now.Endurance, s.Max.Endurance = spare, spare
	} else {
		shut.shape = tactics.Shape{Endurance: s.Max.Endurance, Magic: s.Max.Magic}
	}
	sp := span{shape: shut.shape, cell: shut.shape.Cell(s.Now.Endurance, s.Now.Magic)}
	shut.options = append(shut.options, option{edges: e.edges(shut, g, sp, step)})
	e.link(0)
}

// begin opens the book for a hero.
func (e *explorer) begin(sheet rules.Sheet) {
	e.open(play.New(e.Book, &hero.State{Hero: sheet}), (*play.Game).Begin)
}

// link lists where a node's ways lead, and adds those nodes.
func (e *explorer) link(i int32) {
	w := e.nodes[i].ways
	if w.next == nil || i == 0 {
		for edge := range w.edges {
			if edge.to >= 0 && !slices.Contains(w.next, edge.arrival) {
				w.next = append(w.next, edge.arrival)
			}
		}
	}
	for _, a := range w.next {
		e.follow(i, a)
	}
}

// A book can let Endurance, Magic and money grow without end. A node past these is left unexplored.
const (
	maxVital = 500
	maxGrid  = 10_000
	maxPurse = int32(record.MaxNumber * rules.Coin)
)

// explore expands the nodes, nearest first, until none is left or the budget is spent. It reports if none is left.
func (e *explorer) explore(ctx context.Context, memory int) bool {
	whole := true
	for i := int32(1); int(i) < len(e.nodes); i++ {
		if e.size > memory || ctx.Err() != nil {
			return false
		}
		n := e.nodes[i]
		if n.shape.Cells() > maxGrid || max(n.shape.Endurance, n.shape.Magic) > maxVital && !e.loosely || n.loose > maxPurse {
			whole = false
			continue
		}
		if n.ways = n.shared; n.ways == nil {
			if n.ways = (&ways{}); !e.expandAll(ctx, n) {
				whole = false
				continue
			}
			if !n.asksMoney {
				n.shared = n.ways
			}
		}
		e.nodes[i] = n
		e.link(i)
	}
	return whole && e.tooMany == ""
}

// expandAll fills in a node's ways, and reports if they are small enough.
func (e *explorer) expandAll(ctx context.Context, n node) bool {
	fits := true
	for _, lost := range []bool{false, true} {
		if fits && (!lost || n.bout != nil) {
			e.each(n, lost, func(g *play.Game, sp span) { fits = fits && ctx.Err() == nil && e.expand(ctx, n, g, sp) })
		}
	}
	return fits
}

// expand adds a node's options for some cells.
func (e *explorer) expand(ctx context.Context, n node, g *play.Game, sp span) bool {
	add := func(m play.Move, gear tactics.Pack) {
		sp.magic = m.Boost || m.Verb == play.Follow && needsMagic(n.Links[m.Index])
		edges := e.edges(n, g, sp, func(g *play.Game, sc *scene.Scene) { g.Step(sc, m) })
		n.options, e.size = append(n.options, option{packMove(m), gear, edges}), e.size+80
	}
	test := g.Test()
	switch overloaded := hero.StateOf(g).Hero.Overloaded(); {
	case overloaded:
	case e.loosely:
		if !e.expandLoosely(n, g, sp) {
			return false
		}
	case hero.StateOf(g).Fighting():
		if !e.expandFight(ctx, n, g, sp) {
			return false
		}
	case test == nil:
		for _, m := range g.Ways() {
			add(m, tactics.Pack{})
		}
	case isRoll(test):
		e.expandRoll(n, g, sp)
	default:
		check, _ := hero.StateOf(g).Check(g)
		ways := g.Ways()
		for _, gear := range e.gearFor(check, &hero.StateOf(g).Hero) {
			hero.StateOf(g).Hero.Pack = gear
			for _, m := range ways {
				if !m.Boost || sp.shape.Magic > 0 {
					add(m, gear)
				}
			}
		}
		hero.StateOf(g).Hero.Pack = n.pack
	}
	if !sp.lost && e.hasChores(n, &hero.StateOf(g).Hero) {
		for _, m := range g.Chores() {
			if e.counts(n, g, m) {
				add(m, tactics.Pack{})
			}
		}
	}
	return true
}

func isRoll(test *book.Rule) bool {
	_, ok := test.Effect.(book.Roll)
	return ok
}

// counts reports if a chore is a decision of best play. A reader may also throw away what the book asks about.
func (e *explorer) counts(n node, g *play.Game, m play.Move) bool {
	if g.State.Purpose(m) == play.Useful {
		return true
	}
	return e.loosely && m.Verb == hero.Drop && n.asksAbout(hero.StateOf(g).Hero.Pack.At(m.Index).Name)
}

// expandRoll takes a roll once for each set of links that it can open.
func (e *explorer) expandRoll(n node, g *play.Game, sp span) {
	roll, _ := g.Test().Effect.(book.Roll)
	var results []book.Result
	chances := map[book.Result]float64{}
	for _, total := range e.chance.Totals(roll.Dice) {
		result := e.likeResult(n.place, book.Total(total.Result))
		if chances[result] += total.Chance; !slices.Contains(results, result) {
			results = append(results, result)
		}
	}
	o := option{move: packMove(play.Move{Verb: play.Roll})}
	for _, result := range results {
		for _, way := range e.edges(n, g, sp, func(g *play.Game, sc *scene.Scene) { g.Settle(sc, result) }) {
			way.chance *= chances[result]
			o.edges = append(o.edges, way)
		}
	}
	n.options = append(n.options, o)
}

// hasChores saves listing them where there is nothing to use, buy, sell, inherit or lose.
func (e *explorer) hasChores(n node, s *rules.Sheet) bool {
	return e.loosely || n.trades || s.Overloaded() || s.Pack.Any(func(c rules.Carried) bool { return c.Use != "" }) ||
		s.Party.Any(func(c rules.Companion) bool { return !c.Alive() })
}
