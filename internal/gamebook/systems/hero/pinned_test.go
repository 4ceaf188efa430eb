package hero_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/gamebook/systems/hero"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/testing/pinned"
)

// seededGame plays at random, and gives the state before each move and at the end, as JSON with sorted keys.
func seededGame(t *testing.T, b *book.Book, seed uint64, quiet bool) (states []string, account []scene.Event, outcome play.Outcome) {
	t.Helper()
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: seed}, Quiet: quiet}
	g, err := play.Start(sc, b, hero.RulesOf(b).RecipeOf(rules.QuickHeroes()[seed%18]))
	if err != nil {
		t.Fatal(err)
	}
	record := func(m play.Move) {
		var sorted any
		data, _ := g.Save()
		_ = json.Unmarshal(data, &sorted)
		data, _ = json.Marshal(sorted)
		states = append(states, m.String()+string(data))
	}
	outcome = g.Run(sc, play.RandomPlay(rand.New(rand.NewPCG(seed, 0))), record)
	record(play.Move{})
	return states, sc.Account, outcome
}

func eachSeededGame(t *testing.T, test func(b *book.Book, seed uint64)) {
	t.Helper()
	for _, path := range pinned.Books() {
		e, err := systems.All.LoadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(36) {
			test(e.Book, seed)
		}
	}
}

func TestSeededGamesGoAsTheyWerePinned(t *testing.T) {
	var games strings.Builder
	eachSeededGame(t, func(b *book.Book, seed uint64) {
		states, account, outcome := seededGame(t, b, seed, false)
		told, _ := json.Marshal(account)
		fmt.Fprintf(&games, "%s, seed %d: %s after %d moves; states %.6x, account %.6x\n",
			b.Title, seed, outcome, len(states)-1, sha256.Sum256([]byte(strings.Join(states, "\n"))), sha256.Sum256(told))
	})
	pinned.Equal(t, "games.txt", games.String())
}

// Searches play quietly, so their figures are the reader's only if this holds.
func TestQuietPlayEqualsNarratedPlay(t *testing.T) {
	eachSeededGame(t, func(b *book.Book, seed uint64) {
		narrated, _, _ := seededGame(t, b, seed, false)
		quiet, account, _ := seededGame(t, b, seed, true)
		equal(t, quiet, narrated)
		equal(t, account, nil)
	})
}
