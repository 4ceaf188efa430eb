package dice

import (
	"math"
	"math/big"
	"slices"
)

// The odds of a pool are found in two steps. The first modifiers often deal with each die by itself (rerolls, clamps,
// counts and compounding), and those only change the dist of one die. What is left then picks the algorithm:
//
//	nothing                       4d6r1     a sum of like dice     power.go
//	an explosion                  4d6!      chains of dice         odds_explode.go
//	keeps and drops               4d6kh3    a run of ranks         odds_keep.go, odds_walk.go
//	an explosion, then keeps      4d6!kh3   both of those          odds_explode.go
//	anything else                 4d6kh3!   every sorted roll      odds_multiset.go

// A batch is some dice, or members of a group, that have the same odds.
type batch struct {
	die dist // of each of them
	n   int64
}

// A baseDice is a pool's dice before any modifier. A group has none, since it cannot explode or be rerolled.
type baseDice struct {
	die dist  // what an explosion or a reroll rolls
	n   int64 // how many dice the pool began with
}

func (c *counter) pool(p *pool) dist {
	if p.fixed != nil {
		return c.planned(p, p.fixed)
	}
	return c.everyPlan(p)
}

// everyPlan is for a pool such as "(1d4)d6", whose own numbers are rolled. It mixes the odds of every plan that they
// can give.
func (c *counter) everyPlan(p *pool) dist {
	var args []dist
	plans := 1.0
	unlisted := big.NewInt(1) // ends as the weight of the rolls in which some argument is cut off
	for _, arg := range p.arguments() {
		d := c.odds(arg)
		args = append(args, d)
		plans *= d.size()
		unlisted.Mul(unlisted, d.total)
	}
	c.at = p.at
	c.spend(200*plans, 0, 0)

	var branches []branch
	eachCombination(args, nil, one, func(values []number, weight *big.Int) {
		pl, err := p.resolve(values)
		if err != nil {
			panic(errorAt(err.Offset, "%s, for some rolls", err.Message))
		}
		d := c.planned(p, pl)
		c.spend(tallyCost*d.size(), d.bits(), 64) // they are all held until they are mixed
		branches = append(branches, branch{weight: weight, dist: d})
		unlisted.Sub(unlisted, weight)
	})

	tail := anywhere
	if !p.isGroup() && p.kind != fudgeDie && p.modifiers == nil {
		count, sides := args[0], args[1]
		if !sides.hasTail() {
			tail.lo = count.tail.lo // only the number of dice is cut off, and each die is at least 1
		}
	}
	branches = append(branches, branch{weight: unlisted, dist: somewhereIn(tail)})
	return c.mix(branches...)
}

// eachCombination visits every way to add one value from each of the dists to those chosen so far, with the product of
// their weights.
func eachCombination(dists []dist, chosen []number, weight *big.Int, visit func([]number, *big.Int)) {
	if len(dists) == 0 {
		visit(chosen, weight)
		return
	}
	for _, t := range dists[0].terms {
		eachCombination(dists[1:], append(chosen, t.value), product(weight, t.weight), visit)
	}
}

// planned gives the odds of one plan of a pool.
func (c *counter) planned(p *pool, pl *plan) dist {
	if p.isGroup() {
		return c.group(p, pl)
	}
	c.at = p.at
	c.reserve(float64(pl.die.sides), 1)
	faces := make([]term, pl.die.sides)
	for i := range faces {
		faces[i] = term{whole(pl.die.face(int64(i))), one}
	}
	die := dist{terms: faces, total: big.NewInt(pl.die.sides), tail: nowhere}
	return c.modified([]batch{{die, pl.count}}, baseDice{die, pl.count}, pl.modifiers)
}

// group gives the odds of a group, whose members go through the modifiers as dice do. See [plan.scaled] for fractions.
func (c *counter) group(p *pool, pl *plan) dist {
	batches := c.members(p)
	c.at = p.at
	scale := int64(1)
	for _, b := range batches {
		for _, t := range b.die.terms {
			var err error
			scale, err = commonScale(scale, t.value)
			c.check(err)
		}
	}
	if scale == 1 {
		return c.modified(batches, baseDice{}, pl.modifiers)
	}
	pl, totalScale, err := pl.scaled(scale)
	c.check(err)
	for i, b := range batches {
		batches[i].die = c.combine(opMultiply, b.die, certain(whole(scale)))
	}
	total := c.modified(batches, baseDice{}, pl.modifiers)
	return c.combine(opDivide, total, certain(whole(totalScale)))
}

// members gives the odds of a group's members. Those that are spelled alike make one batch.
func (c *counter) members(p *pool) []batch {
	var batches []batch
	var texts []string
	for _, member := range p.members {
		text := member.spell(asNotation)
		if i := slices.Index(texts, text); i >= 0 {
			batches[i].n++
			continue
		}
		batches = append(batches, batch{c.odds(member), 1})
		texts = append(texts, text)
	}
	return batches
}

// isPerDie reports if the modifier deals with each die by itself, and leaves one die in its place.
func (m modifier) isPerDie() bool {
	addsDice := m.kind.explodes() && m.kind != compound
	return !m.kind.selects() && !addsDice
}

// cutPerDie splits modifiers before the first that is not per die.
func cutPerDie(modifiers []modifier) (perDie, others []modifier) {
	for i, m := range modifiers {
		if !m.isPerDie() {
			return modifiers[:i], modifiers[i:]
		}
	}
	return modifiers, nil
}

func allPerDie(modifiers []modifier) bool {
	_, others := cutPerDie(modifiers)
	return len(others) == 0
}

// modified picks the quickest way to the total of some dice after their modifiers.
func (c *counter) modified(batches []batch, base baseDice, modifiers []modifier) dist {
	perDie, others := cutPerDie(modifiers)
	for i, b := range batches {
		batches[i].die = c.modifiedDie(b.die, base, perDie)
	}
	if len(others) == 0 {
		total := c.sum(batches[0].die, batches[0].n)
		for _, b := range batches[1:] {
			total = c.plus(total, c.sum(b.die, b.n))
		}
		return total
	}
	if isSelection(others) {
		return c.selected(batches, others)
	}
	if others[0].kind.explodes() { // so this is no group, and there is one batch
		e := explosion{modifier: others[0], first: batches[0], firstAreBase: len(perDie) == 0, base: base}
		after := others[1:]
		if allPerDie(after) {
			return c.exploded(e, after)
		}
		if isSelection(after) && !e.first.die.hasTail() {
			return c.explodedAndSelected(e, after)
		}
	}
	return c.byMultisets(batches, base, others)
}

// modifiedDie takes the dist of one die through modifiers that are all per die.
func (c *counter) modifiedDie(d dist, base baseDice, modifiers []modifier) dist {
	for _, m := range modifiers {
		if m.kind.rolls() {
			d = c.rolledAgain(d, base, m)
		} else {
			d = c.converted(d, m)
		}
	}
	return d
}

// converted applies a clamp or a count to one die.
func (c *counter) converted(d dist, m modifier) dist {
	convert := func(v number) number { return whole(m.convert(v.num)) }
	return c.mapped(d, convert, m.convertBounds(d.tail))
}

// rolledAgain applies a reroll or a compounding explosion to one die.
func (c *counter) rolledAgain(d dist, base baseDice, m modifier) dist {
	matching, others := m.split(d)
	if matching.total.Sign() == 0 {
		return d
	}
	more, stop := m.split(base.die)
	var after dist // what a matching die ends as
	switch m.kind {
	case rerollOnce:
		after = base.die
	case reroll:
		after = stop // however many tries it takes, the last is a face that does not match
	default:
		after = c.plus(matching, c.chains(1, base.n, branchOf(stop), branchOf(more)))
	}
	return c.rejoin(d, m, branch{weight: matching.total, dist: after}, branchOf(others))
}

// split is [dist.split] by the modifier's tests.
func (m modifier) split(d dist) (matching, others dist) {
	matches := func(v number) bool { return m.matches(v.num) }
	return d.split(matches, m.matchBounds(d.tail))
}

// rejoin mixes what became of the two sides of m.split(d). If d's tail went to both sides, its weight was counted
// twice, and then no chance is exact and the mean is not known.
func (c *counter) rejoin(d dist, m modifier, matching, others branch) dist {
	out := c.mix(matching, others)
	if m.matchBounds(d.tail) == trueOrFalse {
		out.tail = interval{min(out.bounds().lo, 0), math.Inf(1)}
		out.mean = nil
	}
	return out
}
