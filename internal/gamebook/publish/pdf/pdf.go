// Package pdf sets a book as a paperback.
//
// It works in two passes. First each block becomes rows (blocks.go, table.go, paragraph.go, words.go). A row is a line
// of text, or anything else that a page break cannot cut, and knows its height and how to draw itself. Then the rows
// are shared out among pages and drawn (pages.go). All lengths are in points, and y grows down the page.
package pdf

import (
	"bytes"
	"fmt"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A Size is a page, its margins and the size of its text.
type Size struct {
	width, height float64
	inner, outer  float64 // the margins at the spine and at the edge
	top, bottom   float64
	em            float64 // the font size of the body text
}

// Sizes are the pages that there are.
var Sizes = map[string]Size{
	"a5":  {width: 419.53, height: 595.28, inner: 54, outer: 42, top: 58, bottom: 48, em: 10.5},
	"6x9": {width: 432, height: 648, inner: 58, outer: 44, top: 62, bottom: 54, em: 11},
	"a4":  {width: 595.28, height: 841.89, inner: 100, outer: 86, top: 88, bottom: 80, em: 12.5},
}

// lineSpacing is the height of a line, in font sizes.
const lineSpacing = 1.3

func (s Size) textWidth() float64  { return s.width - s.inner - s.outer }
func (s Size) textHeight() float64 { return s.height - s.top - s.bottom }
func (s Size) lineHeight() float64 { return lineSpacing * s.em }

// A typesetter makes one PDF.
type typesetter struct {
	doc     *fpdf.Fpdf
	page    Size
	paper   *publish.Paper
	fonts   *fontFamily
	links   map[string]int   // the library's link to each passage, by its label
	passage *publish.Passage // the one being set
	rows    []row            // those that are not yet on a page
}

// Print gives the PDF. fonts are up to four TrueType files: regular, bold, italic and bold italic.
func Print(paper *publish.Paper, size Size, fonts [][]byte) (_ []byte, err error) {
	if fonts != nil {
		defer func() {
			if cause := recover(); cause != nil { // the library panics on a font with faulty tables
				err = fmt.Errorf("the font cannot be used (%v); try another", cause)
			}
		}()
	}
	family, err := newFontFamily(fonts)
	if err != nil {
		return nil, err
	}
	t := newTypesetter(paper, size, family)
	t.titlePage()
	for _, passage := range paper.Front() {
		t.chapter(passage)
	}
	t.chapter(paper.Passages...)
	if err := family.missingGlyphsError(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.doc.Output(&out)
	return out.Bytes(), err
}

func newTypesetter(paper *publish.Paper, size Size, fonts *fontFamily) *typesetter {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.width, Ht: size.height}})
	for f, font := range fonts.faces {
		doc.AddUTF8FontFromBytes(fontName, faceStyles[f], bytes.Clone(font.file))
	}
	doc.SetAutoPageBreak(false, 0)
	doc.SetTitle(paper.Title, true)
	doc.SetAuthor(paper.Author, true)
	doc.SetLang(paper.Lang())
	links := map[string]int{}
	for _, passage := range paper.Passages {
		links[passage.Label] = doc.AddLink()
	}
	return &typesetter{doc: doc, page: size, paper: paper, fonts: fonts, links: links}
}

func (t *typesetter) titlePage() {
	t.passage = &publish.Passage{Title: "the title page"}
	em := t.page.em
	fifth := t.page.textHeight() / 5
	t.titleLine(prose.Span{Text: t.paper.Title, Bold: true}, 2.6*em, 0)
	t.addRow(row{gap: 18, height: 4, draw: func(x, y float64) {
		centre := x + t.page.textWidth()/2
		t.drawLine(pen{width: 1.2}, centre-40, y, centre+40, y)
		t.drawLine(pen{width: 0.4}, centre-40, y+3, centre+40, y+3)
	}})
	t.titleLine(prose.Span{Text: t.paper.Author}, 1.4*em, 18)
	t.titleLine(prose.Span{Text: t.paper.Blurb, Italic: true}, em, fifth)
	t.fillPages(fifth)
	t.doc.AddPage() // the back of the title page is blank
}

func (t *typesetter) titleLine(span prose.Span, size, gap float64) {
	span.Text = strings.Join(strings.Fields(span.Text), " ")
	t.paragraph([]prose.Span{span}, paragraphStyle{size: size, gap: gap, left: 20, right: 20, centred: true})
}

// chapter sets passages one after another, from the top of a new page.
func (t *typesetter) chapter(passages ...*publish.Passage) {
	for _, passage := range passages {
		t.passage = passage
		t.heading()
		t.blocks(passage.Blocks)
	}
	t.fillPages(0)
}

// A pen draws lines and outlines.
type pen struct {
	grey  int // from 0 for black to 255 for white
	width float64
}

func (t *typesetter) usePen(p pen) {
	t.doc.SetDrawColor(p.grey, p.grey, p.grey)
	t.doc.SetLineWidth(p.width)
}

func (t *typesetter) drawLine(p pen, x1, y1, x2, y2 float64) {
	t.usePen(p)
	t.doc.Line(x1, y1, x2, y2)
}

// The library's names for the ways to draw a shape.
const (
	outlined = "D"
	filled   = "F"
)
