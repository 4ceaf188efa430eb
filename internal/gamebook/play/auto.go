package play

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// SeededDice make each die from the seed and the number of dice before it. A game that steps back, or is fought blow
// by blow and not in one tap, therefore meets the same dice.
type SeededDice struct {
	Seed   uint64
	Rolled int
}

// Roll gives the next die.
func (d *SeededDice) Roll(sides int) int {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], d.Seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(d.Rolled))
	d.Rolled++
	return rand.New(rand.NewChaCha8(key)).IntN(sides) + 1
}

// A Policy picks a move. It reports false if it has none.
type Policy func(g *Game) (Move, bool)

// RandomPlay gives the policy that takes any way on. One time in eight, or when no way is open, it uses, buys or sells
// something instead. It drops only what it must.
func RandomPlay(r *rand.Rand) Policy {
	var moves []Move
	return func(g *Game) (Move, bool) {
		moves = g.appendWays(moves[:0])
		stuck := len(moves) == 0
		if stuck || g.State.Stage() != Begun && r.IntN(8) == 0 {
			chores := slices.DeleteFunc(g.Chores(), func(m Move) bool {
				purpose := g.State.Purpose(m)
				return purpose == Rearranging || purpose == Wasteful && !stuck
			})
			if len(chores) > 0 {
				moves = chores
			}
		}
		if len(moves) == 0 {
			return Move{}, false
		}
		return moves[r.IntN(len(moves))], true
	}
}

// maxMoves is where a game that plays itself is taken to be going round for ever.
const maxMoves = 20_000

// Run plays on to the end. If watch is not nil, it sees each move before it is made.
func (g *Game) Run(sc *scene.Scene, policy Policy, watch func(Move)) Outcome {
	for range maxMoves {
		if outcome := g.Outcome(); outcome != "" {
			return outcome
		}
		m, ok := policy(g)
		if !ok {
			break
		}
		if watch != nil {
			watch(m)
		}
		g.Do(sc, m)
	}
	return Stuck
}
