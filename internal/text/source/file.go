// Package source reads the files that people write, books and packs alike: it decodes them as editors save them,
// matches names loosely, and collects every problem with its line.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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
