package storymap

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
)

const (
	rowHeight = 52.0
	boxHeight = 22.0
	margin    = 28.0
	keyHeight = 104.0
	keyWidth  = 560.0
)

// A drawing uses attributes and no style sheet, so that it looks the same in a file and under a page's policy.
type drawing struct {
	Map
	lines, boxes strings.Builder
}

// SVG draws the map. A long book runs in columns, and the row that ends one starts the next.
func (m Map) SVG() string {
	rows, d := layOut(m.Book), &drawing{Map: m}
	left, right := extent(rows)
	columns := max(1, math.Round(math.Sqrt(1.3*float64(len(rows))*rowHeight/(right-left+2*margin))))
	each := max(16, int(math.Ceil(float64(len(rows)-1)/columns)))
	x := 0.0
	for first := 0; first < max(1, len(rows)-1) && rows != nil; first += each {
		column := rows[first:min(first+each+1, len(rows))]
		left, right := extent(column)
		if first > 0 {
			fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fv%.0f" stroke="#d6c8a9"/>`, x, keyHeight, float64(each)*rowHeight+boxHeight)
		}
		d.column(column, x+margin-left, first+each+1 < len(rows))
		x += right - left + 2*margin
	}
	width, height := max(x, keyWidth), keyHeight+float64(min(len(rows), each+1))*rowHeight
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="Georgia, serif" font-size="12" fill="%[3]s">`+
		`<title>%s</title><defs><marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0 8 4 0 8z" fill="%s"/></marker></defs>`+
		`<rect width="100%%" height="100%%" fill="#f6efdf"/>%s<g fill="none" stroke="%[5]s">%[7]s</g><g text-anchor="middle">%s</g></svg>`+"\n",
		width, height, ink, html.EscapeString("A map of "+m.Book.Title), pencil, d.key(), d.lines.String(), d.boxes.String())
}

func extent(rows [][]*spot) (left, right float64) {
	for i, row := range rows {
		first, last := row[0], row[len(row)-1]
		if i == 0 {
			left, right = first.x, last.x
		}
		left, right = min(left, first.x-first.width/2), max(right, last.x+last.width/2)
	}
	return left, right
}

func (d *drawing) column(rows [][]*spot, shift float64, continued bool) {
	for i, row := range rows {
		y, last := keyHeight+float64(i)*rowHeight, i == len(rows)-1
		for _, s := range row {
			if s.lane {
				fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fv%.0f"%s/>`, s.x+shift, y, boxHeight, prose.Either(s.back, dashed, ""))
			} else {
				d.box(s, s.x+shift, y, last && continued)
			}
			for _, to := range s.below {
				if !last {
					d.line(s.x+shift, y+boxHeight, to.x+shift, y+rowHeight, to, "")
				}
			}
			for _, to := range s.backs {
				if i > 0 {
					d.line(s.x+s.width/4+shift, y, to.x+to.width/4+shift, y-rowHeight+boxHeight, to, dashed)
				}
			}
		}
	}
}

const dashed = ` stroke-dasharray="4 3" stroke="` + accent + `"`

func (d *drawing) line(x, y, toX, toY float64, to *spot, style string) {
	if !to.lane {
		style += ` marker-end="url(#tip)"`
	}
	fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fC%.0[1]f %.0[5]f %.0[3]f %.0[5]f %.0[3]f %.0[4]f"%[6]s/>`, x, y, toX, toY, (y+toY)/2, style)
}

func (d *drawing) box(s *spot, x, y float64, repeated bool) {
	border := fmt.Sprintf(`rx="3" stroke="%s"`, ink)
	if e := ending(s.Section); e != "" {
		border = fmt.Sprintf(`rx="11" stroke-width="3" stroke="%s"`, map[book.Ending]string{book.Victory: green, book.Defeat: accent, book.Neutral: pencil}[e])
	}
	if d.missed(s.Section) {
		border += ` stroke-dasharray="2 3"`
	}
	fmt.Fprintf(&d.boxes, `<g data-section="%s"%s><title>%s</title><rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" fill="%s" %s/><text x="%.0f" y="%.0f">%s</text></g>`,
		html.EscapeString(s.Name), prose.Either(repeated, ` opacity=".45"`, ""), html.EscapeString(d.describe(s.Section)),
		x-s.width/2, y, s.width, boxHeight, d.fill(s.Section), border, x, y+15, html.EscapeString(short(s.Name)))
	if s.loops {
		fmt.Fprintf(&d.lines, `<path d="M%.0f %.0fc15-9 15 21 0 12"%s/>`, x+s.width/2, y+5, dashed)
	}
	var far []string
	for _, to := range s.far[:min(len(s.far), 2)] {
		far = append(far, short(to.Name))
	}
	if far != nil && !repeated {
		fmt.Fprintf(&d.boxes, `<text x="%.0f" y="%.0f" font-size="10" fill="%s" stroke="#f6efdf" stroke-width="3" paint-order="stroke">→ %s%s</text>`,
			x, y+boxHeight+11, accent, html.EscapeString(strings.Join(far, ", ")), prose.Either(len(s.far) > 2, " …", ""))
	}
}

func (d *drawing) key() string {
	text := fmt.Sprintf(`<text x="%.0f" y="26" font-size="17" font-weight="bold">%s</text>`, margin, html.EscapeString(d.Book.Title)) +
		fmt.Sprintf(`<text x="%.0f" y="86">Round: an ending, green if won. Dashed line: a way back. →: a far link. Dotted: no game came.</text>`, margin)
	if d.Crowd.Games == 0 {
		return text
	}
	sc := scales[d.Colour]
	text += fmt.Sprintf(`<text x="%.0f" y="46">%s:</text>`, margin, sc.caption)
	for i, colour := range sc.colours {
		label, x := fmt.Sprintf("from %.0f%%", 100*sc.from[i]), margin+96*float64(i)
		if word, ok := map[int]string{0: "none", 1: "a few"}[i]; ok && d.Colour == Danger {
			label = word
		}
		text += fmt.Sprintf(`<rect x="%.0f" y="55" width="18" height="13" fill="%s" stroke="%s"/><text x="%.0f" y="66">%s</text>`, x, colour, pencil, x+24, label)
	}
	return text
}
