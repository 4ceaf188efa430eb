package pdf

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/publish"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// A word is text in one face that stays on one line.
type word struct {
	text        string
	face        face
	target      string // the label of the passage that it links to
	url         string // or the web page
	spaceBefore bool
	breakBefore bool // a line can start with it
	width       float64
}

const (
	lineBreak  = "\n"
	softHyphen = "\u00ad"
)

var wordOrSpace = regexp.MustCompile(strings.Join([]string{
	lineBreak,
	`[ \t]+`,
	publish.TickBox,
	`[^ \t\n—\-` + publish.TickBox + `]*[—\-]+`, // up to a hyphen or a dash, after which a line can break
	`[^ \t\n` + publish.TickBox + `]+`,
}, "|"))

// words cuts text into words, and measures them. room is the width of a line.
func (t *typesetter) words(spans []prose.Span, size, room float64) []word {
	var words []word
	afterSpace := false
	afterDash := false
	for _, span := range spans {
		url := publish.Web(span)
		for _, text := range wordOrSpace.FindAllString(strings.ReplaceAll(span.Text, softHyphen, ""), -1) {
			if text[0] == ' ' || text[0] == '\t' {
				afterSpace = true
				continue
			}
			w := word{
				text:        text,
				face:        faceOf(span),
				target:      span.Target,
				url:         url,
				spaceBefore: afterSpace,
				breakBefore: (afterSpace || afterDash) && span.Target == "", // a number stays with its "turn to"
			}
			w.width = t.measure(w, size)
			if w.width > room { // a language with no spaces, or an address
				words = append(words, t.letters(w, size)...)
			} else {
				words = append(words, w)
			}
			afterSpace = false
			afterDash = endsInDash(words[len(words)-1].text)
		}
	}
	return words
}

// endsInDash reports if a line can break after a text. It cannot after a minus sign, or the "e-" of "e-book".
func endsInDash(text string) bool {
	return strings.HasSuffix(text, "—") || (strings.HasSuffix(text, "-") && len(text) > 2)
}

// letters cuts a word that is wider than a line, so that it can break anywhere.
func (t *typesetter) letters(w word, size float64) []word {
	var letters []word
	for i, text := range strings.Split(w.text, "") {
		letter := w
		letter.text = text
		letter.width = t.measure(letter, size)
		if i > 0 {
			letter.spaceBefore = false
			letter.breakBefore = true
		}
		letters = append(letters, letter)
	}
	return letters
}

// measure gives a word's width. It also records any glyphs that the font lacks, since all text is measured.
func (t *typesetter) measure(w word, size float64) float64 {
	switch w.text {
	case publish.TickBox:
		return 0.95 * size
	case lineBreak:
		return 0
	}
	t.fonts.checkGlyphs(w.text, w.face, t.place())
	if t.fonts.missing != nil {
		return size // any width will do, since no PDF will be written
	}
	t.doc.SetFont(fontName, faceStyles[w.face], size)
	return t.doc.GetStringWidth(w.text)
}

// place names the passage being set, for an error.
func (t *typesetter) place() string {
	if t.passage.Label == "" {
		return cmp.Or(t.passage.Title, t.passage.Key)
	}
	return "section " + strings.Fields(t.passage.Key)[0]
}

// drawWord draws a word with its baseline at y, and makes it a link if it is one.
func (t *typesetter) drawWord(w word, size, x, y float64) {
	t.usePen(pen{width: size / 30}) // for a tick box, or the outline of imitated bold
	if w.text == publish.TickBox {
		t.doc.Rect(x+0.05*size, y-0.7*size, 0.72*size, 0.72*size, outlined)
	} else if w.text != lineBreak && t.fonts.missing == nil {
		t.drawText(w, size, x, y)
	}
	const padding = 3 // a section's number is a small thing to tap
	if w.target != "" {
		t.doc.Link(x-padding, y-size, w.width+2*padding, lineSpacing*size, t.links[w.target])
	} else if w.url != "" {
		t.doc.LinkString(x, y-size, w.width, lineSpacing*size, w.url)
	}
}

// PDF's text rendering modes.
const (
	fillGlyphs           = 0
	fillAndOutlineGlyphs = 2
)

func (t *typesetter) drawText(w word, size, x, y float64) {
	t.doc.SetFont(fontName, faceStyles[w.face], size)
	if t.fonts.faces[w.face].imitatesBold {
		t.doc.SetTextRenderingMode(fillAndOutlineGlyphs)
		defer t.doc.SetTextRenderingMode(fillGlyphs)
	}
	t.doc.Text(x, y, w.text)
}
