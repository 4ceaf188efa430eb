package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifbolditalic"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font/sfnt"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// A face is one style of a font family. They are in the order in which [Print] takes their files.
type face int

const (
	regular face = iota
	bold
	italic
	boldItalic
	faceCount
)

// fontName and faceStyles are how the library knows the family and its faces.
const fontName = "book"

var faceStyles = [faceCount]string{regular: "", bold: "B", italic: "I", boldItalic: "BI"}

// lastPrintable is the highest character that the library can write.
const lastPrintable = 0xffff

func faceOf(s prose.Span) face {
	switch {
	case s.Bold && s.Italic:
		return boldItalic
	case s.Bold:
		return bold
	case s.Italic:
		return italic
	}
	return regular
}

type font struct {
	file         []byte
	glyphs       *sfnt.Font
	imitatesBold bool // it is the regular file, drawn with an outline
}

// A fontFamily has a font for every face, and records the characters that they could not print.
type fontFamily struct {
	faces        [faceCount]font
	missing      []rune
	firstMissing string // the place in the book that has the first of them
}

// newFontFamily takes a file for each of the first few faces, or nil for the built-in family.
func newFontFamily(files [][]byte) (*fontFamily, error) {
	if files == nil {
		files = [][]byte{
			liberationserifregular.TTF,
			liberationserifbold.TTF,
			liberationserifitalic.TTF,
			liberationserifbolditalic.TTF,
		}
	}
	family := &fontFamily{}
	for f := range faceCount {
		used := nearestFace(f, len(files))
		glyphs, err := sfnt.Parse(files[used])
		hasPostScriptOutlines := bytes.HasPrefix(files[used], []byte("OTTO"))
		if err != nil || hasPostScriptOutlines {
			return nil, errors.New("the font is not one TrueType font; give --font a .ttf file")
		}
		wantsBold := f == bold || f == boldItalic
		family.faces[f] = font{file: files[used], glyphs: glyphs, imitatesBold: wantsBold && used == regular}
	}
	return family, nil
}

// nearestFace gives the face whose file is used for another, when only so many files are given.
func nearestFace(wanted face, given int) face {
	switch {
	case int(wanted) < given:
		return wanted
	case wanted == boldItalic && int(bold) < given:
		return bold
	}
	return regular
}

// checkGlyphs records the characters of a text that a face lacks, which would be printed as nothing.
func (f *fontFamily) checkGlyphs(text string, in face, place string) {
	var buffer sfnt.Buffer
	for _, c := range text {
		glyph, _ := f.faces[in].glyphs.GlyphIndex(&buffer, c)
		isPrintable := glyph != 0 && c <= lastPrintable
		if isPrintable || unicode.IsSpace(c) || slices.Contains(f.missing, c) {
			continue
		}
		if f.missing == nil {
			f.firstMissing = place
		}
		f.missing = append(f.missing, c)
	}
}

// missingGlyphsError gives nil if every character could be printed.
func (f *fontFamily) missingGlyphsError() error {
	if f.missing == nil {
		return nil
	}
	const mostNamed = 12
	var names []string
	for _, c := range f.missing[:min(len(f.missing), mostNamed)] {
		names = append(names, fmt.Sprintf("%c (%U)", c, c))
	}
	if more := len(f.missing) - mostNamed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	remedy := "give --font a TrueType font that has what is missing"
	if f.missing[0] > lastPrintable {
		remedy = "no character above U+FFFF can be printed, so write it another way"
	}
	list := strings.Join(names, ", ")
	return fmt.Errorf("the font has no glyph for %s, first met in %s; %s", list, f.firstMissing, remedy)
}
