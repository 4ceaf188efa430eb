// Package page holds what every page shares: the frame, the style sheet, the scripts, and how errors are shown.
package page

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/chart"
)

//go:embed templates
var shared embed.FS

// A Frame is what the top of every page needs. A page's data embeds it.
type Frame struct {
	Title string
	Style string // a style sheet and a script of the page's own, by name
	Alone bool   // the page is of one book, with no library round it
	Error string // why the last request was refused
}

// Templates are a package's pages. They are parsed when the first is drawn, so that commands start at once.
type Templates struct{ parsed func() *template.Template }

// Parse takes the pages in a folder named templates, which can use the shared ones.
func Parse(files ...fs.FS) Templates {
	return Templates{sync.OnceValue(func() *template.Template {
		t := template.New("").Funcs(functions)
		t.Funcs(template.FuncMap{"part": (&parts{templates: t}).draw})
		for _, folder := range append([]fs.FS{shared}, files...) {
			t = template.Must(t.ParseFS(folder, "templates/*.html"))
		}
		return t
	})}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Render draws a page.
func (t Templates) Render(w http.ResponseWriter, status int, name string, data any) error {
	body := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(body)
	body.Reset()
	if err := t.parsed().ExecuteTemplate(body, name+".html", data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store") // the Back button then shows the game as it is
	w.Header().Set("Content-Length", strconv.Itoa(body.Len()))
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // the visitor has gone
	return nil
}

var functions = template.FuncMap{
	"percent": chart.Percent, "die": func(sides, face any) template.HTML { return Die(whole(sides), whole(face)) }, "join": strings.Join, "path": url.PathEscape, "sentence": Sentence,
	"shape": func(sides any) template.HTML { return Shape(whole(sides)) },
	"query": url.QueryEscape, "list": func(items ...any) []any { return items },
	// do writes a command of a table, with its arguments in pairs, as a button's value.
	"do": func(command string, pairs ...any) string {
		values := url.Values{"type": {command}}
		for i := 0; i+1 < len(pairs); i += 2 {
			values.Add(fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1]))
		}
		return values.Encode()
	},
	"add": func(a, b int) int { return a + b },
	"dict": func(pairs ...any) map[any]any {
		m := map[any]any{}
		for i := 0; i+1 < len(pairs); i += 2 {
			m[pairs[i]] = pairs[i+1]
		}
		return m
	},
}

func whole(n any) int { return int(reflect.ValueOf(n).Int()) }

// Sentence gives an error's text a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	if first, _, _ := strings.Cut(text, " "); text[0] >= 'a' && text[0] <= 'z' && !strings.Contains(strings.TrimSuffix(first, "."), ".") { // a file keeps its name
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// ErrHostOnly refuses a guest.
var ErrHostOnly = refusal.New(refusal.Forbidden, "only the host can do that; open the host link that Rollbook printed when it started")

// A Handler may fail, and then an error page is drawn.
type Handler func(w http.ResponseWriter, r *http.Request) error

var plain = Parse()

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil && r.Context().Err() == nil {
		status, message := Explain(err)
		_ = plain.Render(w, status, "error", Frame{Title: http.StatusText(status), Error: message})
	}
}

var statuses = map[refusal.Reason]int{
	refusal.Invalid:      http.StatusUnprocessableEntity,
	refusal.Malformed:    http.StatusBadRequest,
	refusal.Unauthorized: http.StatusUnauthorized,
	refusal.Forbidden:    http.StatusForbidden,
	refusal.NotFound:     http.StatusNotFound,
	refusal.Conflict:     http.StatusConflict,
	refusal.TooLarge:     http.StatusRequestEntityTooLarge,
	refusal.TooMany:      http.StatusTooManyRequests,
	refusal.WrongHost:    http.StatusMisdirectedRequest,
}

// Explain gives the status and the words that answer an error. It logs those that are not the visitor's doing.
func Explain(err error) (status int, message string) {
	if tooBig, ok := errors.AsType[*http.MaxBytesError](err); ok {
		message = fmt.Sprintf("that is more than the limit of %d kB, so nothing was changed", tooBig.Limit>>10)
		return http.StatusRequestEntityTooLarge, message
	}
	if refused, ok := refusal.As(err); ok {
		return statuses[refused.Reason], refused.Error()
	}
	slog.Error("a request failed", "error", err)
	return http.StatusInternalServerError, "that could not be done, and nothing was changed: " + err.Error()
}

// ParseForm reads a posted form.
func ParseForm(r *http.Request) error {
	err := r.ParseForm()
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); err == nil || tooBig {
		return err
	}
	return refusal.New(refusal.Malformed, "the form cannot be read: %v", err)
}

// SeeOther ends a post, so that reloading repeats nothing.
func SeeOther(w http.ResponseWriter, r *http.Request, path string) error {
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}
