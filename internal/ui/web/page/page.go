// Package page holds what every page shares: the frame, the style sheet, the scripts, and how errors are shown.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strconv"
	"sync"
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
	parse := func() *template.Template {
		t := template.New("").Funcs(functions)
		cache := &partCache{templates: t}
		t.Funcs(template.FuncMap{"part": cache.draw})
		for _, folder := range append([]fs.FS{shared}, files...) {
			template.Must(t.ParseFS(folder, "templates/*.html"))
		}
		return t
	}
	return Templates{parsed: sync.OnceValue(parse)}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Render draws a page. If that fails it has sent nothing, so an error page can take its place.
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
	_, _ = body.WriteTo(w) // it fails only if the visitor has gone
	return nil
}
