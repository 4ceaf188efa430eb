package pdf

import (
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
)

// A row is a line of text, or anything else that a page break cannot cut.
type row struct {
	gap          float64 // above it, and dropped at the top of a page
	height       float64
	keepWithNext bool
	draw         func(x, y float64) // from its top left corner
	passage      *publish.Passage
}

func (t *typesetter) addRow(r row) {
	r.passage = t.passage
	t.rows = append(t.rows, r)
}

// fillPages draws all the waiting rows on new pages. The first page has extra space at its top.
func (t *typesetter) fillPages(topSpace float64) {
	for len(t.rows) > 0 {
		count := rowsOnPage(t.rows, t.page.textHeight()-topSpace)
		t.drawPage(t.rows[:count], topSpace)
		t.rows = t.rows[count:]
		topSpace = 0
	}
}

// rowsOnPage says how many of the rows go on the next page, and that is at least one. It does not break after a row
// that is kept with the next, unless there is no other place to break.
func rowsOnPage(rows []row, room float64) int {
	const rounding = 0.01
	fitting := 1
	lastGoodBreak := 0
	used := -rows[0].gap
	for i, r := range rows {
		used += r.gap + r.height
		if used > room+rounding {
			break
		}
		fitting = i + 1
		if !r.keepWithNext || fitting == len(rows) {
			lastGoodBreak = fitting
		}
	}
	if lastGoodBreak == 0 {
		return fitting
	}
	return lastGoodBreak
}

func (t *typesetter) drawPage(rows []row, topSpace float64) {
	t.doc.AddPage()
	x := t.page.outer
	if t.onRightHandPage() {
		x = t.page.inner
	}
	y := t.page.top + topSpace - rows[0].gap
	for _, r := range rows {
		r.draw(x, y+r.gap)
		y += r.gap + r.height
	}
	if first := rows[0].passage; first.Label != "" {
		t.drawRunningHead(x, first, rows[len(rows)-1].passage)
	}
}

func (t *typesetter) onRightHandPage() bool { return t.doc.PageNo()%2 == 1 }

// drawRunningHead puts the numbers of the page's sections at its outer edge, where a thumb finds them, and the book's
// title at the inner one. Pages have no numbers, which could be mistaken for those of sections.
func (t *typesetter) drawRunningHead(left float64, first, last *publish.Passage) {
	numbers := word{text: first.Label, face: bold}
	if last != first {
		numbers.text += "–" + last.Label
	}
	numbersSize := t.page.em
	titleSize := 0.85 * t.page.em
	title := t.shortened(word{text: t.paper.Title, face: italic}, titleSize, 0.7*t.page.textWidth())

	right := left + t.page.textWidth()
	y := t.page.top - 1.7*t.page.em
	if t.onRightHandPage() {
		t.drawWord(title, titleSize, left, y)
		t.drawWord(numbers, numbersSize, right-t.measure(numbers, numbersSize), y)
	} else {
		t.drawWord(numbers, numbersSize, left, y)
		t.drawWord(title, titleSize, right-t.measure(title, titleSize), y)
	}
	t.drawLine(pen{grey: 120, width: 0.4}, left, y+4, right, y+4)
}

// shortened drops letters from the end of a text until it fits.
func (t *typesetter) shortened(w word, size, room float64) word {
	for t.measure(w, size) > room {
		letters := []rune(strings.TrimSuffix(w.text, "..."))
		w.text = string(letters[:len(letters)-1]) + "..."
	}
	return w
}
