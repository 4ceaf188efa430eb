package hero_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestEveryReferenceBookLoadsAndPlays(t *testing.T) {
	files, _ := filepath.Glob("../../../../testdata/books/*.md")
	equal(t, len(files), 14)
	for _, file := range files {
		data, _ := os.ReadFile(file)
		b, err := systems.All.Parse(file, data)
		if err != nil {
			t.Fatal(err)
		}
		outcomes := map[play.Outcome]int{}
		for seed := range uint64(180) {
			sc := &scene.Scene{Dice: dice.Seeded(seed), Quiet: true}
			g, _ := play.Start(sc, b, hero.RulesOf(b).RecipeOf(rules.QuickHeroes()[seed%18]))
			outcomes[g.Run(sc, wild(seed), nil)]++
		}
		if outcomes["victory"]+outcomes[play.Death] == 0 {
			t.Errorf("%s: no random game was won or died in: %v", file, outcomes)
		}
	}
}

// wild takes any way on, and one time in eight does anything at all with its belongings.
func wild(seed uint64) play.Policy {
	r := rand.New(rand.NewPCG(seed, 0))
	return func(g *play.Game) (play.Move, bool) {
		moves := g.Ways()
		if chores := g.Chores(); len(chores) > 0 && (len(moves) == 0 || r.IntN(8) == 0) {
			moves = chores
		}
		if len(moves) == 0 {
			return play.Move{}, false
		}
		return moves[r.IntN(len(moves))], true
	}
}
