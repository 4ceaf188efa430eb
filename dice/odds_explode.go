package dice

import (
	"math"
	"math/big"
)

// An exploding die makes a chain: any number of faces that explode, and then one that stops. Throughout this file,
// "more" is the faces that explode and "stop" is the others, or the weights of those.
//
// So n chains hold exactly n faces that stop, and some number k that explode. The last face stops, and the k can stand
// anywhere among the other n+k-1, which makes k negative binomial:
//
//	P(k) = C(n+k-1, k) · moreᵏ · stopⁿ / (more + stop)ⁿ⁺ᵏ
//
// Once k is known, the pool is just n dice of one kind and k of another, with nothing left to explode. Its odds are the
// mixture of those pools for k up to some depth, with all greater k as the tail.

// An explosion is an exploding modifier with the dice that it applies to.
type explosion struct {
	modifier     modifier
	first        batch // the dice as earlier modifiers left them
	firstAreBase bool  // there were no earlier modifiers
	base         baseDice
}

// isPlain reports if the first die of each chain is just like the later ones.
func (e explosion) isPlain() bool { return e.modifier.kind == explode && e.firstAreBase }

// depth gives the k beyond which n chains have a negligible chance.
//
// With p as the chance that a face explodes, P(0) = (1-p)ⁿ, and r = P(k+1)/P(k) = p·(n+k)/(k+1). That ratio never rises
// with k, so once it is under 1, all greater k together have at most P(k)·(r + r² + …) = P(k)·r/(1-r).
func (c *counter) depth(n int64, stop, more *big.Int) int64 {
	p := ratio(more, sumOf(stop, more))
	logChance := float64(n) * math.Log10(1-p)
	for k := int64(0); ; k++ {
		r := p * float64(n+k) / float64(k+1)
		if r < 1 && logChance+math.Log10(r/(1-r)) < -c.digits {
			return k
		}
		if k > maxDice {
			c.refuse()
		}
		logChance += math.Log10(r)
	}
}

// explosionWeights gives P(0) to P(depth) for n chains, and the chance of all greater k, as weights out of
// (more + stop)^(n+depth).
func (c *counter) explosionWeights(n, depth int64, stop, more *big.Int) (weights []*big.Int, beyond *big.Int) {
	sides := sumOf(stop, more)
	c.reserve(float64(depth), int(n+depth)*sides.BitLen())
	beyond = raised(sides, n+depth)
	weight := product(raised(stop, n), raised(sides, depth))
	for k := range depth + 1 {
		weights = append(weights, weight)
		beyond.Sub(beyond, weight)
		// P(k+1) = P(k) · more·(n+k) / (sides·(k+1))
		weight = product(weight, product(more, big.NewInt(n+k)))
		weight.Quo(weight, product(sides, big.NewInt(k+1)))
	}
	return weights, beyond
}

// chains gives the total of n chains. The branches say how likely a face is to stop or explode, and what it is then
// worth. poolSize is how many chains the whole pool has, and sets how far these are followed.
func (c *counter) chains(n, poolSize int64, stop, more branch) dist {
	if n == 0 || more.weight.Sign() == 0 {
		return c.sum(stop.dist, n)
	}
	depth := c.depth(poolSize, stop.weight, more.weight)
	depth += extraDepth(n, depth, stop.dist.bounds(), more.dist.bounds())
	weights, beyond := c.explosionWeights(n, depth, stop.weight, more.weight)
	products := float64(depth*depth) * more.dist.size() * tallyCost / 2
	c.spend(products, int(depth)*more.dist.bits(), int(n+depth)*stop.weight.BitLen())

	branches := make([]branch, 0, depth+2)
	sumOfK := certain(whole(0))
	for _, weight := range weights {
		branches = append(branches, branch{weight: weight, dist: sumOfK})
		sumOfK = c.plus(sumOfK, more.dist)
	}
	longer := opMultiply.bounds(interval{float64(depth + 1), math.Inf(1)}, more.dist.bounds())
	branches = append(branches, branch{weight: beyond, dist: somewhereIn(longer)})
	explodedFaces := c.mix(branches...)

	// The mean is known in spite of the tail: E[k] = n·more/stop, times the mean of a face that explodes.
	if faceMean := more.dist.exactMean(); faceMean != nil && explodedFaces.hasTail() {
		meanK := new(big.Rat).SetFrac(product(big.NewInt(n), more.weight), stop.weight)
		explodedFaces.mean = new(big.Rat).Mul(meanK, faceMean)
	}
	return c.plus(c.sum(stop.dist, n), explodedFaces)
}

// extraDepth gives how much further than depth to follow n chains, so that the likely totals are exact.
//
// A total is exact only if no longer chain can come to it. The likely totals go up to n·stop.hi + depth·more.hi, and
// with x more explosions a total is at least n·stop.lo + (depth+x)·more.lo. This is the x at which the two meet.
func extraDepth(n, depth int64, stop, more interval) int64 {
	if more.lo <= 0 || math.IsInf(stop.hi+more.hi, 0) {
		return 0 // they never do
	}
	gap := float64(depth)*(more.hi-more.lo) + float64(n)*(stop.hi-stop.lo)
	return int64(math.Ceil(min(gap, maxDice*more.lo) / more.lo))
}

// exploded gives the total of dice that explode, when every die then goes through the per-die modifiers after.
func (c *counter) exploded(e explosion, after []modifier) dist {
	// worth gives some faces as a branch: how likely they are, and what they end up worth.
	worth := func(faces dist, penalty int64) branch {
		b := branchOf(faces)
		if b.weight.Sign() != 0 {
			b.dist = c.modifiedDie(c.shifted(faces, -penalty), e.base, after)
		}
		return b
	}
	m := e.modifier
	more, stop := m.split(e.base.die)
	if e.isPlain() {
		return c.chains(e.base.n, e.base.n, worth(stop, 0), worth(more, 0))
	}

	// Find what one first die comes to, with all that follows it, and then add up n of those.
	matching, others := m.split(e.first.die)
	explodes := worth(matching, 0)
	if matching.total.Sign() != 0 {
		following := worth(e.base.die, 0).dist
		if m.kind != explodeOnce {
			penalty := m.kind.penalty()
			following = c.chains(1, e.base.n, worth(stop, penalty), worth(more, penalty))
		}
		explodes.dist = c.plus(explodes.dist, following)
	}
	withFollowers := c.rejoin(e.first.die, m, explodes, worth(others, 0))
	return c.sum(withFollowers, e.first.n)
}

// explodedAndSelected keeps or drops among some first dice and those that they explode into.
//
// Unless the explosion is plain, it mixes over how many of the n first dice explode. That is i of them with weight
// C(n,i)·matchingⁱ·othersⁿ⁻ⁱ, and each of those i is followed by a chain, or by one die if it explodes only once.
func (c *counter) explodedAndSelected(e explosion, selection []modifier) dist {
	m := e.modifier
	n := e.base.n
	more, stop := m.split(e.base.die)
	if e.isPlain() {
		return c.chainsSelected(nil, batch{stop, n}, more, selection)
	}
	if m.kind == penetrate {
		more = c.shifted(more, -m.kind.penalty())
		stop = c.shifted(stop, -m.kind.penalty())
	}
	matching, others := m.split(e.first.die)
	var branches []branch
	for i := range n + 1 {
		c.spend(100, int(n)*e.first.die.bits(), int(n))
		weight := product(raised(matching.total, i), raised(others.total, n-i))
		weight.Mul(weight, binomial(n, i))
		if weight.Sign() == 0 {
			continue
		}
		first := []batch{{others, n - i}, {matching, i}}
		var d dist
		if m.kind == explodeOnce {
			d = c.selected(append(first, batch{e.base.die, i}), selection)
		} else {
			d = c.chainsSelected(first, batch{stop, i}, more, selection)
		}
		branches = append(branches, branch{weight: weight, dist: d})
	}
	return c.mix(branches...)
}

// chainsSelected keeps or drops among some batches of dice and the faces of stop.n chains.
func (c *counter) chainsSelected(batches []batch, stop batch, more dist, selection []modifier) dist {
	batches = append(batches, stop)
	withExplosions := func(k int64) dist {
		return c.selected(append(batches, batch{more, k}), selection)
	}
	if stop.n == 0 || more.total.Sign() == 0 {
		return withExplosions(0)
	}
	depth := c.depth(stop.n, stop.die.total, more.total)
	var longer dist // the result when k is beyond depth
	if keep := selection[0]; len(more.terms) == 1 && keep.kind.keeps() && keep.n < 2*depth {
		// Only one face explodes. Once there are enough of it to fill all the places that are kept, more of it change
		// nothing, so there is no tail: "4d6!kh3" is the same for every k from 3 on.
		depth = max(0, keep.n-1)
		longer = withExplosions(depth + 1)
	} else {
		n, values := countAndBounds(batches)
		depth += n
		longer = somewhereIn(selectionBounds(selection, n, values, depth+1, more.bounds()))
	}
	weights, beyond := c.explosionWeights(stop.n, depth, stop.die.total, more.total)
	branches := []branch{{weight: beyond, dist: longer}}
	for k, weight := range weights {
		branches = append(branches, branch{weight: weight, dist: withExplosions(int64(k))})
	}
	return c.mix(branches...)
}

// selectionBounds holds every total that a selection can keep of n dice within stop, and k or more within more.
func selectionBounds(selection []modifier, n int64, stop interval, k int64, more interval) interval {
	scores := scoring(selection)
	stop = scoreBounds(scores, stop)
	more = scoreBounds(scores, more)

	// At most n of the dice that are kept can be from stop. Any others must be from more.
	from, to := keptRanks(selection, n+k)
	fewestKept := to - from
	fromMore := point(whole(max(0, fewestKept-n)))
	fromEither := point(whole(min(fewestKept, n)))

	// If the selection only drops, it keeps more dice as more explode, without end.
	from, to = keptRanks(selection, maxValue)
	if to-from > fewestKept {
		fromMore.hi = math.Inf(1)
		fromEither.hi = float64(n)
	}
	return opAdd.bounds(opMultiply.bounds(fromMore, more), opMultiply.bounds(fromEither, stop.union(more)))
}
