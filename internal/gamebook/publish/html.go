package publish

import (
	_ "embed"
	"fmt"
	"html"
	"net/url"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// styleSheet is shared by the web page and the EPUB.
//
//go:embed book.css
var styleSheet string

// screenStyle is for the web page alone, since an e-reader chooses its own colours and margins.
const screenStyle = `html { background: #f6efdf; color: #2a2219; font-size: 112%; overflow-wrap: break-word; }
body { max-width: 34em; margin: 0 auto; padding: 0 1em 80vh; }
section:target > h2 { color: #963521; }
@media screen and (prefers-color-scheme: dark) {
  html { background: #1c1814; color: #eadfc9; }
  a, section:target > h2 { color: #eb9877; }
}
@media print {
  html { background: none; }
  body { padding: 0; }
  #rules, #sheet, #opening { page-break-before: always; }
}
`

// htmlStart takes the language, the title and the styles.
const htmlStart = `<!doctype html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>%s</title>
<style>
%s</style>
</head>
<body><main>
`

const htmlEnd = "</main></body>\n</html>\n"

// HTML draws the book as one page with no script.
func (p *Paper) HTML() []byte {
	w := &htmlWriter{
		passageURL: func(label string) string { return "#s" + label },
		pictureURL: func(path string) string { return p.Pictures[path].URL() },
	}
	w.printf(htmlStart, p.Lang(), html.EscapeString(p.Title), styleSheet+screenStyle)
	w.title(p)
	w.passages(p.Front())
	w.passages(p.Passages)
	w.printf(htmlEnd)
	return []byte(w.out.String())
}

// An htmlWriter writes markup that is valid both as HTML and as the XHTML of an EPUB.
type htmlWriter struct {
	out        strings.Builder
	passageURL func(label string) string
	pictureURL func(path string) string
}

func (w *htmlWriter) printf(format string, args ...any) {
	fmt.Fprintf(&w.out, format, args...)
}

// notInXML drops the two characters that XML forbids and [prose.Printable] allows.
var notInXML = strings.NewReplacer("\ufffe", "", "\uffff", "")

func escapeXML(text string) string {
	return html.EscapeString(notInXML.Replace(text))
}

func (w *htmlWriter) title(p *Paper) {
	w.printf(`<header class="title"><h1>%s</h1><p>%s</p><p><i>%s</i></p></header>`+"\n",
		escapeXML(p.Title), escapeXML(p.Author), escapeXML(p.Blurb))
}

func (w *htmlWriter) passages(passages []*Passage) {
	for _, passage := range passages {
		id := "s" + passage.Label
		heading := passage.Label
		if passage.Label == "" { // the rules, the sheet or the opening
			id = passage.Key
			heading = escapeXML(passage.Title)
		} else if passage.Title != "" {
			heading += " <small>" + escapeXML(passage.Title) + "</small>"
		}
		w.printf("<section id=%q>\n<h2>%s</h2>\n", id, heading)
		for _, b := range passage.Blocks {
			w.block(b)
		}
		w.printf("</section>\n")
	}
}

func (w *htmlWriter) block(b Block) {
	switch b.Kind {
	case prose.Heading:
		w.printf("<h3>%s</h3>\n", w.spans(b.Spans))
	case prose.Break:
		w.printf("<hr/>\n")
	case prose.Picture:
		description := escapeXML(b.Spans[0].Text)
		w.printf(`<p class="picture"><img src="%s" alt="%s"/></p>`+"\n", w.pictureURL(b.Path), description)
	case Table, Form:
		w.table(b)
	default:
		text := w.spans(b.Spans)
		if b.Marker != "" {
			text = b.Marker + " " + text
		}
		w.printf("<p class=%q>%s</p>\n", b.Kind, text)
	}
}

func (w *htmlWriter) table(b Block) {
	w.printf("<table class=%q>\n", b.Kind)
	for i, row := range b.Rows {
		w.printf("<tr>")
		for _, cell := range row {
			if i == 0 && cell != "" {
				w.printf("<th>%s</th>", escapeXML(cell))
			} else {
				w.printf("<td>%s</td>", escapeXML(cell))
			}
		}
		w.printf("</tr>\n")
	}
	w.printf("</table>\n")
}

// spans gives the markup of a block's text.
func (w *htmlWriter) spans(spans []prose.Span) string {
	var all strings.Builder
	for _, s := range spans {
		text := strings.ReplaceAll(escapeXML(s.Text), "\n", "<br/>")
		if s.Italic {
			text = "<em>" + text + "</em>"
		}
		if s.Target != "" {
			text = `<a href="` + w.passageURL(s.Target) + `">` + text + "</a>"
		} else if address := Web(s); address != "" {
			text = `<a href="` + escapeXML(address) + `">` + text + "</a>"
		}
		if s.Bold {
			text = "<strong>" + text + "</strong>"
		}
		all.WriteString(text)
	}
	return all.String()
}

// Web gives a span's address if it is one that is safe to follow, or else "".
func Web(s prose.Span) string {
	address, err := url.Parse(s.URL)
	if err != nil || address.Host == "" {
		return ""
	}
	if address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	return address.String()
}
