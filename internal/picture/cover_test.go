package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

func encoded(t *testing.T, pixels *image.RGBA, asJPEG bool) []byte {
	t.Helper()
	picture, err := encode(pixels, pixels.Rect.Size(), asJPEG)
	if err != nil {
		t.Fatal(err)
	}
	return picture.Data
}

// Two pictures that differ only under the cover must be painted to the very same bytes.
func TestPaintLeavesNoTraceOfWhatIsCovered(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		size := image.Pt(130+random.IntN(120), 130+random.IntN(120))
		corner := image.Pt(random.IntN(3), random.IntN(3))
		cover := NewCover(size.X, size.Y).With(image.Rectangle{corner, corner.Add(image.Pt(2, 2))}, false)
		grid := cover.Size()
		plain := onWhite(image.NewRGBA(image.Rectangle{Max: size}))
		marked := onWhite(plain)
		for y := range size.Y {
			for x := range size.X {
				if cover.Hides(x*grid.X/size.X, y*grid.Y/size.Y) {
					marked.Set(x, y, color.RGBA{R: uint8(random.IntN(256)), B: uint8(random.IntN(256)), A: 255})
				}
			}
		}
		for _, asJPEG := range []bool{false, true} {
			first, _ := cover.Paint(encoded(t, plain, asJPEG))
			second, err := cover.Paint(encoded(t, marked, asJPEG))
			if err != nil || !bytes.Equal(first, second) {
				t.Fatalf("%v, as a JPEG %v: what is covered shows: %v", size, asJPEG, err)
			}
			_, pixels := pixelsOf(t, "the painted picture", second)
			middle := pixels.At((corner.X+1)*size.X/grid.X, (corner.Y+1)*size.Y/grid.Y)
			if red, _, _, _ := middle.RGBA(); red < 0xf000 {
				t.Errorf("%v, as a JPEG %v: what is uncovered is %v", size, asJPEG, middle)
			}
		}
	}
}

func TestADamagedCoverHidesWhatItDoesNotUncover(t *testing.T) {
	white := encoded(t, onWhite(image.NewRGBA(image.Rect(0, 0, 64, 64))), false)
	for _, cover := range []Cover{nil, {""}, {"..", "."}, {"..", ".?"}} {
		painted, err := cover.Paint(white)
		if err != nil {
			t.Fatal(err)
		}
		if _, pixels := pixelsOf(t, "the painted picture", painted); pixels.At(60, 60) != coverColour {
			t.Errorf("%q leaves %v", cover, pixels.At(60, 60))
		}
	}
}

func TestFitShrinksAPictureAndDropsAllButItsPixels(t *testing.T) {
	pixels := image.NewRGBA(image.Rect(0, 0, 400, 100))
	draw.Draw(pixels, pixels.Rect, image.Black, image.Point{}, draw.Src)
	for format, write := range map[string]func(*bytes.Buffer) error{
		"png":  func(b *bytes.Buffer) error { return png.Encode(b, pixels) },
		"jpeg": func(b *bytes.Buffer) error { return jpeg.Encode(b, pixels, nil) },
	} {
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		file.WriteString("a note at the end")
		got, err := Fit(file.Bytes(), 200)
		if err != nil || got.Type != format || got.Width != 200 || got.Height != 50 {
			t.Errorf("a %s gives a %s of %d by %d: %v", format, got.Type, got.Width, got.Height, err)
		}
		if bytes.Contains(got.Data, []byte("a note")) || Check(got.Data, 200) != nil || Check(got.Data, 199) == nil {
			t.Errorf("a %s keeps its note, or is not 200 pixels wide", format)
		}
	}
}

func TestAnSVGCanHaveThousandsOfSmallShapes(t *testing.T) {
	shapes := strings.Repeat(`<rect x="1" y="2" width="1" height="1"/>`, 5000)
	_, pixels := pixelsOf(t, "a.svg", []byte(`<svg viewBox="0 0 200 100">`+shapes+`</svg>`))
	if got := inkedArea(pixels); got != image.Rect(10, 20, 20, 30) {
		t.Errorf("the ink covers %v", got)
	}
}
