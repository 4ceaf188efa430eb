package prose

import (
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

// A Block is a paragraph or the like, for formats such as PDF that lay out the text themselves.
type Block struct {
	Kind   Kind
	Spans  []Span // of a picture, its description
	Marker string // the bullet or number, on the first block of an item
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
	Target, URL  string // where it links to: a section, or a web page
	Last         bool   // it is the last span of its link
}

// Mark gives what stands either side of the span in Markdown.
func (s Span) Mark() string { return Either(s.Bold, "**", "") + Either(s.Italic, "*", "") }

// Blocks gives prose as a flat list.
func Blocks(md string) []Block {
	d := parse(md)
	return d.flatten(d.root, Paragraph)
}

// flatten gives the blocks inside a node. Its paragraphs get the kind that is given, such as Quote.
func (d document) flatten(parent ast.Node, kind Kind) []Block {
	var blocks []Block
	for n := range children(parent) {
		switch n := n.(type) {
		case *ast.Heading:
			blocks = append(blocks, Block{Kind: Heading})
			blocks = d.appendSpans(blocks, n, Span{})
		case *ast.ThematicBreak:
			blocks = append(blocks, Block{Kind: Break})
		case *ast.List:
			blocks = append(blocks, d.flattenList(n)...)
		case *ast.Blockquote:
			blocks = append(blocks, d.flatten(n, Quote)...)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			blocks = append(blocks, Block{Kind: Code, Spans: []Span{{Text: d.code(n)}}})
		default:
			pieces := d.appendSpans([]Block{{Kind: kind}}, n, Span{})
			for _, piece := range pieces {
				if piece.Spans != nil { // there may be no text before or after a picture
					blocks = append(blocks, piece)
				}
			}
		}
	}
	return blocks
}

// flattenList gives the blocks of each item, with a marker on the first of them.
func (d document) flattenList(list *ast.List) []Block {
	var blocks []Block
	index := 0
	for item := range children(list) {
		inner := d.flatten(item, Item)
		if len(inner) == 0 {
			inner = []Block{{Kind: Item}}
		}
		inner[0].Marker = marker(list, index)
		blocks = append(blocks, inner...)
		index++
	}
	return blocks
}

// appendSpans adds a node's text to the last block. style is a span with no text, in the style around the node.
// A picture cuts the block in two.
func (d document) appendSpans(blocks []Block, parent ast.Node, style Span) []Block {
	for n := range children(parent) {
		last := &blocks[len(blocks)-1]
		switch n := n.(type) {
		case *ast.Emphasis:
			inner := style
			if isStrong(n) {
				inner.Bold = true
			} else {
				inner.Italic = true
			}
			blocks = d.appendSpans(blocks, n, inner)
		case *ast.Link:
			blocks = d.appendLink(blocks, n, style)
		case *ast.Image:
			picture := Block{
				Kind:  Picture,
				Path:  path.Clean(Unescape(string(n.Destination))),
				Spans: []Span{{Text: d.inlines(n, Style{})}},
			}
			blocks = append(blocks, picture, Block{Kind: last.Kind})
		default:
			last.addText(d.inline(n, Style{}), style)
		}
	}
	return blocks
}

// appendLink is appendSpans for a link. It marks the link's last span, and adds an empty one if the link has no text.
func (d document) appendLink(blocks []Block, link *ast.Link, style Span) []Block {
	if section, ok := sectionOf(link); ok {
		style.Target = section
	} else if !html.IsDangerousURL(link.Destination) {
		style.URL = string(link.Destination)
	}
	blocks = d.appendSpans(blocks, link, style)
	last := &blocks[len(blocks)-1]
	if last.Spans == nil || last.Spans[len(last.Spans)-1].Target != style.Target {
		last.Spans = append(last.Spans, style)
	}
	last.Spans[len(last.Spans)-1].Last = true
	return blocks
}

// addText adds text to the block's last span if that has the same style, and otherwise as a new span.
func (b *Block) addText(text string, style Span) {
	if len(b.Spans) > 0 {
		last := &b.Spans[len(b.Spans)-1]
		lastStyle := *last
		lastStyle.Text = ""
		if lastStyle == style {
			last.Text += text
			return
		}
	}
	style.Text = text
	b.Spans = append(b.Spans, style)
}

// Escape gives Markdown that reads as the text.
func Escape(text string) string {
	var md strings.Builder
	for i, c := range text {
		mayStartEntity := c == '&' && !strings.HasPrefix(text[i:], "& ")
		if mayStartEntity || strings.ContainsRune("\\`*_[]<~", c) {
			md.WriteByte('\\')
		}
		md.WriteRune(c)
	}
	return md.String()
}
