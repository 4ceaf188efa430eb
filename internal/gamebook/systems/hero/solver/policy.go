package solver

import (
	"context"
	"runtime"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A fightPlan is the best choices in one node's fight.
type fightPlan struct {
	tactics.Plan
	solution            *search
	spares, honorCounts bool
}

// Policy is part of [solve.Search].
func (s *search) Policy(ctx context.Context) play.Policy {
	var plan *fightPlan
	var rearming tactics.Pack
	return func(g *play.Game) (play.Move, bool) {
		if hero.StateOf(g).Fight.Begun() {
			return plan.move(g, &rearming)
		}
		v := s.valuer
		i, known := v.find(v.keyOf(g), hero.StateOf(g).Hero.Purse.Loose)
		if !known { // the solver went straight through here
			ways := g.Ways()
			return append(ways, play.Move{})[0], len(ways) == 1
		}
		n := v.nodes[i]
		if hero.StateOf(g).Hero.Overloaded() && n.pack.Len() < hero.StateOf(g).Hero.Pack.Len() {
			return play.Move{Verb: hero.Drop, Index: hero.StateOf(g).Hero.Pack.Index(func(c rules.Carried) bool { return !n.pack.Any(sameItem(c)) })}, true
		}
		switch choice := s.choice(ctx, i, &hero.StateOf(g).Hero); {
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
			return inFullPack(o.move.unpack(), n.pack, &hero.StateOf(g).Hero), true
		}
	}
}

// choice gives the best one at a node, for a hero's Endurance and Magic.
func (s *search) choice(ctx context.Context, i int32, h *rules.Sheet) int {
	v := s.valuer
	v.choices[i] = v.desks[0].choicesAt(ctx, i)
	return int(v.choices[i][v.nodes[i].shape.Cell(h.Now.Endurance, h.Now.Magic)])
}

func sameItem(c rules.Carried) func(rules.Carried) bool {
	return func(other rules.Carried) bool { return other.Item == c.Item }
}

// inFullPack finds a move's item among those that the solver has forgotten.
func inFullPack(m play.Move, known tactics.Pack, s *rules.Sheet) play.Move {
	if m.Verb == play.Use || m.Verb == hero.Drop || m.Verb == hero.Sell {
		m.Index = s.Pack.Index(sameItem(known.At(m.Index)))
	}
	return m
}

// toWear gives the next change of gear on the way to an outfit, and reports if one is needed.
func (s *search) toWear(g *play.Game, want tactics.Pack) (play.Move, bool) {
	m := remember(s.changes, change{hero.StateOf(g).Hero.Pack, want, hero.StateOf(g).Fight.Begun()}, func() play.Move { return nextChange(g, want) })
	return m, m.Verb != ""
}

type change struct {
	from, to tactics.Pack
	inFight  bool
}

func nextChange(g *play.Game, want tactics.Pack) play.Move {
	worn := func(pack tactics.Pack) []rules.Carried {
		return slices.DeleteFunc(pack.Slice(), func(c rules.Carried) bool { return !c.InUse || !c.Equippable() || !want.Any(sameItem(c)) })
	}
	if slices.Equal(worn(hero.StateOf(g).Hero.Pack), worn(want)) {
		return play.Move{}
	}
	all := outfits(hero.StateOf(g).Hero, hero.StateOf(g).Fight.AllowsChanging)
	at := slices.IndexFunc(all, func(o outfit) bool { return slices.Equal(worn(o.pack), worn(want)) })
	if at < 0 {
		return play.Move{}
	}
	for all[at].from != 0 {
		at = all[at].from
	}
	return play.Move{Verb: hero.Equip, Index: all[at].item}
}

func (s *search) planFor(i int32, outfit int) *fightPlan {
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
	f, s := hero.StateOf(g).Fight, hero.StateOf(g).Hero
	if s.Pack = inHand(s.Pack, p.spares); !p.honorCounts {
		s.Honor = record.Bar{}
	}
	f.Rearming, *rearming = f.Rearming && rearming.Empty(), tactics.Pack{}
	choice, known := p.Choice(f, &s)
	switch {
	case !known:
		choice.Action = hero.StateOf(g).Fight.Plain(&hero.StateOf(g).Hero, true)
	case choice.Verb == tactics.Rearm:
		*rearming = choice.Pack
		return p.move(g, rearming)
	}
	return hero.MoveOf(choice.Action), true
}

// Hint is part of [solve.Method].
func (c *chart) Hint(ctx context.Context, g *play.Game, budget solve.Budget) (solve.Hint, bool) {
	g = g.Clone()
	s := hero.StateOf(g)
	e := newExplorer(c, false)
	e.open(g.Clone(), func(*play.Game, *scene.Scene) {})
	if s.Fight.Begun() {
		clear(e.index) // coming back to the section is another state
		e.midFight = s.Fight
		e.nodes[1].pack = s.Hero.Pack
	}
	if !e.explore(ctx, budget.Memory) {
		return solve.Hint{}, false
	}
	result, solved := e.solution(ctx, s.Hero, runtime.GOMAXPROCS(0), true)
	if !result.Exact {
		return solve.Hint{}, false
	}
	policy := solved.Policy(ctx)
	if s.Fight.Begun() {
		plan := solved.planFor(1, solved.choice(ctx, 1, &s.Hero)-firstGear)
		policy = func(g *play.Game) (play.Move, bool) { return plan.move(g, new(tactics.Pack)) }
	}
	m, ok := policy(g)
	return solve.Hint{Move: m, Victory: result.Victory}, ok
}
