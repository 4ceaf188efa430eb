package pdf

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A word is text in one face with no space in it.
type word struct {
	text        string
	face        face
	target, url string
	spaced      bool // a space stands before it
	breakable   bool // a line can start with it
	width       float64
}

// A setting says how a paragraph is laid out.
type setting struct {
	size, gap           float64
	left, right, indent float64
	centred, justified  bool
	keep                bool                                 // with what follows
	margin              func(line int, x, y, height float64) // draws beside a line
}

var token = regexp.MustCompile(`\n|[ \t]+|` + publish.TickBox + `|[^ \t\n—\-` + publish.TickBox + `]*[—\-]+|[^ \t\n` + publish.TickBox + `]+`)

func (p *press) words(spans []prose.Span, size, room float64) (words []word) {
	spaced, breakable := false, false
	for _, s := range spans {
		w := word{target: s.Target, url: publish.Web(s), face: faceOf(s)}
		for _, w.text = range token.FindAllString(strings.ReplaceAll(s.Text, "\u00ad", ""), -1) {
			if w.text[0] == ' ' || w.text[0] == '\t' {
				spaced, breakable = true, true
				continue
			}
			w.spaced, w.breakable = spaced, breakable && w.target == "" // a number stays with its "to"
			parts := []string{w.text}
			if p.span(w, size) > room { // a language with no spaces, or an address
				parts = strings.Split(w.text, "")
			}
			for _, w.text = range parts {
				w.width = p.span(w, size)
				words = append(words, w)
				w.spaced, w.breakable = false, true
			}
			spaced, breakable = false, len(w.text) > 2 && (strings.HasSuffix(w.text, "-") || strings.HasSuffix(w.text, "—"))
		}
	}
	return words
}

// span gives a word's width.
func (p *press) span(w word, size float64) float64 {
	switch w.text {
	case publish.TickBox:
		return 0.95 * size
	case "\n":
		return 0
	}
	where := cmp.Or(p.passage.Title, p.passage.Key)
	if p.passage.Label != "" {
		where = "section " + strings.Fields(p.passage.Key)[0]
	}
	if p.family.note(w.text, w.face, where); p.family.missing != nil {
		return size // nothing will be printed
	}
	p.SetFont("book", styles[w.face], size)
	return p.GetStringWidth(w.text)
}

// put draws a word with its baseline at y.
func (p *press) put(w word, size, x, y float64) {
	p.SetDrawColor(0, 0, 0)
	switch p.SetLineWidth(size / 30); {
	case w.text == publish.TickBox:
		p.Rect(x+0.05*size, y-0.7*size, 0.72*size, 0.72*size, "D")
	case w.text != "\n" && p.family.missing == nil:
		p.SetFont("book", styles[w.face], size)
		if p.family.thicken[w.face] {
			p.SetTextRenderingMode(2)
			defer p.SetTextRenderingMode(0)
		}
		p.Text(x, y, w.text)
	}
	if w.target != "" {
		p.Link(x-3, y-size, w.width+6, 1.3*size, p.links[w.target])
	} else if w.url != "" {
		p.LinkString(x, y-size, w.width, 1.3*size, w.url)
	}
}

// breakLines fills each line with as much as it takes.
func breakLines(words []word, space, room, indent float64) (lines [][]word) {
	for used := indent; len(words) > 0; used = 0 {
		end, last := len(words), 0
		for i, w := range words {
			if i > 0 && w.spaced {
				used += space
			}
			if w.breakable {
				last = i
			}
			if used += w.width; w.text == "\n" {
				end = i + 1
				break
			} else if used > room && i > 0 {
				end = cmp.Or(last, i)
				break
			}
		}
		lines, words = append(lines, words[:end]), words[end:]
	}
	return lines
}

// paragraph adds a paragraph's lines. Neither its first nor its last stands alone on a page.
func (p *press) paragraph(spans []prose.Span, s setting) {
	room, space := p.measure()-s.left-s.right, p.span(word{text: " "}, s.size)
	lines := breakLines(p.words(spans, s.size, room), space, room, s.indent)
	for i, line := range lines {
		r, left, slack, spaces := row{height: 1.3 * s.size, keep: i == 0 && len(lines) > 1 || i == len(lines)-2}, s.left, room, 0.0
		if i == 0 {
			r.gap, left, slack = s.gap, left+s.indent, slack-s.indent
		}
		for j, w := range line {
			if slack -= w.width; j > 0 && w.spaced {
				slack, spaces = slack-space, spaces+1
			}
		}
		stretch := 0.0
		if r.keep = r.keep || s.keep; s.centred {
			left += slack / 2
		} else if s.justified && i < len(lines)-1 && line[len(line)-1].text != "\n" && slack < 3*space*spaces {
			stretch = slack / spaces
		}
		r.draw = func(x, y float64) {
			if s.margin != nil {
				s.margin(i, x, y, r.height)
			}
			x += left
			for j, w := range line {
				if j > 0 && w.spaced {
					x += space + stretch
				}
				p.put(w, s.size, x, y+s.size)
				x += w.width
			}
		}
		p.add(r)
	}
}
