//go:build js && wasm

// Command wasm serves the reader's pages for one book, inside a browser. shell.js starts it.
package main

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"syscall/js"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/ui/web/reading"
)

func main() {
	shell := js.Global().Get("rollbook")
	var parcel book.Edition
	err := json.Unmarshal([]byte(shell.Get("book").String()), &parcel)
	openPicture := func(path string) ([]byte, error) { return parcel.Files[path], nil }
	e, faults := systems.All.Load(parcel.File, parcel.Source, openPicture)
	if err := errors.Join(err, faults); err != nil {
		panic(err) // the same code loaded it for export
	}
	notebook := &reader.Notebook{Texts: &reader.Memory{}}
	if kept := shell.Get("leaves"); kept.Truthy() {
		notebook.Texts = browserStore{kept}
	}
	s := site{http.NewServeMux()}
	reading.Single{Notebook: notebook, Edition: func() (*book.Edition, string) { return e, "" }}.Register(s.ServeMux)
	shell.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { args[3].Invoke(s.page(args[0].String(), args[1].String(), args[2].String())) }()
		return nil
	}))
	select {}
}

type site struct{ *http.ServeMux }

func (s site) ask(method, path, body string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	r, err := http.NewRequest(method, path, strings.NewReader(body)) //nolint:noctx // nothing can cancel it
	if err != nil {
		return s.ask(http.MethodGet, "/", "")
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	s.ServeHTTP(answer, r)
	return answer
}

var picture = regexp.MustCompile(`<img src="([^"]*)"`)

// page follows redirects, and gives a page whose links and pictures work from a file.
func (s site) page(method, path, body string) map[string]any {
	answer, redirected := s.ask(method, path, body), false
	for answer.Header().Get("Location") != "" {
		path = answer.Header().Get("Location")
		redirected = true
		answer = s.ask(http.MethodGet, path, "")
	}
	text := picture.ReplaceAllStringFunc(answer.Body.String(), func(tag string) string {
		file := s.ask(http.MethodGet, html.UnescapeString(picture.FindStringSubmatch(tag)[1]), "")
		data := base64.StdEncoding.EncodeToString(file.Body.Bytes())
		return `<img src="data:` + file.Header().Get("Content-Type") + ";base64," + data + `"`
	})
	text = strings.ReplaceAll(text, `href="/`, `href="#/`)
	return map[string]any{"path": path, "redirected": redirected, "html": text}
}

// A browserStore is a [reader.TextStore] that shell.js keeps in the browser.
type browserStore struct{ js.Value }

func (s browserStore) Get(key string) (string, error) { return await(s.Call("get", key)) }

func (s browserStore) Read(prefix string) (found map[string]string, err error) {
	text, err := await(s.Call("read", prefix))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(text), &found)
	return found, err
}

func (s browserStore) Write(changes map[string]string) error {
	text, _ := json.Marshal(changes)
	_, err := await(s.Call("write", string(text)))
	return err
}

func await(promise js.Value) (text string, err error) {
	done := make(chan struct{})
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any {
		text = args[0].String()
		close(done)
		return nil
	})
	broken := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = refusal.NewFault("the browser cannot keep saves: %s", js.Global().Call("String", args[0]).String())
		close(done)
		return nil
	})
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	<-done
	return text, err
}
