package dice

import (
	"context"
	"math"
	"math/big"
	"slices"
)

// cutOff is the most that may remain unlisted of dice that explode.
const cutOff = 1e-12

// Odds are the chances of an expression's totals. They are immutable and safe for concurrent use.
//
// Dice that explode have no last total, so theirs are listed until what remains is under 1e-12.
type Odds struct {
	dist    dist
	inexact interval // holds the listed totals that may be likelier than is listed
}

// An Outcome is one total. Its chances are rounded; [Odds.Chance] gives the fraction.
type Outcome struct {
	Value                   int64
	Chance, AtLeast, AtMost float64
}

// Odds works out the expression's odds. It fails if any roll could, if the work would pass the cost limit, or with
// the context's error when that ends.
func (e *Expr) Odds(ctx context.Context) (*Odds, error) { return e.odds(ctx, maxWork) }

// odds is Odds with any budget of work.
func (e *Expr) odds(ctx context.Context, budget float64) (odds *Odds, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r.in(e.source)
		case cancelled:
			err = ctx.Err()
		default:
			panic(r)
		}
	}()
	c := &counter{done: ctx.Done(), budget: budget}
	return c.deepEnough(e.root), nil
}

// How far explosions are followed, as [counter.digits]: at first just past the cut-off, and at the most.
const (
	firstDigits = 12.5
	mostDigits  = 200
)

// deepEnough counts the whole expression, and then again with explosions followed twice as far, until the totals whose
// chances are exact hold all but the cut-off.
//
// That may never happen. In "1d6! - 1d6!" the long explosions can come to any total, however far they are followed.
// Once going further does not move the tail, the chances are given as they are, and marked as not exact.
func (c *counter) deepEnough(root node) *Odds {
	previousTail := nowhere
	for c.digits = firstDigits; ; c.digits *= 2 {
		d := c.floored(c.odds(root))
		exact := d.exactPart()
		if exact.tailChance() < cutOff {
			return &Odds{dist: exact.shortened(), inexact: nowhere}
		}
		hopeless := d.tail == previousTail || d.tail == anywhere || c.digits > mostDigits
		if hopeless && d.tailChance() < cutOff {
			return &Odds{dist: d, inexact: d.tail}
		}
		previousTail = d.tail
	}
}

// Outcomes lists the totals that can come up, lowest first.
func (o *Odds) Outcomes() []Outcome {
	d := o.dist
	// What is cut off counts as above every listed total, unless it is known to lie below them, as in "-1d6!".
	atMost := new(big.Int)
	if math.IsInf(d.tail.lo, -1) && o.inexact.empty() {
		atMost = d.tailWeight()
	}
	atLeast := new(big.Int).Sub(d.total, atMost)
	list := make([]Outcome, len(d.terms))
	for i, t := range d.terms {
		atMost.Add(atMost, t.weight)
		list[i] = Outcome{
			Value:   t.value.num,
			Chance:  ratio(t.weight, d.total),
			AtLeast: ratio(atLeast, d.total),
			AtMost:  ratio(atMost, d.total),
		}
		atLeast.Sub(atLeast, t.weight)
	}
	return list
}

// Chance gives the chance of a total. If it is not exact, it is too low by at most [Odds.Remainder].
func (o *Odds) Chance(total int64) (chance *big.Rat, exact bool) {
	value := whole(total)
	i, found := slices.BinarySearchFunc(o.dist.terms, value, func(t term, n number) int { return t.value.compare(n) })
	if !found {
		return new(big.Rat), !o.dist.tail.contains(value)
	}
	return new(big.Rat).SetFrac(o.dist.terms[i].weight, o.dist.total), !o.inexact.contains(value)
}

// Digits gives no less than the number of decimal digits in any chance's numerator or denominator. It says what the
// fractions would cost before any is asked for.
func (o *Odds) Digits() int { return int(float64(o.dist.bits())*math.Log10(2)) + 1 }

// Remainder gives the chance that is not listed. It is 0 unless dice explode.
func (o *Odds) Remainder() *big.Rat { return new(big.Rat).SetFrac(o.dist.tailWeight(), o.dist.total) }

// Min gives the lowest total, and reports if there is one that is known.
func (o *Odds) Min() (int64, bool) {
	lowest := o.dist.lowest()
	return lowest, float64(lowest) <= o.dist.tail.lo
}

// Max gives the highest total, and reports if there is one that is known.
func (o *Odds) Max() (int64, bool) {
	highest := o.dist.highest()
	return highest, float64(highest) >= o.dist.tail.hi
}

// Mean gives the mean, and reports if it is exact. If not, it is the mean of the totals that are listed.
func (o *Odds) Mean() (mean *big.Rat, exact bool) {
	if mean := o.dist.exactMean(); mean != nil {
		return new(big.Rat).Set(mean), true
	}
	return o.dist.listedMean(), false
}

// Deviation gives the standard deviation of the totals that are listed.
func (o *Odds) Deviation() float64 {
	lowest := o.dist.lowest() // taken off first, so that large totals lose no precision
	mean := o.dist.listedMean()
	mean.Sub(mean, big.NewRat(lowest, 1))
	centre, _ := mean.Float64()
	variance := 0.0
	for _, t := range o.dist.terms {
		distance := float64(t.value.num-lowest) - centre
		variance += distance * distance * ratio(t.weight, o.dist.total)
	}
	return math.Sqrt(variance)
}
