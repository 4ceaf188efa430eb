package page

import (
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// packMarkdown has tables, and keeps line breaks.
var packMarkdown = sync.OnceValue(func() goldmark.Markdown {
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))
	return goldmark.New(
		goldmark.WithParser(prose.NewParser()),
		goldmark.WithExtensions(tables),
		goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(links{}, 1))),
	)
})

// arithmetic finds the marks that Markdown would take out of a sum, as in "[dice]*2" or "[sum](rounded up)".
var arithmetic = regexp.MustCompile(`([\d\]])(\*[\d\[])|(\[(?:sum|dice)\])(\()`)

// Markdown draws a pack's text in a wrapper of the class md. One paragraph is a span, and so can stand in a sentence.
func Markdown(written string) template.HTML {
	if written == "" {
		return ""
	}
	if isTooCostly(written) {
		return wrap("span", "md written", template.HTMLEscapeString(written))
	}
	plain := withoutTags(written)
	if isTooCostly(plain) { // tags can stand between marks that are costly together
		return wrap("span", "md written", template.HTMLEscapeString(written))
	}
	source := []byte(arithmetic.ReplaceAllString(plain, `$1$3\$2$4`))
	root := packMarkdown().Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if heading, ok := n.(*ast.Heading); ok {
			heading.Level = 3 // the page's own headings stand above
		}
		return ast.WalkContinue, nil
	})
	var out strings.Builder
	_ = packMarkdown().Renderer().Render(&out, source, root) // a Builder never fails
	if root.ChildCount() == 1 && root.FirstChild().Kind() == ast.KindParagraph {
		return wrap("span", "md", strings.TrimSuffix(strings.TrimPrefix(out.String(), "<p>"), "</p>\n"))
	}
	return wrap("div", "md", out.String())
}

func wrap(tag, class, escaped string) template.HTML {
	return template.HTML("<" + tag + ` class="` + class + `">` + escaped + "</" + tag + ">") //nolint:gosec // escaped
}

// isTooCostly reports if a text would hold a page up. A table's short rows are filled out to its widest.
func isTooCostly(written string) bool {
	const maxBytes, maxCells = 100_000, 20_000
	rows, columns := 0, 0
	for line := range strings.Lines(written) {
		rows++
		columns = max(columns, strings.Count(line, "|"))
	}
	return len(written) > maxBytes || rows*columns > maxCells || prose.FirstTooCostly(written) > 0
}

// links draws a link to the web as one. Any other link, and any picture, is only its words.
type links struct{}

func (links) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindImage, func(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) {
		return ast.WalkContinue, nil
	})
	r.Register(ast.KindLink, drawLink)
}

func drawLink(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
	address := string(n.(*ast.Link).Destination)
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return ast.WalkContinue, nil
	}
	tag := "</a>"
	if entering {
		tag = `<a href="` + template.HTMLEscapeString(address) + `" rel="noreferrer">`
	}
	_, err := w.WriteString(tag)
	return ast.WalkContinue, err
}
