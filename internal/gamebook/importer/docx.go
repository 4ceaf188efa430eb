package importer

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// A DOCX is a zip archive of XML parts. Each paragraph (p) holds runs (r) of text (t), and pPr and rPr hold their
// properties. Every paragraph is written as a line of Markdown, and those lines are then read as a manuscript.

// maxElements bounds the memory that a small archive can take.
const maxElements = 3_000_000

// A document is a DOCX on its way to being Markdown.
type document struct {
	styles     element
	numbering  element
	listItems  map[string]int // how many items each numbered list has had, by its id
	paragraphs int            // how many have been read; notes give this in place of a line
	title      string
}

func readDOCX(data []byte) (*story, error) {
	parts, err := unpackDOCX(data)
	if err != nil {
		return nil, err
	}
	d := &document{styles: parts["styles"], numbering: parts["numbering"], listItems: map[string]int{}}
	const markdown = true
	s := readManuscript(d.lines(parts["document"]), markdown, nil)
	if d.title != "" {
		s.title = d.title
	}
	for _, part := range []string{"footnotes", "endnotes"} {
		for _, l := range d.lines(parts[part]) {
			if l.text != "" {
				l.note("a footnote stands in the preface; move it to its place")
				s.preface = append(s.preface, line{}, l)
			}
		}
	}
	return s, nil
}

// unpackDOCX parses the parts that matter, by name. Only the document itself has to be there.
func unpackDOCX(data []byte) (map[string]element, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is damaged, or is no DOCX file; save it again from your word processor")
	}
	parts := map[string]element{}
	bytesLeft := MaxSize
	for _, name := range []string{"document", "styles", "numbering", "footnotes", "endnotes"} {
		file, err := archive.Open("word/" + name + ".xml")
		if errors.Is(err, fs.ErrNotExist) && name != "document" {
			continue
		}
		if err != nil {
			return nil, errors.New("it is an archive, but no DOCX file")
		}
		text, readErr := io.ReadAll(io.LimitReader(file, int64(bytesLeft)+1))
		bytesLeft -= len(text)
		if bytesLeft < 0 || bytes.Count(text, []byte("<")) > maxElements {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MB or %d million tags",
				MaxSize>>20, maxElements/1_000_000)
		}
		var root element
		parseErr := xml.Unmarshal(text, &root)
		if err := errors.Join(readErr, parseErr); err != nil {
			return nil, fmt.Errorf("its %s.xml is damaged: %w", name, err)
		}
		parts[name] = root
	}
	return parts, nil
}

// lines gives all the paragraphs under an element, with a blank line after each.
func (d *document) lines(parent element) []line {
	var lines []line
	for _, e := range parent.Children {
		switch e.name() {
		case "p", "tr": // a table's row is one line, so that a number in a cell is not taken for a heading
			lines = append(lines, d.paragraph(e)...)
		default:
			lines = append(lines, d.lines(e)...)
		}
	}
	return lines
}

// paragraph gives a paragraph or a table's row. A line break in it starts another paragraph.
func (d *document) paragraph(e element) []line {
	d.paragraphs++
	var content paragraphContent
	if e.name() == "tr" {
		content.text.add("| ", textStyle{})
	}
	content.collect(e, textStyle{})
	markdown := content.text.markdown()

	styleID := value(e.child("pPr").child("pStyle"))
	if strings.EqualFold(styleID, "title") && d.title == "" {
		d.title = prose.Inline(markdown)
	}
	var lines []line
	for _, text := range strings.Split(d.listMarker(e, styleID)+markdown, "\n") {
		lines = append(lines, line{text: strings.TrimSpace(text), sourceLine: d.paragraphs}, line{})
	}
	lines[0].text = content.anchorTags + lines[0].text
	for range content.pictures {
		lines[0].note(pictureNote)
	}
	return lines
}

// A paragraphContent is what the elements inside one paragraph add up to.
type paragraphContent struct {
	text       styledText
	anchorTags string // its bookmarks, as a Markdown manuscript would write them
	pictures   int
}

func (c *paragraphContent) collect(parent element, style textStyle) {
	var plain textStyle
	for _, e := range parent.Children {
		switch e.name() {
		case "t":
			c.text.add(strings.ReplaceAll(prose.Printable(e.Text), "\n", " "), style)
		case "tab":
			c.text.add(" ", style)
		case "br", "cr":
			c.text.add("\n", plain)
		case "noBreakHyphen":
			c.text.add("-", style)
		case "pPr", "rPr", "Fallback", "del", "moveFrom":
			// Properties, a second copy for older programs, and text that a tracked change removed.
		case "bookmarkStart":
			c.anchorTags += `<a name="` + e.attr("name") + `">`
		case "blip", "imagedata":
			c.text.add(" "+picturePlaceholder+" ", plain)
			c.pictures++
		case "r":
			runStyle := style
			runStyle.bold = isOn(e.child("rPr").child("b"))
			runStyle.italic = isOn(e.child("rPr").child("i"))
			c.collect(e, runStyle)
		case "hyperlink":
			linkStyle := style
			linkStyle.anchor = e.attr("anchor")
			c.collect(e, linkStyle)
		case "tc": // a table's cell
			c.collect(e, style)
			c.text.add("| ", plain)
		case "p": // in a cell or a text box
			c.collect(e, style)
			c.text.add(" ", plain)
		default:
			c.collect(e, style)
		}
	}
}

// value gives what a property is set to.
func value(property element) string { return property.attr("val") }

// isOn reports if a property such as bold is there, and is not switched off.
func isOn(property element) bool {
	return property.name() != "" && value(property) != "0" && value(property) != "false"
}

// listMarker gives what automatic numbering puts before a paragraph: a number, a bullet or nothing.
func (d *document) listMarker(paragraph element, styleID string) string {
	list := paragraph.child("pPr").child("numPr")
	if list.Children == nil {
		list = d.styles.childWith("styleId", styleID).child("pPr").child("numPr")
	}
	id := value(list.child("numId"))
	if id == "" || id == "0" {
		return ""
	}
	level := d.topLevel(id)
	depth := value(list.child("ilvl"))
	format := value(level.child("numFmt"))
	isNested := depth != "" && depth != "0"
	isDecimal := format == "" || strings.HasPrefix(format, "decimal")
	if isNested || !isDecimal {
		return "- "
	}
	start, err := strconv.Atoi(value(level.child("start")))
	if err != nil {
		start = 1
	}
	number := start + d.listItems[id]
	d.listItems[id]++
	return fmt.Sprintf("%d. ", number)
}

// topLevel gives the definition of a list's outermost level.
func (d *document) topLevel(listID string) element {
	definitionID := value(d.numbering.childWith("numId", listID).child("abstractNumId"))
	for _, definition := range d.numbering.Children {
		if definition.attr("abstractNumId") == definitionID {
			return definition.childWith("ilvl", "0")
		}
	}
	return element{}
}
