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

// A face is regular, bold, italic or both.
type face int

const (
	regular face = iota
	bold
	italic
)

func faceOf(s prose.Span) (f face) {
	if s.Bold {
		f |= bold
	}
	if s.Italic {
		f |= italic
	}
	return f
}

var styles = [4]string{"", "B", "I", "BI"}

// A family is four faces. Where it was given no bold, the regular is drawn heavier.
type family struct {
	files   [4][]byte
	fonts   [4]*sfnt.Font
	thicken [4]bool
	missing []rune
	where   string // the passage that has the first missing glyph
}

func newFamily(files [][]byte) (*family, error) {
	if files == nil {
		files = [][]byte{liberationserifregular.TTF, liberationserifbold.TTF, liberationserifitalic.TTF, liberationserifbolditalic.TTF}
	}
	f := &family{}
	for i := range f.files {
		given := i
		if given >= len(files) { // the bold if it is wanted and given, or else the regular
			given = min(i&int(bold), len(files)-1)
		}
		var err error
		f.files[i], f.thicken[i] = files[given], face(i)&bold != 0 && len(files) == 1
		if f.fonts[i], err = sfnt.Parse(f.files[i]); err != nil || bytes.HasPrefix(f.files[i], []byte("OTTO")) {
			return nil, errors.New("the font is not one TrueType font; give --font a .ttf file")
		}
	}
	return f, nil
}

// note remembers the glyphs that a face lacks, which would be printed as nothing.
func (f *family) note(text string, in face, where string) {
	var buffer sfnt.Buffer
	for _, c := range text {
		if glyph, _ := f.fonts[in].GlyphIndex(&buffer, c); (glyph == 0 || c > 0xffff) && !unicode.IsSpace(c) && !slices.Contains(f.missing, c) {
			if f.missing = append(f.missing, c); len(f.missing) == 1 {
				f.where = where
			}
		}
	}
}

func (f *family) err() error {
	if f.missing == nil {
		return nil
	}
	var names []string
	for _, c := range f.missing[:min(len(f.missing), 12)] {
		names = append(names, fmt.Sprintf("%c (%U)", c, c))
	}
	if more := len(f.missing) - len(names); more > 0 {
		names = append(names, fmt.Sprint("and ", more, " more"))
	}
	remedy := "give --font a TrueType font that has what is missing"
	if f.missing[0] > 0xffff {
		remedy = "no character above U+FFFF can be printed, so write it another way"
	}
	return fmt.Errorf("the font has no glyph for %s, first met in %s; %s", strings.Join(names, ", "), f.where, remedy)
}
