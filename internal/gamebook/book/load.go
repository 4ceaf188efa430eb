package book

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rollbook/rollbook/internal/text/source"
)

// An Edition is a book with the files that it was read from.
type Edition struct {
	*Book
	File   string
	Source []byte
	Files  map[string][]byte // the pictures, by path
}

// maxPictures is the most bytes in all of a book's pictures.
const maxPictures = 64 << 20

// Load parses a book, and reads each of its pictures with open.
func (systems Systems) Load(file string, text []byte, open func(path string) ([]byte, error)) (*Edition, error) {
	b, err := systems.Parse(file, text)
	if err != nil {
		return nil, err
	}
	return withPictures(b, file, text, open)
}

func withPictures(b *Book, file string, text []byte, open func(path string) ([]byte, error)) (*Edition, error) {
	e := &Edition{Book: b, File: file, Source: text, Files: map[string][]byte{}}
	report := source.Report{File: file}
	size := 0
	for _, picture := range b.Pictures {
		if _, read := e.Files[picture.Path]; read || size > maxPictures || report.Full() {
			continue
		}
		data, err := open(picture.Path)
		size += len(data)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			report.Add(picture.Line,
				"the picture %s is missing; put it beside the book, or choose both when you add the book", picture.Path)
		case err != nil:
			report.Add(picture.Line, "cannot read the picture %s: %v", picture.Path, source.Cause(err))
		case len(data) == 0:
			report.Add(picture.Line, "the picture %s is an empty file; save it again", picture.Path)
		case size > maxPictures:
			report.Add(picture.Line, "the pictures come to more than %d MB; make them smaller", maxPictures>>20)
		}
		e.Files[picture.Path] = data
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	return e, nil
}

// LoadFile loads a book from disk. No picture can be outside its folder, even through a symbolic link.
func (systems Systems) LoadFile(path string) (*Edition, error) {
	e, _, err := systems.LoadDraft(path)
	return e, err
}

// LoadDraft is [Systems.LoadFile], but gives what it could read of a faulty book too, as [Systems.ParseDraft] does.
func (systems Systems) LoadDraft(path string) (e *Edition, draft *Book, err error) {
	text, err := source.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	draft, err = systems.ParseDraft(path, text)
	if err != nil {
		return nil, draft, err
	}
	e, err = withPictures(draft, path, text, func(picture string) ([]byte, error) {
		file, err := os.OpenInRoot(filepath.Dir(path), picture)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return source.ReadAll(file)
	})
	return e, draft, err
}

// Stamp changes when a book's file or one of its pictures does.
func Stamp(path string, pictures []Picture) string {
	paths := []string{path}
	for _, picture := range pictures {
		paths = append(paths, filepath.Join(filepath.Dir(path), picture.Path))
	}
	stamp := "." // never empty, so that it differs from no stamp at all
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamp += fmt.Sprintln(info.ModTime().UnixNano(), info.Size())
		}
	}
	return stamp
}
