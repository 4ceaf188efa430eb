package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-yaml/ast"
)

// A Shape says what a [Tree] holds.
type Shape int

// The shapes.
const (
	TextShape Shape = iota
	ListShape
	MapShape
)

// A Tree is a part of a YAML document as plain data, with its keys in the order written. Every plain value is text.
// Its methods give changed copies, so trees can be shared.
type Tree struct {
	Key   string // under which it stands in a map
	Shape Shape
	Text  string
	Parts []Tree // of a list or a map
}

// ParseTree reads YAML. Its error is a [Problems].
func ParseTree(file, text string) (Tree, error) {
	report := &Report{File: file}
	root, _ := report.YAML(text, 1)
	tree := root.tree()
	return tree, report.Err()
}

func (v Value) tree() Tree {
	switch v.node.(type) {
	case *ast.MappingNode:
		tree := Tree{Shape: MapShape}
		for _, entry := range v.Entries() {
			part := entry.tree()
			part.Key = entry.Key
			tree.Parts = append(tree.Parts, part)
		}
		return tree
	case *ast.SequenceNode:
		tree := Tree{Shape: ListShape}
		for _, item := range v.List() {
			tree.Parts = append(tree.Parts, item.tree())
		}
		return tree
	}
	return Tree{Text: v.Text()}
}

// ListOf makes a list.
func ListOf(items ...Tree) Tree { return Tree{Shape: ListShape, Parts: items} }

// IsEmpty reports if there is nothing in the tree.
func (t Tree) IsEmpty() bool { return t.Text == "" && len(t.Parts) == 0 }

// Items gives the items of a list. As with [Value.List], anything else is a list of one.
func (t Tree) Items() []Tree {
	if t.Shape == ListShape || t.IsEmpty() {
		return t.Parts
	}
	t.Key = ""
	return []Tree{t}
}

// Entries gives the values of a map, and nothing for any other shape.
func (t Tree) Entries() []Tree {
	if t.Shape != MapShape {
		return nil
	}
	return t.Parts
}

// FixedKey gives a key as [Fields] spells it.
func FixedKey(key string) string { return wordSeparators.Replace(Fold(key)) }

func (t Tree) index(key string) int {
	key = Fold(key)
	return slices.IndexFunc(t.Entries(), func(part Tree) bool { return Fold(part.Key) == key })
}

// Get finds a value of a map, by its key in any letter case.
func (t Tree) Get(key string) (Tree, bool) {
	if i := t.index(key); i >= 0 {
		return t.Parts[i], true
	}
	return Tree{}, false
}

// At is [Tree.Get] that gives an empty tree for a key that is not there.
func (t Tree) At(key string) Tree {
	value, _ := t.Get(key)
	return value
}

// With gives a map in which a key has a value. A new key comes last.
func (t Tree) With(key string, value Tree) Tree {
	value.Key = key
	changed := Tree{Key: t.Key, Shape: MapShape, Parts: slices.Clone(t.Entries())}
	if i := t.index(key); i >= 0 {
		changed.Parts[i] = value
	} else {
		changed.Parts = append(changed.Parts, value)
	}
	return changed
}

// Without gives a map that lacks a key.
func (t Tree) Without(key string) Tree {
	if i := t.index(key); i >= 0 {
		t.Parts = slices.Concat(t.Parts[:i], t.Parts[i+1:])
	}
	return t
}

// MarshalJSON writes objects, arrays and strings.
func (t Tree) MarshalJSON() ([]byte, error) {
	switch t.Shape {
	case TextShape:
		return json.Marshal(t.Text)
	case ListShape:
		return json.Marshal(append([]Tree{}, t.Parts...))
	}
	var members [][]byte
	for _, part := range t.Parts {
		key, _ := json.Marshal(part.Key) // any text can be written
		value, err := part.MarshalJSON()
		if err != nil {
			return nil, err
		}
		members = append(members, slices.Concat(key, []byte(":"), value))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// UnmarshalJSON reads any JSON. Numbers, true and false become text.
func (t *Tree) UnmarshalJSON(data []byte) (err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	*t, err = decodeTree(decoder, maxNesting)
	return err
}

func decodeTree(decoder *json.Decoder, depthLeft int) (Tree, error) {
	if depthLeft == 0 {
		return Tree{}, errors.New("it is nested too deep")
	}
	first, err := decoder.Token()
	if err != nil || first == nil {
		return Tree{}, err
	}
	opening, opens := first.(json.Delim)
	if !opens {
		return Tree{Text: fmt.Sprint(first)}, nil
	}
	tree := Tree{Shape: ListShape}
	if opening == '{' {
		tree.Shape = MapShape
	}
	for decoder.More() {
		var key json.Token
		if tree.Shape == MapShape {
			key, err = decoder.Token()
			if err != nil {
				return Tree{}, err
			}
		}
		part, err := decodeTree(decoder, depthLeft-1)
		if err != nil {
			return Tree{}, err
		}
		part.Key, _ = key.(string)
		tree.Parts = append(tree.Parts, part)
	}
	_, err = decoder.Token() // the closing bracket
	return tree, err
}
