package prose

import (
	"fmt"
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

func (d document) blocks(parent ast.Node, style Style, gap string) string {
	var parts []string
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		part := d.block(n, style)
		if list, ok := parent.(*ast.List); ok && list.IsOrdered() {
			part = fmt.Sprintf("%d. %s", list.Start+len(parts), part)
		} else if ok {
			part = "• " + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, gap)
}

func (d document) block(n ast.Node, style Style) string {
	switch n.(type) {
	case *ast.Heading:
		return styled(style.Bold, d.inline(n, Style{}))
	case *ast.ThematicBreak:
		return "* * *"
	case *ast.List, *ast.ListItem:
		return d.blocks(n, style, "\n")
	case *ast.Blockquote:
		return "  " + strings.ReplaceAll(d.blocks(n, style, "\n\n"), "\n", "\n  ")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return Printable(strings.TrimRight(string(n.Lines().Value(d.source)), "\n"))
	}
	return d.inline(n, style)
}

func (d document) inline(parent ast.Node, style Style) string {
	var b strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		b.WriteString(d.leaf(n, style))
	}
	return b.String()
}

func (d document) leaf(n ast.Node, style Style) string {
	switch n := n.(type) {
	case *ast.Text:
		value := n.Value(d.source)
		if !n.IsRaw() {
			value = unescape(value)
		}
		if n.HardLineBreak() {
			return Printable(string(value)) + "\n"
		} else if n.SoftLineBreak() {
			return Printable(string(value)) + " "
		}
		return Printable(string(value))
	case *ast.String:
		return string(n.Value)
	case *ast.Emphasis:
		return styled([]func(...string) string{style.Italic, style.Bold}[n.Level-1], d.inline(n, Style{}))
	case *ast.Image:
		return "[Picture: " + d.inline(n, Style{}) + "]"
	case *ast.AutoLink:
		return Printable(string(n.Label(d.source)))
	}
	return d.inline(n, style)
}

var escapes = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)

// unescape reads backslashes and entities in one pass, so that \&amp; stays as it is written.
func unescape(text []byte) []byte {
	return escapes.ReplaceAllFunc(text, func(m []byte) []byte {
		if m[0] == '\\' {
			return m[1:]
		}
		return util.ResolveNumericReferences(util.ResolveEntityNames(m))
	})
}
