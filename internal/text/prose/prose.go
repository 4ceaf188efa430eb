// Package prose reads the Markdown that authors write, and renders it for pages and terminals. Raw HTML stays text.
package prose

import (
	"bytes"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// typography sets quotes and dashes as a printer would.
var typography = map[extension.TypographicPunctuation][]byte{
	extension.LeftSingleQuote: []byte("‘"), extension.RightSingleQuote: []byte("’"), extension.Apostrophe: []byte("’"), extension.LeftDoubleQuote: []byte("“"),
	extension.RightDoubleQuote: []byte("”"), extension.EnDash: []byte("–"), extension.EmDash: []byte("—"), extension.Ellipsis: []byte("…"),
	extension.LeftAngleQuote: nil, extension.RightAngleQuote: nil,
}

// markdown is CommonMark without its HTML.
var markdown = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
			util.Prioritized(extension.NewTypographerParser(extension.WithTypographicSubstitutions(typography)), 600),
		),
	)
})

type document struct {
	root   ast.Node
	source []byte
}

func parse(md string) document {
	source := []byte(md)
	return document{markdown().Parse(text.NewReader(source)), source}
}

// each visits every node, parents first.
func (d document) each(visit func(ast.Node)) {
	_ = ast.Walk(d.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(n)
		}
		return ast.WalkContinue, nil
	})
}

// A Reference is a link to a section, or a picture.
type Reference struct {
	Picture bool
	Target  string // a section's name, or a picture's path
	Text    string
	Line    int // from 0
}

// References lists the links to sections and the pictures in some prose.
func References(md string) (refs []Reference) {
	if !strings.Contains(md, "](") {
		return nil
	}
	d := parse(md)
	d.each(func(n ast.Node) {
		var ref Reference
		switch n := n.(type) {
		case *ast.Image:
			ref = Reference{Picture: true, Target: Unescape(string(n.Destination))}
		case *ast.Link:
			name, local := bytes.CutPrefix(n.Destination, []byte("#"))
			if !local {
				return
			}
			ref.Target = Unescape(string(name))
		default:
			return
		}
		ref.Text, ref.Line = d.inline(n, Style{}), bytes.Count(d.source[:max(0, n.Pos())], []byte("\n"))
		refs = append(refs, ref)
	})
	return refs
}

// Unescape reads a link's destination, which may spell "café" as "caf%C3%A9".
func Unescape(destination string) string {
	if plain, err := url.PathUnescape(destination); err == nil {
		return plain
	}
	return destination
}
