package pdf

import (
	"bytes"
	"slices"

	"codeberg.org/go-pdf/fpdf"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

const bullet = "•"

// heading sets the number and the title of the passage. One with no number gets a larger title, and a bookmark.
func (t *typesetter) heading() {
	passage := t.passage
	hasBody := len(passage.Blocks) > 0
	style := paragraphStyle{gap: 1.3 * t.page.lineHeight(), centred: true, keepWithNext: hasBody}
	if passage.Label == "" {
		style.size = 1.7 * t.page.em
		style.decorate = func(line int, _, y float64) {
			if line == 0 {
				t.doc.Bookmark(passage.Title, 0, y)
			}
		}
		t.paragraph([]prose.Span{{Text: passage.Title, Bold: true}}, style)
	} else {
		style.size = 1.35 * t.page.em
		style.decorate = func(_ int, _, y float64) {
			const thisPage = -1
			t.doc.SetLink(t.links[passage.Label], y-t.page.lineHeight(), thisPage)
		}
		t.paragraph([]prose.Span{{Text: passage.Label, Bold: true}}, style)
		titleStyle := paragraphStyle{size: t.page.em, centred: true, keepWithNext: hasBody}
		t.paragraph([]prose.Span{{Text: passage.Title, Italic: true}}, titleStyle)
	}
	spaceBelow := row{height: 0.3 * style.size, keepWithNext: hasBody, draw: func(_, _ float64) {}}
	t.addRow(spaceBelow)
}

func (t *typesetter) blocks(blocks []publish.Block) {
	for i, b := range blocks {
		var previous, next prose.Kind
		if i > 0 {
			previous = blocks[i-1].Kind
		}
		if i+1 < len(blocks) {
			next = blocks[i+1].Kind
		}
		switch b.Kind {
		case prose.Picture:
			t.picture(b.Path)
		case publish.Table, publish.Form:
			t.table(b, next == publish.Choice)
		default:
			t.textBlock(b, previous, next)
		}
	}
}

// textBlock sets a block that is a paragraph of some kind. previous and next are the kinds of its neighbours, or "".
func (t *typesetter) textBlock(b publish.Block, previous, next prose.Kind) {
	em := t.page.em
	spans := slices.Clone(b.Spans)
	style := paragraphStyle{size: em, gap: t.gapBetween(previous, b.Kind), keepWithNext: next == publish.Table}
	switch b.Kind {
	case prose.Paragraph:
		style.justified = true
		if previous == prose.Paragraph {
			style.gap = 0
			style.indent = 1.3 * em
		}
	case prose.Heading:
		style.size = 1.1 * em
		style.gap = 0.8 * t.page.lineHeight()
		style.keepWithNext = true
		for i := range spans {
			spans[i].Bold = true
		}
	case prose.Quote:
		style.left = 2 * em
		style.right = 2 * em
		for i := range spans {
			spans[i].Italic = !spans[i].Italic
		}
	case prose.Code:
		style.left = 2 * em
		style.size = 0.9 * em
	case prose.Break:
		style.centred = true
		spans = []prose.Span{{Text: "* * *"}}
	case prose.Item, publish.Choice:
		style.left = 1.5 * em
		style.keepWithNext = b.Kind == publish.Choice && next == publish.Choice // all the choices are seen at once
		style.decorate = func(line int, x, y float64) {
			if line == 0 {
				t.drawMarker(b, x, y)
			}
		}
		if b.Marker != bullet {
			t.fonts.checkGlyphs(b.Marker, regular, t.place())
		}
	case publish.Rule:
		style.left = 0.9 * em
		style.decorate = func(_ int, x, y float64) {
			t.drawLine(pen{grey: 150, width: 1.4}, x+1, y+1, x+1, y+t.page.lineHeight()+1)
		}
	}
	t.paragraph(spans, style)
}

func (t *typesetter) gapBetween(previous, kind prose.Kind) float64 {
	switch previous {
	case "", prose.Heading:
		return 0
	case kind:
		return 0.15 * t.page.lineHeight()
	}
	return 0.45 * t.page.lineHeight()
}

// drawMarker draws what stands before a choice or an item. Arrows and bullets are shapes, since a font may lack them.
func (t *typesetter) drawMarker(b publish.Block, x, y float64) {
	em := t.page.em
	switch {
	case b.Kind == publish.Choice:
		t.doc.Polygon([]fpdf.PointType{
			{X: x + 0.3*em, Y: y + 0.47*em},
			{X: x + 0.8*em, Y: y + 0.72*em},
			{X: x + 0.3*em, Y: y + 0.97*em},
		}, filled)
	case b.Marker == bullet:
		t.doc.Circle(x+0.6*em, y+0.72*em, 0.13*em, filled)
	case b.Marker != "":
		t.drawWord(word{text: b.Marker}, em, x, y+em)
	}
}

// picture centres a picture at its own size, or smaller if it would pass the text's width or most of its height.
func (t *typesetter) picture(path string) {
	const pointsPerPixel = 0.75
	picture := t.paper.Pictures[path]
	options := fpdf.ImageOptions{ImageType: picture.Type}
	t.doc.RegisterImageOptionsReader(path, options, bytes.NewReader(picture.Data))

	maxWidth := t.page.textWidth()
	maxHeight := 0.75 * t.page.textHeight()
	scale := min(pointsPerPixel, maxWidth/float64(picture.Width), maxHeight/float64(picture.Height))
	width := scale * float64(picture.Width)
	height := scale * float64(picture.Height)
	t.addRow(row{gap: t.page.lineHeight() / 2, height: height + 2, draw: func(x, y float64) {
		t.doc.ImageOptions(path, x+(maxWidth-width)/2, y, width, height, false, options, 0, "")
	}})
}
