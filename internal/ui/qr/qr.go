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

// Text draws the code in half blocks, black on white whatever the terminal's theme.
func Text(address string) string {
	var b strings.Builder
	size, dark := modules(address)
	for y := 0; y < size; y += 2 {
		b.WriteString("\x1b[30;107m")
		for x := range size {
			b.WriteString(map[[2]bool]string{{}: " ", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}[[2]bool{dark(x, y), dark(x, y+1)}])
		}
		b.WriteString("\x1b[0m\n")
	}
	return b.String()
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
	return template.HTML(fmt.Sprintf( //nolint:gosec // it holds only numbers
		`<svg class="qr" viewBox="0 0 %d %[1]d" role="img" aria-label="A QR code of the link" shape-rendering="crispEdges">`+
			`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="%s"/></svg>`, size, path.String()))
}
