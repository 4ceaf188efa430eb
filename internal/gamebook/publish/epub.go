package publish

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	"github.com/go-shiori/go-epub"
	"github.com/google/uuid"
)

// passagesPerFile keeps an EPUB's files small, so that an e-reader is quick to follow a link.
const passagesPerFile = 25

// uuid identifies the book, and is the same for every edition of it.
func (p *Paper) uuid() string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("rollbook:"+p.ID)).String()
}

// An epubWriter adds a book's files to an EPUB.
type epubWriter struct {
	epub         *epub.Epub
	paper        *Paper
	styleSheet   string            // its path in the EPUB
	picturePaths map[string]string // in the EPUB, by the path in the book
	passageFiles map[string]string // by label
}

// EPUB draws the book as EPUB 3.
func (p *Paper) EPUB() ([]byte, error) {
	e, err := p.emptyEPUB()
	if err != nil {
		return nil, err
	}
	w := &epubWriter{epub: e, paper: p, picturePaths: map[string]string{}, passageFiles: map[string]string{}}
	if err := w.addResources(); err != nil {
		return nil, err
	}
	if err := w.addText(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	_, err = e.WriteTo(&out)
	return out.Bytes(), err
}

// emptyEPUB gives an EPUB that has only the book's metadata.
func (p *Paper) emptyEPUB() (*epub.Epub, error) {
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
	return e, nil
}

// addResources adds the style sheet and the pictures. The library takes them only as addresses, so they are data URLs.
func (w *epubWriter) addResources() error {
	address := "data:text/css;base64," + base64.StdEncoding.EncodeToString([]byte(styleSheet))
	var err error
	w.styleSheet, err = w.epub.AddCSS(address, "book.css")
	if err != nil {
		return err
	}
	for i, path := range slices.Sorted(maps.Keys(w.paper.Pictures)) {
		picture := w.paper.Pictures[path]
		w.picturePaths[path], err = w.epub.AddImage(picture.URL(), fmt.Sprintf("picture%d.%s", i, picture.Type))
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *epubWriter) addText() error {
	for i, passage := range w.paper.Passages {
		w.passageFiles[passage.Label] = fmt.Sprintf("sections%d.xhtml", i/passagesPerFile)
	}
	titlePage := w.newHTMLWriter()
	titlePage.title(w.paper)
	if _, err := w.epub.AddSection(titlePage.out.String(), w.paper.Title, "title.xhtml", w.styleSheet); err != nil {
		return err
	}
	for _, passage := range w.paper.Front() {
		if err := w.addPassages(passage.Title, passage.Key+".xhtml", passage); err != nil {
			return err
		}
	}
	for passages := range slices.Chunk(w.paper.Passages, passagesPerFile) {
		first := passages[0].Label
		last := passages[len(passages)-1].Label
		if err := w.addPassages("Sections "+first+" to "+last, w.passageFiles[first], passages...); err != nil {
			return err
		}
	}
	return nil
}

// addPassages adds one file, under a title in the table of contents.
func (w *epubWriter) addPassages(title, file string, passages ...*Passage) error {
	page := w.newHTMLWriter()
	page.passages(passages)
	_, err := w.epub.AddSection(page.out.String(), title, file, w.styleSheet)
	return err
}

func (w *epubWriter) newHTMLWriter() *htmlWriter {
	return &htmlWriter{
		passageURL: func(label string) string { return w.passageFiles[label] + "#s" + label },
		pictureURL: func(path string) string { return w.picturePaths[path] },
	}
}
