package dice

import "math/big"

// The limits on finding odds.
const (
	maxOutcomes = 1_000_000
	maxWords    = 4_000_000     // in one part's weights, which is 32 MB
	maxWork     = 2_000_000_000 // in units of about a nanosecond
)

// A counter finds odds by counting the ways that an expression can fall. It walks the tree from the leaves up, and
// gives each node a [dist].
//
// Every step pays its estimated cost out of a budget before it starts, so that an expression which is too much work is
// refused early, and alike on every machine. To stop, a counter panics with an [*Error] or with cancelled, and
// [Expr.Odds] recovers.
type counter struct {
	done   <-chan struct{} // closed when the caller gives up
	digits float64         // explosions are followed until the chance of longer ones is about 10^-digits
	at     int             // the offset of the part being counted, for errors
	budget float64         // the work that is left
}

// cancelled is the panic that stops a counter whose caller has given up.
type cancelled struct{}

// check stops at an error of arithmetic, such as a division by zero.
func (c *counter) check(err error) {
	if err != nil {
		panic(errorAt(c.at, "%v, for some rolls", err))
	}
}

func (c *counter) refuse() {
	panic(errorAt(c.at, "the exact odds of this are too much work; use fewer or smaller dice, or just roll it"))
}

func (c *counter) stopIfCancelled() {
	select {
	case <-c.done:
		panic(cancelled{})
	default:
	}
}

// spend pays for some products of two numbers with these many bits, each added to a third. One of them costs a fixed
// overhead, and a unit for each pair of words that is multiplied.
func (c *counter) spend(products float64, bitsA, bitsB int) {
	const overhead = 25
	wordPairs := float64(bitsA/64+2) * float64(bitsB/64+1)
	c.budget -= products * (overhead + wordPairs)
	if c.budget < 0 {
		c.refuse()
	}
	c.stopIfCancelled()
}

// checkMemory refuses to hold so many weights of so many bits, if that is more than is allowed.
func (c *counter) checkMemory(outcomes, bits int) {
	if outcomes > maxOutcomes || outcomes*(bits/64+1) > maxWords {
		c.refuse()
	}
	c.stopIfCancelled()
}

// reserve checks that there is memory for some weights, and pays for allocating them.
func (c *counter) reserve(outcomes float64, bits int) {
	c.checkMemory(int(min(outcomes, maxOutcomes+1)), bits)
	c.spend(outcomes, bits, 0)
}

// odds gives the dist of a part of the expression.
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
		left := c.odds(n.left)
		right := c.odds(n.right)
		c.at = n.at
		return c.combine(n.op, left, right)
	case *until:
		return c.until(n)
	}
	return c.pool(n.(*pool))
}

// function applies one of the functions to a dist.
func (c *counter) function(name string, d dist) dist {
	out := c.mapped(d, functions[name], functionBounds(name, d.tail))
	if name == "-" && d.mean != nil {
		out.mean = new(big.Rat).Neg(d.mean)
	}
	return out
}

func (c *counter) negated(d dist) dist { return c.function("-", d) }

// floored floors a fractional result, as a roll does.
func (c *counter) floored(d dist) dist {
	if d.isWhole() {
		return d
	}
	return c.function("floor", d)
}

// until gives the operand's dist on the condition that it passes: failed tries do not affect the one that is kept.
func (c *counter) until(u *until) dist {
	d := c.odds(u.operand)
	c.at = u.at
	onTail := u.relation.bounds(d.tail, point(u.target.value))
	passed, _ := d.split(u.passes, onTail)
	if passed.total.Sign() == 0 {
		panic(errorAt(u.at, "this would never stop, because no total passes"))
	}
	return passed
}
