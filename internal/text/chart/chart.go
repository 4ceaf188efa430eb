// Package chart lays out the odds of dice expressions: as rows, as SVG and as CSV.
package chart

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A Curve is an expression with its odds.
type Curve struct {
	Expr     *dice.Expr
	Odds     *dice.Odds
	Outcomes []dice.Outcome
}

// Find parses an expression and works out its odds.
func Find(ctx context.Context, text string) (Curve, error) {
	expr, err := dice.Parse(text)
	if err != nil {
		return Curve{}, err
	}
	odds, err := expr.Odds(ctx)
	if err != nil {
		return Curve{}, err
	}
	return Curve{Expr: expr, Odds: odds, Outcomes: odds.Outcomes()}, nil
}

// Summary gives the range, mean and deviation.
func (c Curve) Summary() string {
	lowest, hasMin := c.Odds.Min()
	highest, hasMax := c.Odds.Max()
	var parts []string
	switch {
	case hasMin && hasMax:
		parts = append(parts, fmt.Sprintf("from %d to %d", lowest, highest))
	case hasMin:
		parts = append(parts, fmt.Sprintf("from %d up", lowest))
	case hasMax:
		parts = append(parts, fmt.Sprintf("up to %d", highest))
	}
	parts = append(parts, "mean "+c.mean())
	parts = append(parts, fmt.Sprintf("deviation %.2f", c.Odds.Deviation()))
	return strings.Join(parts, ", ")
}

// mean writes the mean to three places, and also as a fraction if that is exact and short.
func (c Curve) mean() string {
	mean, exact := c.Odds.Mean()
	decimal := strings.TrimRight(mean.FloatString(3), "0")
	decimal = strings.TrimSuffix(decimal, ".")
	switch {
	case !exact:
		return "about " + decimal
	case !mean.IsInt() && len(mean.String()) <= 15:
		return decimal + " (" + mean.String() + ")"
	}
	return decimal
}

func (c Curve) isCutOff() bool { return c.Odds.Remainder().Sign() != 0 }

// Caveat says what is cut off, if anything is.
func (c Curve) Caveat() string {
	if !c.isCutOff() {
		return ""
	}
	remainder, _ := c.Odds.Remainder().Float64()
	first := c.Outcomes[0].Value
	last := c.Outcomes[len(c.Outcomes)-1].Value
	_, firstExact := c.Odds.Chance(first)
	_, lastExact := c.Odds.Chance(last)
	if firstExact && lastExact {
		return fmt.Sprintf("The chances from %d to %d are exact. ", first, last) +
			fmt.Sprintf("The explosions that are cut off have a chance of %.2g in all.", remainder)
	}
	const format = "These chances are not all exact: explosions are cut off, so each may be low by up to %.2g."
	return fmt.Sprintf(format, remainder)
}

// A Row is one total, or a run of them.
type Row struct {
	From, To                int64
	Chance, AtLeast, AtMost float64 // of From or more, and of To or less
}

// Label names the row's totals.
func (r Row) Label() string {
	if r.From == r.To {
		return strconv.FormatInt(r.From, 10)
	}
	return fmt.Sprintf("%d to %d", r.From, r.To)
}

// unlikely is the chance of a tail that is not worth drawing.
const unlikely = 5e-5

// likely gives the outcomes, without their unlikely ends if they are endless or more than limit.
func (c Curve) likely(limit int) []dice.Outcome {
	list := c.Outcomes
	if len(list) <= limit && !c.isCutOff() {
		return list
	}
	for len(list) > 1 && list[0].AtMost < unlikely {
		list = list[1:]
	}
	for len(list) > 1 && list[len(list)-1].AtLeast < unlikely {
		list = list[:len(list)-1]
	}
	return list
}

// Rows gives about limit rows at most. Where there are more totals, the unlikely ends are left out, and the rest put in
// runs of a round length, such as 1 to 5 and 6 to 10.
func (c Curve) Rows(limit int) []Row {
	list := c.likely(limit)
	runLength := int64(1)
	if len(list) > limit {
		spread := list[len(list)-1].Value - list[0].Value
		runLength = wholeStep(float64(spread) / float64(limit))
	}
	runOf := func(total int64) float64 { return math.Floor(float64(total-1) / float64(runLength)) }
	var rows []Row
	for _, o := range list {
		if len(rows) == 0 || runOf(o.Value) != runOf(rows[len(rows)-1].From) {
			rows = append(rows, Row{From: o.Value, AtLeast: o.AtLeast})
		}
		row := &rows[len(rows)-1]
		row.To = o.Value
		row.Chance += o.Chance
		row.AtMost = o.AtMost
	}
	return rows
}

// roundUp gives the least of 1, 2 or 5 times a power of ten that is at least x.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= x {
			return step * power
		}
	}
	return 10 * power
}

// wholeStep is roundUp for a step between totals, which is at least 1.
func wholeStep(x float64) int64 { return int64(roundUp(max(1, x))) }

// Percent writes a chance, and never as 0% or 100% unless it is.
func Percent(chance float64) string {
	switch {
	case chance <= 0:
		return "0%"
	case chance < 0.00005:
		return "<0.01%"
	case chance >= 1-1e-15:
		return "100%"
	case chance >= 0.99995:
		return ">99.99%"
	}
	return fmt.Sprintf("%.2f%%", 100*chance)
}

var csvHeader = []string{"expression", "total", "chance", "at_least", "at_most", "numerator", "denominator"}

// CSV writes every total. The fraction has two columns, since a spreadsheet takes 1/6 for a date.
func CSV(w io.Writer, curves []Curve) error {
	out := csv.NewWriter(w)
	_ = out.Write(csvHeader) // out.Error reports any failure
	for _, c := range curves {
		name := c.Expr.String()
		if strings.HasPrefix(name, "-") {
			name = "(" + name + ")" // or a spreadsheet would run it as a formula
		}
		for _, o := range c.Outcomes {
			_ = out.Write(c.csvRow(name, o))
		}
	}
	out.Flush()
	return out.Error()
}

// csvRow leaves the fraction empty if it is not exact.
func (c Curve) csvRow(name string, o dice.Outcome) []string {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	row := []string{name, strconv.FormatInt(o.Value, 10), decimal(o.Chance), decimal(o.AtLeast), decimal(o.AtMost)}
	chance, exact := c.Odds.Chance(o.Value)
	if !exact {
		return append(row, "", "")
	}
	return append(row, chance.Num().String(), chance.Denom().String())
}

// Compare says how the first curve fares against each of the others.
func Compare(curves []Curve) []string {
	first := curves[0]
	var lines []string
	for _, other := range curves[1:] {
		higher, equal, lower := first.against(other)
		line := fmt.Sprintf("Against %v, %v is higher %s of the time, equal %s and lower %s.",
			other.Expr, first.Expr, Percent(higher), Percent(equal), Percent(lower))
		lines = append(lines, prose.Printable(line))
	}
	return lines
}

// against gives the chances that c rolls higher than another curve, the same, and lower. It goes up both lists at once.
func (c Curve) against(other Curve) (higher, equal, lower float64) {
	// What is cut off could go either way, so it counts for both, and neither is called impossible.
	cutOff, _ := new(big.Rat).Add(c.Odds.Remainder(), other.Odds.Remainder()).Float64()
	higher = cutOff
	lower = cutOff
	theirs := other.Outcomes // those that are at least as high as ours
	for _, ours := range c.Outcomes {
		for len(theirs) > 0 && theirs[0].Value < ours.Value {
			theirs = theirs[1:]
		}
		var atLeast, same float64 // the chances of their roll, beside this one of ours
		if len(theirs) > 0 {
			atLeast = theirs[0].AtLeast
			if theirs[0].Value == ours.Value {
				same = theirs[0].Chance
			}
		}
		higher += ours.Chance * (1 - atLeast)
		equal += ours.Chance * same
		lower += ours.Chance * (atLeast - same)
	}
	return higher, equal, lower
}
