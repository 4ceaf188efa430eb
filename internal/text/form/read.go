package form

import (
	"encoding"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// maxValues is the most values that a form can hold for one field.
const maxValues = 100

// Fill sets every field from values, and stops at the first that is refused. A field that is left out keeps what it
// had, unless it is a [Flag].
func Fill(fields []Field, values url.Values) error {
	for _, f := range fields {
		texts := f.textsIn(values)
		if len(texts) == 0 && f.Required {
			return fmt.Errorf("%s is missing. %s", f.Label, f.Hint)
		}
		if len(texts) > maxValues {
			return fmt.Errorf("%s has more than %d values", f.Label, maxValues)
		}
		for _, text := range texts {
			if err := f.Set(text); err != nil {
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

// textsIn gives what a form's values hold for the field, or nothing if it was left out.
func (f Field) textsIn(values url.Values) []string {
	name := f.Name()
	if f.prefilled {
		if values.Has(name) || f.Kind == FlagKind {
			return []string{values.Get(name)}
		}
		return nil
	}
	canBeEmptied := f.variable.Type() == reflect.TypeFor[*string]()
	var texts []string
	for _, text := range values[name] {
		if canBeEmptied || Clean(text) != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Clean gives typed text as valid UTF-8, with no control characters but line ends and tabs, and no space around it.
func Clean(typed string) string {
	return strings.TrimSpace(prose.Printable(strings.ToValidUTF8(typed, "\uFFFD")))
}

// CleanLine is [Clean] for one line: each run of white space becomes one space.
func CleanLine(typed string) string {
	return strings.Join(strings.Fields(Clean(typed)), " ")
}

// Set fills the field's variable from what was typed, or adds to it if it is a list. If the value is refused, the
// variable stays as it was.
func (f Field) Set(typed string) error {
	pointer := reflect.New(f.Type())
	if err := f.read(typed, pointer.Elem()); err != nil {
		return fmt.Errorf("%s: %w", f.Label, err)
	}
	switch f.variable.Kind() {
	case reflect.Slice:
		f.variable.Set(reflect.Append(f.variable, pointer.Elem()))
	case reflect.Pointer:
		f.variable.Set(pointer)
	default:
		f.variable.Set(pointer.Elem())
	}
	return nil
}

// read checks what was typed against the field's kind and bounds, and stores it in a value of the field's type.
func (f Field) read(typed string, into reflect.Value) error {
	switch f.Kind {
	case NumberKind:
		return f.readNumber(CleanLine(typed), into)
	case FlagKind:
		return f.readFlag(CleanLine(typed), into)
	case ChoiceKind:
		return f.readChoice(CleanLine(typed), into)
	case LineKind:
		return f.readText(CleanLine(typed), into)
	default:
		return f.readText(Clean(typed), into)
	}
}

func (f Field) readNumber(text string, into reflect.Value) error {
	n, err := strconv.Atoi(source.Straighten(text))
	isNumber := err == nil || text == ""
	if !isNumber || n < f.Low || n > f.High {
		return fmt.Errorf("type a whole number from %d to %d, not %.20q", f.Low, f.High, text)
	}
	into.SetInt(int64(n))
	return nil
}

// readFlag takes the words that people type, those of JSON, and the "on" of a ticked box.
func (f Field) readFlag(text string, into reflect.Value) error {
	switch strings.ToLower(text) {
	case "yes", "y", "true", "on":
		into.SetBool(true)
		return nil
	case "no", "n", "false", "":
		into.SetBool(false)
		return nil
	}
	if f.Options == nil { // it is not put to a person as a question
		return errors.New("it is true or false")
	}
	return fmt.Errorf("type yes or no, not %q", text)
}

// readChoice stores the option as the field spells it.
func (f Field) readChoice(text string, into reflect.Value) error {
	if f.High > 0 {
		if err := f.checkLength(text); err != nil {
			return err
		}
	}
	folded := source.Fold(text)
	for _, option := range f.Options {
		if source.Fold(option) == folded {
			into.SetString(option)
			return nil
		}
	}
	return fmt.Errorf("%q is not a choice; %s", text, source.OneOf(text, f.Options))
}

func (f Field) readText(text string, into reflect.Value) error {
	if err := f.checkLength(text); err != nil {
		return err
	}
	if parser, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return parser.UnmarshalText([]byte(text))
	}
	into.SetString(text)
	return nil
}

func (f Field) checkLength(text string) error {
	length := utf8.RuneCountInString(text)
	if length > f.High {
		return fmt.Errorf("there is room for %d characters, and this has %d", f.High, length)
	}
	return nil
}
