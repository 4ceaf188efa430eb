// Package packfile reads what every game's pack has in common.
package packfile

import (
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Format is the newest version of the pack format that this program reads.
const Format = 1

// Read reads a pack's keys with fields, and then calls finish, which can check the names that they refer to.
// Its error is a [source.Problems].
func Read(file string, data []byte, rules string, name *string, fields source.Fields, finish func()) error {
	report := &source.Report{File: file}
	text, err := source.Decode(data)
	if err != nil {
		report.Add(1, "%v", err)
		return report.Err()
	}
	root, sound := report.YAML(text, 1)
	if root.Key = "a pack"; !sound {
		return report.Err()
	}
	format := 0
	fields["name"], fields["rules"] = source.TextInto(name), func(v source.Value) { v.Word(rules) }
	fields["format"] = func(v source.Value) {
		if format = v.Int(1, 9999); format > Format {
			v.Fail("this pack is in format %d, and this Rollbook reads only format %d; get a newer Rollbook", format, Format)
		}
	}
	if root.Read(fields); format == 0 {
		report.Add(1, "the pack has no format number; start it with the line format: %d", Format)
	}
	finish()
	return report.Err()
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
func TextsInto(dst *[]string) func(source.Value) { return func(v source.Value) { *dst = v.Texts() } }

// Name reads a name, so that it matches however a word processor has set it.
func Name(v source.Value) string { return source.Straighten(v.Text()) }

// An Entry is anything with a name.
type Entry interface {
	Is(string) bool
	Label() string
}

// Shelve gives a field that reads named entries, each in place of any with its name. That keeps its spelling, which sheets
// may hold.
func Shelve[T Entry](shelf *scene.Shelf[T], read func(source.Value) T) func(source.Value) {
	*shelf = slices.Clone(*shelf)
	return source.Each(func(v source.Value) {
		v.Key = source.Straighten(v.Key)
		if i := shelf.Index(v.Key); i >= 0 {
			v.Key = (*shelf)[i].Label()
			(*shelf)[i] = read(v)
		} else {
			*shelf = append(*shelf, read(v))
		}
	})
}

// ReadNamed fills in a name and text, and the fields of their own kind.
func ReadNamed(v source.Value, n *scene.Named, fields source.Fields) {
	n.Name, fields["text"] = v.Key, source.TextInto(&n.Text)
	v.Read(fields)
}

// ReadListed is ReadNamed for an entry of a list, which states its name.
func ReadListed(v source.Value, n *scene.Named, fields source.Fields) {
	fields["name"], fields["text"] = source.TextInto(&n.Name), source.TextInto(&n.Text)
	if v.Read(fields); n.Name == "" {
		v.Fail("this has no name; add one such as name: Bite")
	}
}
