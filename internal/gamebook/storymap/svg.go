package storymap

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
)

const (
	rowHeight    = 52.0
	boxHeight    = 22.0
	margin       = 28.0
	legendHeight = 104.0
	legendWidth  = 560.0

	// A long map is cut into columns, to make it about this many times as wide as it is high.
	aspectRatio   = 1.3
	minColumnRows = 16

	backgroundColour = "#f6efdf"
	dividerColour    = "#d6c8a9"
	// backLinkStyle is for a link that leads up, or to its own section.
	backLinkStyle = ` stroke-dasharray="4 3" stroke="` + accent + `"`
)

// A drawing gathers the two layers of a map. It uses attributes and no style sheet, so that it looks the same in a
// file and on a page whose security policy forbids inline styles.
type drawing struct {
	storyMap Map
	lines    strings.Builder
	boxes    strings.Builder // drawn over the lines
}

// SVG draws the map. A long book runs in columns, and the row that ends one is repeated at the top of the next.
func (m Map) SVG() string {
	d := &drawing{storyMap: m}
	columns := splitIntoColumns(layOut(m.Book))
	x := 0.0
	for i, column := range columns {
		if i > 0 {
			length := float64(len(columns[0])-1)*rowHeight + boxHeight
			fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fv%.0f" stroke="%s"/>`, x, legendHeight, length, dividerColour)
		}
		left, right := horizontalExtent(column)
		isContinued := i < len(columns)-1
		d.column(column, x+margin-left, isContinued)
		x += right - left + 2*margin
	}
	height := legendHeight
	if columns != nil {
		height += float64(len(columns[0])) * rowHeight
	}
	return d.document(max(x, legendWidth), height)
}

func splitIntoColumns(rows [][]*layoutNode) [][][]*layoutNode {
	if rows == nil {
		return nil
	}
	left, right := horizontalExtent(rows)
	width := right - left + 2*margin
	count := max(1, math.Round(math.Sqrt(aspectRatio*float64(len(rows))*rowHeight/width)))
	step := max(minColumnRows, int(math.Ceil(float64(len(rows)-1)/count)))
	var columns [][][]*layoutNode
	for len(rows) > step+1 {
		columns = append(columns, rows[:step+1])
		rows = rows[step:]
	}
	return append(columns, rows)
}

func horizontalExtent(rows [][]*layoutNode) (left, right float64) {
	left = math.Inf(1)
	right = math.Inf(-1)
	for _, row := range rows {
		first := row[0]
		last := row[len(row)-1]
		left = min(left, first.x-first.width/2)
		right = max(right, last.x+last.width/2)
	}
	return left, right
}

// document wraps the layers, with the legend above them.
func (d *drawing) document(width, height float64) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f"`, width, height)
	fmt.Fprintf(&out, ` viewBox="0 0 %.0f %.0f"`, width, height)
	fmt.Fprintf(&out, ` font-family="Georgia, serif" font-size="12" fill="%s">`, ink)
	fmt.Fprintf(&out, `<title>A map of %s</title>`, html.EscapeString(d.storyMap.Book.Title))
	out.WriteString(`<defs><marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6"`)
	fmt.Fprintf(&out, ` orient="auto"><path d="M0 0 8 4 0 8z" fill="%s"/></marker></defs>`, pencil)
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" fill="%s"/>`, backgroundColour)
	d.writeLegend(&out)
	fmt.Fprintf(&out, `<g fill="none" stroke="%s">%s</g>`, pencil, d.lines.String())
	fmt.Fprintf(&out, `<g text-anchor="middle">%s</g>`, d.boxes.String())
	out.WriteString("</svg>\n")
	return out.String()
}

// column draws some rows, with shift added to every x. It leaves out the links that run off its top or its bottom.
func (d *drawing) column(rows [][]*layoutNode, shift float64, isContinued bool) {
	for i, row := range rows {
		top := legendHeight + float64(i)*rowHeight
		isLast := i == len(rows)-1
		for _, n := range row {
			if n.lane {
				d.lane(n, n.x+shift, top)
			} else {
				d.box(n, n.x+shift, top, isLast && isContinued)
			}
			if !isLast {
				for _, to := range n.below {
					d.link(n.x+shift, top+boxHeight, to.x+shift, top+rowHeight, to, "")
				}
			}
			if i > 0 {
				// Links back run to the right of the centres, clear of the links down.
				for _, to := range n.backs {
					fromX := n.x + n.width/4 + shift
					toX := to.x + to.width/4 + shift
					d.link(fromX, top, toX, top-rowHeight+boxHeight, to, backLinkStyle)
				}
			}
		}
	}
}

func (d *drawing) lane(n *layoutNode, x, top float64) {
	style := ""
	if n.upward {
		style = backLinkStyle
	}
	fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fv%.0f"%s/>`, x, top, boxHeight, style)
}

// link draws a curve from one row to the next, with an arrowhead if it arrives at a box.
func (d *drawing) link(x, y, toX, toY float64, to *layoutNode, style string) {
	if !to.lane {
		style += ` marker-end="url(#tip)"`
	}
	midY := (y + toY) / 2
	fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f"%s/>`,
		x, y, x, midY, toX, midY, toX, toY, style)
}

// box draws a section, centred on x. It is faint if the next column repeats it.
func (d *drawing) box(n *layoutNode, x, top float64, isRepeated bool) {
	opacity := ""
	if isRepeated {
		opacity = ` opacity=".45"`
	}
	fmt.Fprintf(&d.boxes, `<g data-section="%s"%s>`, html.EscapeString(n.Name), opacity)
	fmt.Fprintf(&d.boxes, `<title>%s</title>`, html.EscapeString(d.storyMap.describe(n.Section)))
	fmt.Fprintf(&d.boxes, `<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" fill="%s" %s/>`,
		x-n.width/2, top, n.width, boxHeight, d.storyMap.fill(n.Section), d.border(n.Section))
	fmt.Fprintf(&d.boxes, `<text x="%.0f" y="%.0f">%s</text></g>`, x, top+15, html.EscapeString(shortName(n.Name)))
	if n.loops {
		fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fc15-9 15 21 0 12"%s/>`, x+n.width/2, top+5, backLinkStyle)
	}
	if n.far != nil && !isRepeated {
		d.farLinks(n.far, x, top+boxHeight+11)
	}
}

var endingColours = map[book.Ending]string{book.Victory: green, book.Defeat: accent, book.Neutral: pencil}

// border gives the attributes of a box's outline: round for an ending, and dotted if no game came there.
func (d *drawing) border(s *book.Section) string {
	border := fmt.Sprintf(`rx="3" stroke="%s"`, ink)
	if e := ending(s); e != "" {
		border = fmt.Sprintf(`rx="11" stroke-width="3" stroke="%s"`, endingColours[e])
	}
	if d.storyMap.missed(s) {
		border += ` stroke-dasharray="2 3"`
	}
	return border
}

// farLinks names the first few targets that have no line. The text has an outline, to be read over the lines.
func (d *drawing) farLinks(targets []*book.Section, x, y float64) {
	const mostNamed = 2
	var names []string
	for _, target := range targets[:min(len(targets), mostNamed)] {
		names = append(names, shortName(target.Name))
	}
	text := strings.Join(names, ", ")
	if len(targets) > mostNamed {
		text += " …"
	}
	fmt.Fprintf(&d.boxes, `<text x="%.0f" y="%.0f" font-size="10" fill="%s"`, x, y, accent)
	fmt.Fprintf(&d.boxes, ` stroke="%s" stroke-width="3" paint-order="stroke">`, backgroundColour)
	fmt.Fprintf(&d.boxes, `→ %s</text>`, html.EscapeString(text))
}

// writeLegend writes the book's title, what the shapes mean, and what the colours mean if there are any.
func (d *drawing) writeLegend(out *strings.Builder) {
	const shapes = "Round: an ending, green if won. Dashed line: a way back. →: a far link. Dotted: no game came."
	m := d.storyMap
	title := html.EscapeString(m.Book.Title)
	fmt.Fprintf(out, `<text x="%.0f" y="26" font-size="17" font-weight="bold">%s</text>`, margin, title)
	fmt.Fprintf(out, `<text x="%.0f" y="86">%s</text>`, margin, shapes)
	if m.Crowd.Games == 0 {
		return
	}
	colourScale := scales[m.Colour]
	fmt.Fprintf(out, `<text x="%.0f" y="46">%s:</text>`, margin, colourScale.caption)
	for i, colour := range colourScale.colours {
		label := fmt.Sprintf("from %.0f%%", 100*colourScale.from[i])
		switch {
		case m.Colour == Danger && i == 0:
			label = "none"
		case m.Colour == Danger && i == 1:
			label = "a few"
		}
		x := margin + 96*float64(i)
		fmt.Fprintf(out, `<rect x="%.0f" y="55" width="18" height="13" fill="%s" stroke="%s"/>`, x, colour, pencil)
		fmt.Fprintf(out, `<text x="%.0f" y="66">%s</text>`, x+24, label)
	}
}
