package prose

import (
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
)

var htmlRenderer = sync.OnceValue(goldmark.DefaultRenderer)

// HTML renders prose for a page. A picture's address is its path after pictures.
func HTML(md, pictures string) template.HTML {
	d := parse(md)
	d.each(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Image:
			n.Destination = []byte(pictures + url.QueryEscape(Unescape(string(n.Destination))))
		case *ast.Heading:
			n.Level = max(n.Level, 3) // the page's own headings stand above
		case *ast.Link:
			if _, toSection := sectionOf(n); !toSection {
				n.SetAttributeString("rel", "noreferrer")
			}
		}
	})
	var out strings.Builder
	_ = htmlRenderer().Render(&out, d.source, d.root) // a Builder never fails

	return template.HTML(out.String()) //nolint:gosec // the renderer escapes all text and drops script links
}
