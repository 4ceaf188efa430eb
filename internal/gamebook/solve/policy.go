package solve

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A fightPlan is the best choices in one node's fight.
type fightPlan struct {
	tactics.Plan
	solution            *Solution
	spares, honorCounts bool
}

// Policy gives best play for one game at a time. Where the solution knows nothing, it has no move.
func (s *Solution) Policy(ctx context.Context) play.Policy {
	var plan *fightPlan
	var rearming tactics.Pack
	return func(g *play.Game) (play.Move, bool) {
		if g.Fight.Begun() {
			return plan.move(g, &rearming)
		}
		v := s.valuer
		i, known := v.find(v.keyOf(g), g.Hero.Purse.Loose)
		if !known { // the solver went straight through here
			ways := g.Ways()
			return append(ways, play.Move{})[0], len(ways) == 1
		}
		n := v.nodes[i]
		if g.Hero.Overloaded() && n.pack.Len() < g.Hero.Pack.Len() {
			return play.Move{Verb: play.Drop, Index: g.Hero.Pack.Index(func(c hero.Carried) bool { return !n.pack.Any(sameItem(c)) })}, true
		}
		switch choice := s.choice(ctx, i, &g.Hero); {
		case choice == noChoice:
			return play.Move{}, false
		case choice >= firstGear:
			if m, needed := s.toWear(g, n.bout.packs[choice-firstGear]); needed {
				return m, true
			}
			plan = s.planFor(i, choice-firstGear)
			return plan.move(g, &rearming)
		default:
			o := n.options[choice-firstWay]
			if m, needed := s.toWear(g, o.gear); needed && !o.gear.Empty() {
				return m, true
			}
			return inFullPack(o.move.unpack(), n.pack, &g.Hero), true
		}
	}
}

// choice gives the best one at a node, for a hero's Endurance and Magic.
func (s *Solution) choice(ctx context.Context, i int32, h *hero.Sheet) int {
	v := s.valuer
	v.choices[i] = v.desks[0].choicesAt(ctx, i)
	return int(v.choices[i][v.nodes[i].shape.Cell(h.Now.Endurance, h.Now.Magic)])
}

func sameItem(c hero.Carried) func(hero.Carried) bool {
	return func(other hero.Carried) bool { return other.Item == c.Item }
}

// inFullPack finds a move's item among those that the solver has forgotten.
func inFullPack(m play.Move, known tactics.Pack, s *hero.Sheet) play.Move {
	if m.Verb == play.Use || m.Verb == play.Drop || m.Verb == play.Sell {
		m.Index = s.Pack.Index(sameItem(known.At(m.Index)))
	}
	return m
}

// toWear gives the next change of gear on the way to an outfit, and reports if one is needed.
func (s *Solution) toWear(g *play.Game, want tactics.Pack) (play.Move, bool) {
	m := remember(s.changes, change{g.Hero.Pack, want, g.Fight.Begun()}, func() play.Move { return nextChange(g, want) })
	return m, m.Verb != ""
}

type change struct {
	from, to tactics.Pack
	inFight  bool
}

func nextChange(g *play.Game, want tactics.Pack) play.Move {
	worn := func(pack tactics.Pack) []hero.Carried {
		return slices.DeleteFunc(pack.Slice(), func(c hero.Carried) bool { return !c.InUse || !c.Equippable() || !want.Any(sameItem(c)) })
	}
	if slices.Equal(worn(g.Hero.Pack), worn(want)) {
		return play.Move{}
	}
	all := outfits(g.Hero, g.Fight.AllowsChanging)
	at := slices.IndexFunc(all, func(o outfit) bool { return slices.Equal(worn(o.pack), worn(want)) })
	if at < 0 {
		return play.Move{}
	}
	for all[at].from != 0 {
		at = all[at].from
	}
	return play.Move{Verb: play.Equip, Index: all[at].item}
}

func (s *Solution) planFor(i int32, outfit int) *fightPlan {
	m := s.valuer.nodes[i].bout.match
	sheet := m.sheet
	sheet.Pack = m.packs[outfit]
	return &fightPlan{s.valuer.desks[0].plan(i, outfit), s, shoots(&m.fight, &sheet), m.sheet.Honor != record.Bar{}}
}

func (p *fightPlan) move(g *play.Game, rearming *tactics.Pack) (play.Move, bool) {
	if !rearming.Empty() {
		if m, needed := p.solution.toWear(g, *rearming); needed {
			return m, true
		}
	}
	f, s := g.Fight, g.Hero
	if s.Pack = inHand(s.Pack, p.spares); !p.honorCounts {
		s.Honor = record.Bar{}
	}
	f.Rearming, *rearming = f.Rearming && rearming.Empty(), tactics.Pack{}
	choice, known := p.Choice(f, &s)
	switch {
	case !known:
		choice.Action = g.Fight.Plain(&g.Hero, true)
	case choice.Verb == tactics.Rearm:
		*rearming = choice.Pack
		return p.move(g, rearming)
	}
	return play.Move{Verb: choice.Verb, Index: choice.Target, Magic: choice.Magic}, true
}

// A Hint is the best move in a game, and the chance of victory with best play from there.
type Hint struct {
	play.Move
	Victory float64
}

// ErrNoHint is the answer where the book is too large to solve within the budget, or no move is open.
var ErrNoHint = errors.New("there is no hint to give here")

// Hint solves the book from where a game stands. In a fight that has begun it solves the rest of that fight too.
func (s *Solver) Hint(ctx context.Context, g play.Game) (Hint, error) {
	if g.Here() == nil || g.OwnFight || g.OwnCheck != (hero.Check{}) || g.Outcome() != "" {
		return Hint{}, ErrNoHint
	}
	e := newExplorer(s.chart, false)
	if e.open(g, func(*play.Game, *scene.Scene) {}); g.Fight.Begun() {
		clear(e.index) // coming back to the section is another state
		e.midFight, e.nodes[1].pack = g.Fight, g.Hero.Pack
	}
	ctx, cancel := context.WithTimeout(ctx, s.Budget.Time)
	defer cancel()
	if !e.explore(ctx, s.Budget.Memory) {
		return Hint{}, ErrNoHint
	}
	solution := e.solution(ctx, g.Hero, runtime.GOMAXPROCS(0), true)
	if !solution.Exact {
		return Hint{}, ErrNoHint
	}
	policy := solution.Policy(ctx)
	if g.Fight.Begun() {
		plan := solution.planFor(1, solution.choice(ctx, 1, &g.Hero)-firstGear)
		policy = func(g *play.Game) (play.Move, bool) { return plan.move(g, new(tactics.Pack)) }
	}
	m, ok := policy(&g)
	if !ok {
		return Hint{}, ErrNoHint
	}
	return Hint{m, solution.Victory}, nil
}
