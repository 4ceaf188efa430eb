package play

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestEveryReferenceBookLoadsAndPlays(t *testing.T) {
	files, _ := filepath.Glob("../../../testdata/books/*.md")
	equal(t, len(files), 14)
	for _, file := range files {
		data, _ := os.ReadFile(file)
		b, err := book.Parse(file, data)
		if err != nil {
			t.Fatal(err)
		}
		outcomes := map[Outcome]int{}
		for seed := range uint64(180) {
			sc := &scene.Scene{Dice: dice.Seeded(seed), Quiet: true}
			g, _ := Start(sc, b, hero.QuickHeroes()[seed%18])
			outcomes[g.Run(sc, wild(seed), nil)]++
		}
		if outcomes["victory"]+outcomes[Death] == 0 {
			t.Errorf("%s: no random game was won or died in: %v", file, outcomes)
		}
	}
}

// wild takes any way on, and one time in eight does anything at all with its belongings.
func wild(seed uint64) Policy {
	r := rand.New(rand.NewPCG(seed, 0))
	return func(g *Game) (Move, bool) {
		moves := g.Ways()
		if chores := g.Chores(); len(chores) > 0 && (len(moves) == 0 || r.IntN(8) == 0) {
			moves = chores
		}
		if len(moves) == 0 {
			return Move{}, false
		}
		return moves[r.IntN(len(moves))], true
	}
}
