package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/rollbook/rollbook/internal/text/prose"
)

var (
	lineEndsAndMarks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")
	colourCode       = regexp.MustCompile(`\x1b\[[\d;]*m`) // pasted from a terminal
)

// Decode gives a file's text as composed Unicode with "\n" line ends and no other control characters.
// It reads UTF-8, UTF-16 and Windows-1252.
func Decode(data []byte) (string, error) {
	if enc := detect(data); enc != nil {
		decoded, err := enc.NewDecoder().Bytes(data)
		if err != nil {
			return "", err
		}
		data = decoded
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file; save it as plain text")
	}
	if !utf8.Valid(data) {
		const format = "line %d is not UTF-8, though other lines are; save the whole file as UTF-8"
		return "", fmt.Errorf(format, firstInvalidLine(data))
	}
	text := lineEndsAndMarks.Replace(string(data))
	text = colourCode.ReplaceAllString(text, "")
	text = prose.Printable(text)
	return norm.NFC.String(text), nil
}

// firstInvalidLine gives the number of the first line that is not UTF-8.
func firstInvalidLine(data []byte) int {
	number := 1
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	return number
}

// Unmarked reads JSON as UTF-8, even if an editor or a shell has given it a byte order mark or made it UTF-16.
func Unmarked(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// detect gives a file's encoding. It gives nil for UTF-8, and for a file that mixes UTF-8 with something else.
func detect(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), startsAsUTF16(data, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), startsAsUTF16(data, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data), isMostlyUTF8(data):
		return nil
	}
	return charmap.Windows1252
}

// startsAsUTF16 recognises UTF-16 that has no byte order mark, by two Latin characters at its start. Each is a pair of
// bytes in which the high one is zero. high is that byte's place in the pair.
func startsAsUTF16(data []byte, high int) bool {
	low := 1 - high
	return len(data) >= 4 && data[high] == 0 && data[low] != 0 && data[2+high] == 0 && data[2+low] != 0
}

// isMostlyUTF8 reports if more bytes continue a UTF-8 character than are not UTF-8 at all. Windows-1252 text forms such
// a character only by rare chance.
func isMostlyUTF8(data []byte) bool {
	valid := bytes.ToValidUTF8(data, nil)
	continuing := len(valid) - utf8.RuneCount(valid)
	invalid := len(data) - len(valid)
	return continuing > invalid
}

var straight = strings.NewReplacer(
	"“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'",
	"–", "-", "—", "-", "−", "-", "‑", "-",
	"≥", ">=", "≤", "<=", "≠", "!=",
)

// Straighten undoes what a word processor does to a rule: curly quotes, long dashes and odd spaces.
func Straighten(s string) string { return singleSpaced(straight.Replace(s)) }

// singleSpaced trims text, and makes each run of spaces of any kind into one plain space.
func singleSpaced(s string) string { return strings.Join(strings.Fields(s), " ") }
