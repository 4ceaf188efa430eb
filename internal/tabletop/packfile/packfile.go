// Package packfile reads what every game's pack has in common.
package packfile

import (
	"fmt"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Format is the newest version of the pack format that this program reads.
const Format = 1

// Empty gives a game's pack with nothing in it.
func Empty(rules string) string { return fmt.Sprintf("format: %d\nrules: %s\n", Format, rules) }

// A Layout says how to read the packs of one game.
type Layout struct {
	Rules  string        // the game's id, which is all that the key "rules" can be
	Name   *string       // where the pack's name goes
	Fields source.Fields // the game's own keys
	Finish func()        // runs once every key is read, and so can check the names that they refer to
}

// Read reads a pack. Its error is a [source.Problems].
func Read(file string, data []byte, layout Layout) error {
	report := &source.Report{File: file}
	text, err := source.Decode(data)
	if err != nil {
		report.Add(1, "%v", err)
		return report.Err()
	}
	root, valid := report.YAML(text, 1)
	if !valid {
		return report.Err()
	}
	root.Key = "a pack" // what messages call it

	format := 0
	fields := layout.Fields
	fields["name"] = source.TextInto(layout.Name)
	fields["rules"] = func(v source.Value) { v.Word(layout.Rules) }
	fields["format"] = func(v source.Value) { format = readFormat(v) }
	root.Read(fields)
	if format == 0 {
		report.Add(1, "the pack has no format number; start it with the line format: %d", Format)
	}
	layout.Finish()
	return report.Err()
}

func readFormat(v source.Value) int {
	format := v.Int(1, 9999)
	if format > Format {
		v.Fail("this pack is in format %d, and this Rollbook reads only format %d; get a newer Rollbook",
			format, Format)
	}
	return format
}

// DiceInto gives a field that stores plain dice.
func DiceInto(dst *scene.Dice) func(source.Value) {
	return func(v source.Value) {
		if err := dst.UnmarshalText([]byte(source.Straighten(v.Text()))); err != nil {
			v.Fail("%v", err)
		}
	}
}

// WordInto gives a field that stores one of some words.
func WordInto[T ~string](dst *T, words ...T) func(source.Value) {
	return func(v source.Value) {
		names := make([]string, len(words))
		for i, word := range words {
			names[i] = string(word)
		}
		*dst = T(v.Word(names...))
	}
}

// TextsInto gives a field that stores a list of texts.
func TextsInto(dst *[]string) func(source.Value) {
	return func(v source.Value) { *dst = v.Texts() }
}

// ListInto gives a field that stores a list, and reads each of its entries with read.
func ListInto[List ~[]T, T any](dst *List, read func(source.Value) T) func(source.Value) {
	return func(v source.Value) {
		*dst = nil
		for _, entry := range v.List() {
			*dst = append(*dst, read(entry))
		}
	}
}

// Name reads a name, so that it matches however a word processor has set it.
func Name(v source.Value) string { return source.Straighten(v.Text()) }

// An Entry is anything with a name.
type Entry interface {
	Is(string) bool
	Label() string
}

// ShelfInto gives a field that adds named entries to a shelf. An entry whose name is there already takes the place of
// the old one and keeps its spelling, which sheets may hold. The shelf is copied first, as the built-in pack shares it.
func ShelfInto[T Entry](shelf *scene.Shelf[T], read func(source.Value) T) func(source.Value) {
	*shelf = slices.Clone(*shelf)
	return source.Each(func(v source.Value) {
		v.Key = source.Straighten(v.Key)
		i := shelf.Index(v.Key)
		if i < 0 {
			*shelf = append(*shelf, read(v))
			return
		}
		v.Key = (*shelf)[i].Label()
		(*shelf)[i] = read(v)
	})
}

// ReadNamed reads an entry whose name is its key: its text, and the fields of its own kind.
func ReadNamed(v source.Value, named *scene.Named, fields source.Fields) {
	named.Name = v.Key
	fields["text"] = source.TextInto(&named.Text)
	v.Read(fields)
}

// ReadListed is ReadNamed for an entry of a list, which states its name.
func ReadListed(v source.Value, named *scene.Named, fields source.Fields) {
	fields["name"] = source.TextInto(&named.Name)
	fields["text"] = source.TextInto(&named.Text)
	v.Read(fields)
	if named.Name == "" {
		v.Fail("this has no name; add one such as name: Bite")
	}
}
