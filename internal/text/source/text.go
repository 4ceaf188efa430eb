// Package source reads the files that people write, books and packs alike: it decodes them as editors save them,
// matches names loosely, and collects every problem with its line.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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

// MaxSize is the most bytes in a book, a picture or a pack.
const MaxSize = 8 << 20

// ReadAll reads a file of at most MaxSize bytes.
func ReadAll(r io.Reader) ([]byte, error) { return readUpTo(r, MaxSize) }

func readUpTo(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %d MB", limit>>20)
	}
	return data, err
}

// ReadFile reads a file of at most MaxSize bytes. Its error names the file.
func ReadFile(path string) ([]byte, error) { return ReadUpTo(path, MaxSize) }

// ReadUpTo is [ReadFile] with another limit.
func ReadUpTo(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, Cause(err))
	}
	defer file.Close()
	data, err := readUpTo(file, limit)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, Cause(err))
	}
	return data, nil
}

// Cause strips the system call and the path from a file's error.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

var (
	tidy       = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")
	colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`) // pasted from a terminal
)

// Decode gives a file's text as composed Unicode with "\n" line ends and no other control characters.
// It reads UTF-8, UTF-16 and Windows-1252.
func Decode(data []byte) (string, error) {
	if enc := detect(data); enc != nil {
		var err error
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file; save it as plain text")
	}
	if !utf8.Valid(data) {
		valid := bytes.ToValidUTF8(data, []byte{0})
		line := bytes.Count(valid[:bytes.IndexByte(valid, 0)], []byte("\n")) + 1
		return "", fmt.Errorf("line %d is not UTF-8, though other lines are; save the whole file as UTF-8", line)
	}
	return norm.NFC.String(prose.Printable(colourCode.ReplaceAllString(tidy.Replace(string(data)), ""))), nil
}

// Unmarked reads JSON as UTF-8, even if an editor or a shell has given it a byte order mark or made it UTF-16.
func Unmarked(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// detect gives nil for UTF-8, and for a file that mixes it with something else.
func detect(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 3 && data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 3 && data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return nil
	}
	// Windows-1252 text forms a UTF-8 sequence only by rare chance.
	good := bytes.ToValidUTF8(data, nil)
	if sequences := len(good) - utf8.RuneCount(good); sequences > len(data)-len(good) {
		return nil
	}
	return charmap.Windows1252
}

var straight = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "–", "-", "—", "-", "−", "-", "‑", "-",
	"≥", ">=", "≤", "<=", "≠", "!=")

// Straighten undoes what a word processor does to a rule: curly quotes, long dashes and odd spaces.
func Straighten(s string) string { return strings.Join(strings.Fields(straight.Replace(s)), " ") }
