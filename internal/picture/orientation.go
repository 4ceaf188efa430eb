package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
)

// A camera stores a photo as its sensor saw it, and notes in the EXIF data which way is up. Redrawing drops that data,
// so the pixels themselves must be turned.
//
// imaging.Decode could do it all, but it decodes every frame of an animation, and refuses a photo whose EXIF data has
// any fault, as that of many real ones does. So only the one number is read here.

// corrections gives what makes a picture upright, for each EXIF orientation but the usual one, which is 1.
var corrections = map[uint16]func(image.Image) image.Image{
	2: imaging.FlipH,
	3: imaging.Rotate180,
	4: imaging.FlipV,
	5: imaging.Transpose,
	6: imaging.Rotate270,
	7: imaging.Transverse,
	8: imaging.Rotate90,
}

// upright turns the pixels of a picture file as the file says.
func upright(pixels image.Image, file []byte) image.Image {
	metadata, _, err := autometa.Load(bytes.NewReader(file))
	if err != nil || metadata == nil {
		return pixels
	}
	correct := corrections[orientationIn(metadata.ExifData())]
	if correct == nil {
		return pixels
	}
	return correct(pixels)
}

// orientationIn gives the orientation in some EXIF data, or 0.
//
// The data starts with its byte order, and says at byte 4 where its first directory is. That has two bytes for the
// number of its entries, and then the entries. Each has a tag at byte 0, and a value at byte 8.
func orientationIn(exif []byte) uint16 {
	const (
		headerSize     = 8
		entrySize      = 12
		orientationTag = 0x0112
	)
	exif = bytes.TrimPrefix(exif, []byte("Exif\x00\x00"))
	if len(exif) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(exif[4:]))
	if start+2 > int64(len(exif)) {
		return 0
	}
	entries := exif[start+2:]
	for range min(int(order.Uint16(exif[start:])), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
