package play

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/rules/hero"
)

func TestEveryReferenceBookLoadsAndPlays(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/books/*.md")
	equal(t, len(files), 14)
	for _, file := range files {
		data, _ := os.ReadFile(file)
		b, err := book.Parse(file, data)
		if err != nil {
			t.Fatal(err)
		}
		outcomes := map[Outcome]int{}
		for seed := range uint64(180) {
			sc := &hero.Scene{Dice: hero.From(dice.Seeded(seed)), Quiet: true}
			g, _ := Start(sc, b, hero.QuickHeroes()[seed%18])
			outcomes[g.Run(sc, Random(seed), nil)]++
		}
		if outcomes["victory"]+outcomes[Death] == 0 {
			t.Errorf("%s: no random game was won or died in: %v", file, outcomes)
		}
	}
}
