// Package playable writes a book as one web page that needs no server. The page holds the reader's own engine and pages,
// built as WebAssembly from package wasm, and a script that hands them the requests a server would get.
package playable

//go:generate go run ./build engine

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"path/filepath"
	"regexp"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

var (
	//go:embed engine
	built embed.FS
	//go:embed shell.js
	shell string
)

// Engine gives what go generate had built when this program was.
func Engine() fs.FS {
	engine, _ := fs.Sub(built, "engine")
	return engine
}

// ErrNoEngine is the answer of a program that was built without it.
var ErrNoEngine = errors.New("this Rollbook was built without the engine that a playable page needs; use a release archive, " +
	"or run these in a clone: go generate ./... && go install ./cmd/rollbook")

// The page's modules become one, since a file on disk cannot import.
var modular = regexp.MustCompile(`(?m)^import .*$|^export `)

// Page gives the page.
func Page(engine fs.FS, e *book.Edition) ([]byte, error) {
	wasm, err := fs.ReadFile(engine, "engine.wasm.gz")
	runtime, missing := fs.ReadFile(engine, "wasm_exec.js")
	if err != nil || missing != nil {
		return nil, ErrNoEngine
	}
	static := func(names ...string) (all string) {
		for _, name := range names {
			data, _ := page.Static.ReadFile("static/" + name)
			all += string(data)
		}
		return all
	}
	script := string(runtime) + modular.ReplaceAllString(static("morph.js", "forms.js", "reading.js")+shell, "")
	hash := sha256.Sum256([]byte(script))
	// The book goes as base64, so nothing in it can end the element that holds it.
	parcel, _ := json.Marshal(map[string]any{"File": filepath.Base(e.File), "Source": e.Source, "Files": e.Files, "Engine": wasm})
	return fmt.Appendf(nil, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-%s' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'">
<title>%s</title>
<link rel="icon" href="data:image/svg+xml;base64,%s">
<style>%s</style>
<script type="application/json" id="parcel" data-book="%s">%s</script>
<script type="module">%s</script>
</head>
<body><main class="column"><h1>%[2]s</h1><p>Opening the book…</p><noscript><p>It needs JavaScript.</p></noscript></main></body>
</html>
`, base64.StdEncoding.EncodeToString(hash[:]), html.EscapeString(e.Title), base64.StdEncoding.EncodeToString([]byte(static("icon.svg"))),
		static("base.css", "reading.css"), html.EscapeString(e.ID), parcel, script), nil
}
