package dice

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
)

// A hand is the values of some dice in order, packed to be a map key.
type hand string

func handOf(values ...int64) hand {
	slices.Sort(values)
	var packed []byte
	for _, v := range values {
		packed = binary.AppendVarint(packed, v)
	}
	return hand(packed)
}

func (h hand) values() (values []int64) {
	for packed := []byte(h); len(packed) > 0; {
		v, n := binary.Varint(packed)
		values, packed = append(values, v), packed[n:]
	}
	return values
}

// hands gives the chance of each hand. What they lack of 1 was cut off.
type hands map[hand]*big.Rat

// put adds a chance, unless it is too small to follow among explosions that are cut off anyway.
func (c *counter) put(into hands, h hand, chance *big.Rat, endless bool) {
	c.spend(60+float64(len(h)), chance.Denom().BitLen(), chance.Denom().BitLen())
	if endless && float64(chance.Denom().BitLen()-chance.Num().BitLen()) > 3.33*(c.digits+5) {
		return
	}
	if sum := into[h]; sum != nil {
		chance = new(big.Rat).Add(sum, chance)
	}
	into[h] = chance
}

func handsOf(d dist, shift int64) hands {
	out := hands{}
	for _, t := range d.terms {
		out[handOf(t.value.num+shift)] = new(big.Rat).SetFrac(t.weight, d.total)
	}
	return out
}

// together gives the hands of two sets of dice rolled side by side.
func (c *counter) together(a, b hands, endless bool) hands {
	out := hands{}
	for x, p := range a {
		for y, q := range b {
			c.put(out, handOf(append(x.values(), y.values()...)...), new(big.Rat).Mul(p, q), endless)
		}
	}
	return out
}

// byHands follows every hand through the modifiers. It is slow, but takes them in any order.
func (c *counter) byHands(kinds []kind, t throw, modifiers []modifier) dist {
	all, endless := hands{"": big.NewRat(1, 1)}, false
	for _, k := range kinds {
		endless = endless || !k.rest.empty()
		c.spend(60*combinations(k.size(), float64(k.n))*k.size(), 0, 0)
		for range k.n {
			all = c.together(all, handsOf(k.dist, 0), endless)
		}
	}
	for i, m := range modifiers {
		if after := modifiers[i:]; !endless && (allAlone(after) || m.kind.explodes() && allAlone(after[1:])) {
			return c.dieByDie(all, t, after)
		}
		endless = endless || m.kind.explodes() && m.kind.repeats()
		next, becomes := hands{}, map[int64]hands{}
		for h, chance := range all {
			values := h.values()
			if m.kind.selects() {
				from, to := m.kept(int64(len(values)))
				c.put(next, handOf(values[from:to]...), chance, false)
				continue
			}
			after := hands{"": chance}
			for _, v := range values {
				if becomes[v] == nil {
					becomes[v] = c.becomes(v, t, m)
				}
				after = c.together(after, becomes[v], endless)
			}
			for h, chance := range after {
				c.put(next, h, chance, false)
			}
		}
		all = next
	}
	return c.totals(all)
}

// dieByDie finishes hands whose dice no longer affect one another. Unlike hands, it can bound what it cuts off.
func (c *counter) dieByDie(all hands, t throw, modifiers []modifier) dist {
	var shares []share
	common, ends := all.denominator(), map[int64]dist{}
	for h, chance := range all {
		total := certain(whole(0))
		for _, v := range h.values() {
			if _, known := ends[v]; !known {
				ends[v] = certain(whole(v))
				if modifiers[0].alone() {
					ends[v] = c.each(ends[v], t, modifiers)
				} else {
					ends[v] = c.exploded(kind{ends[v], 1}, false, t, modifiers[0], modifiers[1:])
				}
			}
			total = c.plus(total, ends[v])
		}
		shares = append(shares, share{product(chance.Num(), new(big.Int).Quo(common, chance.Denom())), total})
	}
	return c.mix(shares...)
}

func (all hands) denominator() *big.Int {
	common := one
	for _, chance := range all {
		common = commonMultiple(common, chance.Denom())
	}
	return common
}

// combinations counts the hands of n dice with so many faces.
func combinations(faces, n float64) float64 {
	all, _ := math.Lgamma(faces + n)
	a, _ := math.Lgamma(max(1, faces))
	b, _ := math.Lgamma(n + 1)
	return math.Exp(all - a - b)
}

// becomes gives the dice that stand in one die's place after a modifier.
func (c *counter) becomes(v int64, t throw, m modifier) hands {
	if m.alone() {
		return handsOf(c.each(certain(whole(v)), t, []modifier{m}), 0)
	}
	out, rolling := hands{}, hands{handOf(v): big.NewRat(1, 1)}
	if !m.matches(v) {
		return rolling
	}
	if m.kind == explodeOnce {
		return c.together(rolling, handsOf(t.raw, 0), false)
	}
	more, stop := m.split(t.raw)
	more.total, stop.total = t.raw.total, t.raw.total
	for less := -truth(m.kind == penetrate).num; len(rolling) > 0; rolling = c.together(rolling, handsOf(more, less), true) {
		for h, chance := range c.together(rolling, handsOf(stop, less), true) {
			c.put(out, h, chance, true)
		}
	}
	return out
}

func (c *counter) totals(all hands) dist {
	common, t := all.denominator(), newTally()
	for h, chance := range all {
		total := whole(0)
		for _, v := range h.values() {
			var err error
			total, err = add(total, whole(v))
			c.check(err)
		}
		t.add(total, chance.Num(), new(big.Int).Quo(common, chance.Denom()))
	}
	t.rest = anywhere
	return t.dist(common).settled()
}
