package cli

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rollbook/rollbook/internal/text/chart"
)

func oddsCommand() *cobra.Command {
	var output, view string
	var rows int
	cmd := &cobra.Command{
		Use:     "odds EXPR...",
		Short:   "Show the exact odds of dice",
		Long:    "Show the exact odds of dice. Several expressions are compared side by side.",
		Example: "rollbook odds 4d6kh3\nrollbook odds 2d20kh1 d20+3 --view at-least -o advantage.svg\nrollbook odds '3d6!' --json",
		Args:    cobra.MinimumNArgs(1),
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
			}
			if output != "" {
				if err := writeChart(output, curves, chart.View(view)); err != nil || !wantsJSON(cmd) {
					return err
				}
			}
			if wantsJSON(cmd) {
				return report(cmd, oddsJSON(curves), nil)
			}
			return report(cmd, nil, func() string { return histograms(curves, rows) })
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write a `FILE` that ends in .svg or .csv")
	cmd.Flags().StringVar(&view, "view", string(chart.Exactly), "what the SVG draws: exactly, at-least or at-most")
	cmd.Flags().IntVar(&rows, "rows", 60, "the most rows in a histogram, past which totals are put together")
	return withJSON(cmd)
}

func writeChart(path string, curves []chart.Curve, view chart.View) error {
	var data bytes.Buffer
	switch extension(path) {
	case ".svg":
		data.WriteString(chart.SVG(curves, view, 640))
	case ".csv":
		_ = chart.CSV(&data, curves) // a Buffer never fails
	default:
		return usage("cannot tell the format of %s; end its name in .svg or .csv", path)
	}
	return writeFile(path, data.Bytes())
}

func oddsJSON(curves []chart.Curve) any {
	type outcome struct {
		Value   int64   `json:"value"`
		Chance  *string `json:"chance"`
		Decimal float64 `json:"decimal"`
		AtLeast float64 `json:"at_least"`
		AtMost  float64 `json:"at_most"`
	}
	var results []map[string]any
	for _, c := range curves {
		outcomes := make([]outcome, len(c.Outcomes))
		for i, o := range c.Outcomes {
			chance, exact := c.Odds.Chance(o.Value)
			outcomes[i] = outcome{o.Value, ifKnown(chance.String(), exact), o.Chance, o.AtLeast, o.AtMost}
		}
		mean, exact := c.Odds.Mean()
		results = append(results, map[string]any{
			"expr": c.Expr.String(), "read": c.Expr.Explain(), "min": ifKnown(c.Odds.Min()), "max": ifKnown(c.Odds.Max()),
			"mean": ifKnown(mean.String(), exact), "deviation": c.Odds.Deviation(), "remainder": c.Odds.Remainder().String(), "outcomes": outcomes,
		})
	}
	return map[string]any{"results": results}
}

// ifKnown gives JSON's null for what is not known.
func ifKnown[T any](value T, known bool) *T {
	if !known {
		return nil
	}
	return &value
}

// bar draws a share of the longest bar, to an eighth of a character.
func bar(share float64) string {
	const longest = 32
	eighths := int(math.Round(share * longest * 8))
	return accent.Render(strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8])
}

// histograms draws each curve to one scale, and then compares them.
func histograms(curves []chart.Curve, room int) string {
	peak, width := 0.0, len("Total")
	for _, c := range curves {
		for _, row := range c.Rows(room) {
			peak, width = max(peak, row.Chance), max(width, len(row.Label()))
		}
	}
	var parts []string
	for _, c := range curves {
		lines := []string{heading(c.Expr), c.Summary(), "", faint.Render(fmt.Sprintf("%*s %8s %9s %9s", width, "Total", "Chance", "At least", "At most"))}
		for _, row := range c.Rows(room) {
			lines = append(lines, fmt.Sprintf("%*s %8s %9s %9s  %s", width, row.Label(), chart.Percent(row.Chance), chart.Percent(row.AtLeast),
				chart.Percent(row.AtMost), bar(row.Chance/peak)))
		}
		parts = append(parts, strings.TrimSpace(strings.Join(append(lines, c.Caveat()), "\n")))
	}
	if len(curves) > 1 {
		parts = append(parts, strings.Join(chart.Compare(curves), "\n"))
	}
	return strings.Join(parts, "\n\n")
}
