package dice

import "math/big"

// The limits on finding odds.
const (
	maxOutcomes = 1_000_000
	maxWords    = 4_000_000     // in one part's weights, which is 32 MB
	maxWork     = 2_000_000_000 // in units of about a nanosecond
)

// A counter counts the ways that an expression can fall. Every step states its cost before it starts. An [*Error] or
// cancelled unwinds to [Expr.Odds].
type counter struct {
	done   <-chan struct{}
	digits float64 // explosions are followed until what is left has about this many zeros
	at     int     // the part being counted
	work   float64 // that is left
}

type cancelled struct{}

func (c *counter) check(err error) {
	if err != nil {
		panic(errorAt(c.at, "%v, for some rolls", err))
	}
}

func (c *counter) refuse() {
	panic(errorAt(c.at, "the exact odds of this are too much work; use fewer or smaller dice, or just roll it"))
}

// poll stops if the caller has given up.
func (c *counter) poll() {
	select {
	case <-c.done:
		panic(cancelled{})
	default:
	}
}

// spend pays for some products of two numbers with these many bits, each added to a third.
func (c *counter) spend(products float64, bitsA, bitsB int) {
	if c.work -= products * (25 + float64(bitsA/64+2)*float64(bitsB/64+1)); c.work < 0 {
		c.refuse()
	}
	c.poll()
}

// fit makes sure that some weights take no more memory than is allowed.
func (c *counter) fit(outcomes, bits int) {
	if outcomes > maxOutcomes || outcomes*(bits/64+1) > maxWords {
		c.refuse()
	}
	c.poll()
}

// reserve pays for making room for some weights.
func (c *counter) reserve(outcomes float64, bits int) {
	c.fit(int(min(outcomes, maxOutcomes+1)), bits)
	c.spend(outcomes, bits, 0)
}

func (c *counter) odds(n node) dist {
	switch n := n.(type) {
	case *constant:
		return certain(n.value)
	case *bracket:
		return c.odds(n.inner)
	case *label:
		return c.odds(n.inner)
	case *unary:
		return c.function(n.name, c.odds(n.operand))
	case *binaryOp:
		left, right := c.odds(n.left), c.odds(n.right)
		c.at = n.at
		return c.join(n.op, left, right)
	case *until:
		return c.until(n)
	}
	return c.pool(n.(*pool))
}

func (c *counter) function(name string, d dist) dist {
	out := c.mapped(d, functions[name], reachOfFunction(name, d.rest))
	if name == "-" && d.mean != nil {
		out.mean = new(big.Rat).Neg(d.mean)
	}
	return out
}

// floored floors a fractional result, as a roll does.
func (c *counter) floored(d dist) dist {
	if d.whole() {
		return d
	}
	return c.function("floor", d)
}

func (c *counter) until(u *until) dist {
	d := c.odds(u.operand)
	c.at = u.at
	passed, _ := d.split(func(v number) bool { return u.test.holds(v.compare(u.target)) }, u.test.reach(d.rest, point(u.target)))
	if passed.total.Sign() == 0 {
		panic(errorAt(u.at, "this would never stop, because no total passes"))
	}
	return passed
}
