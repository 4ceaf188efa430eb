package page

// Reading what a request sends, with errors that a person can understand.

import (
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/source"
)

var (
	errCutShort = refusal.New(refusal.Malformed, "only part of that arrived, so nothing was changed; send it again")
	errNoFile   = refusal.New(refusal.Malformed, "choose a file")
)

// bodyError stands in for an error in reading a request's body.
func bodyError(err error) error {
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return err // Explain names the limit
	}
	return errCutShort
}

// Body wraps a request's body, or a part of it, so that a failure to read it is one that [Explain] has words for.
func Body(body io.Reader) io.Reader { return bodyReader{body} }

type bodyReader struct{ body io.Reader }

func (b bodyReader) Read(into []byte) (int, error) {
	n, err := b.body.Read(into)
	if err == nil || err == io.EOF {
		return n, err
	}
	return n, bodyError(err)
}

// ReadBody reads the whole body of a request.
func ReadBody(r *http.Request) ([]byte, error) { return io.ReadAll(Body(r.Body)) }

// ParseForm reads a posted form.
func ParseForm(r *http.Request) error {
	r.Body = io.NopCloser(Body(r.Body))
	err := r.ParseForm()
	_, tooBig := errors.AsType[*http.MaxBytesError](err)
	if err == nil || tooBig || errors.Is(err, errCutShort) {
		return err
	}
	if escape, ok := errors.AsType[url.EscapeError](err); ok {
		return refusal.New(refusal.Malformed, "the form cannot be read at %q; write a %% as %%25", string(escape))
	}
	return refusal.New(refusal.Malformed, "the form cannot be read, as it is not written as a browser sends one")
}

// EachUpload calls use with each file of a form, as it arrives.
func EachUpload(r *http.Request, use func(name string, file io.Reader) error) error {
	// A browser that is answered before it has sent everything shows an error of its own, and not the answer.
	defer io.Copy(io.Discard, r.Body) //nolint:errcheck // there is an answer already
	parts, err := r.MultipartReader()
	if err != nil {
		return errNoFile
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { // a wrapped one is a form that ends too soon
			return nil
		}
		if err != nil {
			return bodyError(err)
		}
		if part.FileName() == "" {
			continue // a field that is no file
		}
		if err := use(part.FileName(), Body(part)); err != nil {
			return err
		}
	}
}

// Uploads reads the files of a form, by name.
func Uploads(r *http.Request) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := EachUpload(r, func(name string, file io.Reader) error {
		data, err := source.ReadAll(file)
		if errors.Is(err, errCutShort) {
			return err
		}
		if err != nil {
			return refusal.New(refusal.TooLarge, "cannot read %s: %w", name, err)
		}
		files[name] = data
		return nil
	})
	return files, err
}
