// Package pdf sets a book as a paperback. Blocks become rows of known height (lines.go, blocks.go), and then rows fill pages.
package pdf

import (
	"bytes"
	"fmt"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A Size is a page, its margins and its type, in points.
type Size struct{ width, height, inner, outer, top, bottom, text float64 }

// Sizes are the pages that there are.
var Sizes = map[string]Size{
	"a5":  {419.53, 595.28, 54, 42, 58, 48, 10.5},
	"6x9": {432, 648, 58, 44, 62, 54, 11},
	"a4":  {595.28, 841.89, 100, 86, 88, 80, 12.5},
}

// A row is a line of text, or anything else that no page break can cut.
type row struct {
	gap, height float64 // the gap is above it, and is dropped at the top of a page
	keep        bool    // on the same page as the next
	draw        func(x, y float64)
	passage     *publish.Passage
}

type press struct {
	*fpdf.Fpdf
	Size
	paper   *publish.Paper
	family  *family
	links   map[string]int // by label
	rows    []row
	passage *publish.Passage // being set
}

func (p *press) measure() float64 { return p.width - p.inner - p.outer }
func (p *press) depth() float64   { return p.height - p.top - p.bottom }
func (p *press) leading() float64 { return 1.3 * p.text }

// Print gives the PDF. fonts are up to four TrueType files: regular, bold, italic and bold italic.
func Print(paper *publish.Paper, size Size, fonts [][]byte) (_ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil && fonts != nil { // the library trusts a font's tables
			err = fmt.Errorf("the font cannot be used (%v); try another", cause)
		} else if cause != nil {
			panic(cause)
		}
	}()
	p := &press{Fpdf: fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.width, Ht: size.height}}), Size: size, paper: paper, links: map[string]int{}}
	if p.family, err = newFamily(fonts); err != nil {
		return nil, err
	}
	for i, style := range styles {
		p.AddUTF8FontFromBytes("book", style, bytes.Clone(p.family.files[i]))
	}
	p.SetAutoPageBreak(false, 0)
	p.SetTitle(paper.Title, true)
	p.SetAuthor(paper.Author, true)
	p.SetLang(paper.Lang())
	for _, passage := range paper.Passages {
		p.links[passage.Label] = p.AddLink()
	}
	p.titlePage()
	p.fill(&paper.Rules)
	p.fill(&paper.Sheet)
	p.fill(&paper.Opening)
	p.fill(paper.Passages...)
	if err := p.family.err(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = p.Output(&out)
	return out.Bytes(), err
}

func (p *press) titlePage() {
	p.passage = &publish.Passage{Title: "the title page"}
	centred := func(text string, s prose.Span, size, gap float64) {
		if s.Text = strings.Join(strings.Fields(text), " "); s.Text != "" {
			p.paragraph([]prose.Span{s}, setting{size: size * p.text, gap: gap, left: 20, right: 20, centred: true})
		}
	}
	centred(p.paper.Title, prose.Span{Bold: true}, 2.6, 0)
	p.add(row{gap: 18, height: 4, draw: func(x, y float64) {
		p.stroke(0, 1.2, x+p.measure()/2-40, y, x+p.measure()/2+40, y)
		p.stroke(0, 0.4, x+p.measure()/2-40, y+3, x+p.measure()/2+40, y+3)
	}})
	centred(p.paper.Author, prose.Span{}, 1.4, 18)
	centred(p.paper.Blurb, prose.Span{Italic: true}, 1, p.depth()/5)
	p.pages(p.depth()/5, false)
	p.AddPage() // its back
}

// fill sets passages one after another, from the top of a new page.
func (p *press) fill(passages ...*publish.Passage) {
	for _, p.passage = range passages {
		p.heading()
		for i := range p.passage.Blocks {
			p.block(i)
		}
	}
	p.pages(0, true)
}

func (p *press) add(r row) {
	r.passage = p.passage
	p.rows = append(p.rows, r)
}

// pages breaks the rows into pages, never after one that is kept with the next unless nothing else will fit.
func (p *press) pages(sink float64, headed bool) {
	for ; len(p.rows) > 0; sink = 0 {
		fits, best, y := 1, 0, sink-p.rows[0].gap
		for i, r := range p.rows {
			if y += r.gap + r.height; y > p.depth()+0.01 {
				break
			}
			if fits = i + 1; !r.keep || fits == len(p.rows) {
				best = fits
			}
		}
		if best == 0 {
			best = fits
		}
		p.AddPage()
		x := map[int]float64{1: p.inner, 0: p.outer}[p.PageNo()%2]
		y = p.top + sink - p.rows[0].gap
		for _, r := range p.rows[:best] {
			r.draw(x, y+r.gap)
			y += r.gap + r.height
		}
		if headed {
			p.runningHead(x, p.rows[0].passage, p.rows[best-1].passage)
		}
		p.rows = p.rows[best:]
	}
}

// runningHead puts the page's sections at the outer edge, where a thumb finds them. There are no page numbers to mistake them for.
func (p *press) runningHead(x float64, first, last *publish.Passage) {
	if first.Label == "" {
		return
	}
	numbers, y := first.Label, p.top-1.7*p.text
	if last != first {
		numbers += "–" + last.Label
	}
	outer, inner := word{text: numbers, face: bold}, word{text: p.paper.Title, face: italic}
	for p.span(inner, 0.85*p.text) > 0.7*p.measure() {
		letters := []rune(strings.TrimSuffix(inner.text, "..."))
		inner.text = string(letters[:len(letters)-1]) + "..."
	}
	if p.PageNo()%2 == 1 {
		p.put(inner, 0.85*p.text, x, y)
		p.put(outer, p.text, x+p.measure()-p.span(outer, p.text), y)
	} else {
		p.put(outer, p.text, x, y)
		p.put(inner, 0.85*p.text, x+p.measure()-p.span(inner, 0.85*p.text), y)
	}
	p.stroke(120, 0.4, x, y+4, x+p.measure(), y+4)
}

func (p *press) stroke(grey int, width, x1, y1, x2, y2 float64) {
	p.SetDrawColor(grey, grey, grey)
	p.SetLineWidth(width)
	p.Line(x1, y1, x2, y2)
}
