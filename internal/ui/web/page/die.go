package page

import (
	"fmt"
	"html/template"
	"strings"
)

// The outlines of the dice, in a square of 32.
var outlines = map[int]string{
	4: "M16 1 31.5 29H.5Z", 8: "M16 0 31 16 16 32 1 16Z", 10: "M16 0 31 13V20L16 32 1 20V13Z",
	12: "M16 1 31 12 25.5 30H6.5L1 12Z", 20: "M16 .5 30 8V24L16 31.5 2 24V8Z",
}

// pips gives the places of a d6's spots, in a grid of three by three.
var pips = [...][]int{1: {4}, 2: {2, 6}, 3: {2, 4, 6}, 4: {0, 2, 6, 8}, 5: {0, 2, 4, 6, 8}, 6: {0, 2, 3, 5, 6, 8}}

// Die draws a die that shows a face.
func Die(sides, face int) template.HTML {
	return draw(sides, face, fmt.Sprintf("%d on a d%d", face, sides), sides == 6 && face >= 1 && face <= 6)
}

// Shape draws a die that is not rolled, with its number of sides.
func Shape(sides int) template.HTML { return draw(sides, sides, fmt.Sprintf("d%d", sides), false) }

func draw(sides, face int, label string, spots bool) template.HTML {
	var b strings.Builder
	fmt.Fprintf(&b, `<svg class="die" viewBox="-1 -1 34 34" role="img" aria-label="%s">`, label)
	if outline, ok := outlines[sides]; ok {
		fmt.Fprintf(&b, `<path d="%s"/>`, outline)
	} else {
		b.WriteString(`<rect x="2" y="2" width="28" height="28" rx="6"/>`)
	}
	if spots {
		for _, at := range pips[face] {
			fmt.Fprintf(&b, `<circle cx="%d" cy="%d" r="2.7"/>`, 9+at%3*7, 9+at/3*7)
		}
	} else {
		y, size := 21, min(15, 42/len(fmt.Sprint(face)))
		if sides == 4 {
			y = 25
		}
		fmt.Fprintf(&b, `<text x="16" y="%d" font-size="%d">%d</text>`, y, size, face)
	}
	return template.HTML(b.String() + "</svg>") //nolint:gosec // it holds only numbers
}
