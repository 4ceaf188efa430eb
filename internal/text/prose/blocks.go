package prose

import (
	"fmt"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer/html"
)

// A Kind says how a block is set.
type Kind string

// The kinds of block in prose.
const (
	Paragraph Kind = "paragraph"
	Heading   Kind = "heading"
	Item      Kind = "item"
	Quote     Kind = "quote"
	Code      Kind = "code"
	Break     Kind = "break"
	Picture   Kind = "picture"
)

// A Block is a paragraph or the like, for those who set their own type.
type Block struct {
	Kind   Kind
	Spans  []Span // of a picture, its description
	Marker string // of an item
	Path   string // of a picture
}

// Text gives the block's words.
func (b Block) Text() (text string) {
	for _, s := range b.Spans {
		text += s.Text
	}
	return text
}

// A Span is text in one style. A newline in it breaks the line.
type Span struct {
	Text         string
	Bold, Italic bool
	Target, URL  string // a section, or a web page
	Last         bool   // in its link
}

// Mark gives what stands either side of the span in Markdown.
func (s Span) Mark() string { return Either(s.Bold, "**", "") + Either(s.Italic, "*", "") }

// Blocks gives prose as a flat list.
func Blocks(md string) []Block {
	d := parse(md)
	return d.flatten(d.root, Paragraph)
}

func (d document) flatten(parent ast.Node, kind Kind) (blocks []Block) {
	for n, count := parent.FirstChild(), 0; n != nil; n, count = n.NextSibling(), count+1 {
		switch n.(type) {
		case *ast.Heading:
			blocks = d.spans(append(blocks, Block{Kind: Heading}), n, Span{})
		case *ast.ThematicBreak:
			blocks = append(blocks, Block{Kind: Break})
		case *ast.List:
			blocks = append(blocks, d.flatten(n, Item)...)
		case *ast.ListItem:
			inner := append(d.flatten(n, Item), Block{Kind: Item})
			if inner[0].Marker = "•"; parent.(*ast.List).IsOrdered() {
				inner[0].Marker = fmt.Sprint(parent.(*ast.List).Start+count, ".")
			}
			blocks = append(blocks, inner[:max(1, len(inner)-1)]...)
		case *ast.Blockquote:
			blocks = append(blocks, d.flatten(n, Quote)...)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			blocks = append(blocks, Block{Kind: Code, Spans: []Span{{Text: d.block(n, Style{})}}})
		default:
			for _, b := range d.spans([]Block{{Kind: kind}}, n, Span{}) {
				if b.Spans != nil {
					blocks = append(blocks, b)
				}
			}
		}
	}
	return blocks
}

// spans adds a node's text to the last block. A picture cuts that block in two.
func (d document) spans(blocks []Block, parent ast.Node, style Span) []Block {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		inner, last := style, &blocks[len(blocks)-1]
		switch n := n.(type) {
		case *ast.Emphasis:
			inner.Italic, inner.Bold = style.Italic || n.Level == 1, style.Bold || n.Level == 2
			blocks = d.spans(blocks, n, inner)
		case *ast.Link:
			if name, local := strings.CutPrefix(string(n.Destination), "#"); local {
				inner.Target = Unescape(name)
			} else if !html.IsDangerousURL(n.Destination) {
				inner.URL = string(n.Destination)
			}
			blocks = d.spans(blocks, n, inner)
			if last = &blocks[len(blocks)-1]; last.Spans == nil || last.Spans[len(last.Spans)-1].Target != inner.Target {
				last.Spans = append(last.Spans, inner)
			}
			last.Spans[len(last.Spans)-1].Last = true
		case *ast.Image:
			picture := Block{Kind: Picture, Path: path.Clean(Unescape(string(n.Destination))), Spans: []Span{{Text: d.inline(n, Style{})}}}
			blocks = append(blocks, picture, Block{Kind: last.Kind})
		default:
			if end := len(last.Spans) - 1; end >= 0 && (Span{Text: last.Spans[end].Text, Bold: style.Bold, Italic: style.Italic, Target: style.Target, URL: style.URL}) == last.Spans[end] {
				last.Spans[end].Text += d.leaf(n, Style{})
			} else {
				inner.Text = d.leaf(n, Style{})
				last.Spans = append(last.Spans, inner)
			}
		}
	}
	return blocks
}

// Escape gives Markdown that reads as the text.
func Escape(text string) string {
	var md strings.Builder
	for i, c := range text {
		if strings.ContainsRune("\\`*_[]<~", c) || c == '&' && !strings.HasPrefix(text[i:], "& ") {
			md.WriteByte('\\')
		}
		md.WriteRune(c)
	}
	return md.String()
}
