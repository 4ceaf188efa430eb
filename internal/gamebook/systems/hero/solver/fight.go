package solver

import (
	"context"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero/tactics"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A bout is a node's fight, with where each way that it can end leads.
type bout struct {
	*match
	exits [][]edge // for each of the match's ends
}

// A match is a fight with one hero and party, whatever else is on the sheet.
type match struct {
	fight  rules.Fight
	sheet  rules.Sheet
	ends   []tactics.Exit // all that there could be, with no Pack
	packs  []tactics.Pack // the outfits, the strongest first
	strong int
	plays  []*fightGraph // for each outfit; the weaker ones are charted only if they are needed
}

// A fightGraph is a match in one outfit.
type fightGraph struct {
	*tactics.Graph
	ends []int // the match's end for each exit
}

type fightWith struct {
	fight  rules.Fight
	sheet  rules.Sheet
	weaker bool
}

// An arena holds what an explorer knows of fights and gear.
type arena struct {
	charter   tactics.Charter
	damage    scene.Chance
	matches   map[fightWith]*match
	graphs    map[fightWith]*tactics.Graph
	checkGear map[checkWith][]tactics.Pack
	wardrobes map[rules.Sheet][]outfit
	defeats   map[span][]edge
}

func newArena() arena {
	return arena{
		matches: map[fightWith]*match{}, graphs: map[fightWith]*tactics.Graph{}, checkGear: map[checkWith][]tactics.Pack{},
		wardrobes: map[rules.Sheet][]outfit{}, defeats: map[span][]edge{},
	}
}

// maxEnds bounds the ways that a party can come out of a fight.
const maxEnds = 20_000

func (e *explorer) match(ctx context.Context, n node, g *play.Game) *match {
	sheet := forFight(&hero.StateOf(g).Hero, &hero.StateOf(g).Fight.Encounter, n.place.honor > 0)
	sheet.Now.Magic = min(2, n.shape.Magic)
	return remember(e.matches, fightWith{fight: hero.StateOf(g).Fight, sheet: sheet}, func() *match {
		m := &match{fight: hero.StateOf(g).Fight, sheet: sheet, ends: possibleEnds(&hero.StateOf(g).Fight, &sheet)}
		m.packs, m.strong = e.strongest(&hero.StateOf(g).Fight, sheet, e.wardrobe(sheet, &hero.StateOf(g).Fight))
		if shoots(&hero.StateOf(g).Fight, &sheet) { // a hero may open in the best gear, and change to worse
			m.packs = append(m.packs, m.packs[:m.strong]...)
		}
		if m.plays = make([]*fightGraph, len(m.packs)); m.ends == nil || e.chartOutfits(ctx, m, m.strong) != nil {
			return nil
		}
		return m
	})
}

// possibleEnds lists every result, with every state of the party and of Honor.
func possibleEnds(f *rules.Fight, s *rules.Sheet) (ends []tactics.Exit) {
	parties := []immutable.List[rules.Companion]{s.Party}
	for _, i := range f.Allies(s) {
		for _, party := range parties {
			for c := party.At(i); c.Endurance > 0; parties = append(parties, party.With(i, c)) {
				if c.Endurance--; len(parties) > maxEnds {
					return nil
				}
			}
		}
	}
	for _, stage := range []rules.Stage{rules.Won, rules.Lost, rules.Endless, rules.Fled}[:3+boolInt(f.Escape+f.Retreat > 0)] {
		for _, party := range parties {
			for honor := s.Honor.Value; honor >= s.Honor.Low; honor-- {
				ends = append(ends, tactics.Exit{Stage: stage, Party: party, Honor: honor})
			}
		}
	}
	return ends
}

// shoots reports if a fight could open at range.
func shoots(f *rules.Fight, s *rules.Sheet) bool {
	return f.AllowsShooting() && (f.Hero(s).Shoots || f.Foes.Any(func(foe rules.Foe) bool { return foe.Shoots }) ||
		s.Party.Any(func(c rules.Companion) bool { return c.Shoots }))
}

// chartOutfits charts a match in its first n outfits.
func (e *explorer) chartOutfits(ctx context.Context, m *match, n int) (err error) {
	weaker := n > m.strong
	e.charter.Loadouts = func(s *rules.Sheet) []tactics.Pack {
		rearming := rules.Fight{Stage: rules.HeroTurn, Rearming: true}
		packs, strong := e.strongest(&m.fight, *s, outfits(*s, rearming.AllowsChanging))
		return packs[:max(strong, len(packs)*boolInt(weaker))]
	}
	for i := range n {
		if m.plays[i] != nil {
			continue
		}
		sheet := m.sheet
		sheet.Pack = m.packs[i]
		sheet.Pack = inHand(sheet.Pack, shoots(&m.fight, &sheet))
		graph := remember(e.graphs, fightWith{m.fight, sheet, weaker && shoots(&m.fight, &sheet)}, func() (graph *tactics.Graph) {
			if graph, err = e.charter.Chart(ctx, m.fight, sheet); err == nil {
				e.size += graph.Size() * (500 + 500*sheet.Now.Magic)
			}
			return graph
		})
		if graph == nil {
			return tactics.ErrTooLarge
		}
		m.plays[i] = &fightGraph{Graph: graph}
		for _, exit := range graph.Exits {
			exit.Pack = tactics.Pack{}
			m.plays[i].ends = append(m.plays[i].ends, slices.Index(m.ends, exit))
		}
	}
	return nil
}

// expandFight finds where each end of a node's fight leads, and reports if the fight is small enough.
func (e *explorer) expandFight(ctx context.Context, n node, g *play.Game, sp span) bool {
	if n.bout == nil {
		m := e.match(ctx, n, g)
		if m == nil {
			e.tooMany = "the fight in section " + n.Name + " can go too many ways"
			return false
		}
		n.bout = &bout{m, make([][]edge, len(m.ends))}
	}
	for j, end := range n.bout.ends {
		find := func() []edge {
			return e.edges(n, g, sp, func(g *play.Game, sc *scene.Scene) { finish(g, sc, end, n.bout.sheet.Honor.Value) })
		}
		switch {
		case (end.Stage == rules.Lost) != sp.lost:
		case !n.spares && (end.Stage == rules.Lost || end.Stage == rules.Endless) && sp.cell == every:
			n.bout.exits[j] = remember(e.defeats, sp, find) // with no "lose" link, it is the same in every fight
		default:
			n.bout.exits[j] = append(n.bout.exits[j], find()...)
		}
	}
	return true
}

// finish ends a game's fight in one way.
func finish(g *play.Game, sc *scene.Scene, end tactics.Exit, honorBefore int) {
	s := &hero.StateOf(g).Hero
	if end.Party != s.Party {
		for i, c := range end.Party.All() {
			s.Update(sc, i, c)
		}
	}
	switch s.Honor.Value += end.Honor - honorBefore; end.Stage {
	case rules.Won:
		hero.StateOf(g).Fight.Plunder(sc, s)
	case rules.Lost:
		s.Now.Endurance = 0
	}
	hero.StateOf(g).EndFight(sc, g, end.Stage)
}
