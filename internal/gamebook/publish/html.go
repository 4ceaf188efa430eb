package publish

import (
	_ "embed"
	"fmt"
	"html"
	"net/url"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

//go:embed book.css
var styleSheet string

const screenStyle = `html { background: #f6efdf; color: #2a2219; font-size: 112%; overflow-wrap: break-word; }
body { max-width: 34em; margin: 0 auto; padding: 0 1em 80vh; }
section:target > h2 { color: #963521; }
@media screen and (prefers-color-scheme: dark) { html { background: #1c1814; color: #eadfc9; } a, section:target > h2 { color: #eb9877; } }
@media print { html { background: none; } body { padding: 0; } #rules, #sheet, #opening { page-break-before: always; } }
`

// HTML draws the book as one page with no script.
func (p *Paper) HTML() []byte {
	w := markup{href: func(label string) string { return "#s" + label }, src: func(path string) string { return p.Pictures[path].URL() }}
	fmt.Fprintf(&w, `<!doctype html>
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
`, p.Lang(), html.EscapeString(p.Title), styleSheet+screenStyle)
	w.title(p)
	w.passages(append(p.Front(), p.Passages...))
	return []byte(w.String() + "</main></body>\n</html>\n")
}

// markup writes what is both HTML and XHTML.
type markup struct {
	strings.Builder
	href, src func(string) string
}

// escape also drops the two characters that XML forbids and [prose.Printable] allows.
func escape(text string) string {
	return html.EscapeString(strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(text))
}

func (w *markup) title(p *Paper) {
	fmt.Fprintf(w, `<header class="title"><h1>%s</h1><p>%s</p><p><i>%s</i></p></header>`+"\n", escape(p.Title), escape(p.Author), escape(p.Blurb))
}

func (w *markup) passages(passages []*Passage) {
	for _, passage := range passages {
		switch {
		case passage.Label == "":
			fmt.Fprintf(w, "<section id=%q>\n<h2>%s</h2>\n", passage.Key, passage.Title)
		case passage.Title == "":
			fmt.Fprintf(w, "<section id=\"s%s\">\n<h2>%[1]s</h2>\n", passage.Label)
		default:
			fmt.Fprintf(w, "<section id=\"s%s\">\n<h2>%[1]s <small>%s</small></h2>\n", passage.Label, escape(passage.Title))
		}
		for _, b := range passage.Blocks {
			w.block(b)
		}
		w.WriteString("</section>\n")
	}
}

func (w *markup) block(b Block) {
	switch b.Kind {
	case prose.Heading:
		fmt.Fprintf(w, "<h3>%s</h3>\n", w.spans(b.Spans))
	case prose.Break:
		w.WriteString("<hr/>\n")
	case prose.Picture:
		fmt.Fprintf(w, `<p class="picture"><img src="%s" alt="%s"/></p>`+"\n", w.src(b.Path), escape(b.Spans[0].Text))
	case Table, Form:
		fmt.Fprintf(w, "<table class=%q>\n", b.Kind)
		for i, row := range b.Rows {
			w.WriteString("<tr>")
			for _, cell := range row {
				fmt.Fprintf(w, "<%s>%s</%[1]s>", prose.Either(i == 0 && cell != "", "th", "td"), escape(cell))
			}
			w.WriteString("</tr>\n")
		}
		w.WriteString("</table>\n")
	default:
		fmt.Fprintf(w, "<p class=%q>%s</p>\n", b.Kind, strings.TrimPrefix(b.Marker+" "+w.spans(b.Spans), " "))
	}
}

// Web gives a span's address if it is one that is safe to follow, or else "".
func Web(s prose.Span) string {
	if u, err := url.Parse(s.URL); err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
		return u.String()
	}
	return ""
}

func (w *markup) spans(spans []prose.Span) (all string) {
	for _, s := range spans {
		text := strings.ReplaceAll(escape(s.Text), "\n", "<br/>")
		if s.Italic {
			text = "<em>" + text + "</em>"
		}
		if s.Target != "" {
			text = `<a href="` + w.href(s.Target) + `">` + text + "</a>"
		} else if address := Web(s); address != "" {
			text = `<a href="` + escape(address) + `">` + text + "</a>"
		}
		if s.Bold {
			text = "<strong>" + text + "</strong>"
		}
		all += text
	}
	return all
}
