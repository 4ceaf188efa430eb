package publish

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
	"path"
	"strings"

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

// A decodedPicture is the pixels of one of a book's picture files.
type decodedPicture struct {
	pixels image.Image
	size   image.Point // to show it at
	isJPEG bool
}

// develop turns a picture file into a [Picture] on a white background. A JPEG stays one, and any other becomes a PNG.
func develop(name string, data []byte) (Picture, error) {
	decode := decodeBitmap
	if strings.EqualFold(path.Ext(name), ".svg") {
		decode = decodeSVG
	}
	decoded, err := decode(data)
	if err != nil {
		return Picture{}, fmt.Errorf("cannot print the picture %s: %w; save it again as a PNG or a JPEG", name, err)
	}
	opaque := image.NewRGBA(decoded.pixels.Bounds())
	draw.Draw(opaque, opaque.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(opaque, opaque.Rect, decoded.pixels, opaque.Rect.Min, draw.Over)

	picture := Picture{Width: decoded.size.X, Height: decoded.size.Y}
	var out bytes.Buffer
	if decoded.isJPEG {
		picture.Type = "jpeg"
		err = jpeg.Encode(&out, opaque, &jpeg.Options{Quality: jpegQuality})
	} else {
		picture.Type = "png"
		err = png.Encode(&out, opaque)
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
		return decodedPicture{}, err
	}
	pixels = upright(pixels, data)
	return decodedPicture{pixels: pixels, size: pixels.Bounds().Size(), isJPEG: format == "jpeg"}, nil
}
