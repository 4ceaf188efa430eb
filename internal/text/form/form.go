// Package form describes the fields of a form, and reads what was typed into them.
//
// A [Field] says what one value is called, what kind it is and what its bounds are, and is tied to the variable that it
// fills. Pages draw fields, the terminal asks them, and the API's description lists them. There are two ways to get
// some: call [Number], [Line], [Text], [Choice] and [Flag], or let [Struct] make them from a struct's tags. Either way,
// [Field.Set] reads one value, and [Fill] reads a whole form.
package form

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Kind says how a field is drawn and read.
type Kind string

// The kinds of field.
const (
	NumberKind Kind = "number"
	LineKind   Kind = "line"
	TextKind   Kind = "text"
	ChoiceKind Kind = "choice"
	FlagKind   Kind = "flag"
)

// A Field is one question.
type Field struct {
	Label     string
	Kind      Kind
	Value     string // what it holds to begin with
	Hint      string
	Fold      string // the heading under which it is tucked away until it is wanted, or ""
	Options   []string
	Low, High int  // of a number; High is also the most characters in a text
	Required  bool // Fill refuses a form without it

	name     string        // its key among a form's values, if that is not made from the label
	variable reflect.Value // what Set fills
	// prefilled is set if the field is shown with its variable's value, so that a box that comes back blank was emptied
	// on purpose. In any other field, a blank box is one that was left out.
	prefilled bool
}

// Name is the field's key among a form's values.
func (f Field) Name() string {
	if f.name != "" {
		return f.name
	}
	return strings.ReplaceAll(strings.ToLower(f.Label), " ", "-")
}

// Keyed gives the field under a key of its own. That is for a label that a user chose, which could be any other key.
func (f Field) Keyed(key string) Field {
	f.name = key
	return f
}

// Hinted gives the field with a word of help.
func (f Field) Hinted(hint string) Field {
	f.Hint = hint
	return f
}

// Folded gives fields that are seldom needed, tucked away under a heading.
func Folded(heading string, fields ...Field) []Field {
	folded := slices.Clone(fields)
	for i := range folded {
		folded[i].Fold = heading
	}
	return folded
}

// A Group is a run of fields under one heading. Those that are always in view have none.
type Group struct {
	Heading string
	Fields  []Field
}

// Groups splits a form wherever the heading changes. The groups share the form's fields, and do not copy them.
func Groups(fields []Field) (groups []Group) {
	start := 0
	for i, f := range fields {
		if i+1 == len(fields) || fields[i+1].Fold != f.Fold {
			groups = append(groups, Group{Heading: f.Fold, Fields: fields[start : i+1]})
			start = i + 1
		}
	}
	return groups
}

// IsList reports if the field takes any number of values.
func (f Field) IsList() bool { return f.variable.Kind() == reflect.Slice }

// Type gives the Go type of one value of the field.
func (f Field) Type() reflect.Type {
	if f.IsList() || f.variable.Kind() == reflect.Pointer {
		return f.variable.Type().Elem()
	}
	return f.variable.Type()
}

// prefilledField makes a field that shows a value, and fills the variable that pointer points to.
func prefilledField(label string, kind Kind, pointer any, value string) Field {
	return Field{Label: label, Kind: kind, Value: value, variable: reflect.ValueOf(pointer).Elem(), prefilled: true}
}

// Number asks for a whole number. Nothing is 0.
func Number(label string, n *int, low, high int) Field {
	f := prefilledField(label, NumberKind, n, strconv.Itoa(*n))
	f.Low = low
	f.High = high
	return f
}

// Line asks for a line of text.
func Line(label string, s *string, limit int) Field {
	f := prefilledField(label, LineKind, s, *s)
	f.High = limit
	return f
}

// Text asks for any number of lines.
func Text(label string, s *string, limit int) Field {
	f := prefilledField(label, TextKind, s, *s)
	f.High = limit
	return f
}

// Choice asks for one of the options, by name.
func Choice[T ~string](label string, chosen *T, options ...T) Field {
	f := prefilledField(label, ChoiceKind, chosen, string(*chosen))
	f.Options = make([]string, len(options))
	for i, option := range options {
		f.Options[i] = string(option)
	}
	return f
}

// Flag asks for yes or no. Nothing is no, as a browser sends nothing for an empty box.
func Flag(label string, on *bool) Field {
	f := prefilledField(label, FlagKind, on, "no")
	f.Options = []string{"no", "yes"}
	if *on {
		f.Value = "yes"
	}
	return f
}
