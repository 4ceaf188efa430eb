package dice

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
)

// This is the algorithm of last resort for a pool. No modifier cares in which order the dice fell, so a roll is a
// multiset of values. It lists every multiset with its chance, and takes each through the modifiers one at a time, much
// as the roller would. That is slow, but works for any modifiers in any order.
//
// An explosion would make the list endless. So once there has been one, multisets of negligible chance are pruned.
// Nothing is known of the totals that they would have led to, so then no chance is exact.

// A multiset is the values of some dice, sorted and packed as varints so that it can be a map key.
type multiset string

const noDice multiset = ""

// multisetOf sorts the values in place.
func multisetOf(values ...int64) multiset {
	slices.Sort(values)
	var packed []byte
	for _, v := range values {
		packed = binary.AppendVarint(packed, v)
	}
	return multiset(packed)
}

// values gives the values, lowest first.
func (s multiset) values() []int64 {
	var values []int64
	packed := []byte(s)
	for len(packed) > 0 {
		v, size := binary.Varint(packed)
		values = append(values, v)
		packed = packed[size:]
	}
	return values
}

// multisets gives the chance of each multiset. What the chances lack of 1 was cut off or pruned.
type multisets map[multiset]*big.Rat

// A pruning says if multisets of negligible chance are left out.
type pruning bool

const (
	keepAll       pruning = false
	pruneUnlikely pruning = true
)

// addChance adds to the chance of a multiset.
func (c *counter) addChance(all multisets, s multiset, chance *big.Rat, prune pruning) {
	bits := chance.Denom().BitLen()
	c.spend(60+float64(len(s)), bits, bits)
	if prune == pruneUnlikely && c.isNegligible(chance) {
		return
	}
	if before := all[s]; before != nil {
		chance = new(big.Rat).Add(before, chance)
	}
	all[s] = chance
}

// isNegligible reports if a chance is five digits below where explosions are cut off. The margin is there because many
// such chances add up.
func (c *counter) isNegligible(chance *big.Rat) bool {
	const bitsPerDigit = 3.33
	leadingZeroBits := chance.Denom().BitLen() - chance.Num().BitLen()
	return float64(leadingZeroBits) > bitsPerDigit*(c.digits+5)
}

// oneDie gives the multisets of a single die, with a penalty taken off its values.
func oneDie(d dist, penalty int64) multisets {
	out := multisets{}
	for _, t := range d.terms {
		out[multisetOf(t.value.num-penalty)] = new(big.Rat).SetFrac(t.weight, d.total)
	}
	return out
}

// together gives the multisets of two sets of dice rolled side by side.
func (c *counter) together(a, b multisets, prune pruning) multisets {
	out := multisets{}
	for x, chanceX := range a {
		for y, chanceY := range b {
			both := multisetOf(append(x.values(), y.values()...)...)
			c.addChance(out, both, new(big.Rat).Mul(chanceX, chanceY), prune)
		}
	}
	return out
}

// byMultisets gives the total of some dice after any modifiers.
func (c *counter) byMultisets(batches []batch, base baseDice, modifiers []modifier) dist {
	all := multisets{noDice: big.NewRat(1, 1)}
	prune := keepAll
	for _, b := range batches {
		if b.die.hasTail() {
			prune = pruneUnlikely
		}
		c.spend(60*countMultisets(b.die.size(), float64(b.n))*b.die.size(), 0, 0)
		for range b.n {
			all = c.together(all, oneDie(b.die, 0), prune)
		}
	}
	for i, m := range modifiers {
		if prune == keepAll && leaveDiceIndependent(modifiers[i:]) {
			return c.dieByDie(all, base, modifiers[i:])
		}
		if m.kind.explodes() && m.kind.repeats() {
			prune = pruneUnlikely
		}
		if m.kind.selects() {
			all = c.selectInEach(all, m)
		} else {
			all = c.replaceInEach(all, base, m, prune)
		}
	}
	return c.totals(all)
}

// countMultisets gives about how many multisets n dice with so many faces have: C(faces+n-1, n), where Γ(x+1) = x!.
func countMultisets(faces, n float64) float64 {
	top, _ := math.Lgamma(faces + n)
	ofFaces, _ := math.Lgamma(max(1, faces))
	ofDice, _ := math.Lgamma(n + 1)
	return math.Exp(top - ofFaces - ofDice)
}

// selectInEach applies a keep or a drop to every multiset.
func (c *counter) selectInEach(all multisets, m modifier) multisets {
	out := multisets{}
	for s, chance := range all {
		values := s.values()
		from, to := m.kept(int64(len(values)))
		c.addChance(out, multisetOf(values[from:to]...), chance, keepAll)
	}
	return out
}

// replaceInEach applies any other modifier to every multiset, by replacing each die with what it can become.
func (c *counter) replaceInEach(all multisets, base baseDice, m modifier, prune pruning) multisets {
	out := multisets{}
	replacements := map[int64]multisets{} // by value, found when first needed
	for s, chance := range all {
		replaced := multisets{noDice: chance}
		for _, v := range s.values() {
			if replacements[v] == nil {
				replacements[v] = c.replacements(v, base, m)
			}
			replaced = c.together(replaced, replacements[v], prune)
		}
		for s, chance := range replaced {
			c.addChance(out, s, chance, keepAll)
		}
	}
	return out
}

// replacements gives the dice that stand in the place of one die of value v after a modifier.
func (c *counter) replacements(v int64, base baseDice, m modifier) multisets {
	if m.isPerDie() {
		return oneDie(c.modifiedDie(certain(whole(v)), base, []modifier{m}), 0)
	}
	itself := multisets{multisetOf(v): big.NewRat(1, 1)}
	if !m.matches(v) {
		return itself
	}
	if m.kind == explodeOnce {
		return c.together(itself, oneDie(base.die, 0), keepAll)
	}
	// Each round, the chains that are still going either stop or get one more face, until all that go on are pruned.
	more, stop := m.split(base.die)
	more.total = base.die.total // so that the chances are out of all the faces
	stop.total = base.die.total
	goesOn := oneDie(more, m.kind.penalty())
	stops := oneDie(stop, m.kind.penalty())
	finished := multisets{}
	going := itself
	for len(going) > 0 {
		for s, chance := range c.together(going, stops, pruneUnlikely) {
			c.addChance(finished, s, chance, pruneUnlikely)
		}
		going = c.together(going, goesOn, pruneUnlikely)
	}
	return finished
}

// leaveDiceIndependent reports if the modifiers are all per die, but perhaps for an explosion at the start.
func leaveDiceIndependent(modifiers []modifier) bool {
	if modifiers[0].kind.explodes() {
		modifiers = modifiers[1:]
	}
	return allPerDie(modifiers)
}

// dieByDie finishes multisets whose dice no longer affect one another, by adding up what each die ends as. It works on
// dists, which have bounds on what they cut off, so that "4d6kh3!" has exact chances.
func (c *counter) dieByDie(all multisets, base baseDice, modifiers []modifier) dist {
	var branches []branch
	common := all.commonDenominator()
	endsAs := map[int64]dist{} // by value, found when first needed
	for s, chance := range all {
		total := certain(whole(0))
		for _, v := range s.values() {
			if _, known := endsAs[v]; !known {
				endsAs[v] = c.finishedDie(v, base, modifiers)
			}
			total = c.plus(total, endsAs[v])
		}
		weight := product(chance.Num(), quotient(common, chance.Denom()))
		branches = append(branches, branch{weight: weight, dist: total})
	}
	return c.mix(branches...)
}

// finishedDie gives what one die of value v comes to, after modifiers that leave dice independent.
func (c *counter) finishedDie(v int64, base baseDice, modifiers []modifier) dist {
	die := certain(whole(v))
	if modifiers[0].isPerDie() {
		return c.modifiedDie(die, base, modifiers)
	}
	return c.exploded(explosion{modifier: modifiers[0], first: batch{die, 1}, base: base}, modifiers[1:])
}

func (all multisets) commonDenominator() *big.Int {
	common := one
	for _, chance := range all {
		common = commonMultiple(common, chance.Denom())
	}
	return common
}

// totals gives the dist of the sums of the multisets.
func (c *counter) totals(all multisets) dist {
	common := all.commonDenominator()
	t := newTally()
	for s, chance := range all {
		total := whole(0)
		for _, v := range s.values() {
			var err error
			total, err = add(total, whole(v))
			c.check(err)
		}
		t.add(total, chance.Num(), quotient(common, chance.Denom()))
	}
	t.tail = anywhere
	return t.dist(common).withoutEmptyTail()
}
