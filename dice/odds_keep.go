package dice

import (
	"math"
	"math/big"
	"slices"
)

// A selection is a list of keeps, drops, clamps and counts. However many keeps and drops it has, what they leave is
// one run of ranks: "5d6dl1dh1" leaves ranks 1 to 3 of 0 to 4. The clamps and counts turn each face into a score. So
// the pool's total is the sum of the scores in that run.

// isSelection reports if the modifiers are a selection. A clamp leaves the dice in the same order, but a count does
// not, so nothing can be kept or dropped after one.
func isSelection(modifiers []modifier) bool {
	counted := false
	for _, m := range modifiers {
		switch {
		case m.kind.rolls(), m.kind.selects() && counted:
			return false
		case m.kind == count:
			counted = true
		}
	}
	return len(modifiers) > 0
}

// keptRanks is [modifier.kept] for a whole selection.
func keptRanks(selection []modifier, n int64) (from, to int64) {
	to = n
	for _, m := range selection {
		if m.kind.selects() {
			start, end := m.kept(to - from)
			to = from + end
			from += start
		}
	}
	return from, to
}

// scoring gives the clamps and counts of a selection.
func scoring(selection []modifier) []modifier {
	return slices.DeleteFunc(slices.Clone(selection), func(m modifier) bool { return m.kind.selects() })
}

// scoreBounds holds the score of every value in s.
func scoreBounds(scores []modifier, s interval) interval {
	for _, m := range scores {
		s = m.convertBounds(s)
	}
	return s
}

// countAndBounds gives how many dice the batches hold, and bounds on their values.
func countAndBounds(batches []batch) (n int64, values interval) {
	values = nowhere
	for _, b := range batches {
		n += b.n
		values = values.union(b.die.bounds())
	}
	return n, values
}

// selected gives the total of what a selection keeps.
//
// Dice with tails, as in "5d6!!kh3", need care. If the tails start above the lowest face, each die is capped: all
// values from there on become one top face, which keeps their ranks right. A total with that face in it may be too low,
// so it goes to the tail of the result. If the tails do not start above the lowest face, only the rolls in which every
// die is listed are counted, and no chance is exact.
func (c *counter) selected(batches []batch, selection []modifier) dist {
	batches = slices.DeleteFunc(slices.Clone(batches), func(b batch) bool { return b.n == 0 })
	n, values := countAndBounds(batches)
	from, to := keptRanks(selection, n)
	if from == to {
		return certain(whole(0))
	}
	scores := scoring(selection)
	tails := nowhere
	for _, b := range batches {
		tails = tails.union(b.die.tail)
	}

	if tails.lo <= values.lo {
		d := c.walkFaces(batches, from, to, scores)
		d.tail = sumBounds(scoreBounds(scores, values), to-from)
		return d.withoutEmptyTail()
	}

	tail := nowhere
	if !tails.empty() {
		top, _ := tails.wholeEnds()
		for i, b := range batches {
			batches[i].die = b.die.capped(top)
		}
		// If all the capped values have one score, as they may after a count, capping changes no total.
		cappedScores := scoreBounds(scores, interval{tails.lo, values.hi})
		if _, same := cappedScores.single(); !same {
			tail = opAdd.bounds(cappedScores, sumBounds(scoreBounds(scores, values), to-from-1))
		}
	}

	var d dist
	first := batches[0]
	likeDice := len(batches) == 1 && len(scores) == 0 && first.die.isDense()
	switch {
	case likeDice && to == n:
		d = c.keepHighest(first, to-from, tail)
	case likeDice && from == 0: // the lowest of some dice are the highest of their negatives
		negatives := batch{c.negated(first.die), n}
		d = c.negated(c.keepHighest(negatives, to, nowhere))
	default:
		d = c.walkFaces(batches, from, to, scores)
	}
	d.tail = tail
	return d.exactPart().withoutEmptyTail()
}

// capped gives the weight of every value from top on, listed or not, to top itself.
func (d dist) capped(top int64) dist {
	d.tail = interval{float64(top), math.Inf(1)}
	d = d.exactPart()
	if weight := d.tailWeight(); weight.Sign() != 0 {
		d.terms = append(d.terms, term{whole(top), weight})
	}
	d.tail = nowhere
	d.mean = nil
	return d
}

// keepHighest gives the total of the highest m of n like dice. It leaves out the totals in an upper tail.
//
// It takes each face in turn as the lowest one that is kept. The total is then m times that face, plus how far the dice
// above it lie above it. Let the face have weight w and those below it b in all, and let P be the polynomial of the
// distances to the faces above it. Let L = n-m be the number of dice that are dropped.
//
// Some j < m dice lie above the face. They can be chosen in C(n,j) ways, and their distances add up as Pʲ. The other
// N = n-j dice show the face or less, and at most L of them show less, or a lower face would be kept. That has weight
//
//	F(N) = Σ for i ≤ L of C(N,i)·bⁱ·wᴺ⁻ⁱ
//
// So the face adds Σ for j < m of C(n,j)·F(n-j)·Pʲ to the result. [counter.distancesAbove] works that out.
func (c *counter) keepHighest(dice batch, m int64, tail interval) dist {
	die := dice.die.reduced()
	lowest, err := multiply(whole(die.lowest()), whole(m))
	c.check(err)
	length := usefulLength(float64(m)*float64(die.width()-1)+1, lowest.float(), tail)
	bits := bitsOfPower(die.total, dice.n)
	c.reserve(3*length, bits)
	faces := min(die.size(), length/float64(m)+1)
	passes := float64(len(sparseOf(die.terms, 0).powers) + 1)       // over a series, to multiply it by P
	c.spend(faces*float64(8*m), bits, bits/4)                       // for the coefficients
	c.spend(faces*float64(m-1)*length/4*passes, bits, die.bits()-1) // for the products

	out := newSeries(int(length), bits)
	k := keeping{
		n:         dice.n,
		m:         m,
		firstWays: binomial(dice.n, m-1),
		sum:       newSeries(int(length), bits),
		spare:     newSeries(int(length), bits),
	}
	below := new(big.Int)
	for i, face := range die.terms {
		offset := int(m * (face.value.num - die.lowest())) // in out, of m times this face
		if offset >= len(out) {
			break
		}
		distances := c.distancesAbove(k, die.terms[i:], below, len(out)-offset)
		for x := range distances {
			out[offset+x].Add(&out[offset+x], &distances[x])
		}
		below.Add(below, face.weight)
	}
	return dist{terms: c.termsOf(out, lowest.num), total: raised(die.total, dice.n), tail: nowhere}
}

// A keeping holds what is the same for every face in [counter.keepHighest].
type keeping struct {
	n, m       int64
	firstWays  *big.Int // C(n, m-1)
	sum, spare series   // room to work in
}

// distancesAbove gives up to maxLength coefficients of Σ for j < m of C(n,j)·F(n-j)·Pʲ, with faces[0] as the lowest
// face that is kept. The result is good until the next call.
//
// It uses Horner's rule: from j = m-1 down to 0, multiply the sum by P and add the next coefficient. That takes N = n-j
// upwards from L+1, and each F follows from the one before. One more die may show the face or less, except that it may
// not show less when L others already do:
//
//	F(L) = (w+b)ᴸ        F(N+1) = (w+b)·F(N) - E(N)        where E(N) = C(N,L)·bᴸ⁺¹·wᴺ⁻ᴸ
func (c *counter) distancesAbove(k keeping, faces []term, b *big.Int, maxLength int) series {
	face := faces[0]
	var p sparse
	if k.m > 1 {
		p = sparseOf(faces[1:], face.value.num)
	}
	degree := int(faces[len(faces)-1].value.num - face.value.num) // of P

	dropped := k.n - k.m
	atOrBelow := sumOf(face.weight, b)
	f := raised(atOrBelow, dropped)
	e := raised(b, dropped+1)
	ways := new(big.Int).Set(k.firstWays)
	sum := k.sum[:1]
	spare := k.spare
	for j := k.m - 1; j >= 0; j-- {
		if j < k.m-1 {
			next := spare[:min(len(sum)+degree, maxLength)]
			c.multiply(next, sum, p)
			spare = sum
			sum = next
		}
		// f becomes F(n-j). P has no constant term, so the product left sum[0] at 0.
		f.Mul(f, atOrBelow)
		f.Sub(f, e)
		sum[0].Mul(ways, f)

		// E(N) = E(N-1)·w·N/(N-L), and C(n,j-1) = C(n,j)·j/(N+1).
		others := k.n - j
		e.Mul(e, product(face.weight, big.NewInt(others)))
		e.Quo(e, big.NewInt(others-dropped))
		ways.Mul(ways, big.NewInt(j))
		ways.Quo(ways, big.NewInt(others+1))
	}
	return sum
}
