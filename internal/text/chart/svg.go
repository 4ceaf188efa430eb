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

// The layout, in the SVG's own units.
const (
	plotHeight   = 260 // with its margins; the legend is below it
	marginLeft   = 46
	marginRight  = 14
	marginTop    = 10
	marginBottom = 26
	legendLine   = 20 // the height of each
)

// How a curve is drawn depends on how many totals it has.
const (
	maxBars   = 100 // for a curve by itself; more totals are drawn as a line, without their unlikely ends
	maxDots   = 40  // on a line
	maxPoints = 600 // in a line; of more totals, only every so many are drawn
)

// SVG draws the curves together, in the colour of the text around it.
func SVG(curves []Curve, view View, width float64) string {
	p := newPlot(curves, view, width)
	p.printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %d"`, width, plotHeight+legendLine*len(curves)+4)
	p.printf(` role="img" font-family="Georgia, serif" font-size="12" fill="currentColor">`)
	p.printf(`<title>The chance of rolling %s each total</title>`, strings.ReplaceAll(string(view), "-", " "))
	p.drawChanceAxis()
	p.drawTotalAxis()
	for i, c := range curves {
		colour := colours[i%len(colours)]
		dash := dashes[i%len(dashes)]
		stroke := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s"`, colour, dash)
		outcomes := c.likely(maxBars)
		if len(curves) == 1 && len(outcomes) <= maxBars {
			p.drawBars(outcomes, colour)
		} else {
			p.drawLine(outcomes, colour, stroke)
		}
		p.drawLegend(i, c, stroke)
	}
	p.printf("</svg>\n")
	return p.svg.String()
}

// A plot is an SVG being written, with its scales.
type plot struct {
	svg        strings.Builder
	view       View
	width      float64
	lo, hi     float64 // the totals at the left and right edges
	topChance  float64 // at the top edge
	chanceStep float64 // between grid lines
}

// newPlot picks scales that hold all the curves.
func newPlot(curves []Curve, view View, width float64) *plot {
	p := &plot{view: view, width: width, lo: math.Inf(1), hi: math.Inf(-1)}
	peak := 0.0
	for _, c := range curves {
		for _, o := range c.likely(maxBars) {
			p.lo = min(p.lo, float64(o.Value)-0.5)
			p.hi = max(p.hi, float64(o.Value)+0.5)
			peak = max(peak, view.of(o))
		}
	}
	p.chanceStep = roundUp(peak / 5)
	p.topChance = math.Ceil(peak/p.chanceStep-1e-9) * p.chanceStep // a rounding error must not add a line
	return p
}

func (p *plot) printf(format string, args ...any) { fmt.Fprintf(&p.svg, format, args...) }

func (p *plot) x(total float64) float64 {
	return marginLeft + (total-p.lo)/(p.hi-p.lo)*(p.width-marginLeft-marginRight)
}

func (p *plot) y(chance float64) float64 {
	return plotHeight - marginBottom - chance/p.topChance*(plotHeight-marginBottom-marginTop)
}

func (p *plot) point(o dice.Outcome) (x, y float64) {
	return p.x(float64(o.Value)), p.y(p.view.of(o))
}

// drawChanceAxis draws the grid lines, each with its percentage.
func (p *plot) drawChanceAxis() {
	for chance := 0.0; chance < p.topChance+p.chanceStep/2; chance += p.chanceStep {
		y := p.y(chance)
		right := p.width - marginRight
		p.printf(`<path d="M%d %.1fH%g" stroke="currentColor" stroke-opacity=".18"/>`, marginLeft, y, right)
		p.printf(`<text x="%d" y="%.1f" text-anchor="end">%.3g%%</text>`, marginLeft-5, y+4, 100*chance)
	}
}

// drawTotalAxis labels round totals, as many as fit side by side.
func (p *plot) drawTotalAxis() {
	const y = plotHeight - marginBottom + 17
	digits := math.Log10(max(10, -p.lo, p.hi))
	labels := p.width / (24 + 8*digits)
	step := float64(wholeStep((p.hi - p.lo) / labels))
	for total := math.Ceil(p.lo/step) * step; total <= p.hi; total += step {
		p.printf(`<text x="%.1f" y="%d" text-anchor="middle">%d</text>`, p.x(total), y, int64(total))
	}
}

func (p *plot) drawBars(outcomes []dice.Outcome, colour string) {
	width := max(1, 0.8*(p.x(1)-p.x(0)))
	p.printf(`<g fill="%s">`, colour)
	for _, o := range outcomes {
		x, y := p.point(o)
		p.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f"/>`, x-width/2, y, width, p.y(0)-y)
	}
	p.printf(`</g>`)
}

func (p *plot) drawLine(outcomes []dice.Outcome, colour, stroke string) {
	p.printf(`<g fill="%s">`, colour)
	if len(outcomes) <= maxDots {
		for _, o := range outcomes {
			x, y := p.point(o)
			p.printf(`<circle cx="%.1f" cy="%.1f" r="2.6"/>`, x, y)
		}
	}
	p.printf(`</g><polyline points="`)
	stride := len(outcomes)/maxPoints + 1
	for i := 0; i < len(outcomes); i += stride {
		x, y := p.point(outcomes[i])
		p.printf("%.1f,%.1f ", x, y)
	}
	p.printf(`" %s/>`, stroke)
}

// drawLegend draws one line of the legend: a piece of the curve's line, and its expression.
func (p *plot) drawLegend(line int, c Curve, stroke string) {
	y := plotHeight + 10 + legendLine*line
	name := html.EscapeString(prose.Printable(c.Expr.String()))
	p.printf(`<path d="M%d %dh26" %s/>`, marginLeft, y, stroke)
	p.printf(`<text x="%d" y="%d">%s</text>`, marginLeft+34, y+4, name)
}
