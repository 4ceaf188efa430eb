package page

import (
	"errors"
	"io"
	"net/http"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Uploads reads the files of a form, by name.
func Uploads(r *http.Request) (map[string][]byte, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, refusal.New(refusal.Malformed, "choose a file")
	}
	files := map[string][]byte{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, refusal.New(refusal.Malformed, "the upload cannot be read: %v", err)
		}
		name := part.FileName()
		if name == "" {
			continue // a field that is no file
		}
		data, err := source.ReadAll(part)
		if err != nil {
			return nil, refusal.New(refusal.TooLarge, "cannot read %s: %v", name, err)
		}
		files[name] = data
	}
}
