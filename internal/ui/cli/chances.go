package cli

import (
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/text/chart"
)

// A chance is a row in a table of them.
type chance struct {
	of    string
	value float64
}

// chances draws some rows, each with a bar.
func chances(rows ...chance) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.of))
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = fmt.Sprintf("%-*s %8s  %s", width, row.of, chart.Percent(row.value), bar(row.value))
	}
	return strings.Join(lines, "\n")
}
