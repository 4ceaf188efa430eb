package dice

import (
	"cmp"
	"slices"
)

// A modifierKind says what a modifier does. The methods below rely on the order of the constants.
type modifierKind uint8

const (
	keepHighest modifierKind = iota
	keepLowest
	dropHighest
	dropLowest
	explode
	explodeOnce
	compound
	penetrate
	reroll
	rerollOnce
	clampMin
	clampMax
	count
)

var modifierNames = [...]struct{ symbol, words string }{
	keepHighest: {"kh", "keep the highest %s"},
	keepLowest:  {"kl", "keep the lowest %s"},
	dropHighest: {"dh", "drop the highest %s"},
	dropLowest:  {"dl", "drop the lowest %s"},
	explode:     {"!", "add a die for each that is %s"},
	explodeOnce: {"xo", "add a die, once, for each that is %s"},
	compound:    {"!!", "roll again and add on to each that is %s"},
	penetrate:   {"!p", "add a die, less 1, for each that is %s"},
	reroll:      {"r", "reroll while a die is %s"},
	rerollOnce:  {"ro", "reroll once each that is %s"},
	clampMin:    {"min", "raise each die to at least %s"},
	clampMax:    {"max", "lower each die to at most %s"},
	count:       {"cs", "count each that is %s"},
}

func (k modifierKind) keeps() bool    { return k <= keepLowest }
func (k modifierKind) explodes() bool { return explode <= k && k <= penetrate }
func (k modifierKind) rerolls() bool  { return k == reroll || k == rerollOnce }
func (k modifierKind) clamps() bool   { return k == clampMin || k == clampMax }

// selects reports if the modifier keeps or drops dice by their rank.
func (k modifierKind) selects() bool { return k <= dropLowest }

// rolls reports if the modifier can roll further dice.
func (k modifierKind) rolls() bool { return k.explodes() || k.rerolls() }

// repeats reports if the modifier applies again to the dice that it rolls, so that it has no fixed end.
func (k modifierKind) repeats() bool { return k.rolls() && k != explodeOnce && k != rerollOnce }

// penalty gives what is taken off each die that the modifier rolls.
func (k modifierKind) penalty() int64 {
	if k == penetrate {
		return 1
	}
	return 0
}

// A modifier is one step that a pool's dice go through, such as "kh3" or "r<=2", with its numbers known.
type modifier struct {
	kind  modifierKind
	n     int64  // how many to keep or drop, or the bound of a clamp
	tests []test // a die explodes, is rerolled or is counted if it passes any of them
}

// A test compares a die with a target, as ">=8" does.
type test struct {
	relation *relation
	target   int64
	failure  bool // in a count, a die that passes takes one away
}

func (t test) passes(face int64) bool { return t.relation.holds(cmp.Compare(face, t.target)) }

// matches reports if a face explodes, is rerolled or counts as a success.
func (m modifier) matches(face int64) bool {
	for _, t := range m.tests {
		if !t.failure && t.passes(face) {
			return true
		}
	}
	return false
}

// fails reports if a face counts as a failure.
func (m modifier) fails(face int64) bool {
	for _, t := range m.tests {
		if t.failure && t.passes(face) {
			return true
		}
	}
	return false
}

// convert applies a clamp or a count to one die.
func (m modifier) convert(face int64) int64 {
	switch m.kind {
	case clampMin:
		return max(face, m.n)
	case clampMax:
		return min(face, m.n)
	}
	var score int64
	if m.matches(face) {
		score++
	}
	if m.fails(face) {
		score--
	}
	return score
}

// kept gives the ranks that a keep or drop leaves of n dice: from, up to but not including to.
// The lowest die has rank 0.
func (m modifier) kept(n int64) (from, to int64) {
	k := min(m.n, n)
	switch m.kind {
	case keepHighest:
		return n - k, n
	case keepLowest:
		return 0, k
	case dropHighest:
		return 0, n - k
	}
	return k, n
}

// samples gives a few values from lo to hi on which the tests give every answer that they give in that range. An answer
// can change only at a target, so the ends, the targets and their neighbours are enough for a die of any size.
func (m modifier) samples(lo, hi int64) []int64 {
	values := []int64{lo, hi}
	for _, t := range m.tests {
		values = append(values, t.target-1, t.target, t.target+1)
	}
	return slices.DeleteFunc(values, func(v int64) bool { return v < lo || v > hi })
}

// matchesAny reports if some value from lo to hi matches.
func (m modifier) matchesAny(lo, hi int64) bool {
	return slices.ContainsFunc(m.samples(lo, hi), m.matches)
}

// matchesAll reports if every value from lo to hi matches.
func (m modifier) matchesAll(lo, hi int64) bool {
	for _, v := range m.samples(lo, hi) {
		if !m.matches(v) {
			return false
		}
	}
	return true
}

func (m modifier) matchesEveryFace(d die) bool {
	if d.kind != tableDie {
		return m.matchesAll(d.lowest(), d.highest())
	}
	for i := range d.sides { // the faces of a table die have gaps between them
		if !m.matches(d.face(i)) {
			return false
		}
	}
	return true
}
