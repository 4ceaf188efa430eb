package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/text/prose"
)

func oddsCommand() *cobra.Command {
	var output, view string
	var rows int
	cmd := &cobra.Command{
		Use:   "odds EXPR...",
		Short: "Show the exact odds of dice",
		Long:  "Show the exact odds of dice. Several expressions are compared side by side.",
		Example: "rollbook odds 4d6kh3\n" +
			"rollbook odds 2d20kh1 d20+3 --view at-least -o advantage.svg\n" +
			"rollbook odds '3d6!' --json",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(chart.Views, chart.View(view)) || rows < 1 {
				return usage("--view takes exactly, at-least or at-most, and --rows a number from 1 up")
			}
			var curves []chart.Curve
			for _, text := range args {
				curve, err := chart.Find(cmd.Context(), text)
				if err != nil {
					return pointAt(err)
				}
				warn(curve.Expr)
				curves = append(curves, curve)
				listed := wantsJSON(cmd) || extension(output) == ".csv"
				if err := checkOddsSize(curves, listed); err != nil {
					return err
				}
			}
			if output != "" {
				if err := writeChart(output, curves, chart.View(view)); err != nil {
					return err
				}
			}
			switch {
			case wantsJSON(cmd):
				return printOddsJSON(curves)
			case output == "":
				return printText(histograms(curves, rows))
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write a `FILE` that ends in .svg or .csv")
	cmd.Flags().StringVar(&view, "view", string(chart.Exactly), "what the SVG draws: exactly, at-least or at-most")
	cmd.Flags().IntVar(&rows, "rows", 60, "the most rows in a histogram, past which totals are put together")
	return withJSON(cmd)
}

// maxOddsList is the most bytes of CSV or JSON, roughly.
const maxOddsList = 64 << 20

// checkOddsSize refuses curves that are too large to hold, or to be listed if they are to be.
func checkOddsSize(curves []chart.Curve, listed bool) error {
	if listed {
		if err := chart.CheckListSize(curves, maxOddsList); err != nil {
			return err
		}
	}
	return chart.CheckHeld(curves)
}

func writeChart(path string, curves []chart.Curve, view chart.View) error {
	var data bytes.Buffer
	switch extension(path) {
	case ".svg":
		data.WriteString(chart.SVG(curves, view, 640))
	case ".csv":
		data.Grow(chart.ListSize(curves))
		_ = chart.CSV(&data, curves) // a Buffer never fails
	default:
		return usage("cannot tell the format of %s; end its name in .svg or .csv", path)
	}
	return writeFile(path, data.Bytes())
}

// printOddsJSON writes the totals one at a time, since their fractions can come to tens of megabytes.
func printOddsJSON(curves []chart.Curve) error {
	out := bufio.NewWriter(os.Stdout) // its Flush reports any failure
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	write := func(before string, value any) {
		encoded.Reset()
		_ = encoder.Encode(value) // no value here can fail
		fmt.Fprintf(out, "%s%s", before, bytes.TrimSpace(encoded.Bytes()))
	}
	fmt.Fprint(out, `{"results":[`)
	for i, c := range curves {
		mean, exact := c.Odds.Mean()
		write(prose.Either(i > 0, ",", "")+`{"deviation":`, c.Odds.Deviation())
		write(`,"expr":`, c.Expr.String())
		write(`,"max":`, ifKnown(c.Odds.Max()))
		write(`,"mean":`, ifKnown(mean.String(), exact))
		write(`,"min":`, ifKnown(c.Odds.Min()))
		fmt.Fprint(out, `,"outcomes":[`)
		for j, o := range c.Outcomes {
			write(prose.Either(j > 0, ",", ""), outcomeJSON(c.Odds, o))
		}
		write(`],"read":`, c.Expr.Explain())
		write(`,"remainder":`, c.Odds.Remainder().String())
		fmt.Fprint(out, "}")
	}
	fmt.Fprintln(out, "]}")
	return out.Flush()
}

func outcomeJSON(odds *dice.Odds, o dice.Outcome) any {
	chance, exact := odds.Chance(o.Value)
	return struct {
		Value   int64   `json:"value"`
		Chance  *string `json:"chance"`
		Decimal float64 `json:"decimal"`
		AtLeast float64 `json:"at_least"`
		AtMost  float64 `json:"at_most"`
	}{o.Value, ifKnown(chance.String(), exact), o.Chance, o.AtLeast, o.AtMost}
}

// ifKnown gives JSON's null for what is not known.
func ifKnown[T any](value T, known bool) *T {
	if !known {
		return nil
	}
	return &value
}

// partBlocks are the ends of bars, by their width in eighths of a character.
var partBlocks = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}

// bar draws a share of the longest bar, to an eighth of a character.
func bar(share float64) string {
	const longest = 32
	eighths := int(math.Round(share * longest * 8))
	return accent.Render(strings.Repeat("█", eighths/8) + partBlocks[eighths%8])
}

// histograms draws each curve to one scale, and then compares them.
func histograms(curves []chart.Curve, maxRows int) string {
	peak := 0.0
	labelWidth := len("Total")
	for _, c := range curves {
		for _, row := range c.Rows(maxRows) {
			peak = max(peak, row.Chance)
			labelWidth = max(labelWidth, len(row.Label()))
		}
	}
	var parts []string
	for _, c := range curves {
		parts = append(parts, histogram(c, maxRows, labelWidth, peak))
	}
	if len(curves) > 1 {
		parts = append(parts, strings.Join(chart.Compare(curves), "\n"))
	}
	return strings.Join(parts, "\n\n")
}

// histogram draws one curve. A chance of peak gets the longest bar.
func histogram(c chart.Curve, maxRows, labelWidth int, peak float64) string {
	columns := func(label, chance, atLeast, atMost string) string {
		return fmt.Sprintf("%*s %8s %9s %9s", labelWidth, label, chance, atLeast, atMost)
	}
	lines := []string{
		heading(c.Expr),
		c.Summary(),
		"",
		faint.Render(columns("Total", "Chance", "At least", "At most")),
	}
	for _, row := range c.Rows(maxRows) {
		text := columns(row.Label(), chart.Percent(row.Chance), chart.Percent(row.AtLeast), chart.Percent(row.AtMost))
		lines = append(lines, text+"  "+bar(row.Chance/peak))
	}
	lines = append(lines, c.Caveat())
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
