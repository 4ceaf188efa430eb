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

// This file makes a whole fight one step of the graph. The rounds of the fight are not nodes. Instead:
//
//  1. The hero's sheet is cut down to what a fight reads, so that many nodes share one [fightSetup].
//  2. The setup lists every exit that the fight could have: its result, with the state of the party and of Honor.
//  3. For each exit, the engine ends the fight that way and plays on, which gives the exit's edges.
//  4. Package tactics builds the graph of the rounds, for each outfit that the hero could fight in.
//
// value_fight.go then works out what each exit is worth, and has package tactics solve the rounds.

// A fightState is a node's fight: its setup, and where each exit leads from this node.
type fightState struct {
	setup     *fightSetup
	exitEdges [][]edge // for each of the setup's exits
}

// A fightSetup is a fight with one hero and party, whatever else is on the sheet.
type fightSetup struct {
	fight   rules.Fight
	sheet   rules.Sheet    // only what a fight reads
	exits   []tactics.Exit // all that there could be, with no Pack
	outfits []tactics.Pack // the undominated ones first
	// undominated counts the outfits that no other is at least as good as in every way.
	undominated int
	// graphs has an entry for each outfit. Those of dominated outfits stay nil until they are needed.
	graphs []*fightGraph
}

// A fightGraph is the rounds of a fight in one outfit.
type fightGraph struct {
	rounds     *tactics.Graph
	setupExits []int // for each exit of the rounds, its index among the setup's exits
}

func (s *fightSetup) undominatedGraphs() []*fightGraph { return s.graphs[:s.undominated] }

// fitsIn reports if the fight can be solved for a shape in some memory.
func (s *fightSetup) fitsIn(memory int, shape tactics.Shape) bool {
	const cellBytes = 8
	isTooLarge := func(g *fightGraph) bool { return !g.rounds.FitsIn(memory, shape) }
	return len(s.exits)*shape.Cells()*cellBytes <= memory && !slices.ContainsFunc(s.undominatedGraphs(), isTooLarge)
}

// sheetIn gives the hero's sheet in one of the outfits.
func (s *fightSetup) sheetIn(outfit int) rules.Sheet {
	sheet := s.sheet
	sheet.Pack = s.outfits[outfit]
	return sheet
}

// A fightCache holds what is known of fights, since many nodes have the same one.
type fightCache struct {
	charter tactics.Charter
	setups  map[setupKey]*fightSetup     // nil for a fight that is too large
	rounds  map[roundsKey]*tactics.Graph // likewise
	// lossEdges are the edges of a fight that is lost or endless where there is no "lose" link. They are the same in
	// every section.
	lossEdges map[cellSet][]edge
}

type setupKey struct {
	fight rules.Fight
	sheet rules.Sheet
}

type roundsKey struct {
	fight rules.Fight
	sheet rules.Sheet
	// anyLoadout lets the hero change to a dominated outfit when the shooting ends.
	anyLoadout bool
}

func newFightCache() fightCache {
	return fightCache{
		setups:    map[setupKey]*fightSetup{},
		rounds:    map[roundsKey]*tactics.Graph{},
		lossEdges: map[cellSet][]edge{},
	}
}

// addFight finds where each exit of a node's fight leads from some cells, and reports if the fight is small enough.
func (e *explorer) addFight(ctx context.Context, n node, g *play.Game, cells cellSet) bool {
	if n.actions.fight == nil {
		setup := e.setupOf(ctx, n, g)
		if setup == nil || !setup.fitsIn(e.fightMemory, n.shape()) {
			e.cutShort = "the fight in section " + n.section().Name + " can go too many ways"
			return false
		}
		n.actions.fight = &fightState{setup: setup, exitEdges: make([][]edge, len(setup.exits))}
	}
	fight := n.actions.fight
	for i, exit := range fight.setup.exits {
		if (exit.Stage == rules.Lost) != cells.lostFight {
			continue
		}
		findEdges := func() []edge {
			return e.takeStep(n, g, cells, func(g *play.Game, sc *scene.Scene) {
				endFight(g, sc, exit, fight.setup.sheet.Honor.Value)
			})
		}
		isLoss := exit.Stage == rules.Lost || exit.Stage == rules.Endless
		if isLoss && !n.info().hasLoseLink && cells.cell == everyCell {
			fight.exitEdges[i] = cached(e.fights.lossEdges, cells, findEdges)
		} else {
			fight.exitEdges[i] = append(fight.exitEdges[i], findEdges()...)
		}
	}
	return true
}

// endFight ends a game's fight by one exit. honorBefore is the Honor that the exit's own is to be compared with.
func endFight(g *play.Game, sc *scene.Scene, exit tactics.Exit, honorBefore int) {
	s := heroOf(g)
	if exit.Party != s.Party {
		for i, c := range exit.Party.All() {
			s.Update(sc, i, c)
		}
	}
	s.Honor.Value += exit.Honor - honorBefore
	switch exit.Stage {
	case rules.Won:
		fightOf(g).Plunder(sc, s)
	case rules.Lost:
		s.Now.Endurance = 0
	}
	hero.StateOf(g).EndFight(sc, g, exit.Stage)
}

// mostMagicInFight is the highest level of Magic that package tactics tells apart: none, the last point, and more.
const mostMagicInFight = 2

// fightSheet keeps of a game's sheet only what its fight reads, so that heroes who fight alike share a setup.
func fightSheet(n node, g *play.Game) rules.Sheet {
	full := heroOf(g)
	sheet := full.ForFight()
	sheet.Now.Endurance = 1
	sheet.Now.Magic = min(mostMagicInFight, full.Max.Magic)
	if n.info().live.honorCap > 0 && fightOf(g).MayCostHonor() {
		sheet.Honor = full.Honor
	}
	return sheet
}

// setupOf gives the setup of a node's fight, or nil if it is too large.
func (e *explorer) setupOf(ctx context.Context, n node, g *play.Game) *fightSetup {
	fight := fightOf(g)
	sheet := fightSheet(n, g)
	sheet.Now.Magic = min(mostMagicInFight, n.shape().Magic) // the game's hero may be a probe
	return cached(e.fights.setups, setupKey{*fight, sheet}, func() *fightSetup {
		return e.newSetup(ctx, fight, sheet)
	})
}

// newSetup sets a fight up, with the graphs of its undominated outfits. It gives nil if the fight is too large.
func (e *explorer) newSetup(ctx context.Context, fight *rules.Fight, sheet rules.Sheet) *fightSetup {
	s := &fightSetup{fight: *fight, sheet: sheet, exits: possibleExits(fight, &sheet)}
	if s.exits == nil {
		return nil
	}
	s.outfits, s.undominated = e.gear.rankOutfits(fight, sheet, e.gear.outfitsForFight(fight, sheet))
	if fight.MayOpenAtRange(&sheet) {
		// A hero may open in the best gear and change to worse. So the undominated outfits are listed again among the
		// dominated ones, whose graphs allow any change.
		s.outfits = append(s.outfits, s.outfits[:s.undominated]...)
	}
	s.graphs = make([]*fightGraph, len(s.outfits))
	if err := e.buildGraphs(ctx, s, s.undominated); err != nil {
		return nil
	}
	return s
}

// possibleExits lists every result, with every state of the party and of Honor. It gives nil if they are too many.
func possibleExits(f *rules.Fight, s *rules.Sheet) (exits []tactics.Exit) {
	stages := []rules.Stage{rules.Won, rules.Lost, rules.Endless}
	if f.MayBeFled() {
		stages = append(stages, rules.Fled)
	}
	parties := possibleParties(f, s)
	for _, stage := range stages {
		for _, party := range parties {
			for honor := s.Honor.Value; honor >= s.Honor.Low; honor-- {
				exits = append(exits, tactics.Exit{Stage: stage, Party: party, Honor: honor})
			}
		}
	}
	return exits
}

// maxParties bounds the ways that a party can come out of a fight.
const maxParties = 20_000

// possibleParties lists the party with every combination of wounds. It gives nil if they are too many.
func possibleParties(f *rules.Fight, s *rules.Sheet) []immutable.List[rules.Companion] {
	parties := []immutable.List[rules.Companion]{s.Party}
	for _, ally := range f.Allies(s) {
		unhurt := parties
		for _, party := range unhurt {
			c := party.At(ally)
			for c.Endurance > 0 {
				if len(parties) > maxParties {
					return nil
				}
				c.Endurance--
				parties = append(parties, party.With(ally, c))
			}
		}
	}
	return parties
}

// buildGraphs builds the graphs that a setup lacks for its first count outfits.
func (e *explorer) buildGraphs(ctx context.Context, s *fightSetup, count int) error {
	for outfit := range count {
		if s.graphs[outfit] != nil {
			continue
		}
		if err := e.buildGraph(ctx, s, outfit); err != nil {
			return err
		}
	}
	return nil
}

// buildGraph builds a setup's graph for one outfit.
func (e *explorer) buildGraph(ctx context.Context, s *fightSetup, outfit int) error {
	isDominated := outfit >= s.undominated
	e.fights.charter.Loadouts = func(sheet *rules.Sheet) []tactics.Pack {
		return e.gear.loadouts(&s.fight, sheet, isDominated)
	}
	sheet := s.sheetIn(outfit)
	sheet.Pack = fightItems(sheet.Pack, s.fight.MayOpenAtRange(&sheet))
	anyLoadout := isDominated && s.fight.MayOpenAtRange(&sheet)
	rounds := e.roundsOf(ctx, roundsKey{s.fight, sheet, anyLoadout})
	if rounds == nil {
		return tactics.ErrTooLarge
	}
	s.graphs[outfit] = &fightGraph{rounds: rounds, setupExits: s.indexExits(rounds.Exits)}
	return nil
}

// roundsOf has package tactics build the graph of a fight's rounds. It gives nil if that fails.
func (e *explorer) roundsOf(ctx context.Context, key roundsKey) *tactics.Graph {
	return cached(e.fights.rounds, key, func() *tactics.Graph {
		least := shapeOf(key.sheet.Now) // the graph serves every shape
		rounds, err := e.fights.charter.Chart(ctx, key.fight, key.sheet, least, e.fightMemory)
		if err != nil {
			return nil
		}
		magicLevels := 1 + key.sheet.Now.Magic
		e.graph.size += rounds.Size() * magicLevels * positionBytes
		return rounds
	})
}

// indexExits finds some exits among the setup's. What is in hand at the end does not matter, since a key takes it off.
func (s *fightSetup) indexExits(exits []tactics.Exit) (indexes []int) {
	for _, exit := range exits {
		exit.Pack = tactics.Pack{}
		indexes = append(indexes, slices.Index(s.exits, exit))
	}
	return indexes
}
