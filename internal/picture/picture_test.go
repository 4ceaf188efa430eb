package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
)

func pixelsOf(t *testing.T, name string, data []byte) (Picture, image.Image) {
	t.Helper()
	picture, err := Redraw(data)
	if err != nil {
		t.Fatal(name, err)
	}
	pixels, format, err := image.Decode(bytes.NewReader(picture.Data))
	if err != nil || format != picture.Type {
		t.Fatalf("a %s holds %q: %v", picture.Type, format, err)
	}
	return picture, pixels
}

// inkedArea gives the smallest rectangle around the pixels that are not white.
func inkedArea(pixels image.Image) image.Rectangle {
	var area image.Rectangle
	for y := range pixels.Bounds().Dy() {
		for x := range pixels.Bounds().Dx() {
			if color.GrayModel.Convert(pixels.At(x, y)) != (color.Gray{Y: 255}) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func TestABitmapKeepsItsSizeOnAWhiteBackground(t *testing.T) {
	dot := image.NewRGBA(image.Rect(0, 0, 3, 2))
	dot.Set(1, 1, color.Black)
	var asPNG, asJPEG bytes.Buffer
	if png.Encode(&asPNG, dot) != nil || jpeg.Encode(&asJPEG, dot, nil) != nil {
		t.Fatal("cannot encode the picture")
	}
	picture, pixels := pixelsOf(t, "a.png", asPNG.Bytes())
	if picture.Type != "png" || picture.Width != 3 || picture.Height != 2 {
		t.Errorf("got a %s of %d by %d", picture.Type, picture.Width, picture.Height)
	}
	if got := inkedArea(pixels); got != image.Rect(1, 1, 2, 2) {
		t.Errorf("the ink covers %v", got)
	}
	if picture, _ := pixelsOf(t, "a.jpg", asJPEG.Bytes()); picture.Type != "jpeg" {
		t.Errorf("a JPEG becomes a %s", picture.Type)
	}
}

func TestAnSVGIsDrawnWithItsText(t *testing.T) {
	draw := func(body string) image.Rectangle {
		picture, pixels := pixelsOf(t, "a.svg", []byte(`<svg viewBox="0 0 200 20">`+body+`</svg>`))
		if picture.Width != 200 || picture.Height != 20 || pixels.Bounds().Dx() != svgPixels {
			t.Fatalf("got %d by %d in %v", picture.Width, picture.Height, pixels.Bounds())
		}
		return inkedArea(pixels)
	}
	if got := draw(`<title>Map</title><rect x="10" width="5" height="4"/>`); got != image.Rect(100, 0, 150, 40) {
		t.Errorf("the rectangle covers %v", got)
	}
	const text = `<text x="100" y="15">HH</text>`
	const anchor = svgPixels / 2
	if got := draw(text); got.Min.X < anchor || got.Min.X > anchor+10 {
		t.Errorf("text from the anchor covers %v", got)
	}
	if got := draw(`<g style="text-anchor: end">` + text + `</g>`); got.Max.X > anchor || got.Max.X < anchor-10 {
		t.Errorf("text up to the anchor covers %v", got)
	}
}

func TestABadPictureIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.png", "words", "it is damaged"},
		{"a.gif", "GIF89a\xff\x7f\xff\x7f\x00\x00\x00", "more than 40 million pixels"},
		{"a.svg", `<svg></svg>`, "states no size"},
		{"a.svg", `<svg viewBox="0 0 9 9"><use href="#a"/></svg>`, "use or image"},
		{"a.svg", `<svg viewBox="0 0 90 9"><text transform="rotate(9)">A</text></svg>`, "turned or moved"},
	} {
		if _, err := Redraw([]byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}
