package bench

import (
	"testing"
	"time"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/store"
)

// BenchmarkMoveInALongSave times what a server does for one move: it opens the save, moves, and lays out the page.
func BenchmarkMoveInALongSave(b *testing.B) {
	const text = "---\ntitle: Ring\n---\n## 1\nThe road goes round.\n- [On](#2)\n## 2\nAnd round.\n- [On](#1)\n"
	ring, err := systems.All.Parse("ring.md", []byte(text))
	must(b, err)
	db, err := store.Open(b.Context(), b.TempDir())
	must(b, err)
	defer db.Close()

	const timed = 200
	timeMovesAfter := func(steps int) time.Duration {
		recipe := play.RulesOf(ring).Presets().Recipes[0]
		r, err := reader.Begin(b.Context(), db, ring, reader.Save{Owner: store.Host}, recipe, reader.Typed{})
		must(b, err)
		move := r.Page().Choices[0].Move
		for range steps {
			must(b, r.Move(b.Context(), move, reader.Typed{}))
		}
		start := time.Now()
		for range timed {
			r, err = reader.Open(b.Context(), db, ring, r.Save)
			must(b, err)
			must(b, r.Move(b.Context(), r.Page().Choices[0].Move, reader.Typed{}))
		}
		return time.Since(start) / timed
	}
	for b.Loop() {
		short, long := timeMovesAfter(50), timeMovesAfter(5000)
		b.Logf("a move takes %v after 50 steps, and %v after 5,000", short, long)
		if long > 2*short {
			b.Error("a long save is more than twice as slow")
		}
	}
}
