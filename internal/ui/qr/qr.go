// Package qr draws an address as a QR code, for a terminal or a page.
package qr

import (
	"fmt"
	"html/template"
	"strings"

	goqr "github.com/piglig/go-qr"
)

// margin is the light border that a camera needs, in modules.
const margin = 3

// modules gives the code's size with its margin, and which of its modules are dark.
func modules(address string) (size int, dark func(x, y int) bool) {
	code, err := goqr.EncodeText(address, goqr.Low)
	if err != nil {
		return 0, nil // too long to draw, and it is shown as text too
	}
	return code.Size() + 2*margin, func(x, y int) bool { return code.Module(x-margin, y-margin) }
}

// The terminal's codes for colours.
const (
	blackOnWhite = "\x1b[30;107m"
	resetColours = "\x1b[0m"
)

// Text draws the code in half blocks, black on white whatever the terminal's theme.
func Text(address string) string {
	var b strings.Builder
	size, dark := modules(address)
	for y := 0; y < size; y += 2 {
		b.WriteString(blackOnWhite)
		for x := range size {
			b.WriteString(halfBlocks(dark(x, y), dark(x, y+1)))
		}
		b.WriteString(resetColours + "\n")
	}
	return b.String()
}

// halfBlocks gives the character that draws two modules, one above the other.
func halfBlocks(upperDark, lowerDark bool) string {
	switch {
	case upperDark && lowerDark:
		return "█"
	case upperDark:
		return "▀"
	case lowerDark:
		return "▄"
	}
	return " "
}

// SVG draws the code for a page.
func SVG(address string) template.HTML {
	var path strings.Builder
	size, dark := modules(address)
	for y := range size {
		for x := range size {
			if dark(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	const format = `<svg class="qr" viewBox="0 0 %[1]d %[1]d" role="img" aria-label="A QR code of the link"` +
		` shape-rendering="crispEdges"><rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="%[2]s"/></svg>`
	return template.HTML(fmt.Sprintf(format, size, path.String())) //nolint:gosec // it holds only numbers
}
