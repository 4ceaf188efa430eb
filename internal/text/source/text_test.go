package source

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const want = "# Café\n“Run” – it’s 5 €…\n"
	windows := strings.ReplaceAll(want, "\n", "\r\n")
	for name, saved := range map[string]string{
		"UTF-8":                   want,
		"UTF-8 with a mark":       "\ufeff" + want,
		"CRLF":                    windows,
		"CR":                      strings.ReplaceAll(want, "\n", "\r"),
		"UTF-16 little-endian":    inUTF16(binary.LittleEndian, "\ufeff"+windows),
		"UTF-16 big-endian":       inUTF16(binary.BigEndian, "\ufeff"+want),
		"unmarked little-endian":  inUTF16(binary.LittleEndian, windows),
		"unmarked big-endian":     inUTF16(binary.BigEndian, want),
		"Windows-1252":            "# Caf\xe9\r\n\x93Run\x94 \x96 it\x92s 5 \x80\x85\r\n",
		"accents apart":           strings.ReplaceAll(want, "é", "e\u0301"),
		"two marked files joined": "\ufeff# Café\n\ufeff“Run” – it’s 5 €…\n",
		"pasted from a terminal":  "\x1b[1;31m# Café\x1b[0m\a\n“Run” – it’s 5 €…\n",
	} {
		if got, err := Decode([]byte(saved)); err != nil || got != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDecodingKeepsWhatIsUnusualButMeant(t *testing.T) {
	for saved, want := range map[string]string{
		"":     "",
		"a\tb": "a\tb",
		inUTF16(binary.LittleEndian, "\ufeff竜 🎲"): "竜 🎲",
		// The first accent comes long after the start.
		strings.Repeat("a", 5000) + "é":    strings.Repeat("a", 5000) + "é",
		strings.Repeat("a", 5000) + "\xe9": strings.Repeat("a", 5000) + "é",
		// In Windows-1252, É and a closing quote happen to be a UTF-8 character.
		"\x93CAF\xc9\x94": "“CAFÉ”",
	} {
		if got, err := Decode([]byte(saved)); err != nil || got != want {
			t.Errorf("%.20q: got %.20q, %v", saved, got, err)
		}
	}
}

func TestWhatIsNotOneKindOfTextIsRefused(t *testing.T) {
	for saved, want := range map[string]string{
		"PK\x03\x04\x14\x00\x06\x00": "this is not a text file",
		"\x89PNG\r\n\x1a\n\x00\x00":  "this is not a text file",
		"“Café”\n“Olé”\nna\xefve\n":  "line 3 is not UTF-8",
		"na\xefve\r\n“Café”":         "line 1 is not UTF-8",
	} {
		if _, err := Decode([]byte(saved)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", saved, err, want)
		}
	}
}

func TestUnmarkedGivesJSONAsUTF8(t *testing.T) {
	const want = `{"name":"Zoë"}`
	for _, saved := range []string{want, "\ufeff" + want, inUTF16(binary.LittleEndian, "\ufeff"+want)} {
		if got, err := io.ReadAll(Unmarked(strings.NewReader(saved))); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func TestStraightenUndoesAWordProcessor(t *testing.T) {
	got := Straighten(" has “Ogre’s\u00a0key”  and\tgold ≥ −2 ")
	if want := `has "Ogre's key" and gold >= -2`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileMayBeAsLargeAsItsLimitAndNoLarger(t *testing.T) {
	const limit = 1 << 20
	path := filepath.Join(t.TempDir(), "book.md")
	if err := os.WriteFile(path, make([]byte, limit+1), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := ReadUpTo(path, limit+1); err != nil || len(data) != limit+1 {
		t.Errorf("at the limit: got %d bytes, %v", len(data), err)
	}
	want := "cannot read " + path + ": it is larger than the limit of 1 MB"
	if _, err := ReadUpTo(path, limit); err == nil || err.Error() != want {
		t.Errorf("over the limit: got %v", err)
	}
}

func TestAMissingFileIsNamedOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.md")
	_, err := ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("got %v", err)
	}
}
