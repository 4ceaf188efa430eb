package pdf

import (
	"cmp"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// A paragraphStyle says how a paragraph is laid out.
type paragraphStyle struct {
	size         float64 // of its font
	gap          float64 // above it
	left, right  float64 // margins inside those of the page
	indent       float64 // of its first line
	centred      bool
	justified    bool
	keepWithNext bool // the whole of it stays on one page with what follows
	// decorate, if it is set, is called with the top left corner of each line as that is drawn.
	decorate func(line int, x, y float64)
}

// maxStretch is the most that justifying may add to a space, in spaces. A line that needs more is left ragged.
const maxStretch = 3

// paragraph adds a row for each line. Neither the first line nor the last stands alone on a page.
func (t *typesetter) paragraph(spans []prose.Span, style paragraphStyle) {
	room := t.page.textWidth() - style.left - style.right
	space := t.measure(word{text: " "}, style.size)
	lines := breakLines(t.words(spans, style.size, room), space, room, style.indent)
	for i, line := range lines {
		isFirst := i == 0
		isLast := i == len(lines)-1
		r := row{
			height:       lineSpacing * style.size,
			keepWithNext: style.keepWithNext || (isFirst && !isLast) || i == len(lines)-2,
		}
		left := style.left
		lineRoom := room
		if isFirst {
			r.gap = style.gap
			left += style.indent
			lineRoom -= style.indent
		}

		spare, spaces := spareWidth(line, space, lineRoom)
		endsEarly := isLast || line[len(line)-1].text == lineBreak
		lineSpace := space
		if style.centred {
			left += spare / 2
		} else if style.justified && !endsEarly && spare < maxStretch*space*spaces {
			lineSpace += spare / spaces
		}

		r.draw = func(x, y float64) {
			if style.decorate != nil {
				style.decorate(i, x, y)
			}
			t.drawWords(line, style.size, lineSpace, x+left, y+style.size)
		}
		t.addRow(r)
	}
}

// spareWidth gives how much of the room a line leaves empty, and how many spaces it has to share that among.
func spareWidth(line []word, space, room float64) (spare, spaces float64) {
	spare = room
	for i, w := range line {
		spare -= w.width
		if i > 0 && w.spaceBefore {
			spare -= space
			spaces++
		}
	}
	return spare, spaces
}

// drawWords draws a line with its baseline at y.
func (t *typesetter) drawWords(line []word, size, space, x, y float64) {
	for i, w := range line {
		if i > 0 && w.spaceBefore {
			x += space
		}
		t.drawWord(w, size, x, y)
		x += w.width
	}
}

// breakLines fills each line with as many words as fit.
func breakLines(words []word, space, room, indent float64) [][]word {
	var lines [][]word
	for len(words) > 0 {
		count := wordsOnLine(words, space, room-indent)
		lines = append(lines, words[:count])
		words = words[count:]
		indent = 0
	}
	return lines
}

// wordsOnLine says how many of the words go on the next line, and that is at least one.
func wordsOnLine(words []word, space, room float64) int {
	used := 0.0
	lastBreak := 0
	for i, w := range words {
		if w.text == lineBreak {
			return i + 1
		}
		if w.breakBefore {
			lastBreak = i
		}
		if i > 0 && w.spaceBefore {
			used += space
		}
		used += w.width
		if i > 0 && used > room {
			return cmp.Or(lastBreak, i) // with no place to break, break here
		}
	}
	return len(words)
}
