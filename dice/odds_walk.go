package dice

import (
	"math/big"
	"slices"
)

// This is the general way to total a selection (see odds_keep.go): it takes any run of ranks, any scores, and batches
// of unlike dice. It is dynamic programming over the faces, not over the dice.
//
// Go through all the faces from the lowest up, and at each decide how many dice show it. A state is how many dice of
// each batch have been given a face so far. Those dice hold the lowest ranks, so the state tells which ranks the next
// ones take, and so how many of them are kept. Each state has a tally of the totals kept so far.
//
// If a batch has u dice without a face, then i of them show a face of weight w in C(u,i)·wⁱ ways.
//
// Once the last rank that is kept is filled, the total is final, and the other dice may show any face still to come.
// If those faces weigh a in all, the ways for this batch to fill the run at this face are all its ways, less those in
// which too few dice show the face:
//
//	(w+a)ᵘ - Σ over the i that do not fill the run of C(u,i)·wⁱ·aᵘ⁻ⁱ
//
// Each other batch multiplies that by its own aᵘ. So no state past the end of the run is ever held.

// A faceWalk is that algorithm under way.
type faceWalk struct {
	counter  *counter
	batches  []batch
	from, to int64    // the ranks that are kept, counted in the direction of the walk
	total    *big.Int // the weight of all rolls

	// A state is one number, with a digit for each batch: the digit of batch i is worth strides[i], and goes up to the
	// size of that batch.
	strides  []int64
	states   []*tally   // the totals so far in each state, or nil if it has not been reached
	ahead    []*big.Int // for each batch, the weight of the faces that are still to come
	finished *tally     // the totals of the rolls whose run is filled
}

// A batchFace is one face of the dice of one batch.
type batchFace struct {
	batch  int
	value  number
	weight *big.Int
}

// walkFaces gives the total of the scores of the dice with ranks from, up to but not including to. It counts only the
// listed values of each die.
func (c *counter) walkFaces(batches []batch, from, to int64, scores []modifier) dist {
	w := c.newFaceWalk(batches)
	faces := sortedFaces(batches)
	n, _ := countAndBounds(batches)
	if n-from < to { // the run is filled sooner from the highest face down
		slices.Reverse(faces)
		from, to = n-to, n-from
	}
	w.from = from
	w.to = to

	for _, face := range faces {
		score := face.value.num
		for _, m := range scores {
			score = m.convert(score)
		}
		w.ahead[face.batch].Sub(w.ahead[face.batch], face.weight)
		c.spend(float64(len(w.states))/10, 0, 0)
		// A step leads only to higher states, so going down means that no state takes this face twice.
		for state := len(w.states) - 1; state >= 0; state-- {
			if w.states[state] != nil {
				w.step(int64(state), face, score)
			}
		}
	}
	return w.finished.dist(w.total)
}

// newFaceWalk gives a walk in which no die has a face yet.
func (c *counter) newFaceWalk(batches []batch) *faceWalk {
	w := &faceWalk{counter: c, batches: batches, total: one, finished: newTally()}
	states := 1.0 // a float, since it may be far too many
	for _, b := range batches {
		c.spend(float64(b.n), int(b.n)*b.die.bits(), 0)
		w.total = product(w.total, raised(b.die.total, b.n))
		w.ahead = append(w.ahead, new(big.Int).Sub(b.die.total, b.die.tailWeight()))
		w.strides = append(w.strides, int64(states))
		states *= float64(b.n + 1)
	}
	c.reserve(states, 0)
	w.states = make([]*tally, int(states))
	w.tallyOf(0).add(whole(0), one, one)
	return w
}

// sortedFaces gives the faces of all the batches, lowest first.
func sortedFaces(batches []batch) []batchFace {
	var faces []batchFace
	for i, b := range batches {
		for _, t := range b.die.terms {
			faces = append(faces, batchFace{batch: i, value: t.value, weight: t.weight})
		}
	}
	slices.SortStableFunc(faces, func(a, b batchFace) int { return a.value.compare(b.value) })
	return faces
}

// placed gives how many dice of a batch have a face in a state.
func (w *faceWalk) placed(state int64, batch int) int64 {
	return state / w.strides[batch] % (w.batches[batch].n + 1)
}

// unplaced gives how many have none yet.
func (w *faceWalk) unplaced(state int64, batch int) int64 {
	return w.batches[batch].n - w.placed(state, batch)
}

// tallyOf gives the tally of a state, and makes it if the state is new.
func (w *faceWalk) tallyOf(state int64) *tally {
	if w.states[state] == nil {
		w.states[state] = newTally()
	}
	return w.states[state]
}

// step gives a face to each possible number of the dice that have none in a state. The state's own tally stays as it
// is, for the case in which no die shows the face.
func (w *faceWalk) step(state int64, face batchFace, score int64) {
	var rank int64 // of the next die
	for batch := range w.batches {
		rank += w.placed(state, batch)
	}
	totals := w.states[state]
	unplaced := w.unplaced(state, face.batch)
	ahead := w.ahead[face.batch]
	carried := min(unplaced, w.to-rank) * int64(len(totals.weights))
	w.counter.spend(float64(2*carried+8*unplaced), w.total.BitLen()/2, w.total.BitLen()/8)

	ways := big.NewInt(1)                                  // C(u,i)·wⁱ
	filling := raised(sumOf(face.weight, ahead), unplaced) // ends as the ways that fill the run
	for i := int64(0); i <= unplaced && rank+i < w.to; i++ {
		if i > 0 {
			next := w.tallyOf(state + i*w.strides[face.batch])
			w.carry(next, totals, w.gain(score, rank, rank+i), ways)
		}
		filling.Sub(filling, product(ways, raised(ahead, unplaced-i)))
		ways = product(ways, product(face.weight, big.NewInt(unplaced-i)))
		ways.Quo(ways, big.NewInt(i+1))
	}
	for batch := range w.batches {
		if batch != face.batch && filling.Sign() != 0 {
			filling.Mul(filling, raised(w.ahead[batch], w.unplaced(state, batch)))
		}
	}
	if filling.Sign() != 0 {
		w.carry(w.finished, totals, w.gain(score, rank, w.to), filling)
	}
}

// gain gives what dice of one score add to the total, if they take the ranks from start up to but not including end.
func (w *faceWalk) gain(score, start, end int64) number {
	kept := max(0, min(end, w.to)-max(start, w.from))
	gain, err := multiply(whole(score), whole(kept))
	w.counter.check(err)
	return gain
}

// carry adds each of the totals to another tally, with gain added to its value and its weight multiplied by ways.
func (w *faceWalk) carry(into, totals *tally, gain number, ways *big.Int) {
	for total, weight := range totals.weights {
		total, err := add(total, gain)
		w.counter.check(err)
		into.add(total, weight, ways)
	}
}
