// Package playable writes a book as one web page that needs no server. The page holds the reader's own engine and
// pages, built as WebAssembly from package wasm, and a script that hands them the requests a server would get.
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
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

var (
	//go:embed engine
	built embed.FS
	//go:embed shell.js
	shell string
)

// Engine gives the files that go generate had made when this program was built.
func Engine() fs.FS {
	engine, _ := fs.Sub(built, "engine")
	return engine
}

// ErrNoEngine means that the program was built without running go generate first.
var ErrNoEngine = errors.New("this Rollbook was built without the engine that a playable page needs; " +
	"use a release archive, or run these in a clone: go generate ./... && go install ./cmd/rollbook")

// moduleSyntax is removed to join the page's modules into one, since a file on disk cannot import.
var moduleSyntax = regexp.MustCompile(`(?m)^import .*$|^export `)

// policyFormat lets the page run only the script with the given hash, and load nothing.
const policyFormat = "default-src 'none'; script-src 'sha256-%s' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; " +
	"img-src data:; base-uri 'none'"

const pageFormat = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="%s">
<title>%s</title>
<link rel="icon" href="data:image/svg+xml;base64,%s">
<style>%s</style>
<script type="application/json" id="parcel" data-book="%s">%s</script>
<script type="module">%s</script>
</head>
<body><main class="column"><h1>%[2]s</h1><p>Opening the book…</p>` +
	`<noscript><p>It needs JavaScript.</p></noscript></main></body>
</html>
`

// Page gives a book as an HTML file that holds the engine, its scripts and its styles.
func Page(engine fs.FS, e *book.Edition) ([]byte, error) {
	wasm, err := fs.ReadFile(engine, "engine.wasm.gz")
	if err != nil {
		return nil, ErrNoEngine
	}
	runtime, err := fs.ReadFile(engine, "wasm_exec.js")
	if err != nil {
		return nil, ErrNoEngine
	}
	// The book goes as base64, so nothing in it can end the element that holds it.
	parcel, err := json.Marshal(map[string]any{
		"File":   filepath.Base(e.File),
		"Source": e.Source,
		"Files":  e.Files,
		"Engine": wasm,
	})
	if err != nil {
		return nil, err
	}
	modules := static("morph.js", "pages.js", "taps.js", "forms.js", "reading.js") + shell
	script := string(runtime) + moduleSyntax.ReplaceAllString(modules, "")
	hash := sha256.Sum256([]byte(script))
	policy := fmt.Sprintf(policyFormat, base64.StdEncoding.EncodeToString(hash[:]))
	title := html.EscapeString(e.Title)
	icon := base64.StdEncoding.EncodeToString([]byte(static("icon.svg")))
	styles := static("base.css", "reading.css")
	return fmt.Appendf(nil, pageFormat, policy, title, icon, styles, html.EscapeString(e.ID), parcel, script), nil
}

// static joins some of the site's static files.
func static(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		data, _ := page.Static.ReadFile("static/" + name) // they are embedded
		text.Write(data)
	}
	return text.String()
}
