package pdf

import (
	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A tableRow is a row of a stat block, or of a form with boxes to write in.
type tableRow struct {
	cells     []string
	widths    []float64
	height    float64
	size      float64 // of its font
	isForm    bool
	isHeading bool
	isLast    bool
}

// table sets a stat block or a form. Its rows stay on one page.
func (t *typesetter) table(b publish.Block, keepWithNext bool) {
	em := t.page.em
	isForm := b.Kind == publish.Form
	widths := t.columnWidths(len(b.Rows[0]), isForm)
	for i, cells := range b.Rows {
		r := tableRow{cells: cells, widths: widths, isForm: isForm, isHeading: i == 0, isLast: i == len(b.Rows)-1}
		gap := 0.0
		switch {
		case r.isHeading:
			gap = 0.35 * t.page.lineHeight()
			r.height = 1.15 * em
			r.size = 0.72 * em
		case isForm:
			r.height = 1.65 * em
			r.size = 0.8 * em
		default:
			r.height = t.page.lineHeight()
			r.size = em
		}
		t.addRow(row{
			gap:          gap,
			height:       r.height,
			keepWithNext: keepWithNext || !r.isLast,
			draw:         func(x, y float64) { t.drawTableRow(r, x, y) },
		})
	}
}

// columnWidths shares the text's width evenly, but for the first column of a stat block, which holds names.
func (t *typesetter) columnWidths(columns int, isForm bool) []float64 {
	total := t.page.textWidth()
	first := 0.26 * total
	if isForm {
		first = total / float64(columns)
	}
	widths := []float64{first}
	for range columns - 1 {
		widths = append(widths, (total-first)/float64(columns-1))
	}
	return widths
}

func (t *typesetter) drawTableRow(r tableRow, x, y float64) {
	if !r.isForm {
		t.drawStatBlockEdge(r, x, y)
	}
	baseline := y + r.height/2 + 0.35*r.size
	for i, text := range r.cells {
		width := r.widths[i]
		if r.isForm && !r.isHeading {
			t.usePen(pen{grey: 90, width: 0.5})
			t.doc.Rect(x, y, width, r.height, outlined)
		}
		isName := !r.isForm && !r.isHeading && i == 0
		centred := !r.isForm && i > 0
		t.drawCell(prose.Span{Text: text, Bold: isName}, r.size, x, baseline, width, centred)
		x += width
	}
}

// drawStatBlockEdge draws the line above a stat block's first row, or below its last.
func (t *typesetter) drawStatBlockEdge(r tableRow, x, y float64) {
	right := x + t.page.textWidth()
	if r.isHeading {
		t.drawLine(pen{width: 0.6}, x, y, right, y)
	} else if r.isLast {
		bottom := y + r.height + 1
		t.drawLine(pen{width: 0.6}, x, bottom, right, bottom)
	}
}

// drawCell draws text on one line with its baseline at y, in smaller type if that is needed to fit the room.
func (t *typesetter) drawCell(span prose.Span, size, x, y, room float64, centred bool) {
	const padding = 2
	space := size / 4
	words := t.words([]prose.Span{span}, size, t.page.width)
	width := 0.0
	for _, w := range words {
		width += w.width
		if w.spaceBefore {
			width += space
		}
	}
	scale := min(1, (room-2*padding)/max(1, width))
	if centred {
		x += (room - width*scale) / 2
	} else {
		x += padding
	}
	for _, w := range words {
		if w.spaceBefore {
			x += space * scale
		}
		t.drawWord(w, size*scale, x, y)
		x += w.width * scale
	}
}
