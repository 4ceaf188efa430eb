package pdf

import (
	"bytes"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

func (p *press) heading() {
	passage := p.passage
	s := setting{size: 1.35 * p.text, gap: 1.3 * p.leading(), centred: true, keep: len(passage.Blocks) > 0}
	s.margin = func(line int, _, y, _ float64) {
		if passage.Label != "" {
			p.SetLink(p.links[passage.Label], y-p.leading(), -1)
		} else if line == 0 {
			p.Bookmark(passage.Title, 0, y)
		}
	}
	if passage.Label == "" {
		s.size = 1.7 * p.text
		p.paragraph([]prose.Span{{Text: passage.Title, Bold: true}}, s)
	} else {
		p.paragraph([]prose.Span{{Text: passage.Label, Bold: true}}, s)
		p.paragraph([]prose.Span{{Text: passage.Title, Italic: true}}, setting{size: p.text, centred: true, keep: s.keep})
	}
	p.add(row{height: 0.3 * s.size, keep: s.keep, draw: func(float64, float64) {}})
}

// block sets one of the passage's blocks.
func (p *press) block(i int) {
	var before, after prose.Kind
	blocks := p.passage.Blocks
	if i > 0 {
		before = blocks[i-1].Kind
	}
	if i+1 < len(blocks) {
		after = blocks[i+1].Kind
	}
	b, s := blocks[i], setting{size: p.text, keep: after == publish.Table}
	switch before {
	case "", prose.Heading:
	case b.Kind:
		s.gap = 0.15 * p.leading()
	default:
		s.gap = 0.45 * p.leading()
	}
	switch b.Kind {
	case prose.Paragraph:
		if s.justified = true; before == prose.Paragraph {
			s.gap, s.indent = 0, 1.3*p.text
		}
	case prose.Heading:
		s.size, s.gap, s.keep, b.Spans = 1.1*p.text, 0.8*p.leading(), true, restyled(b.Spans, func(s *prose.Span) { s.Bold = true })
	case prose.Quote:
		s.left, s.right, b.Spans = 2*p.text, 2*p.text, restyled(b.Spans, func(s *prose.Span) { s.Italic = !s.Italic })
	case prose.Code:
		s.left, s.size = 2*p.text, 0.9*p.text
	case prose.Break:
		s.centred, b.Spans = true, []prose.Span{{Text: "* * *"}}
	case prose.Item, publish.Choice:
		s.left, s.margin = 1.5*p.text, func(line int, x, y, _ float64) { p.marker(b, line, x, y) }
		// A reader should see all the choices at once.
		s.keep = b.Kind == publish.Choice && after == publish.Choice
		p.span(word{text: strings.Trim(b.Marker, "•")}, p.text)
	case publish.Rule:
		s.left, s.margin = 0.9*p.text, func(_ int, x, y, height float64) { p.stroke(150, 1.4, x+1, y+1, x+1, y+height+1) }
	case prose.Picture:
		p.picture(b.Path)
		return
	case publish.Table, publish.Form:
		p.table(b, after == publish.Choice)
		return
	}
	p.paragraph(b.Spans, s)
}

func restyled(spans []prose.Span, change func(*prose.Span)) []prose.Span {
	spans = slices.Clone(spans)
	for i := range spans {
		change(&spans[i])
	}
	return spans
}

// marker draws its own shapes, since a font may lack them.
func (p *press) marker(b publish.Block, line int, x, y float64) {
	switch t := p.text; {
	case line > 0:
	case b.Kind == publish.Choice:
		p.Polygon([]fpdf.PointType{{X: x + 0.3*t, Y: y + 0.47*t}, {X: x + 0.8*t, Y: y + 0.72*t}, {X: x + 0.3*t, Y: y + 0.97*t}}, "F")
	case b.Marker == "•":
		p.Circle(x+0.6*t, y+0.72*t, 0.13*t, "F")
	case b.Marker != "":
		p.put(word{text: b.Marker}, t, x, y+t)
	}
}

func (p *press) picture(path string) {
	picture, options := p.paper.Pictures[path], fpdf.ImageOptions{ImageType: p.paper.Pictures[path].Type}
	p.RegisterImageOptionsReader(path, options, bytes.NewReader(picture.Data))
	scale := min(0.75, p.measure()/float64(picture.Width), 0.75*p.depth()/float64(picture.Height))
	width, height := scale*float64(picture.Width), scale*float64(picture.Height)
	p.add(row{gap: p.leading() / 2, height: height + 2, draw: func(x, y float64) {
		p.ImageOptions(path, x+(p.measure()-width)/2, y, width, height, false, options, 0, "")
	}})
}

// table sets a stat block, or a form with boxes to write in. Its rows stay together.
func (p *press) table(b publish.Block, keep bool) {
	form, columns := b.Kind == publish.Form, float64(len(b.Rows[0]))
	first := 0.26 * p.measure() // for a name
	if form {
		first = p.measure() / columns
	}
	for i, cells := range b.Rows {
		r, size := row{height: p.leading(), keep: keep || i < len(b.Rows)-1}, p.text
		if i == 0 {
			r.gap, r.height, size = 0.35*p.leading(), 1.15*p.text, 0.72*p.text
		} else if form {
			r.height, size = 1.65*p.text, 0.8*p.text
		}
		r.draw = func(x, y float64) {
			switch {
			case form:
			case i == 0:
				p.stroke(0, 0.6, x, y, x+p.measure(), y)
			case i == len(b.Rows)-1:
				p.stroke(0, 0.6, x, y+r.height+1, x+p.measure(), y+r.height+1)
			}
			for j, text := range cells {
				width := first
				if j > 0 {
					width = (p.measure() - first) / (columns - 1)
				}
				if form && i > 0 {
					p.SetDrawColor(90, 90, 90)
					p.SetLineWidth(0.5)
					p.Rect(x, y, width, r.height, "D")
				}
				p.cell(prose.Span{Text: text, Bold: j == 0 && i > 0 && !form}, size, x, y+r.height/2+0.35*size, width, !form && j > 0)
				x += width
			}
		}
		p.add(r)
	}
}

// cell draws one line, smaller if it must be.
func (p *press) cell(s prose.Span, size, x, y, room float64, centred bool) {
	words, width := p.words([]prose.Span{s}, size, p.width), 0.0
	for _, w := range words {
		if width += w.width; w.spaced {
			width += size / 4
		}
	}
	scale := min(1, (room-4)/max(1, width))
	margin := 2.0
	if centred {
		margin = (room - width*scale) / 2
	}
	x += margin
	for _, w := range words {
		if w.spaced {
			x += scale * size / 4
		}
		p.put(w, size*scale, x, y)
		x += w.width * scale
	}
}
