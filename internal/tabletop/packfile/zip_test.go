package packfile_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/tabletop/packfile"
)

// zipOf makes a zip of one-byte files, whose directory says that each has some size.
func zipOf(size uint64, names ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range names {
		file, _ := archive.CreateRaw(&zip.FileHeader{Name: name, CompressedSize64: 1, UncompressedSize64: size})
		_, _ = file.Write([]byte("x"))
	}
	_ = archive.Close()
	return data.Bytes()
}

func TestAZipIsReadAsPeopleMakeThem(t *testing.T) {
	data := zipOf(1, `Fen\Fen.YML`, "./art/Map.PNG", "__MACOSX/Fen.YML", "art/._Map.PNG", ".git/a.yml", "README.txt")
	bundle, err := packfile.Open("fen.ZIP", data)
	if err != nil || bundle.File != "Fen.YML" || len(bundle.Pictures) != 1 || bundle.Pictures["Map.PNG"] == nil {
		t.Errorf("got %+v, %v", bundle, err)
	}
}

func TestAFaultyZipIsRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a whole zip":          zipOf(1, "a.yaml")[:40],
		"holds no pack":            zipOf(1, "a.png"),
		"both a.yaml and b.yml":    zipOf(1, "a.yaml", "b.yml"),
		"two files named a.png":    zipOf(1, "a.yaml", "x/a.png", "y/a.png"),
		"limit of 64 MB":           zipOf(40<<20, "a.yaml", "a.png"),
		"limit of 2 MB":            zipOf(3<<20, "a.yaml"),
		"a.yaml is damaged or has": zipOf(0, "a.yaml"),
	} {
		_, err := packfile.Open("p.zip", data)
		if err == nil || !strings.HasPrefix(err.Error(), "p.zip: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
