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
	"github.com/rollbook/rollbook/internal/rules/hero"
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

// Add counts other games in.
func (t Traffic) Add(other Traffic) {
	for name, v := range other {
		t[name] = Visits{t[name].Games + v.Games, t[name].Deaths + v.Deaths}
	}
}

// A Coverage says how much of a book the games came to.
type Coverage struct {
	Reached int   `json:"reached"`
	Total   int   `json:"total"`
	Missed  []int `json:"missed_lines"`
}

func (c *Coverage) count(line int, reached bool) {
	if c.Total++; reached {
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
	games    int
	watch    play.Watch
}

type sectionTally struct {
	Visits
	lastGame int
	links    []bool
}

func newTally(b *book.Book) *tally {
	t := &tally{outcomes: map[play.Outcome]int{}}
	for _, s := range b.Sections() {
		t.sections = append(t.sections, sectionTally{links: make([]bool, len(s.Links))})
	}
	t.watch.Entered = func(s *book.Section) {
		if seen := &t.sections[s.Index]; seen.lastGame != t.games {
			seen.Games, seen.lastGame = seen.Games+1, t.games
		}
	}
	return t
}

// Simulate plays games through the engine: with a solution's best play, or at random if it is nil. Each game has a seed
// of its own, so the result does not depend on the number of processors.
func Simulate(ctx context.Context, b *book.Book, recipe hero.Recipe, runs int, seed uint64, best *Solution) (Simulation, error) {
	tallies := make([]*tally, runtime.GOMAXPROCS(0))
	if best != nil {
		tallies = tallies[:1]
	}
	var workers sync.WaitGroup
	ends := canEnd(b)
	for w := range tallies {
		t := newTally(b)
		tallies[w] = t
		workers.Go(func() {
			source := rand.NewPCG(0, 0)
			sc := &scene.Scene{Dice: quickDice{rand.New(source)}, Quiet: true}
			policy := play.Aimless(rand.New(source))
			if best != nil {
				policy = best.Policy(ctx)
			}
			var sheet hero.Sheet
			for run := w; run < runs && ctx.Err() == nil; run += len(tallies) {
				if source.Seed(seed, uint64(run)*0x9e3779b97f4a7c15); run == w || recipe.Method != hero.Quick {
					sheet, _ = recipe.Make(sc, b.Items.Values()...) // the caller has tried the recipe
				}
				t.play(sc, play.Game{Book: b, State: play.State{Hero: sheet}}, policy, ends)
			}
		})
	}
	workers.Wait()
	return summarize(b, runs, tallies), ctx.Err()
}

func (t *tally) play(sc *scene.Scene, g play.Game, policy play.Policy, canEnd []bool) {
	t.games++
	g.Watch = &t.watch
	g.Begin(sc)
	patience := 200 // moves that can lead to no end, for the coverage's sake
	outcome := g.Run(sc, func(g *play.Game) (play.Move, bool) {
		if patience -= boolInt(!canEnd[g.Here().Index]); patience < 0 {
			return play.Move{}, false
		}
		return policy(g)
	}, func(m play.Move) {
		if m.Verb == play.Follow {
			t.sections[g.Here().Index].links[m.Index] = true
		}
	})
	if t.outcomes[outcome]++; outcome == play.Death {
		t.sections[g.Here().Index].Deaths++
	}
}

// canEnd says, by index, from which sections some way leads to an ending or to harm.
func canEnd(b *book.Book) []bool {
	fatal := func(effect book.Effect) bool {
		switch e := effect.(type) {
		case book.Change:
			return e.Lose && hero.IsPool(e.Box)
		case book.Ending, book.Fight, book.Drop, book.Take:
			return true
		}
		return false
	}
	outline, ends := b.Outline(), make([]bool, len(b.Sections()))
	for part := range graph.Components(len(ends), outline.Onward) { // the last first
		can := slices.ContainsFunc(b.ItemUses(), fatal)
		for _, i := range part {
			can = can || slices.ContainsFunc(b.Sections()[i].Rules(), func(r *book.Rule) bool { return fatal(r.Effect) }) ||
				slices.ContainsFunc(outline.Onward(i, nil), func(to int32) bool { return ends[to] })
		}
		for _, i := range part {
			ends[i] = can
		}
	}
	return ends
}

func summarize(b *book.Book, runs int, tallies []*tally) Simulation {
	s := Simulation{Runs: runs, Outcomes: map[play.Outcome]int{}, Traffic: Traffic{}}
	for _, t := range tallies {
		for outcome, n := range t.outcomes {
			s.Outcomes[outcome] += n
		}
		for i, section := range b.Sections() {
			s.Traffic.Add(Traffic{section.Name: t.sections[i].Visits})
		}
	}
	for i, section := range b.Sections() {
		s.Sections.count(section.Line, s.Traffic[section.Name].Games > 0)
		for j, link := range section.Links {
			s.Links.count(link.Line, slices.ContainsFunc(tallies, func(t *tally) bool { return t.sections[i].links[j] }))
		}
	}
	wins, n := float64(s.Outcomes[play.Outcome(book.Victory)]), float64(runs)
	adjusted := (wins + 2) / (n + 4) // Agresti and Coull's, which is sound when wins are rare too
	s.Victory, s.Margin = wins/n, 1.96*math.Sqrt(adjusted*(1-adjusted)/(n+4))+math.Abs(adjusted-wins/n)
	return s
}

// A Crowd is some random games of all 18 heroes.
type Crowd struct {
	Games   int
	Traffic Traffic
}

// SendCrowd plays 300 games of each hero, the same ones every time. Where games go round for long, it stops after ten seconds.
func SendCrowd(ctx context.Context, b *book.Book) Crowd {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	c := Crowd{Traffic: Traffic{}}
	for round := range 3 {
		for i, recipe := range hero.QuickHeroes() {
			if s, err := Simulate(ctx, b, recipe, 100, uint64(18*round+i), nil); err == nil {
				c.Games += s.Runs
				c.Traffic.Add(s.Traffic)
			}
		}
	}
	return c
}
