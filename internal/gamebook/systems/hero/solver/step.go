package solver

import (
	"cmp"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/solve"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// The ways of one step multiply with each die that its rules throw, and a loop of "@go" rules can throw a thousand.
const (
	maxWork  = 300_000 // its ways, and the sections that they enter
	maxEdges = 10_000
)

// edges takes a step every way that it can go. If those are too many, the last edge has the chance of the rest.
func (e *explorer) edges(from node, before *play.Game, sp span, step func(*play.Game, *scene.Scene)) (edges []edge) {
	g, work, rest := e.after, maxWork, 1.0
	if e.tooMany != "" { // the answer is bounds already, and many more steps may be like that one
		work /= 100
	}
	e.chance.Each(func(sc *scene.Scene) {
		g.CopyProgress(before)
		*hero.StateOf(g) = *hero.StateOf(before)
		sc.Pools, e.scene, e.entered, e.marks = e.vitals[:0], sc, e.entered[:0], e.marks[:0]
		if step(g, sc); from.Name != "" && g.Result != "" && len(e.entered) == 0 {
			e.followOnly(from, g, sc)
		}
	}, func(chance float64) {
		s, gains := &hero.StateOf(g).Hero, riches{}
		if e.loosely {
			gains = richesOf(s).less(richesOf(&hero.StateOf(before).Hero))
		}
		if sp.cell == every {
			s.Max.Endurance, s.Max.Magic = s.Max.Endurance-spare, max(0, s.Max.Magic-spare)
		}
		next := edge{e.arrive(from, g), chance, e.passage(sp, g, gains)}
		if i := slices.IndexFunc(edges, func(old edge) bool { return old.arrival == next.arrival && old.passage == next.passage }); i >= 0 {
			edges[i].chance += chance
		} else {
			edges, e.size = append(edges, next), e.size+40
		}
		if work, rest = work-1-len(e.entered), rest-chance; work < 0 || len(edges) > maxEdges {
			e.chance.Stop()
			e.tooMany = cmp.Or(e.tooMany, solve.StepTooLarge(g.Section))
			edges = append(edges, edge{arrival{to: unsearched}, max(0, rest), sp.anywhere()})
		}
	})
	return edges
}

// followOnly follows the one link that a result leaves, if there is nothing else to do. That saves most of the nodes.
func (e *explorer) followOnly(n node, g *play.Game, sc *scene.Scene) {
	if g.Outcome() != "" || e.hasChores(n, &hero.StateOf(g).Hero) {
		return
	}
	var only *book.Link
	for link := range g.Links() {
		if only != nil || needsMagic(link) || !g.Open(link) {
			return
		}
		only = link
	}
	if only != nil {
		g.Step(sc, play.Move{Verb: play.Follow, Index: only.Index})
	}
}

// arrive gives the stem or the end that a game has come to.
func (e *explorer) arrive(from node, g *play.Game) arrival {
	switch {
	case hero.StateOf(g).Hero.Dead() || hero.StateOf(g).Hero.Max.Endurance <= 0 && !e.loosely:
		return arrival{to: dead}
	case g.Ending != "":
		return arrival{to: ends[g.Ending]}
	}
	return arrival{e.stemOf(e.keyOf(g)), int32(hero.StateOf(g).Hero.Purse.Loose) - from.loose}
}
