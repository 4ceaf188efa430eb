package publish

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-shiori/go-epub"
	"github.com/google/uuid"
)

// perFile keeps an e-reader quick to follow a link.
const perFile = 25

// uuid names the book in every edition.
func (p *Paper) uuid() string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("rollbook:"+p.ID)).String()
}

// EPUB draws the book as EPUB 3.
func (p *Paper) EPUB() ([]byte, error) {
	if err := epub.Use(epub.MemoryFS); err != nil {
		return nil, err
	}
	e, err := epub.NewEpub(p.Title)
	if err != nil {
		return nil, err
	}
	e.SetIdentifier("urn:uuid:" + p.uuid())
	e.SetLang(p.Lang())
	if p.Author != "" {
		e.SetAuthor(p.Author)
	}
	if p.Blurb != "" {
		e.SetDescription(p.Blurb)
	}
	css, err := e.AddCSS("data:text/css;base64,"+base64.StdEncoding.EncodeToString([]byte(styleSheet)), "book.css")
	sources, files := map[string]string{}, map[string]string{}
	for i, path := range slices.Sorted(maps.Keys(p.Pictures)) {
		source, failure := e.AddImage(p.Pictures[path].URL(), fmt.Sprint("picture", i, ".", p.Pictures[path].Type))
		sources[path], err = source, errors.Join(err, failure)
	}
	for i, passage := range p.Passages {
		files[passage.Label] = fmt.Sprint("sections", i/perFile, ".xhtml")
	}
	add := func(title, file string, write func(*markup)) {
		w := &markup{href: func(label string) string { return files[label] + "#s" + label }, src: func(path string) string { return sources[path] }}
		write(w)
		_, failure := e.AddSection(w.String(), title, file, css)
		err = errors.Join(err, failure)
	}
	add(p.Title, "title.xhtml", func(w *markup) { w.title(p) })
	for _, passage := range p.Front() {
		add(passage.Title, passage.Key+".xhtml", func(w *markup) { w.passages([]*Passage{passage}) })
	}
	for some := range slices.Chunk(p.Passages, perFile) {
		add("Sections "+some[0].Label+" to "+some[len(some)-1].Label, files[some[0].Label], func(w *markup) { w.passages(some) })
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	_, err = e.WriteTo(&out)
	return out.Bytes(), err
}
