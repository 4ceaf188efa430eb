package packfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// The limits on a pack's files. Those of a zip are checked against its directory, before anything is unpacked.
const (
	MaxText     = 2 << 20  // bytes of YAML
	MaxZip      = 64 << 20 // bytes in a zip, packed or unpacked
	maxZipFiles = 200      // that are used
)

var (
	yamlExtensions    = []string{".yaml", ".yml"}
	pictureExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}
)

// A Bundle is a pack's YAML file and its pictures, by the names of their files.
type Bundle struct {
	File, Text string
	Pictures   map[string][]byte
}

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// IsPackFile reports if a file is named as a pack is.
func IsPackFile(file string) bool {
	return hasExtension(file, yamlExtensions...) || hasExtension(file, ".zip")
}

// Open reads a file that holds a pack: YAML, or a zip. Its error starts with the file's name.
func Open(file string, data []byte) (Bundle, error) {
	open := openYAML
	if hasExtension(file, ".zip") {
		open = openZip
	}
	bundle, err := open(file, data)
	if err != nil {
		return Bundle{}, fmt.Errorf("%s: %w", file, err)
	}
	return bundle, nil
}

func openYAML(file string, data []byte) (Bundle, error) {
	text, err := source.Decode(data)
	if err != nil {
		return Bundle{}, err
	}
	if text == "" {
		return Bundle{}, errors.New("the file is empty")
	}
	return Bundle{File: file, Text: text}, nil
}

func openZip(_ string, data []byte) (Bundle, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Bundle{}, errors.New("it is not a whole zip file; make it again")
	}
	wanted, err := wantedFiles(archive)
	if err != nil {
		return Bundle{}, err
	}
	yamlName, err := onlyYAML(wanted)
	if err != nil {
		return Bundle{}, err
	}
	files := map[string][]byte{}
	for name, file := range wanted {
		files[name], err = unpack(file)
		if err != nil {
			return Bundle{}, fmt.Errorf("%s is damaged or has a password; make the zip again", name)
		}
	}
	bundle, err := openYAML(yamlName, files[yamlName])
	if err != nil {
		return Bundle{}, fmt.Errorf("%s: %w", yamlName, err)
	}
	delete(files, yamlName)
	bundle.Pictures = files
	return bundle, nil
}

// wantedFiles finds the YAML and the pictures in any folder of a zip, by their names without the folder.
func wantedFiles(archive *zip.Reader) (map[string]*zip.File, error) {
	wanted := map[string]*zip.File{}
	room := uint64(MaxZip)
	for _, file := range archive.File {
		steps := strings.Split(strings.ReplaceAll(file.Name, `\`, "/"), "/") // Windows may write either slash
		name := strings.ToValidUTF8(steps[len(steps)-1], "_")
		isUsed := hasExtension(name, yamlExtensions...) || hasExtension(name, pictureExtensions...)
		if !isUsed || slices.ContainsFunc(steps, isHidden) {
			continue
		}
		switch {
		case wanted[name] != nil:
			return nil, fmt.Errorf("it has two files named %s; rename or remove one", name)
		case len(wanted) == maxZipFiles:
			return nil, fmt.Errorf("it has more than the limit of %d files", maxZipFiles)
		case file.UncompressedSize64 > room:
			return nil, fmt.Errorf("unpacked, it is larger than the limit of %d MB", MaxZip>>20)
		}
		room -= file.UncompressedSize64
		wanted[name] = file
	}
	return wanted, nil
}

// isHidden reports if a file or folder is one that a system or a tool adds by itself.
func isHidden(name string) bool {
	return name == "__MACOSX" || strings.HasPrefix(name, ".") && name != "."
}

func onlyYAML(files map[string]*zip.File) (string, error) {
	isPicture := func(name string) bool { return hasExtension(name, pictureExtensions...) }
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), isPicture)
	switch {
	case len(names) == 0:
		return "", errors.New("it holds no pack; put one .yaml file in it, beside the pictures")
	case len(names) > 1:
		return "", fmt.Errorf("it holds both %s and %s; a zip holds one pack", names[0], names[1])
	case files[names[0]].UncompressedSize64 > MaxText:
		return "", fmt.Errorf("%s is larger than the limit of %d MB", names[0], MaxText>>20)
	}
	return names[0], nil
}

// unpack reads one file. Package zip fails if it is longer than the directory says.
func unpack(file *zip.File) ([]byte, error) {
	reader, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

// YAMLName gives a name for the pack's own file, by which it is known for YAML.
func (b Bundle) YAMLName() string {
	name := path.Base(b.File)
	if hasExtension(name, yamlExtensions...) {
		return name
	}
	return name + ".yaml"
}

// Zip gives a file that [Open] reads.
func (b Bundle) Zip() ([]byte, error) {
	files := map[string][]byte{b.YAMLName(): []byte(b.Text)}
	maps.Copy(files, b.Pictures)
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}
