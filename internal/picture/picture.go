// Package picture redraws people's picture files, for print and for tables, and paints over parts of them.
package picture

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // so that image.Decode reads them
	"image/jpeg"
	"image/png"

	"github.com/kovidgoyal/imaging"
	_ "golang.org/x/image/webp" // so that image.Decode reads them
)

// A Picture is a PNG or a JPEG that was encoded here, so it holds only pixels: no script, and no camera's metadata.
type Picture struct {
	Type string // "png" or "jpeg"
	Data []byte
	// The size to show it at, in CSS pixels. The data of what was an SVG has more.
	Width, Height int
}

// URL gives the picture as a data URL.
func (p Picture) URL() string {
	return "data:image/" + p.Type + ";base64," + base64.StdEncoding.EncodeToString(p.Data)
}

const (
	maxPixels   = 40_000_000 // bounds the memory that a small file can take
	jpegQuality = 92
)

// A decodedPicture is the pixels of a picture file.
type decodedPicture struct {
	pixels image.Image
	size   image.Point // to show it at
	isJPEG bool
}

// working holds a value for each picture that is being worked on. One can take some hundreds of MB meanwhile.
var working = make(chan struct{}, 2)

// takeTurn waits until another picture can be worked on, and gives what ends the turn.
func takeTurn() (end func()) {
	working <- struct{}{}
	return func() { <-working }
}

// Redraw turns a picture file into a [Picture] on a white background. A JPEG stays one, and any other becomes a PNG.
func Redraw(file []byte) (Picture, error) {
	defer takeTurn()()
	decoded, err := decode(file)
	if err != nil {
		return Picture{}, err
	}
	return encode(onWhite(decoded.pixels), decoded.size, decoded.isJPEG)
}

// maxPNG is the most bytes in a PNG that [Fit] gives. A larger one is a photo or a painting, which JPEG suits better.
const maxPNG = 2 << 20

// maxSVG is the most bytes in an SVG that [Fit] takes, since the time to draw one grows with them.
const maxSVG = 2 << 20

// Fit is [Redraw] for a screen. It shrinks the picture until no side is over so many pixels, and gives its size in
// pixels.
func Fit(file []byte, side int) (Picture, error) {
	if isSVG(file) && len(file) > maxSVG {
		return Picture{}, fmt.Errorf("it is an SVG of more than %d MB", maxSVG>>20)
	}
	defer takeTurn()()
	decoded, err := decode(file)
	if err != nil {
		return Picture{}, err
	}
	size := decoded.pixels.Bounds().Size()
	if longer := max(size.X, size.Y); longer > side {
		size = image.Pt(max(1, size.X*side/longer), max(1, size.Y*side/longer))
		decoded.pixels = imaging.Resize(decoded.pixels, size.X, size.Y, imaging.CatmullRom)
	}
	pixels := onWhite(decoded.pixels)
	picture, err := encode(pixels, size, decoded.isJPEG)
	if picture.Type == "png" && len(picture.Data) > maxPNG {
		return encode(pixels, size, true)
	}
	return picture, err
}

// Check refuses anything but a whole PNG or JPEG with no side over so many pixels, such as [Fit] gives.
func Check(file []byte, side int) error {
	defer takeTurn()()
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || format != "png" && format != "jpeg" {
		return errors.New("it is no PNG or JPEG")
	}
	if max(config.Width, config.Height) > side {
		return fmt.Errorf("it has a side of more than %d pixels", side)
	}
	_, err = decodeBitmap(file)
	return err
}

// isSVG goes by what a file holds and not by its name, as a redrawn picture keeps the name of its original.
func isSVG(file []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(file, "\uFEFF \t\r\n"), []byte("<"))
}

func decode(file []byte) (decodedPicture, error) {
	if isSVG(file) {
		return decodeSVG(file)
	}
	return decodeBitmap(file)
}

func onWhite(pixels image.Image) *image.RGBA {
	opaque := image.NewRGBA(image.Rectangle{Max: pixels.Bounds().Size()})
	draw.Draw(opaque, opaque.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(opaque, opaque.Rect, pixels, pixels.Bounds().Min, draw.Over)
	return opaque
}

func encode(pixels *image.RGBA, size image.Point, asJPEG bool) (Picture, error) {
	picture := Picture{Width: size.X, Height: size.Y}
	var out bytes.Buffer
	var err error
	if asJPEG {
		picture.Type = "jpeg"
		err = jpeg.Encode(&out, pixels, &jpeg.Options{Quality: jpegQuality})
	} else {
		picture.Type = "png"
		err = png.Encode(&out, pixels)
	}
	picture.Data = out.Bytes()
	return picture, err
}

func decodeBitmap(data []byte) (decodedPicture, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width == 0 || config.Height == 0 {
		return decodedPicture{}, errors.New("it is damaged, or is no picture")
	}
	if config.Width*config.Height > maxPixels {
		return decodedPicture{}, fmt.Errorf("it has more than %d million pixels", maxPixels/1_000_000)
	}
	pixels, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return decodedPicture{}, fmt.Errorf("it is damaged (%w)", err)
	}
	pixels = upright(pixels, data)
	return decodedPicture{pixels: pixels, size: pixels.Bounds().Size(), isJPEG: format == "jpeg"}, nil
}
