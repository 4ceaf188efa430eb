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
	return Curve{expr, odds, odds.Outcomes()}, nil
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
	mean, exact := c.Odds.Mean()
	text := strings.TrimSuffix(strings.TrimRight(mean.FloatString(3), "0"), ".")
	if !exact {
		text = "about " + text
	} else if !mean.IsInt() && len(mean.String()) <= 15 {
		text += " (" + mean.String() + ")"
	}
	return strings.Join(append(parts, "mean "+text, fmt.Sprintf("deviation %.2f", c.Odds.Deviation())), ", ")
}

// Caveat says what is cut off, if anything is.
func (c Curve) Caveat() string {
	left, _ := c.Odds.Remainder().Float64()
	first, last := c.Outcomes[0].Value, c.Outcomes[len(c.Outcomes)-1].Value
	_, firstExact := c.Odds.Chance(first)
	_, lastExact := c.Odds.Chance(last)
	switch {
	case c.Odds.Remainder().Sign() == 0:
		return ""
	case firstExact && lastExact:
		return fmt.Sprintf("The chances from %d to %d are exact. The explosions that are cut off have a chance of %.2g in all.", first, last, left)
	}
	return fmt.Sprintf("These chances are not all exact: explosions are cut off, so each may be low by up to %.2g.", left)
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

// likely leaves out the unlikely ends of a long or endless list.
func (c Curve) likely(room int) []dice.Outcome {
	list := c.Outcomes
	if len(list) > room || c.Odds.Remainder().Sign() != 0 {
		for len(list) > 1 && list[0].AtMost < unlikely {
			list = list[1:]
		}
		for len(list) > 1 && list[len(list)-1].AtLeast < unlikely {
			list = list[:len(list)-1]
		}
	}
	return list
}

// Rows gives about room rows at most. Where there are more totals, the unlikely ends are left out, and the rest put in
// runs of a round length.
func (c Curve) Rows(room int) (rows []Row) {
	list, run := c.likely(room), int64(1)
	if len(list) > room {
		run = roundStep(float64(list[len(list)-1].Value-list[0].Value) / float64(room))
	}
	band := func(total int64) float64 { return math.Floor(float64(total-1) / float64(run)) }
	for _, o := range list {
		if last := len(rows) - 1; last >= 0 && band(o.Value) == band(rows[last].From) {
			rows[last].To, rows[last].Chance, rows[last].AtMost = o.Value, rows[last].Chance+o.Chance, o.AtMost
		} else {
			rows = append(rows, Row{o.Value, o.Value, o.Chance, o.AtLeast, o.AtMost})
		}
	}
	return rows
}

// round gives the least of 1, 2 or 5 times a power of ten that is at least x.
func round(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= x {
			return step * power
		}
	}
	return 10 * power
}

func roundStep(x float64) int64 { return int64(round(max(1, x))) }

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

// CSV writes every total. The fraction has two columns, since a spreadsheet takes 1/6 for a date.
func CSV(w io.Writer, curves []Curve) error {
	out := csv.NewWriter(w)
	_ = out.Write([]string{"expression", "total", "chance", "at_least", "at_most", "numerator", "denominator"}) // Error reports it
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	for _, c := range curves {
		name := c.Expr.String()
		if strings.HasPrefix(name, "-") {
			name = "(" + name + ")" // or a spreadsheet would run it as a formula
		}
		for _, o := range c.Outcomes {
			row := []string{name, strconv.FormatInt(o.Value, 10), decimal(o.Chance), decimal(o.AtLeast), decimal(o.AtMost), "", ""}
			if chance, exact := c.Odds.Chance(o.Value); exact {
				row[5], row[6] = chance.Num().String(), chance.Denom().String()
			}
			_ = out.Write(row)
		}
	}
	out.Flush()
	return out.Error()
}

// Compare says how the first curve fares against each of the others.
func Compare(curves []Curve) (lines []string) {
	for _, other := range curves[1:] {
		// What is cut off could go any way, so then nothing is called impossible.
		cut, _ := new(big.Rat).Add(curves[0].Odds.Remainder(), other.Odds.Remainder()).Float64()
		beats, ties, loses := cut, 0.0, cut
		rest := other.Outcomes
		for _, o := range curves[0].Outcomes {
			for len(rest) > 0 && rest[0].Value < o.Value {
				rest = rest[1:]
			}
			var same, higher float64
			if len(rest) > 0 {
				if higher = rest[0].AtLeast; rest[0].Value == o.Value {
					same = rest[0].Chance
				}
			}
			beats, ties, loses = beats+o.Chance*(1-higher), ties+o.Chance*same, loses+o.Chance*(higher-same)
		}
		lines = append(lines, prose.Printable(fmt.Sprintf("Against %v, %v is higher %s of the time, equal %s and lower %s.",
			other.Expr, curves[0].Expr, Percent(beats), Percent(ties), Percent(loses))))
	}
	return lines
}
