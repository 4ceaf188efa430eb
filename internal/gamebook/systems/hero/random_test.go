package hero_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/content"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// quickHero gives each of the quick heroes in turn.
func quickHero(seed uint64) rules.Recipe {
	heroes := rules.QuickHeroes()
	return heroes[seed%uint64(len(heroes))]
}

// anyMove is a policy that takes any way on, and one time in eight does anything at all with its belongings.
func anyMove(seed uint64) play.Policy {
	r := rand.New(rand.NewPCG(seed, 0))
	return func(g *play.Game) (play.Move, bool) {
		moves := g.Ways()
		chores := g.Chores()
		if len(chores) > 0 && (len(moves) == 0 || r.IntN(8) == 0) {
			moves = chores
		}
		if len(moves) == 0 {
			return play.Move{}, false
		}
		return moves[r.IntN(len(moves))], true
	}
}

func TestEveryReferenceBookLoadsAndPlays(t *testing.T) {
	files, err := filepath.Glob("../../../../testdata/books/*.md")
	must(t, err)
	equal(t, len(files), 14)
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		b, err := systems.All.Parse(file, data)
		must(t, err)
		outcomes := map[play.Outcome]int{}
		for seed := range uint64(180) {
			sc := &scene.Scene{Dice: dice.Seeded(seed), Quiet: true}
			g, err := play.Start(sc, b, hero.RulesOf(b).RecipeOf(quickHero(seed)))
			must(t, err)
			outcome := g.Run(sc, anyMove(seed), nil)
			outcomes[outcome]++
		}
		if outcomes["victory"]+outcomes[play.Death] == 0 {
			t.Errorf("%s: no random game was won or died in: %v", file, outcomes)
		}
	}
}

func TestTenThousandRandomGamesOfTheSampleBookEnd(t *testing.T) {
	b := content.Sample().Book
	outcomes := map[play.Outcome]int{}
	visited := map[string]bool{}
	for seed := range uint64(10_000) {
		random := rand.New(rand.NewPCG(seed, 1))
		recipe := quickHero(seed)
		recipe.Sex = rules.Sexes[random.IntN(2)]
		recipe.Instrument = rules.Instruments[random.IntN(3)]
		sc := &scene.Scene{Dice: dice.Seeded(seed)}
		g, err := play.Start(sc, b, hero.RulesOf(b).RecipeOf(recipe))
		must(t, err)
		outcome := g.Run(sc, anyMove(seed), func(play.Move) {
			if fault := brokenInvariant(g); fault != "" {
				t.Fatalf("seed %d, section %s: %s", seed, g.Section, fault)
			}
		})
		outcomes[outcome]++
		for _, e := range sc.Account {
			if e.Kind == play.Arrival {
				visited[e.Text] = true
			}
		}
	}
	t.Log(outcomes)
	equal(t, slices.Sorted(maps.Keys(outcomes)), []play.Outcome{play.Death, "defeat", "neutral", "victory"})
	for _, s := range b.Sections() {
		if !visited[s.Name] {
			t.Errorf("no game came to section %s", s.Name)
		}
	}
}

// brokenInvariant describes something about a game that the rules should never allow, or gives "".
func brokenInvariant(g *play.Game) string {
	state := hero.StateOf(g)
	s := &state.Hero
	for _, box := range rules.Characteristics {
		if s.Read(box) > s.Read(box.Max()) {
			return string(box) + " is over its maximum"
		}
	}
	inUse := map[rules.Kind]int{}
	for _, c := range s.Pack.All() {
		if c.InUse {
			inUse[c.Kind]++
		}
	}
	hasWrongCode := func(c rules.Companion) bool { return c.Code != "" && s.Codes.Has(c.Code) != c.Alive() }
	switch {
	case s.Now.Magic < 0:
		return "Magic is below 0"
	case s.Purse.Loose < 0 || s.Purse.Gold < 0:
		return "money is below 0"
	case s.Honor != s.Honor.At(s.Honor.Value):
		return "Honor is out of bounds"
	case s.Infamy != s.Infamy.At(s.Infamy.Value):
		return "Infamy is out of bounds"
	case inUse[rules.Weapon]+inUse[rules.Shield] > 2:
		return "more than two hands are in use"
	case inUse[rules.Suit] > 1:
		return "more than one suit is worn"
	case s.Overloaded() && len(g.Ways()) > 0:
		return "an overloaded hero can go on"
	case state.Fight.Over():
		return "a fight outlives its end"
	case state.Fighting() && !state.Fight.Foes.Any(state.Fight.Standing):
		return "a fight goes on with no foe standing"
	case s.Party.Any(hasWrongCode):
		return "a companion's code is wrong"
	}
	return ""
}
