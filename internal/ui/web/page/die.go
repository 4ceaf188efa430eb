package page

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
)

// outlines are the paths of the dice by their sides, in a square of 32. Any other die is a rounded square.
var outlines = map[int]string{
	4:  "M16 1 31.5 29H.5Z",
	8:  "M16 0 31 16 16 32 1 16Z",
	10: "M16 0 31 13V20L16 32 1 20V13Z",
	12: "M16 1 31 12 25.5 30H6.5L1 12Z",
	20: "M16 .5 30 8V24L16 31.5 2 24V8Z",
}

// pips gives the places of each face's spots on a d6, in a grid of three by three that is numbered row by row.
var pips = map[int][]int{
	1: {4},
	2: {2, 6},
	3: {2, 4, 6},
	4: {0, 2, 6, 8},
	5: {0, 2, 4, 6, 8},
	6: {0, 2, 3, 5, 6, 8},
}

// Die draws a die that shows a face.
func Die(sides, face int) template.HTML {
	label := fmt.Sprintf("%d on a d%d", face, sides)
	if places, ok := pips[face]; ok && sides == 6 {
		return drawDie(sides, label, drawPips(places))
	}
	return drawDie(sides, label, drawNumber(sides, face))
}

// Shape draws a die that is not rolled, with its number of sides.
func Shape(sides int) template.HTML {
	return drawDie(sides, fmt.Sprintf("d%d", sides), drawNumber(sides, sides))
}

// drawDie draws a die's outline round what is on its face. The label is for screen readers.
func drawDie(sides int, label, face string) template.HTML {
	outline := `<rect x="2" y="2" width="28" height="28" rx="6"/>`
	if path, ok := outlines[sides]; ok {
		outline = `<path d="` + path + `"/>`
	}
	const format = `<svg class="die" viewBox="-1 -1 34 34" role="img" aria-label="%s">%s%s</svg>`
	return template.HTML(fmt.Sprintf(format, label, outline, face)) //nolint:gosec // it holds only numbers
}

func drawPips(places []int) string {
	var b strings.Builder
	for _, place := range places {
		column := place % 3
		row := place / 3
		fmt.Fprintf(&b, `<circle cx="%d" cy="%d" r="2.7"/>`, 9+7*column, 9+7*row)
	}
	return b.String()
}

func drawNumber(sides, n int) string {
	digits := strconv.Itoa(n)
	size := min(15, 42/len(digits))
	y := 21
	if sides == 4 {
		y = 25 // a triangle has room only lower down
	}
	return fmt.Sprintf(`<text x="16" y="%d" font-size="%d">%s</text>`, y, size, digits)
}
