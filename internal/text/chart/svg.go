package chart

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A View is which chance is drawn.
type View string

// The views.
const (
	Exactly View = "exactly"
	AtLeast View = "at-least"
	AtMost  View = "at-most"
)

// Views lists them all.
var Views = []View{Exactly, AtLeast, AtMost}

func (v View) of(o dice.Outcome) float64 {
	switch v {
	case AtLeast:
		return o.AtLeast
	case AtMost:
		return o.AtMost
	}
	return o.Chance
}

// The curves differ in dashes as well as colour, and the colours suit both light and dark paper.
var (
	colours = []string{"#c2512f", "#3b82b8", "#4f9444", "#9a63b5", "#b08a1a", "#7d7d7d"}
	dashes  = []string{"none", "7 3", "2 3", "9 3 2 3"}
)

const (
	height, left, right, top, bottom = 260, 46, 14, 10, 26
	maxPoints                        = 600
)

// SVG draws the curves together, in the colour of the text around it.
func SVG(curves []Curve, view View, width float64) string {
	lo, hi, peak := math.Inf(1), math.Inf(-1), 0.0
	for _, c := range curves {
		for _, o := range c.likely(100) {
			lo, hi, peak = min(lo, float64(o.Value)-0.5), max(hi, float64(o.Value)+0.5), max(peak, view.of(o))
		}
	}
	stepY := round(peak / 5)
	peak = math.Ceil(peak/stepY-1e-9) * stepY
	x := func(total float64) float64 { return left + (total-lo)/(hi-lo)*(width-left-right) }
	y := func(chance float64) float64 { return height - bottom - chance/peak*(height-bottom-top) }

	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %d" role="img" font-family="Georgia, serif" font-size="12" fill="currentColor">`+
		`<title>The chance of rolling %s each total</title>`, width, height+20*len(curves)+4, strings.ReplaceAll(string(view), "-", " "))
	for chance := 0.0; chance < peak+stepY/2; chance += stepY {
		fmt.Fprintf(&b, `<path d="M%d %.1fH%g" stroke="currentColor" stroke-opacity=".18"/><text x="%d" y="%.1f" text-anchor="end">%.3g%%</text>`,
			left, y(chance), width-right, left-5, y(chance)+4, 100*chance)
	}
	labels := width / (24 + 8*math.Log10(max(10, -lo, hi)))
	for step, total := float64(roundStep((hi-lo)/labels)), lo; math.Ceil(total/step)*step <= hi; total += step {
		at := math.Ceil(total/step) * step
		fmt.Fprintf(&b, `<text x="%.1f" y="%d" text-anchor="middle">%d</text>`, x(at), height-bottom+17, int64(at))
	}
	for i, c := range curves {
		list, colour := c.likely(100), colours[i%len(colours)]
		stroke := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s"`, colour, dashes[i%len(dashes)])
		var points, marks strings.Builder
		for j := 0; j < len(list); j += len(list)/maxPoints + 1 {
			px, py := x(float64(list[j].Value)), y(view.of(list[j]))
			fmt.Fprintf(&points, "%.1f,%.1f ", px, py)
			if bar := max(1, 0.8*(x(1)-x(0))); len(curves) == 1 && len(list) <= 100 {
				fmt.Fprintf(&marks, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f"/>`, px-bar/2, py, bar, y(0)-py)
			} else if len(list) <= 40 {
				fmt.Fprintf(&marks, `<circle cx="%.1f" cy="%.1f" r="2.6"/>`, px, py)
			}
		}
		if fmt.Fprintf(&b, `<g fill="%s">%s</g>`, colour, marks.String()); len(curves) > 1 || len(list) > 100 {
			fmt.Fprintf(&b, `<polyline points="%s" %s/>`, points.String(), stroke)
		}
		fmt.Fprintf(&b, `<path d="M%d %dh26" %s/><text x="%d" y="%d">%s</text>`, left, height+10+20*i, stroke, left+34, height+14+20*i,
			html.EscapeString(prose.Printable(c.Expr.String())))
	}
	return b.String() + "</svg>\n"
}
