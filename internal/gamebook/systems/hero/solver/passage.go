package solver

import (
	"encoding/binary"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A passage is the sections that an edge enters, and what it makes of each Endurance and Magic. Edges share them.
//
// A step is taken once, by a probe who has Endurance and Magic to spare. The scene lists what the step did to those, and
// doing the same to each real Endurance and Magic gives its passage.
type passage struct {
	cells    []int32 // a cell of the next node's grid, or closed, or dying-i for a death after entering i sections
	sections []*book.Section
	gains    riches // only a loose search counts them
}

const (
	closed = -1
	dying  = -2
)

// spare is what a probe has over the real Endurance and Magic.
const spare = 5000

// A span is the cells that one run of a step stands for.
type span struct {
	shape tactics.Shape
	cell  int  // or every for a probe
	magic bool // the step needs some
	lost  bool // the hero has lost a fight, and has no Endurance
}

const every = -1

// at gives a sheet with only a cell's Endurance and Magic, and reports if the step is open to it.
func (sp span) at(cell int) (s rules.Sheet, open bool) {
	s.Max.Endurance, s.Max.Magic = sp.shape.Endurance, sp.shape.Magic
	s.Now.Endurance, s.Now.Magic = sp.shape.At(cell)
	return s, (sp.cell == every || sp.cell == cell) && s.Dead() == sp.lost && (s.HasMagic() || !sp.magic)
}

// anywhere gives the passage of a step that is not followed.
func (sp span) anywhere() *passage {
	p := &passage{cells: make([]int32, sp.shape.Cells())}
	for cell := range p.cells {
		if _, open := sp.at(cell); !open {
			p.cells[cell] = closed
		}
	}
	return p
}

// each calls take with the game as a probe, or if the place asks about Endurance or Magic, once for each.
func (e *explorer) each(n node, lost bool, take func(*play.Game, span)) {
	e.restore(e.before, n)
	g, shape := e.before, n.shape
	if e.midFight.Begun() && n.parent == 0 {
		hero.StateOf(g).Fight = e.midFight
	}
	if e.rich = n.loose == e.plenty; e.loosely && !n.purse {
		hero.StateOf(g).Hero.Purse.Loose = rules.Money(e.plenty) // so that losses count against gains
	}
	if s := &hero.StateOf(g).Hero; !n.asksVitals || e.loosely {
		s.Max.Endurance, s.Max.Magic = s.Max.Endurance+spare, s.Max.Magic+spare
		s.Now.Endurance, s.Now.Magic = s.Max.Endurance, s.Max.Magic
		take(g, span{shape: shape, cell: every, lost: lost})
		return
	}
	for cell := range shape.Cells() {
		if hero.StateOf(g).Hero.Now.Endurance, hero.StateOf(g).Hero.Now.Magic = shape.At(cell); (hero.StateOf(g).Hero.Now.Endurance == 0) == lost {
			take(g, span{shape: shape, cell: cell, lost: lost})
		}
	}
}

func (e *explorer) passage(sp span, after *play.Game, gains riches) *passage {
	id := e.scratch[:0]
	number := func(n int) { id = binary.AppendVarint(id, int64(n)) }
	flags := func(a, b bool) { number(boolInt(a) + 2*boolInt(b)) }
	for _, n := range [...]int{sp.shape.Endurance, sp.shape.Magic, sp.cell, gains[0], gains[1], gains[2], len(e.entered)} {
		number(n)
	}
	flags(sp.magic, sp.lost)
	for i, s := range e.entered {
		number(s.Line)
		number(e.marks[i])
	}
	for _, c := range e.scene.Pools {
		id = append(id, c.Box...)
		number(c.Delta)
		flags(c.Nonlethal, c.Spares)
	}
	e.scratch = id
	p := e.passages[string(id)]
	if p == nil {
		p = &passage{sections: slices.Clone(e.entered), cells: make([]int32, sp.shape.Cells()), gains: gains}
		for cell := range p.cells {
			p.cells[cell] = e.replay(sp, cell, after)
		}
		e.passages[string(id)], e.size = p, e.size+4*len(p.cells)+8*len(p.sections)+len(id)+100
	}
	return p
}

// replay does what the step did to one real Endurance and Magic.
func (e *explorer) replay(sp span, cell int, after *play.Game) int32 {
	s, open := sp.at(cell)
	switch {
	case e.loosely:
		return int32(cell)
	case !open:
		return closed
	}
	quiet := &scene.Scene{Quiet: true}
	for i, change := range e.scene.Pools {
		if s.Apply(quiet, change); s.Dead() {
			entered, _ := slices.BinarySearch(e.marks, i+1)
			return int32(dying - entered)
		}
	}
	if s.Dead() {
		return dying
	}
	return int32(tactics.Shape{Endurance: hero.StateOf(after).Hero.Max.Endurance}.Cell(s.Now.Endurance, s.Now.Magic))
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}
