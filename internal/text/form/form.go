// Package form describes a form once, for a page to draw and for the terminal to ask. Each field is tied to the
// variable that it shows and fills.
package form

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Kind says how a field is drawn.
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
	Options   []string
	Low, High int // of a number; High is also the most characters in a text
	set       func(string) error
}

// Name is the field's key among a form's values.
func (f Field) Name() string { return strings.ReplaceAll(strings.ToLower(f.Label), " ", "-") }

// Hinted gives the field with a word of help.
func (f Field) Hinted(hint string) Field {
	f.Hint = hint
	return f
}

// Set fills the field's variable from what was typed.
func (f Field) Set(typed string) error {
	if err := f.set(strings.TrimSpace(typed)); err != nil {
		return fmt.Errorf("%s: %w", f.Label, err)
	}
	return nil
}

// Number asks for a whole number. Nothing is 0.
func Number(label string, n *int, low, high int) Field {
	return Field{Label: label, Kind: NumberKind, Value: strconv.Itoa(*n), Low: low, High: high, set: func(typed string) error {
		value, err := strconv.Atoi(source.Straighten(typed))
		if err != nil && typed != "" || value < low || value > high {
			return fmt.Errorf("type a whole number from %d to %d, not %q", low, high, typed)
		}
		*n = value
		return nil
	}}
}

// Line asks for a line of text.
func Line(label string, s *string, limit int) Field {
	f := Text(label, s, limit)
	set := f.set
	f.Kind, f.set = LineKind, func(typed string) error { return set(strings.Join(strings.Fields(typed), " ")) }
	return f
}

// Text asks for any number of lines.
func Text(label string, s *string, limit int) Field {
	return Field{Label: label, Kind: TextKind, Value: *s, High: limit, set: func(typed string) error {
		typed = prose.Printable(typed)
		if n := utf8.RuneCountInString(typed); n > limit {
			return fmt.Errorf("there is room for %d characters, and this has %d", limit, n)
		}
		*s = typed
		return nil
	}}
}

// Choice asks for one of the options, by name.
func Choice[T ~string](label string, chosen *T, options ...T) Field {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = string(o)
	}
	return Field{Label: label, Kind: ChoiceKind, Value: string(*chosen), Options: names, set: func(typed string) error {
		i := slices.IndexFunc(names, func(name string) bool { return source.Fold(name) == source.Fold(typed) })
		if i < 0 {
			return fmt.Errorf("%q is not a choice; %s", typed, source.OneOf(typed, names))
		}
		*chosen = options[i]
		return nil
	}}
}

// Flag asks for yes or no. Nothing is no, as a browser sends nothing for an empty box.
func Flag(label string, on *bool) Field {
	f := Field{Label: label, Kind: FlagKind, Value: "no", Options: []string{"no", "yes"}, set: func(typed string) error {
		*on = slices.Contains([]string{"yes", "y"}, strings.ToLower(typed))
		if !*on && !slices.Contains([]string{"no", "n", ""}, strings.ToLower(typed)) {
			return fmt.Errorf("type yes or no, not %q", typed)
		}
		return nil
	}}
	if *on {
		f.Value = "yes"
	}
	return f
}

// Fill sets every field from values. A field that is left out keeps what it had, unless it is a flag.
func Fill(fields []Field, values url.Values) error {
	for _, f := range fields {
		if values.Has(f.Name()) || f.Kind == FlagKind {
			if err := f.Set(values.Get(f.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

// Keep puts what was typed back into the fields, so that a refused form loses nothing.
func Keep(fields []Field, values url.Values) {
	for i, f := range fields {
		if values.Has(f.Name()) || f.Kind == FlagKind {
			fields[i].Value = values.Get(f.Name())
		}
	}
}
