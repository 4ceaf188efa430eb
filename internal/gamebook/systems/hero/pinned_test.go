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
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/testing/pinned"
)

// A recording is all that happened in one game.
type recording struct {
	states  []string // each move with the state before it, and then the last state
	account []scene.Event
	outcome play.Outcome
}

// sortedJSON gives a game's save with its keys sorted.
func sortedJSON(t *testing.T, g *play.Game) string {
	t.Helper()
	data, err := g.Save()
	must(t, err)
	var value any
	must(t, json.Unmarshal(data, &value))
	data, err = json.Marshal(value)
	must(t, err)
	return string(data)
}

// seededGame plays a book at random.
func seededGame(t *testing.T, b *book.Book, seed uint64, quiet bool) recording {
	t.Helper()
	sc := &scene.Scene{Dice: &play.SeededDice{Seed: seed}, Quiet: quiet}
	g, err := play.Start(sc, b, hero.RulesOf(b).RecipeOf(quickHero(seed)))
	must(t, err)
	var states []string
	record := func(m play.Move) { states = append(states, m.String()+sortedJSON(t, g)) }
	outcome := g.Run(sc, play.RandomPlay(rand.New(rand.NewPCG(seed, 0))), record)
	record(play.Move{})
	return recording{states: states, account: sc.Account, outcome: outcome}
}

func eachSeededGame(t *testing.T, test func(b *book.Book, seed uint64)) {
	t.Helper()
	for _, path := range pinned.Books() {
		e, err := systems.All.LoadFile(path)
		must(t, err)
		for seed := range uint64(36) {
			test(e.Book, seed)
		}
	}
}

func TestSeededGamesGoAsTheyWerePinned(t *testing.T) {
	var games strings.Builder
	eachSeededGame(t, func(b *book.Book, seed uint64) {
		game := seededGame(t, b, seed, false)
		account, err := json.Marshal(game.account)
		must(t, err)
		states := []byte(strings.Join(game.states, "\n"))
		fmt.Fprintf(&games, "%s, seed %d: %s after %d moves; states %.6x, account %.6x\n",
			b.Title, seed, game.outcome, len(game.states)-1, sha256.Sum256(states), sha256.Sum256(account))
	})
	pinned.Equal(t, "games.txt", games.String())
}

// Searches play quietly, so their figures are the reader's only if this holds.
func TestQuietPlayEqualsNarratedPlay(t *testing.T) {
	eachSeededGame(t, func(b *book.Book, seed uint64) {
		narrated := seededGame(t, b, seed, false)
		quiet := seededGame(t, b, seed, true)
		equal(t, quiet.states, narrated.states)
		equal(t, quiet.outcome, narrated.outcome)
		equal(t, quiet.account, nil)
	})
}
