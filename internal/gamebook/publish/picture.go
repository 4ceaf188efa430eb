package publish

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/picture"
)

// A Picture is one of a book's pictures, redrawn for print.
type Picture = picture.Picture

// develop redraws one of a book's picture files.
func develop(name string, file []byte) (Picture, error) {
	redrawn, err := picture.Redraw(file)
	if err != nil {
		return Picture{}, fmt.Errorf("cannot print the picture %s: %w; save it again as a PNG or a JPEG", name, err)
	}
	return redrawn, nil
}
