package picture

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
)

// A Cover is a grid of equal cells over a picture. It has a string for each row, with "." for each cell that is
// uncovered and "#" for each that is not. One with no cells covers everything.
type Cover []string

const (
	covered   = '#'
	uncovered = '.'

	maxCells    = 24 // along the longer side
	minCellSide = 32 // pixels
	jpegBlock   = 16 // the side of the squares that a JPEG compresses one by one
)

// coverColour is what covered cells are painted with.
var coverColour = color.RGBA{R: 0x2a, G: 0x22, B: 0x19, A: 0xff}

// NewCover covers the whole of a picture of some size, with cells that are nearly square.
func NewCover(width, height int) Cover {
	side := max(minCellSide, float64(max(width, height))/maxCells)
	cellsAlong := func(pixels int) int { return max(1, int(float64(pixels)/side+0.5)) }
	row := strings.Repeat(string(covered), cellsAlong(width))
	return slices.Repeat(Cover{row}, cellsAlong(height))
}

// Size gives the number of columns as X, and of rows as Y.
func (c Cover) Size() image.Point {
	if len(c) == 0 {
		return image.Point{}
	}
	return image.Pt(min(len(c[0]), maxCells), min(len(c), maxCells))
}

// Hides reports if a cell is covered. Columns and rows count from 0.
func (c Cover) Hides(column, row int) bool {
	return row >= len(c) || column >= len(c[row]) || c[row][column] != uncovered
}

// Hidden counts the cells that are covered.
func (c Cover) Hidden() int {
	count := 0
	for row := range c.Size().Y {
		for column := range c.Size().X {
			if c.Hides(column, row) {
				count++
			}
		}
	}
	return count
}

// With gives a cover in which a rectangle of cells is hidden, or else uncovered.
func (c Cover) With(cells image.Rectangle, hidden bool) Cover {
	var changed Cover
	for row := range c.Size().Y {
		var marks []byte
		for column := range c.Size().X {
			hides := c.Hides(column, row)
			if image.Pt(column, row).In(cells) {
				hides = hidden
			}
			if hides {
				marks = append(marks, covered)
			} else {
				marks = append(marks, uncovered)
			}
		}
		changed = append(changed, string(marks))
	}
	return changed
}

// Paint gives a redrawn picture with its covered cells painted over. The result does not depend on what was under
// them: every pixel that such a cell touches is painted. In a JPEG a pixel holds traces of the others in its block, so
// there every block that it touches is.
func (c Cover) Paint(file []byte) ([]byte, error) {
	grid := c.Size()
	hasCells := grid.X > 0
	if hasCells && c.Hidden() == 0 {
		return file, nil
	}
	if !hasCells {
		grid = image.Pt(1, 1)
	}
	defer takeTurn()()
	decoded, err := decodeBitmap(file)
	if err != nil {
		return nil, err
	}
	block := 1
	if decoded.isJPEG {
		block = jpegBlock
	}
	pixels := onWhite(decoded.pixels)
	paint := image.NewUniform(coverColour)
	for row := range grid.Y {
		top, bottom := span(row, grid.Y, decoded.size.Y, block)
		for column := range grid.X {
			left, right := span(column, grid.X, decoded.size.X, block)
			if c.Hides(column, row) {
				draw.Draw(pixels, image.Rect(left, top, right, bottom), paint, image.Point{}, draw.Src)
			}
		}
	}
	painted, err := encode(pixels, decoded.size, decoded.isJPEG)
	return painted.Data, err
}

// span gives the pixels of one of the cells along a side, widened to whole blocks.
func span(cell, cells, pixels, block int) (from, to int) {
	from = cell * pixels / cells
	to = ((cell+1)*pixels + cells - 1) / cells
	return from / block * block, (to + block - 1) / block * block
}
