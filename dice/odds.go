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
	dist
	unsure span // totals that may be likelier than is listed
}

// An Outcome is one total. Its chances are rounded; [Odds.Chance] gives the fraction.
type Outcome struct {
	Value                   int64
	Chance, AtLeast, AtMost float64
}

// Odds works out the expression's odds. It fails if any roll could, if the work would pass the cost limit, or with
// the context's error when that ends.
func (e *Expr) Odds(ctx context.Context) (*Odds, error) { return e.odds(ctx, maxWork) }

func (e *Expr) odds(ctx context.Context, work float64) (odds *Odds, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			odds, err = nil, r.in(e.source)
		case cancelled:
			odds, err = nil, ctx.Err()
		default:
			panic(r)
		}
	}()
	c := &counter{done: ctx.Done(), digits: 12.5, work: work}
	for before := nowhere; ; c.digits *= 2 {
		d := c.floored(c.odds(e.root))
		if sure := d.trimmed(); sure.remainder() < cutOff {
			return &Odds{sure.shortened(), nowhere}, nil
		}
		// In 1d6!-1d6!, say, the long explosions can come to any total, however far they are followed.
		if d.remainder() < cutOff && (d.rest == before || d.rest == anywhere || c.digits > 200) {
			return &Odds{d, d.rest}, nil
		}
		before = d.rest
	}
}

// Outcomes lists the totals that can come up, lowest first.
func (o *Odds) Outcomes() []Outcome {
	list, below, above := make([]Outcome, len(o.terms)), new(big.Int), new(big.Int).Set(o.total)
	if math.IsInf(o.rest.lo, -1) && o.unsure.empty() {
		below.Set(o.unlisted())
		above.Sub(above, below)
	}
	for i, t := range o.terms {
		list[i] = Outcome{t.value.num, ratio(t.weight, o.total), ratio(above, o.total), ratio(below.Add(below, t.weight), o.total)}
		above.Sub(above, t.weight)
	}
	return list
}

// Chance gives the chance of a total. If it is not exact, it is too low by at most [Odds.Remainder].
func (o *Odds) Chance(total int64) (chance *big.Rat, exact bool) {
	i, found := slices.BinarySearchFunc(o.terms, whole(total), func(t term, n number) int { return t.value.compare(n) })
	if !found {
		return new(big.Rat), !o.rest.holds(whole(total))
	}
	return new(big.Rat).SetFrac(o.terms[i].weight, o.total), !o.unsure.holds(whole(total))
}

// Remainder gives the chance that is not listed. It is 0 unless dice explode.
func (o *Odds) Remainder() *big.Rat { return new(big.Rat).SetFrac(o.unlisted(), o.total) }

// Min gives the lowest total, and reports if there is one that is known.
func (o *Odds) Min() (int64, bool) {
	lowest := o.terms[0].value
	return lowest.num, lowest.float() <= o.rest.lo
}

// Max gives the highest total, and reports if there is one that is known.
func (o *Odds) Max() (int64, bool) {
	highest := o.terms[len(o.terms)-1].value
	return highest.num, highest.float() >= o.rest.hi
}

// Mean gives the mean, and reports if it is exact. If not, it is the mean of the totals that are listed.
func (o *Odds) Mean() (mean *big.Rat, exact bool) {
	if mean := o.exactMean(); mean != nil {
		return new(big.Rat).Set(mean), true
	}
	return o.listedMean(), false
}

// Deviation gives the standard deviation of the totals that are listed.
func (o *Odds) Deviation() float64 {
	lowest := o.terms[0].value.num // taken off first, so that large totals lose no precision
	mean := o.listedMean()
	centre, _ := mean.Sub(mean, big.NewRat(lowest, 1)).Float64()
	variance := 0.0
	for _, t := range o.terms {
		distance := float64(t.value.num-lowest) - centre
		variance += distance * distance * ratio(t.weight, o.total)
	}
	return math.Sqrt(variance)
}

// ratio divides with no need to reduce a fraction.
func ratio(a, b *big.Int) float64 {
	if b.BitLen() <= 53 {
		return float64(a.Int64()) / float64(b.Int64())
	}
	var x, y big.Float
	x.SetPrec(64).SetInt(a)
	f, _ := x.Quo(&x, y.SetPrec(64).SetInt(b)).Float64()
	return f
}
