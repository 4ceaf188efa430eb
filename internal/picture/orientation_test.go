package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"
)

// exifOf gives EXIF data with a camera's name and an orientation. Its next directory is past the end.
func exifOf(order binary.AppendByteOrder, mark string, orientation uint16) []byte {
	data := order.AppendUint16([]byte(mark), 42)
	data = order.AppendUint32(data, 8)
	data = order.AppendUint16(data, 2)
	for _, entry := range [][3]uint16{{0x010f, 2, 0}, {0x0112, 3, orientation}} {
		data = order.AppendUint16(data, entry[0])
		data = order.AppendUint16(data, entry[1])
		data = order.AppendUint32(data, 1)
		data = order.AppendUint16(data, entry[2])
		data = append(data, 0, 0)
	}
	return order.AppendUint32(data, 1<<20)
}

// photos gives a JPEG and a PNG of 48 by 32 pixels, which are white but for a square of 16 at the top left.
func photos(t *testing.T, exif []byte) map[string][]byte {
	t.Helper()
	pixels := image.NewGray(image.Rect(0, 0, 48, 32))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(pixels, image.Rect(0, 0, 16, 16), image.Black, image.Point{}, draw.Src)
	var asJPEG, asPNG bytes.Buffer
	if jpeg.Encode(&asJPEG, pixels, nil) != nil || png.Encode(&asPNG, pixels) != nil {
		t.Fatal("cannot encode the picture")
	}
	segment := binary.BigEndian.AppendUint16([]byte{0xff, 0xe1}, uint16(8+len(exif)))
	segment = slices.Concat(segment, []byte("Exif\x00\x00"), exif)

	body := append([]byte("eXIf"), exif...)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(exif))), body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))

	const jpegHeader, pngHeader = 2, 33
	return map[string][]byte{
		"a.jpg": slices.Insert(asJPEG.Bytes(), jpegHeader, segment...),
		"a.png": slices.Insert(asPNG.Bytes(), pngHeader, chunk...),
	}
}

func TestAPhotoIsDrawnTheWayUpThatItsCameraNoted(t *testing.T) {
	wide, tall := image.Pt(48, 32), image.Pt(32, 48)
	for orientation, want := range map[uint16]struct{ size, square image.Point }{
		1: {wide, image.Pt(0, 0)},
		2: {wide, image.Pt(32, 0)},
		3: {wide, image.Pt(32, 16)},
		4: {wide, image.Pt(0, 16)},
		5: {tall, image.Pt(0, 0)},
		6: {tall, image.Pt(16, 0)},
		7: {tall, image.Pt(16, 32)},
		8: {tall, image.Pt(0, 32)},
		9: {wide, image.Pt(0, 0)},
	} {
		for mark, order := range map[string]binary.AppendByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			for name, file := range photos(t, exifOf(order, mark, orientation)) {
				picture, pixels := pixelsOf(t, name, file)
				size := image.Pt(picture.Width, picture.Height)
				square := inkedArea(pixels).Min
				if size != want.size || pixels.Bounds().Size() != want.size || square != want.square {
					t.Errorf("%s %s %d: got %v and %v, want %v", name, mark, orientation, size, square, want)
				}
			}
		}
	}
}

func TestAPhotoWhoseEXIFDataIsCutOffIsStillDrawn(t *testing.T) {
	exif := exifOf(binary.BigEndian, "MM", 6)
	for length := range 34 { // the orientation's entry ends at 34
		for name, file := range photos(t, exif[:length]) {
			if picture, _ := pixelsOf(t, name, file); picture.Width != 48 {
				t.Errorf("%s with %d bytes is %d wide", name, length, picture.Width)
			}
		}
	}
}
