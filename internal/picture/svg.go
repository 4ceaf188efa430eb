package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// An SVG is drawn in two passes. The library draws its shapes, but leaves text out. So the file is read again, and each
// piece of text is drawn on top, with the styles that it inherits from the elements around it.

const (
	svgPixels   = 2000 // the longer side of a drawn SVG: over 300 to the inch on any of our pages
	svgFontSize = 16   // where none is stated
)

// An svgCanvas is the pixels that an SVG is drawn on.
type svgCanvas struct {
	pixels    *image.RGBA
	scale     float64          // pixels to one of the SVG's units
	transform rasterx.Matrix2D // from the SVG's coordinates to pixels
}

func decodeSVG(data []byte) (_ decodedPicture, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on some faulty files
			err = fmt.Errorf("it cannot be drawn (%v)", cause)
		}
	}()
	// A use element can nest without end, and an image element names another file.
	if bytes.Contains(data, []byte("<use")) || bytes.Contains(data, []byte("<image")) {
		return decodedPicture{}, errors.New("it has use or image elements")
	}
	icon, err := oksvg.ReadIconStream(bytes.NewReader(data))
	if err != nil {
		return decodedPicture{}, err
	}
	view := icon.ViewBox
	hasSize := view.W >= 1 && view.H >= 1 // false for NaN too
	if !hasSize {
		return decodedPicture{}, errors.New("it states no size")
	}
	scale := svgPixels / max(view.W, view.H)
	canvas := svgCanvas{
		pixels:    image.NewRGBA(image.Rect(0, 0, max(1, int(view.W*scale)), max(1, int(view.H*scale)))),
		scale:     scale,
		transform: rasterx.Identity.Scale(scale, scale).Translate(-view.X, -view.Y),
	}
	if err := canvas.drawShapes(icon); err != nil {
		return decodedPicture{}, err
	}
	if err := canvas.drawTexts(data); err != nil {
		return decodedPicture{}, err
	}
	return decodedPicture{pixels: canvas.pixels, size: image.Pt(int(view.W), int(view.H))}, nil
}

func (c svgCanvas) drawShapes(icon *oksvg.SvgIcon) error {
	icon.Transform = c.transform
	// The library's transform leaves out the widths of lines, and their dashes.
	for i := range icon.SVGPaths {
		path := &icon.SVGPaths[i]
		path.LineWidth *= c.scale
		path.Dash = slices.Clone(path.Dash) // paths can share one
		for j, length := range path.Dash {
			path.Dash[j] = max(1, length*c.scale)
		}
	}
	size := c.pixels.Rect.Size()
	scanner := newShapeScanner(c.pixels)
	const opacity = 1
	icon.Draw(rasterx.NewDasher(size.X, size.Y, scanner), opacity)
	if scanner.isSpent() {
		return errors.New("it has too many large shapes")
	}
	return nil
}

// An svgStyle is what holds inside an element.
type svgStyle struct {
	properties map[string]string // attributes and CSS declarations, its own and those that it inherits
	inText     bool
	inTitle    bool // a title is a tooltip, and is not drawn
}

// inside gives the style of a child element.
func (s svgStyle) inside(child xml.StartElement) svgStyle {
	inner := svgStyle{
		properties: maps.Clone(s.properties),
		inText:     s.inText || child.Name.Local == "text",
		inTitle:    s.inTitle || child.Name.Local == "title",
	}
	declarations := ""
	for _, attr := range child.Attr {
		if attr.Name.Local == "style" {
			declarations = attr.Value
		} else {
			inner.properties[attr.Name.Local] = attr.Value
		}
	}
	for declaration := range strings.SplitSeq(declarations, ";") {
		name, value, _ := strings.Cut(declaration, ":")
		inner.properties[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return inner
}

// length gives a property as a number, or 0.
func (s svgStyle) length(name string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSuffix(s.properties[name], "px"), 64)
	return n
}

func (c svgCanvas) drawTexts(data []byte) error {
	stack := []svgStyle{{properties: map[string]string{}}}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil //nolint:nilerr // the end of the file; the library has already read it without a fault
		}
		style := stack[len(stack)-1]
		switch token := token.(type) {
		case xml.StartElement:
			stack = append(stack, style.inside(token))
		case xml.EndElement:
			stack = stack[:len(stack)-1]
		case xml.CharData:
			text := strings.TrimSpace(string(token))
			if text == "" || !style.inText || style.inTitle {
				continue
			}
			if err := c.drawText(text, style); err != nil {
				return err
			}
		}
	}
}

func (c svgCanvas) drawText(text string, style svgStyle) error {
	if style.properties["transform"] != "" {
		return errors.New("it has text that is turned or moved by a transform")
	}
	face, err := c.fontFace(style)
	if err != nil {
		return err
	}
	drawer := font.Drawer{Dst: c.pixels, Src: image.Black, Face: face}
	if fill := style.properties["fill"]; fill != "" {
		if colour, err := oksvg.ParseSVGColor(fill); err == nil && colour != nil {
			drawer.Src = image.NewUniform(colour)
		}
	}
	x, y := c.transform.Transform(style.length("x"), style.length("y"))
	drawer.Dot = fixed.P(int(x), int(y))
	switch style.properties["text-anchor"] {
	case "middle":
		drawer.Dot.X -= drawer.MeasureString(text) / 2
	case "end":
		drawer.Dot.X -= drawer.MeasureString(text)
	}
	drawer.DrawString(text)
	return nil
}

// fontFace gives the typeface of printed books, whatever family the SVG names.
func (c svgCanvas) fontFace(style svgStyle) (font.Face, error) {
	file := liberationserifregular.TTF
	if style.properties["font-style"] == "italic" {
		file = liberationserifitalic.TTF
	}
	typeface, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	size := style.length("font-size")
	if size <= 0 {
		size = svgFontSize
	}
	const pointIsPixel = 72
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: min(svgPixels, size*c.scale), DPI: pointIsPixel})
}
