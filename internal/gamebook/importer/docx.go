package importer

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

const pictureNote = "a picture was not carried over; save it beside the book, and write ![what it shows](its-name.png)"

// A run is text in one style.
type run struct {
	text         string
	bold, italic bool
	anchor       string // what it links to
}

type paragraph []run

// add joins runs of one style, which a word processor cuts anywhere.
func (p *paragraph) add(text string, style run) {
	if last := len(*p) - 1; last >= 0 && (run{(*p)[last].text, style.bold, style.italic, style.anchor}) == (*p)[last] {
		(*p)[last].text += text
	} else {
		style.text = text
		*p = append(*p, style)
	}
}

func (p paragraph) markdown() (md string) {
	for _, r := range p {
		core := strings.TrimSpace(r.text)
		before, after, _ := strings.Cut(r.text, core)
		if core = prose.Escape(core); core != "" {
			if r.anchor != "" {
				core = "[" + core + "](#" + r.anchor + ")"
			}
			mark := prose.Span{Bold: r.bold, Italic: r.italic}.Mark()
			core = mark + core + mark
		}
		md += before + core + after
	}
	return strings.TrimSpace(md)
}

// An element is any XML.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

func (e element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// find gives the element at a path, or the zero element.
func (e element) find(path ...string) element {
	for _, name := range path {
		i := slices.IndexFunc(e.Children, func(child element) bool { return child.XMLName.Local == name })
		if i < 0 {
			return element{}
		}
		e = e.Children[i]
	}
	return e
}

func (e element) with(attr, value string) element {
	for _, child := range e.Children {
		if child.attr(attr) == value && value != "" {
			return child
		}
	}
	return element{}
}

func (e element) isOn() bool {
	return e.XMLName.Local != "" && e.attr("val") != "0" && e.attr("val") != "false"
}

// maxElements bounds the memory that a small archive can take.
const maxElements = 3_000_000

// A document is a DOCX on its way to being Markdown, one line to a paragraph.
type document struct {
	styles, numbering element
	counts            map[string]int // by list
	lines             []line
	paragraphs        int
	title             string
}

func readDOCX(data []byte) (*story, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is damaged, or is no DOCX file; save it again from your word processor")
	}
	parts, room := map[string]element{}, MaxSize
	for _, name := range []string{"document", "styles", "numbering", "footnotes", "endnotes"} {
		file, err := archive.Open("word/" + name + ".xml")
		if errors.Is(err, fs.ErrNotExist) && name != "document" {
			continue
		} else if err != nil {
			return nil, errors.New("it is an archive, but no DOCX file")
		}
		text, err := io.ReadAll(io.LimitReader(file, int64(room)+1))
		if room -= len(text); room < 0 || bytes.Count(text, []byte("<")) > maxElements {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MB or %d million tags", MaxSize>>20, maxElements/1_000_000)
		}
		var root element
		if err = errors.Join(err, xml.Unmarshal(text, &root)); err != nil {
			return nil, fmt.Errorf("its %s.xml is damaged: %w", name, err)
		}
		parts[name] = root
	}
	d := &document{styles: parts["styles"], numbering: parts["numbering"], counts: map[string]int{}}
	d.blocks(parts["document"])
	s := manuscript{markdown: true, hasPicture: func(string) bool { return false }}.read(d.lines)
	if d.lines = nil; d.title != "" {
		s.title = d.title
	}
	d.blocks(parts["footnotes"])
	d.blocks(parts["endnotes"])
	for _, l := range d.lines {
		if l.text != "" {
			l.note("a footnote stands in the preface; move it to its place")
			s.preface = append(s.preface, line{}, l)
		}
	}
	return s, nil
}

func (d *document) blocks(parent element) {
	for _, e := range parent.Children {
		switch e.XMLName.Local {
		case "p", "tr": // a row is one line, so that a number in a cell is not taken for a heading
			d.paragraph(e)
		default:
			d.blocks(e)
		}
	}
}

func (d *document) paragraph(e element) {
	d.paragraphs++
	l, p, anchors := line{from: d.paragraphs}, paragraph{}, ""
	var walk func(element, run)
	walk = func(parent element, style run) {
		for _, e := range parent.Children {
			switch inner := style; e.XMLName.Local {
			case "t":
				p.add(strings.ReplaceAll(prose.Printable(e.Text), "\n", " "), style)
			case "tab":
				p.add(" ", style)
			case "br", "cr":
				p.add("\n", run{})
			case "noBreakHyphen":
				p.add("-", style)
			case "pPr", "rPr", "Fallback", "del", "moveFrom":
			case "bookmarkStart":
				anchors += `<a name="` + e.attr("name") + `">`
			case "blip", "imagedata":
				p.add(" (A picture stood here.) ", run{})
				l.note(pictureNote)
			case "r":
				inner.bold, inner.italic = e.find("rPr", "b").isOn(), e.find("rPr", "i").isOn()
				walk(e, inner)
			case "hyperlink":
				inner.anchor = e.attr("anchor")
				walk(e, inner)
			case "tc":
				walk(e, inner)
				p.add("| ", run{})
			case "p":
				walk(e, inner)
				p.add(" ", run{})
			default:
				walk(e, inner)
			}
		}
	}
	if e.XMLName.Local == "tr" {
		p.add("| ", run{})
	}
	walk(e, run{})
	style := e.find("pPr", "pStyle").attr("val")
	if strings.EqualFold(style, "title") && d.title == "" {
		d.title = prose.Inline(p.markdown())
	}
	for i, text := range strings.Split(d.number(e, style)+p.markdown(), "\n") {
		if l.text = strings.TrimSpace(text); i == 0 {
			l.text = anchors + l.text
		}
		d.lines, l.notes = append(d.lines, l, line{}), nil
	}
}

// number gives what automatic numbering puts before a paragraph.
func (d *document) number(e element, style string) string {
	list := e.find("pPr", "numPr")
	if list.Children == nil {
		list = d.styles.with("styleId", style).find("pPr", "numPr")
	}
	id := list.find("numId").attr("val")
	if id == "" || id == "0" {
		return ""
	}
	var level element
	for _, abstract := range d.numbering.Children {
		if abstract.attr("abstractNumId") == d.numbering.with("numId", id).find("abstractNumId").attr("val") {
			level = abstract.with("ilvl", "0")
			break
		}
	}
	if depth := list.find("ilvl").attr("val"); depth != "" && depth != "0" || !strings.HasPrefix(level.find("numFmt").attr("val")+"decimal", "decimal") {
		return "- "
	}
	start, err := strconv.Atoi(level.find("start").attr("val"))
	if d.counts[id]++; err != nil {
		start = 1
	}
	return fmt.Sprint(start+d.counts[id]-1, ". ")
}
