// Package prose reads the Markdown that authors write, and renders it for pages and terminals. Raw HTML stays text.
package prose

import (
	"bytes"
	"iter"
	"net/url"
	"strconv"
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
	extension.LeftSingleQuote:  []byte("‘"),
	extension.RightSingleQuote: []byte("’"),
	extension.Apostrophe:       []byte("’"),
	extension.LeftDoubleQuote:  []byte("“"),
	extension.RightDoubleQuote: []byte("”"),
	extension.EnDash:           []byte("–"),
	extension.EmDash:           []byte("—"),
	extension.Ellipsis:         []byte("…"),
	extension.LeftAngleQuote:   nil, // << and >> stay as they are typed
	extension.RightAngleQuote:  nil,
}

// markdown is CommonMark without its HTML.
var markdown = sync.OnceValue(func() parser.Parser {
	return NewParser(
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(extension.NewTypographerParser(extension.WithTypographicSubstitutions(typography)), 600),
	)
})

// NewParser reads the Markdown that books and packs share, with any more inline parsers. It has no HTML, and no links
// by reference, which "[sum]" would be.
func NewParser(more ...util.PrioritizedValue) parser.Parser {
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
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithInlineParsers(more...),
	)
}

// A document is parsed Markdown. Its nodes hold no text, only places in the source.
type document struct {
	root   ast.Node
	source []byte
}

func parse(md string) document {
	source := []byte(md)
	root := markdown().Parse(text.NewReader(source))
	return document{root: root, source: source}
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

// children yields the nodes directly inside one.
func children(parent ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
			if !yield(n) {
				return
			}
		}
	}
}

// marker gives the bullet or number of a list's item, counted from 0.
func marker(list *ast.List, index int) string {
	if list.IsOrdered() {
		return strconv.Itoa(list.Start+index) + "."
	}
	return "•"
}

// isStrong tells **bold** from *italic*.
func isStrong(e *ast.Emphasis) bool { return e.Level == 2 }

// sectionOf gives the section that a link leads to, and reports if it leads to one.
func sectionOf(link *ast.Link) (string, bool) {
	name, ok := strings.CutPrefix(string(link.Destination), "#")
	return Unescape(name), ok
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
	if !strings.Contains(md, "](") { // most prose has none, and need not be parsed
		return nil
	}
	d := parse(md)
	line, counted := 0, 0 // the line at an offset, which goes on from one reference to the next
	d.each(func(n ast.Node) {
		var ref Reference
		switch n := n.(type) {
		case *ast.Image:
			ref = Reference{Picture: true, Target: Unescape(string(n.Destination))}
		case *ast.Link:
			section, ok := sectionOf(n)
			if !ok {
				return
			}
			ref = Reference{Target: section}
		default:
			return
		}
		ref.Text = d.inlines(n, Style{})
		offset := max(counted, n.Pos())
		line += bytes.Count(d.source[counted:offset], []byte("\n"))
		counted = offset
		ref.Line = line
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
