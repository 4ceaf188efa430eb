// Package content holds the books and packs that are built into the program.
package content

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"sync"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/systems"
)

//go:embed books
var books embed.FS

//go:embed packs
var packs embed.FS

// Pack gives a game's built-in pack.
func Pack(game string) []byte {
	text, _ := packs.ReadFile("packs/" + game + ".yaml")
	return text
}

// Starter gives a short book for an author to start from. Its title is written as YAML.
func Starter(title string) []byte {
	text, _ := books.ReadFile("books/starter.md")
	return bytes.Replace(text, []byte("My Book"), []byte(title), 1)
}

// SampleID is the sample book's id.
const SampleID = "sample"

// Sample gives the sample book.
var Sample = sync.OnceValue(func() *book.Edition {
	open := func(path string) ([]byte, error) { return books.ReadFile("books/" + path) }
	text, _ := open("sample.md")
	e, err := systems.All.Load("sample.md", text, open)
	if err != nil {
		panic(err) // the tests play it
	}
	return e
})

// PackPictures gives the pictures of a game's built-in pack, by their files' names.
func PackPictures(game string) map[string][]byte {
	pictures := map[string][]byte{}
	paths, _ := fs.Glob(packs, "packs/"+game+"/*") // the pattern is sound
	for _, name := range paths {
		pictures[path.Base(name)], _ = packs.ReadFile(name) // it is embedded
	}
	return pictures
}
