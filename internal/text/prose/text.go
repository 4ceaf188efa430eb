package prose

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// A Style marks up text for a terminal. The zero Style leaves it plain.
type Style struct{ Bold, Italic func(...string) string }

func styled(style func(...string) string, text string) string {
	if style == nil {
		return text
	}
	return style(text)
}

// Text renders prose for a terminal, one line to a paragraph.
func Text(md string, style Style) string {
	d := parse(md)
	return d.blocks(d.root, style, "\n\n")
}

// Inline gives a phrase, such as a link's text, without its Markdown.
func Inline(md string) string {
	// The letter keeps a phrase such as "1. Run" from being read as a list.
	return strings.TrimPrefix(Text("a "+md, Style{}), "a ")
}

// Printable drops the control characters with which text could command a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s)
}

// blocks renders the blocks inside a node, with a gap between them.
func (d document) blocks(parent ast.Node, style Style, gap string) string {
	var parts []string
	for n := range children(parent) {
		part := d.block(n, style)
		if list, ok := parent.(*ast.List); ok {
			part = marker(list, len(parts)) + " " + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, gap)
}

func (d document) block(n ast.Node, style Style) string {
	switch n.(type) {
	case *ast.Heading:
		return styled(style.Bold, d.inlines(n, Style{}))
	case *ast.ThematicBreak:
		return "* * *"
	case *ast.List, *ast.ListItem:
		return d.blocks(n, style, "\n")
	case *ast.Blockquote:
		quoted := d.blocks(n, style, "\n\n")
		return "  " + strings.ReplaceAll(quoted, "\n", "\n  ")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return d.code(n)
	}
	return d.inlines(n, style)
}

// code gives the lines of a code block.
func (d document) code(n ast.Node) string {
	lines := string(n.Lines().Value(d.source))
	return Printable(strings.TrimRight(lines, "\n"))
}

// inlines renders the text inside a paragraph, a link or the like.
func (d document) inlines(parent ast.Node, style Style) string {
	var b strings.Builder
	for n := range children(parent) {
		b.WriteString(d.inline(n, style))
	}
	return b.String()
}

func (d document) inline(n ast.Node, style Style) string {
	switch n := n.(type) {
	case *ast.Text:
		return d.text(n)
	case *ast.String: // a quote or a dash from typography
		return string(n.Value)
	case *ast.Emphasis:
		inner := d.inlines(n, Style{}) // a terminal's styles do not nest
		if isStrong(n) {
			return styled(style.Bold, inner)
		}
		return styled(style.Italic, inner)
	case *ast.Image:
		return "[Picture: " + d.inlines(n, Style{}) + "]"
	case *ast.AutoLink:
		return Printable(string(n.Label(d.source)))
	}
	return d.inlines(n, style)
}

// text gives a run of plain text, with the line break that ends it.
func (d document) text(n *ast.Text) string {
	value := n.Value(d.source)
	if !n.IsRaw() {
		value = resolveEscapes(value)
	}
	text := Printable(string(value))
	switch {
	case n.HardLineBreak():
		return text + "\n"
	case n.SoftLineBreak():
		return text + " "
	}
	return text
}

var escapes = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)

// resolveEscapes reads backslashes and entities in one pass, so that \&amp; stays as it is written.
func resolveEscapes(text []byte) []byte {
	return escapes.ReplaceAllFunc(text, func(m []byte) []byte {
		if m[0] == '\\' {
			return m[1:]
		}
		return util.ResolveNumericReferences(util.ResolveEntityNames(m))
	})
}
