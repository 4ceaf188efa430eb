package solve

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/graph"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// A Simulation is how many games went.
type Simulation struct {
	Runs     int                  `json:"runs"`
	Victory  float64              `json:"victory"`
	Margin   float64              `json:"margin"` // 19 times in 20
	Outcomes map[play.Outcome]int `json:"outcomes"`
	Sections Coverage             `json:"sections"`
	Links    Coverage             `json:"links"`
	Traffic  Traffic              `json:"traffic"`
}

// Traffic says, by section, how many games came there and how many of those ended in death there.
type Traffic map[string]Visits

// Visits counts games.
type Visits struct {
	Games  int `json:"games"`
	Deaths int `json:"deaths"`
}

func (t Traffic) add(section string, more Visits) {
	t[section] = Visits{t[section].Games + more.Games, t[section].Deaths + more.Deaths}
}

// A Coverage says how much of a book the games came to.
type Coverage struct {
	Reached int   `json:"reached"`
	Total   int   `json:"total"`
	Missed  []int `json:"missed_lines"`
}

func (c *Coverage) count(line int, reached bool) {
	c.Total++
	if reached {
		c.Reached++
	} else {
		c.Missed = append(c.Missed, line)
	}
}

type quickDice struct{ *rand.Rand }

func (d quickDice) Roll(sides int) int { return d.IntN(sides) + 1 }

// A tally is what one goroutine's games came to.
type tally struct {
	outcomes map[play.Outcome]int
	sections []sectionTally // by index
	games    int            // that were begun
	entered  []int          // the sections of the game that is being played, which count only once it is over
	watch    play.Watch
}

type sectionTally struct {
	visits   Visits
	lastGame int // that came here, so that each counts once
	links    []bool
}

func newTally(b *book.Book) *tally {
	t := &tally{outcomes: map[play.Outcome]int{}}
	for _, s := range b.Sections() {
		t.sections = append(t.sections, sectionTally{links: make([]bool, len(s.Links))})
	}
	t.watch.Entered = func(s *book.Section) {
		if seen := &t.sections[s.Index]; seen.lastGame != t.games {
			t.entered = append(t.entered, s.Index)
			seen.lastGame = t.games
		}
	}
	return t
}

// Simulate plays games through the engine: with a solution's best play, or at random if it is nil. Each game has a seed
// of its own, so the result does not depend on the number of processors. The recipe must be one that can be made.
// If ctx ends, it gives the games that were finished, with the context's error.
func Simulate(
	ctx context.Context, b *book.Book, recipe play.Recipe, runs int, seed uint64, best *Solution,
) (Simulation, error) {
	tallies := make([]*tally, runtime.GOMAXPROCS(0))
	if best != nil { // which is for one goroutine
		tallies = tallies[:1]
	}
	var workers sync.WaitGroup
	ends := canEnd(b)
	for worker := range tallies {
		t := newTally(b)
		tallies[worker] = t
		workers.Go(func() {
			source := rand.NewPCG(0, 0)
			sc := &scene.Scene{Dice: quickDice{rand.New(source)}, Quiet: true}
			policy := play.RandomPlay(rand.New(source))
			if best != nil {
				policy = best.Search.Policy(ctx)
			}
			start := recipe.Typical()
			for run := worker; run < runs && ctx.Err() == nil; run += len(tallies) {
				const spread = 0x9e3779b97f4a7c15 // keeps the seeds of one game and the next far apart
				source.Seed(seed, uint64(run)*spread)
				if recipe.Rolls() {
					start, _ = recipe.Make(sc)
				}
				t.play(ctx, sc, play.New(b, start), policy, ends)
			}
		})
	}
	workers.Wait()
	return summarize(b, tallies), ctx.Err()
}

// maxHopelessMoves is how long a game goes on where it can come to no end, for the sake of the coverage.
const maxHopelessMoves = 200

func (t *tally) play(ctx context.Context, sc *scene.Scene, g *play.Game, policy play.Policy, canEnd []bool) {
	t.games++
	t.entered = t.entered[:0]
	g.Watch = &t.watch
	g.Begin(sc)
	hopelessMoves := 0
	untilHopeless := func(g *play.Game) (play.Move, bool) {
		if !canEnd[g.Here().Index] {
			hopelessMoves++
		}
		if hopelessMoves > maxHopelessMoves || ctx.Err() != nil {
			return play.Move{}, false
		}
		return policy(g)
	}
	outcome := g.Run(sc, untilHopeless, func(m play.Move) {
		if m.Verb == play.Follow {
			t.sections[g.Here().Index].links[m.Index] = true
		}
	})
	if ctx.Err() != nil {
		return
	}
	for _, i := range t.entered {
		t.sections[i].visits.Games++
	}
	t.outcomes[outcome]++
	if outcome == play.Death {
		t.sections[g.Here().Index].visits.Deaths++
	}
}

// canEnd says, by index, from which sections some way leads to an ending or to harm.
func canEnd(b *book.Book) []bool {
	outline := b.Outline()
	ends := make([]bool, len(b.Sections()))
	byItem := slices.ContainsFunc(b.ItemUses(), mayEnd)
	for part := range graph.Components(len(ends), outline.Onward) { // the last first
		can := byItem
		for _, i := range part {
			can = can || slices.ContainsFunc(b.Sections()[i].Rules(), mayEnd)
			can = can || slices.ContainsFunc(outline.Onward(i, nil), func(to int32) bool { return ends[to] })
		}
		for _, i := range part {
			ends[i] = can
		}
	}
	return ends
}

func mayEnd(rule *book.Rule) bool {
	hurts := func(t book.Touch) bool { return t.Fact == book.Life }
	return rule.Kind == book.EndingKind || slices.ContainsFunc(rule.Effect.Touches(), hurts)
}

func summarize(b *book.Book, tallies []*tally) Simulation {
	s := Simulation{Outcomes: map[play.Outcome]int{}, Traffic: Traffic{}}
	for _, t := range tallies {
		for outcome, n := range t.outcomes {
			s.Outcomes[outcome] += n
			s.Runs += n
		}
		for i, section := range b.Sections() {
			s.Traffic.add(section.Name, t.sections[i].visits)
		}
	}
	for i, section := range b.Sections() {
		s.Sections.count(section.Line, s.Traffic[section.Name].Games > 0)
		for j, link := range section.Links {
			taken := slices.ContainsFunc(tallies, func(t *tally) bool { return t.sections[i].links[j] })
			s.Links.count(link.Line, taken)
		}
	}
	wins, n := float64(s.Outcomes[play.Victory]), float64(max(1, s.Runs))
	s.Victory = wins / n
	adjusted := (wins + 2) / (n + 4) // Agresti and Coull's interval, which is sound when wins are rare too
	s.Margin = 1.96*math.Sqrt(adjusted*(1-adjusted)/(n+4)) + math.Abs(adjusted-s.Victory)
	return s
}

// A Crowd is some random games of all of a book's presets.
type Crowd struct {
	Games   int
	Traffic Traffic
}

// SendCrowd plays 5,400 games, the same ones every time. Where games go round for long, it stops after ten seconds.
func SendCrowd(ctx context.Context, b *book.Book) Crowd {
	const batches, gamesInBatch = 54, 100
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	c := Crowd{Traffic: Traffic{}}
	recipes := play.RulesOf(b).Presets().Recipes
	for batch := range batches {
		s, err := Simulate(ctx, b, recipes[batch%len(recipes)], gamesInBatch, uint64(batch), nil)
		if err != nil {
			break
		}
		c.Games += s.Runs
		for section, visits := range s.Traffic {
			c.Traffic.add(section, visits)
		}
	}
	return c
}
