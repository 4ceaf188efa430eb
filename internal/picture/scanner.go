package picture

import (
	"image"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// maxSVGWork is how many pixels the shapes of one SVG may pass over, all told. That takes some seconds.
const maxSVGWork = 300 * svgPixels * svgPixels

// A shapeScanner fills the shapes of an SVG, one after another. The library's own scanner passes over the whole canvas
// for each, so that a map of a thousand small shapes takes a minute. This one keeps a shape's outline until it is
// whole, and then passes over only the box around it.
type shapeScanner struct {
	*rasterx.ScannerGV // for the colour alone

	canvas     *image.RGBA
	outline    []corner
	rasterizer vector.Rasterizer
	work       int // in pixels
}

// A corner is a point of a shape's outline.
type corner struct {
	fixed.Point26_6
	isStart bool // no line leads to it
}

func newShapeScanner(canvas *image.RGBA) *shapeScanner {
	return &shapeScanner{ScannerGV: rasterx.NewScannerGV(1, 1, canvas, canvas.Rect), canvas: canvas}
}

func (s *shapeScanner) isSpent() bool { return s.work > maxSVGWork }

// The rest is [rasterx.Scanner].

func (s *shapeScanner) SetBounds(_, _ int) {}

func (s *shapeScanner) Clear() { s.outline = s.outline[:0] }

func (s *shapeScanner) Start(p fixed.Point26_6) { s.outline = append(s.outline, corner{p, true}) }

func (s *shapeScanner) Line(p fixed.Point26_6) { s.outline = append(s.outline, corner{p, false}) }

func (s *shapeScanner) GetPathExtent() fixed.Rectangle26_6 {
	if len(s.outline) == 0 {
		return fixed.Rectangle26_6{}
	}
	box := fixed.Rectangle26_6{Min: s.outline[0].Point26_6, Max: s.outline[0].Point26_6}
	for _, p := range s.outline {
		box.Min = fixed.Point26_6{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = fixed.Point26_6{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	return box
}

func (s *shapeScanner) Draw() {
	extent := s.GetPathExtent()
	box := image.Rect(extent.Min.X.Floor(), extent.Min.Y.Floor(), extent.Max.X.Ceil(), extent.Max.Y.Ceil())
	box = box.Intersect(s.canvas.Rect)
	s.work += box.Dx() * box.Dy()
	if box.Empty() || s.isSpent() {
		return
	}
	s.rasterizer.Reset(box.Dx(), box.Dy())
	const unitsPerPixel = 64
	for _, p := range s.outline {
		x := float32(p.X)/unitsPerPixel - float32(box.Min.X)
		y := float32(p.Y)/unitsPerPixel - float32(box.Min.Y)
		if p.isStart {
			s.rasterizer.MoveTo(x, y)
		} else {
			s.rasterizer.LineTo(x, y)
		}
	}
	s.rasterizer.Draw(s.canvas, box, s.Source, box.Min)
}
