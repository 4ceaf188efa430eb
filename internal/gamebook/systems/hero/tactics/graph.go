// Package tactics finds the exact odds of the hero's checks and fights, with the best choice at every turn. It holds no
// rule: it drives the rules through every way that the dice can fall.
//
// A fight's course depends on the hero's Endurance only through death, and on their Magic only through having none, one
// or more. So a [Graph] of everything else is charted once, and then solved for every Endurance and Magic together.
package tactics

import (
	"context"
	"errors"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// ErrTooLarge is the answer for a fight that can go too many ways.
var ErrTooLarge = errors.New("this fight can go too many ways for exact odds")

// The limits on one fight.
const (
	maxNodes = 100_000
	maxCells = 20_000_000 // nodes, times Endurance, times Magic
)

// A Pack is the hero's belongings, with those that are in use.
type Pack = immutable.List[hero.Carried]

// A position is a fight, and all else that it changes but the hero's Endurance and Magic.
type position struct {
	fight hero.Fight
	Exit
}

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

// A Graph is immutable.
type Graph struct {
	Exits []Exit
	nodes []node // from 0, where the fight stands
	turns [][]int32
	index map[position]int32

	programs [3]program // with no Magic, 1, and more
}

// Size counts the positions.
func (g *Graph) Size() int { return len(g.nodes) }

func (g *Graph) places() int { return len(g.Exits) + len(g.nodes) }

func (g *Graph) fits(shape Shape) bool { return g.places()*shape.Cells() <= maxCells }

// A node is a position. Exits have places in the same numbering, as ^i.
type node struct {
	options [3][]option // with no Magic, 1, and more
	lost    int32       // the exit if the hero falls here
	turn    int32
	rank    int // within the turn
	defends bool
}

type option struct {
	Choice
	loops []edge // to the same turn, with nothing lost or spent
	edges []edge
}

type edge struct {
	to, damage int32
	chance     float64
}

// A Charter charts fights. The zero Charter is ready to use, by one goroutine.
type Charter struct {
	// Loadouts lists the packs that a hero could change to when the shooting ends. If it is nil, they keep what they hold.
	Loadouts func(*hero.Sheet) []Pack
	chance   scene.Chance
}

// unhurt is more Endurance than any blow takes.
const unhurt = 1 << 20

// Chart follows a fight from where it stands, for a hero with up to the Magic that the sheet has.
func (c *Charter) Chart(ctx context.Context, fight hero.Fight, sheet hero.Sheet) (*Graph, error) {
	g := &Graph{index: map[position]int32{}}
	var queue []position
	turns := map[position]int32{}
	place := func(f *hero.Fight, s *hero.Sheet) int32 {
		p := positionOf(f, s)
		if f.Over() {
			p = position{Exit: p.Exit}
		}
		at, known := g.index[p]
		switch {
		case known:
			return at
		case f.Over():
			at, g.Exits = ^int32(len(g.Exits)), append(g.Exits, p.Exit)
		default:
			turn, known := turns[p.inTurn()]
			if !known {
				turn, g.turns = int32(len(g.turns)), append(g.turns, nil)
				turns[p.inTurn()] = turn
			}
			at, g.nodes, queue = int32(len(g.nodes)), append(g.nodes, node{turn: turn, rank: rank(f), defends: f.Stage == hero.Defence}), append(queue, p)
			g.turns[turn] = append(g.turns[turn], at)
		}
		g.index[p] = at
		return at
	}
	fight.Foes = withoutLoot(fight.Foes)
	place(&fight, &sheet)
	kinds := min(sheet.Now.Magic, 2) + 1
	for i := 0; i < len(queue); i++ {
		if len(queue) > maxNodes {
			return nil, ErrTooLarge
		} else if i%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		p := queue[i]
		sheet.Party, sheet.Pack, sheet.Honor.Value, sheet.Now.Endurance = p.Party, p.Pack, p.Honor, unhurt
		lost := place(&hero.Fight{Stage: hero.Lost}, &sheet)
		g.nodes[i].lost = lost
		for magic := range kinds {
			sheet.Now.Magic = magic
			options := c.options(&p.fight, &sheet, place)
			for j := range options {
				g.findLoops(&options[j], g.nodes[i].turn)
			}
			g.nodes[i].options[magic] = options
		}
	}
	order := g.sortTurns()
	for magic := range kinds {
		g.programs[magic] = g.compile(order, magic)
	}
	for _, n := range g.nodes {
		for _, options := range n.options {
			for i, o := range options {
				options[i] = option{Choice: o.Choice} // the programs have the rest
			}
		}
	}
	return g, nil
}

func positionOf(f *hero.Fight, s *hero.Sheet) position {
	return position{*f, Exit{f.Stage, s.Party, s.Pack, s.Honor.Value}}
}

func withoutLoot(foes immutable.List[hero.Foe]) immutable.List[hero.Foe] {
	list := foes.Slice()
	for i, foe := range list {
		list[i] = hero.Foe{Fighter: foe.Fighter}
	}
	return immutable.ListOf(list...)
}

// inTurn leaves out whose attack is next. Every other change is for good, so the only loops are within a turn.
func (p position) inTurn() position {
	if p.fight.Stage != hero.Ready {
		p.Stage, p.fight.Stage, p.fight.Actor, p.fight.Tried = "", "", 0, false
	}
	return p
}

func rank(f *hero.Fight) int {
	const many = 1000
	switch {
	case f.Stage == hero.AllyTurn:
		return 2 + f.Actor
	case f.Stage == hero.FoeTurn:
		return many + 2*f.Actor
	case f.Stage == hero.Defence:
		return many + 2*f.Actor + 1
	case f.Tried:
		return 1
	}
	return 0
}

func (c *Charter) options(fight *hero.Fight, sheet *hero.Sheet, place func(*hero.Fight, *hero.Sheet) int32) (options []option) {
	var f hero.Fight
	var s hero.Sheet
	for _, action := range fight.Actions(sheet) {
		o := option{Choice: Choice{Action: action}}
		var last position // a blow at the hero changes only their Endurance, so most ways end where the last did
		var to int32
		c.chance.Each(func(sc *scene.Scene) {
			f, s = *fight, *sheet
			f.Act(sc, &s, action)
		}, func(chance float64) {
			if p := positionOf(&f, &s); p != last {
				last, to = p, place(&f, &s)
			}
			damage := int32(unhurt - s.Now.Endurance)
			if i := slices.IndexFunc(o.edges, func(e edge) bool { return e.to == to && e.damage == damage }); i >= 0 {
				o.edges[i].chance += chance
			} else {
				o.edges = append(o.edges, edge{to, damage, chance})
			}
		})
		options = append(options, o)
	}
	if fight.Rearming && c.Loadouts != nil {
		for _, pack := range c.Loadouts(sheet) {
			if f, s = *fight, *sheet; pack != s.Pack {
				f.Rearming, s.Pack = false, pack
				options = append(options, option{Choice: Choice{hero.Action{Verb: Rearm}, pack}, edges: []edge{{place(&f, &s), 0, 1}}})
			}
		}
	}
	return options
}

func (g *Graph) findLoops(o *option, turn int32) {
	o.edges = slices.DeleteFunc(o.edges, func(e edge) bool {
		loops := !o.Magic && e.damage == 0 && e.to >= 0 && g.nodes[e.to].turn == turn
		if loops {
			o.loops = append(o.loops, e)
		}
		return loops
	})
}

// sortTurns lists each turn after all that it leads to, and puts its nodes last attack first.
func (g *Graph) sortTurns() (sorted []int32) {
	seen := make([]bool, len(g.turns))
	var visit func(turn int32)
	visit = func(turn int32) {
		seen[turn] = true
		for _, i := range g.turns[turn] {
			for _, options := range g.nodes[i].options {
				for _, o := range options {
					for _, e := range o.edges {
						if e.to >= 0 && !seen[g.nodes[e.to].turn] {
							visit(g.nodes[e.to].turn)
						}
					}
				}
			}
		}
		slices.SortFunc(g.turns[turn], func(a, b int32) int { return g.nodes[b].rank - g.nodes[a].rank })
		sorted = append(sorted, turn)
	}
	visit(0)
	return sorted
}
