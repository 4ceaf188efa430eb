// Package content holds the files that are built into the program.
package content

import "embed"

// Books holds the sample book and its pictures.
//
//go:embed books
var Books embed.FS

// SampleBook is the sample book's path in Books.
const SampleBook = "books/sample.md"
