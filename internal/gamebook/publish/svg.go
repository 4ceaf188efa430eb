package publish

import (
	"bytes"
	"cmp"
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

// svgPixels is the longer side of a drawn SVG: over 300 to the inch on any of our pages.
const svgPixels = 2000

// drawSVG gives an SVG's pixels, and the size that it states.
func drawSVG(data []byte) (pixels image.Image, width, height int, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts its input
			err = fmt.Errorf("it cannot be drawn (%v)", cause)
		}
	}()
	if bytes.Contains(data, []byte("<use")) || bytes.Contains(data, []byte("<image")) { // one can nest without end, and one names a file
		return nil, 0, 0, errors.New("it has use or image elements")
	}
	icon, err := oksvg.ReadIconStream(bytes.NewReader(data))
	if err != nil {
		return nil, 0, 0, err
	}
	view := icon.ViewBox
	if !(view.W >= 1 && view.H >= 1) {
		return nil, 0, 0, errors.New("it states no size")
	}
	scale := svgPixels / max(view.W, view.H)
	page := image.NewRGBA(image.Rect(0, 0, max(1, int(view.W*scale)), max(1, int(view.H*scale))))
	w, h := page.Rect.Dx(), page.Rect.Dy()
	icon.Transform = rasterx.Identity.Scale(scale, scale).Translate(-view.X, -view.Y)
	for i := range icon.SVGPaths { // the library scales neither
		path := &icon.SVGPaths[i]
		path.LineWidth, path.Dash = path.LineWidth*scale, slices.Clone(path.Dash)
		for j := range path.Dash {
			path.Dash[j] = max(1, path.Dash[j]*scale)
		}
	}
	icon.Draw(rasterx.NewDasher(w, h, rasterx.NewScannerGV(w, h, page, page.Rect)), 1)
	return page, int(view.W), int(view.H), letter(page, data, icon.Transform, scale)
}

// letter draws an SVG's text, which the library leaves out.
func letter(page *image.RGBA, data []byte, at rasterx.Matrix2D, scale float64) error {
	styles := []map[string]string{{"font-size": "16", "fill": "black"}}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if err != nil {
			return nil //nolint:nilerr // the end; the library has read the same text
		}
		switch style := styles[len(styles)-1]; token := token.(type) {
		case xml.StartElement:
			style = maps.Clone(style)
			style["in "+token.Name.Local] = "yes"
			for _, attr := range token.Attr {
				style[attr.Name.Local] = attr.Value
			}
			for declaration := range strings.SplitSeq(style["style"], ";") {
				name, value, _ := strings.Cut(declaration, ":")
				style[strings.TrimSpace(name)] = strings.TrimSpace(value)
			}
			delete(style, "style")
			styles = append(styles, style)
		case xml.EndElement:
			styles = styles[:len(styles)-1]
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" && style["in text"] != "" && style["in title"] == "" {
				if style["transform"] != "" {
					return errors.New("it has text that is turned or moved by a transform")
				}
				write(page, text, style, at, scale)
			}
		}
	}
}

func write(page *image.RGBA, text string, style map[string]string, at rasterx.Matrix2D, scale float64) {
	number := func(name string) float64 {
		n, _ := strconv.ParseFloat(strings.TrimSuffix(style[name], "px"), 64)
		return n
	}
	file := liberationserifregular.TTF
	if style["font-style"] == "italic" {
		file = liberationserifitalic.TTF
	}
	typeface, _ := opentype.Parse(file)
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: min(svgPixels, cmp.Or(max(0, number("font-size")), 16)*scale), DPI: 72})
	pen := font.Drawer{Dst: page, Src: image.Black, Face: face}
	if colour, err := oksvg.ParseSVGColor(style["fill"]); err == nil && colour != nil {
		pen.Src = image.NewUniform(colour)
	}
	x, y := at.Transform(number("x"), number("y"))
	pen.Dot = fixed.P(int(x), int(y))
	pen.Dot.X -= pen.MeasureString(text) * map[string]fixed.Int26_6{"middle": 1, "end": 2}[style["text-anchor"]] / 2
	pen.DrawString(text)
}
