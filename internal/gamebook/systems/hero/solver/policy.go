package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/record"
)

// This file plays the best choices in a real game. It finds the game's node by its key, and then makes up for what the
// graph leaves out: the items that a key forgets, the moves that put on an outfit, and the rounds of a fight.

// A player makes the best moves in one game at a time.
type player struct {
	search *search
	fight  *fightPlayer // for the fight that was last taken up
}

// Policy is part of [solve.Search].
func (s *search) Policy(ctx context.Context) play.Policy {
	p := &player{search: s, fight: &fightPlayer{search: s}}
	return func(g *play.Game) (play.Move, bool) { return p.move(ctx, g) }
}

// move gives the best move in a game, and reports if there is one.
func (p *player) move(ctx context.Context, g *play.Game) (play.Move, bool) {
	if fightOf(g).Begun() {
		return p.fight.move(g), true
	}
	e := p.search.explorer
	s := heroOf(g)
	i, known := e.graph.find(e.keyOf(g), s.Purse.Loose)
	if !known { // the explorer followed a forced link here
		return onlyWay(g)
	}
	n := e.graph.nodes[i]
	keyPack := n.group.key.pack
	if s.Overloaded() && keyPack.Len() < s.Pack.Len() {
		isForgotten := func(item rules.Carried) bool { return !keyPack.Any(sameItem(item)) }
		spare := s.Pack.Index(func(item rules.Carried) bool {
			worn := item.InUse && item.Equippable()
			return isForgotten(item) && !worn
		})
		if spare < 0 {
			spare = s.Pack.Index(isForgotten)
		}
		return play.Move{Verb: hero.Drop, Index: spare}, true
	}
	c := p.search.bestChoice(ctx, i, s)
	switch {
	case c == noChoice:
		return play.Move{}, false
	case c.isFight():
		return p.takeUpFight(ctx, g, i, c.outfit()), true
	}
	o := n.actions.options[c.option()]
	if m, needed := p.search.moveToWear(g, o.gear); needed && !o.gear.Empty() {
		return m, true
	}
	return reindexItem(o.move.unpack(), keyPack, s.Pack), true
}

// onlyWay gives a game's first way on, and reports if it is the only one.
func onlyWay(g *play.Game) (play.Move, bool) {
	ways := g.Ways()
	if len(ways) == 0 {
		return play.Move{}, false
	}
	return ways[0], len(ways) == 1
}

// takeUpFight gives the next move that puts on an outfit, or once it is on, the first move of a node's fight.
func (p *player) takeUpFight(ctx context.Context, g *play.Game, i int32, outfit int) play.Move {
	setup := p.search.explorer.graph.nodes[i].actions.fight.setup
	if m, needed := p.search.moveToWear(g, setup.outfits[outfit]); needed {
		return m
	}
	p.fight.usePlanOf(ctx, i, outfit)
	return p.fight.move(g)
}

// bestChoice gives the best choice in a node, for a hero's Endurance and Magic.
func (s *search) bestChoice(ctx context.Context, i int32, sheet *rules.Sheet) choice {
	v := s.evaluator
	v.choices[i] = v.workers[0].choicesAt(ctx, i)
	cell := v.graph.nodes[i].shape().Cell(sheet.Now.Endurance, sheet.Now.Magic)
	return v.choices[i][cell]
}

func sameItem(item rules.Carried) func(rules.Carried) bool {
	return func(other rules.Carried) bool { return other.Item == item.Item }
}

// reindexItem turns a move on an item of a key's pack into the same move on the real pack, which can hold more.
func reindexItem(m play.Move, keyPack, realPack tactics.Pack) play.Move {
	if m.Verb == play.Use || m.Verb == hero.Drop || m.Verb == hero.Sell {
		m.Index = realPack.Index(sameItem(keyPack.At(m.Index)))
	}
	return m
}

// A gearChange is a way from one outfit to another. In a fight, fewer items can be changed.
type gearChange struct {
	from, to tactics.Pack
	inFight  bool
}

// moveToWear gives the next move on the way to an outfit, and reports if one is needed.
func (s *search) moveToWear(g *play.Game, want tactics.Pack) (play.Move, bool) {
	change := gearChange{from: heroOf(g).Pack, to: want, inFight: fightOf(g).Begun()}
	m := cached(s.equipMoves, change, func() play.Move { return firstEquipMove(g, want) })
	return m, m.Verb != ""
}

// firstEquipMove gives the first move on a shortest way to an outfit. It gives the zero move if the outfit is already
// on, or cannot be put on.
func firstEquipMove(g *play.Game, want tactics.Pack) play.Move {
	worn := func(pack tactics.Pack) []rules.Carried { // of the items that the wanted pack has
		return slices.DeleteFunc(pack.Slice(), func(item rules.Carried) bool {
			return !item.InUse || !item.Equippable() || !want.Any(sameItem(item))
		})
	}
	isWanted := func(pack tactics.Pack) bool { return slices.Equal(worn(pack), worn(want)) }
	if isWanted(heroOf(g).Pack) {
		return play.Move{}
	}
	outfits := listOutfits(*heroOf(g), fightOf(g).AllowsChanging)
	at := slices.IndexFunc(outfits, func(o outfit) bool { return isWanted(o.pack) })
	if at < 0 {
		return play.Move{}
	}
	return firstMoveTo(outfits, at)
}

// firstMoveTo gives the first move on the way to one of the outfits that [listOutfits] has listed.
func firstMoveTo(outfits []outfit, at int) play.Move {
	for outfits[at].parent != 0 {
		at = outfits[at].parent
	}
	return play.Move{Verb: hero.Equip, Index: outfits[at].item}
}

// A fightPlayer follows a plan through the rounds of a real fight.
type fightPlayer struct {
	search *search
	plan   tactics.Plan
	// These say how the sheet was cut down for the plan. A real sheet is cut down alike, to find its position.
	mayRearm, keepsHonor bool
	// rearmingTo is the outfit that the hero is changing to, or empty. One choice to rearm can take several moves.
	rearmingTo tactics.Pack
}

// usePlanOf takes up the plan for a node's fight in one outfit.
func (p *fightPlayer) usePlanOf(ctx context.Context, i int32, outfit int) {
	v := p.search.evaluator
	setup := v.graph.nodes[i].actions.fight.setup
	sheet := setup.sheetIn(outfit)
	p.plan = v.workers[0].plan(ctx, i, outfit)
	p.mayRearm = setup.fight.MayOpenAtRange(&sheet)
	p.keepsHonor = setup.sheet.Honor != record.Bar{}
}

// move gives the best move in a fight. In a position that the plan does not know, it fights plainly.
func (p *fightPlayer) move(g *play.Game) play.Move {
	fight := *fightOf(g)
	if !p.rearmingTo.Empty() {
		if m, needed := p.search.moveToWear(g, p.rearmingTo); needed {
			return m
		}
		p.rearmingTo = tactics.Pack{}
		fight.Rearming = false // for the plan, that choice has been made
	}
	sheet := *heroOf(g)
	sheet.Pack = fightItems(sheet.Pack, p.mayRearm)
	if !p.keepsHonor {
		sheet.Honor = record.Bar{}
	}
	best, known := p.plan.Choice(fight, &sheet)
	switch {
	case !known:
		return hero.MoveOf(fightOf(g).Plain(heroOf(g), true))
	case best.Verb == tactics.Rearm:
		p.rearmingTo = best.Pack
		return p.move(g)
	}
	return hero.MoveOf(best.Action)
}
