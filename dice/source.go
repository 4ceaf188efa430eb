package dice

import (
	crypto "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
)

// A Source rolls single dice. Write your own to script the dice, or to use real ones.
type Source interface {
	// Roll gives a face from 1 to sides.
	Roll(sides int) int
}

// Random gives unpredictable dice: ChaCha8, keyed by the operating system. It is not safe for concurrent use.
func Random() Source {
	var key [32]byte
	_, _ = crypto.Read(key[:]) // documented never to fail
	return generator{rand.New(rand.NewChaCha8(key))}
}

// Seeded gives the same dice for the same seed, though a later release may give others. It is not safe for
// concurrent use.
func Seeded(seed uint64) Source {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	return generator{rand.New(rand.NewChaCha8(key))}
}

type generator struct{ rand *rand.Rand }

// Roll has no modulo bias, because IntN rejects the draws that would cause it.
func (g generator) Roll(sides int) int { return g.rand.IntN(sides) + 1 }
