package packfile

import (
	"strings"

	"github.com/rollbook/rollbook/internal/text/source"
)

// A Kind is a sort of named entry in a pack, such as monsters, with the fields of its form. It only says how to ask for
// each key. What a key may hold is for the pack's reader to say.
type Kind struct {
	Key    string  `json:"key"`
	One    string  `json:"one"`  // the word for one, such as "monster"
	Many   string  `json:"many"` // the heading for all
	Fields []Field `json:"fields"`
	// NameLabel and NameHint ask for an entry's name, where that is not an ordinary one.
	NameLabel string `json:"nameLabel,omitempty"`
	NameHint  string `json:"nameHint,omitempty"`
	// IsList says that an entry has no keys: it is the list that its one field asks for.
	IsList bool `json:"isList,omitempty"`
	// Numbered is a list in the entry whose rows each have a form of their own, as a dungeon's rooms do.
	Numbered *Field `json:"numbered,omitempty"`
}

// An Input is a way to ask for a value.
type Input string

// The inputs.
const (
	LineInput   Input = "line"   // a few words, a number or dice
	TextInput   Input = "text"   // paragraphs
	FlagInput   Input = "flag"   // true, or left out
	ChoiceInput Input = "choice" // one of the options
	TicksInput  Input = "ticks"  // a list of some of the options
	LinesInput  Input = "lines"  // a list of texts
	PairsInput  Input = "pairs"  // a map of names to plain values
	GroupInput  Input = "group"  // a map with fields of its own
	RowsInput   Input = "rows"   // a list of such maps
)

// A Field is one key of an entry.
type Field struct {
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Input   Input    `json:"input"`
	Hint    string   `json:"hint,omitempty"`
	Options []string `json:"options,omitempty"`
	NamesOf string   `json:"namesOf,omitempty"` // the key of the kind whose names it holds
	One     string   `json:"one,omitempty"`     // the word for one of its rows
	Fields  []Field  `json:"fields,omitempty"`
	Folded  string   `json:"folded,omitempty"` // the heading under which a form folds it away
	// HoldsParts says that its lines are the numbers of the entry's numbered parts, as a room's exits are.
	HoldsParts bool `json:"holdsParts,omitempty"`
}

func newField(input Input, key, hint string) Field {
	return Field{Key: key, Label: strings.ToUpper(key[:1]) + key[1:], Input: input, Hint: hint}
}

// Line asks for a few words, a number or dice.
func Line(key, hint string) Field { return newField(LineInput, key, hint) }

// Text asks for paragraphs.
func Text(key, hint string) Field { return newField(TextInput, key, hint) }

// Flag asks if something is true.
func Flag(key, hint string) Field { return newField(FlagInput, key, hint) }

// Lines asks for a list of texts.
func Lines(key, hint string) Field { return newField(LinesInput, key, hint) }

// PartNumbers asks for a list of the numbers of an entry's parts.
func PartNumbers(key, hint string) Field {
	field := Lines(key, hint)
	field.HoldsParts = true
	return field
}

// Pairs asks for names, each with a value.
func Pairs(key, hint string) Field { return newField(PairsInput, key, hint) }

// Choice asks for one of some words.
func Choice[T ~string](key, hint string, options ...T) Field {
	field := newField(ChoiceInput, key, hint)
	for _, option := range options {
		field.Options = append(field.Options, string(option))
	}
	return field
}

// Ticks asks for any of some words.
func Ticks[T ~string](key, hint string, options ...T) Field {
	field := Choice(key, hint, options...)
	field.Input = TicksInput
	return field
}

// Group asks for a map.
func Group(key, hint string, fields ...Field) Field {
	field := newField(GroupInput, key, hint)
	field.Fields = fields
	return field
}

// Rows asks for a list of maps. one is the word for one of them.
func Rows(key, one string, fields ...Field) Field {
	field := newField(RowsInput, key, "")
	field.One = one
	field.Fields = fields
	return field
}

// Called gives the field a label other than its key.
func (f Field) Called(label string) Field {
	f.Label = label
	return f
}

// Naming says that the field holds names of a kind, which a form then suggests.
func (f Field) Naming(kind string) Field {
	f.NamesOf = kind
	return f
}

// Folded puts fields that are seldom needed under a heading.
func Folded(heading string, fields ...Field) []Field {
	var folded []Field
	for _, field := range fields {
		field.Folded = heading
		folded = append(folded, field)
	}
	return folded
}

// PictureNames lists the pictures that a pack, or a part of one, names.
func PictureNames(tree source.Tree) (names []string) {
	if source.FixedKey(tree.Key) == "picture" && tree.Text != "" {
		names = append(names, tree.Text)
	}
	for _, part := range tree.Parts {
		names = append(names, PictureNames(part)...)
	}
	return names
}
