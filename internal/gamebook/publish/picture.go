package publish

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // the kinds of picture that a book can have
	"image/jpeg"
	"image/png"
	"path"
	"strings"

	_ "golang.org/x/image/webp" // and one more
)

// A Picture is a PNG or a JPEG of our own making, so it holds nothing but pixels.
type Picture struct {
	Type          string // "png" or "jpeg"
	Data          []byte
	Width, Height int // in a page's pixels, of which an SVG gets several of its own to each
}

// URL gives the picture as a data URL.
func (p Picture) URL() string {
	return "data:image/" + p.Type + ";base64," + base64.StdEncoding.EncodeToString(p.Data)
}

const maxPixels = 40_000_000

func develop(name string, data []byte) (p Picture, err error) {
	var pixels image.Image
	if strings.EqualFold(path.Ext(name), ".svg") {
		pixels, p.Width, p.Height, err = drawSVG(data)
	} else if size, _, unread := image.DecodeConfig(bytes.NewReader(data)); unread != nil || size.Width == 0 || size.Height == 0 {
		err = errors.New("it is damaged, or is no picture")
	} else if p.Width, p.Height = size.Width, size.Height; p.Width*p.Height > maxPixels {
		err = fmt.Errorf("it has more than %d million pixels", maxPixels/1_000_000)
	} else {
		pixels, p.Type, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return p, fmt.Errorf("cannot print the picture %s: %w; save it again as a PNG or a JPEG", name, err)
	}
	page := image.NewRGBA(pixels.Bounds())
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(page, page.Rect, pixels, page.Rect.Min, draw.Over)
	var out bytes.Buffer
	if p.Type == "jpeg" {
		err = jpeg.Encode(&out, page, &jpeg.Options{Quality: 92})
	} else {
		p.Type, err = "png", png.Encode(&out, page)
	}
	p.Data = out.Bytes()
	return p, err
}
