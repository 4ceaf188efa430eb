package dice

import (
	"math"
	"math/big"
	"slices"
)

// pool mixes the odds of every plan that the pool's arguments can give.
func (c *counter) pool(p *pool) dist {
	if p.fixed != nil {
		return c.planned(p, p.fixed)
	}
	var args []dist
	plans, missing := 1.0, big.NewInt(1)
	for _, node := range p.arguments() {
		d := c.odds(node)
		args, plans, missing = append(args, d), plans*d.size(), product(missing, d.total)
	}
	c.at = p.at
	c.spend(200*plans, 0, 0)
	var shares []share
	var choose func(values []number, weight *big.Int)
	choose = func(values []number, weight *big.Int) {
		if len(values) < len(args) {
			for _, t := range args[len(values)].terms {
				choose(append(values, t.value), product(weight, t.weight))
			}
			return
		}
		pl, err := p.resolve(values)
		if err != nil {
			panic(errorAt(err.Offset, "%s, for some rolls", err.Message))
		}
		shares = append(shares, share{weight, c.planned(p, pl)})
		c.spend(tallyCost*shares[len(shares)-1].size(), shares[len(shares)-1].bits(), 64) // they are all held until they are mixed
		missing.Sub(missing, weight)
	}
	choose(nil, one)
	rest := anywhere
	if p.members == nil && p.kind != fudgeDie && p.modifiers == nil && args[1].rest.empty() {
		rest.lo = args[0].rest.lo // only the number of dice exploded, and each is at least 1
	}
	return c.mix(append(shares, share{missing, dist{total: one, rest: rest}})...)
}

func (c *counter) planned(p *pool, pl *plan) dist {
	if p.members != nil {
		return c.group(p, pl)
	}
	c.at = p.at
	c.reserve(float64(pl.die.sides), 1)
	raw := dist{terms: make([]term, pl.die.sides), total: big.NewInt(pl.die.sides), rest: nowhere}
	for i := range raw.terms {
		raw.terms[i] = term{whole(pl.die.face(int64(i))), one}
	}
	return c.modified([]kind{{raw, pl.count}}, throw{raw, pl.count}, pl.modifiers)
}

// A kind is some dice, or members of a group, that have the same odds.
type kind struct {
	dist
	n int64
}

// A throw is what a pool rolls when a die explodes or is rerolled, and how many dice it began with.
type throw struct {
	raw dist
	n   int64
}

func (c *counter) group(p *pool, pl *plan) dist {
	var kinds []kind
	var spellings []string
	for _, member := range p.members {
		if i := slices.Index(spellings, member.spell(false)); i >= 0 {
			kinds[i].n++
		} else {
			kinds, spellings = append(kinds, kind{c.odds(member), 1}), append(spellings, member.spell(false))
		}
	}
	c.at = p.at
	scale := int64(1)
	for _, k := range kinds {
		for _, t := range k.terms {
			var err error
			scale, err = commonScale(scale, t.value)
			c.check(err)
		}
	}
	if scale == 1 {
		return c.modified(kinds, throw{}, pl.modifiers)
	}
	pl, totalScale, err := pl.scaled(scale)
	c.check(err)
	for i := range kinds {
		kinds[i].dist = c.join(opMultiply, kinds[i].dist, certain(whole(scale)))
	}
	return c.join(opDivide, c.modified(kinds, throw{}, pl.modifiers), certain(whole(totalScale)))
}

// alone reports if the modifier deals with each die by itself, and leaves one die in its place.
func (m modifier) alone() bool {
	return !m.kind.selects() && (!m.kind.explodes() || m.kind == compound)
}

func allAlone(modifiers []modifier) bool {
	return !slices.ContainsFunc(modifiers, func(m modifier) bool { return !m.alone() })
}

// modified picks the quickest way to the total of some dice after their modifiers.
func (c *counter) modified(kinds []kind, t throw, modifiers []modifier) dist {
	first := len(modifiers)
	if i := slices.IndexFunc(modifiers, func(m modifier) bool { return !m.alone() }); i >= 0 {
		first = i
	}
	for i := range kinds {
		kinds[i].dist = c.each(kinds[i].dist, t, modifiers[:first])
	}
	fresh, modifiers := first == 0, modifiers[first:]
	switch {
	case len(modifiers) == 0:
		total := c.sum(kinds[0].dist, kinds[0].n)
		for _, k := range kinds[1:] {
			total = c.plus(total, c.sum(k.dist, k.n))
		}
		return total
	case modifiers[0].kind.explodes() && allAlone(modifiers[1:]):
		return c.exploded(kinds[0], fresh, t, modifiers[0], modifiers[1:])
	case isSelection(modifiers):
		return c.selected(kinds, modifiers)
	case modifiers[0].kind.explodes() && kinds[0].rest.empty() && isSelection(modifiers[1:]):
		return c.explodedAndSelected(kinds[0].dist, fresh, t, modifiers[0], modifiers[1:])
	}
	return c.byHands(kinds, t, modifiers)
}

// each applies modifiers that deal with one die alone.
func (c *counter) each(d dist, t throw, modifiers []modifier) dist {
	for _, m := range modifiers {
		if !m.kind.rolls() {
			d = c.mapped(d, func(v number) number { return whole(m.convert(v.num)) }, m.reach(d.rest))
			continue
		}
		again, stays := m.split(d)
		more, stop := m.split(t.raw)
		next := share{weight: again.total}
		switch {
		case again.total.Sign() == 0:
			continue
		case m.kind == rerollOnce:
			next.dist = t.raw
		case m.kind == reroll:
			next.dist = stop
		default:
			next.dist = c.plus(again, c.chains(1, t.n, share{stop.total, stop}, share{more.total, more}))
		}
		d = c.rejoin(d, m, next, share{stays.total, stays})
	}
	return d
}

func (m modifier) split(d dist) (matching, others dist) {
	return d.split(func(v number) bool { return m.matches(v.num) }, m.verdict(d.rest))
}

// rejoin mixes what became of the two sides of a split. If its rest was on both, that was counted twice.
func (c *counter) rejoin(d dist, m modifier, matching, others share) dist {
	out := c.mix(matching, others)
	if m.verdict(d.rest) == either {
		out.rest, out.mean = span{min(out.span().lo, 0), math.Inf(1)}.with(out.rest), nil
	}
	return out
}
