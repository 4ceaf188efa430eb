package form

import (
	"encoding"
	"fmt"
	"reflect"
	"strings"
)

// The bounds of a struct's field that states none.
const (
	maxNumber = 9999
	maxLine   = 120 // a text with room for more can have several lines
)

// Struct makes a form from a struct, with one field for each of its own, or of an embedded struct's, that has a json
// tag. The tags say all there is to know of each:
//
//	json   its name; without omitempty it is required
//	doc    what it means
//	enum   the words that it can be, with commas between
//	range  "least,most" of a number; the most is also that of a text's characters
//
// A field is a bool, an int, a string or a type with an UnmarshalText method. A slice of one takes several values. A
// pointer to one stays nil if it is left out, which tells that apart from a zero.
//
// Struct panics at any other type, and at a range that it cannot read.
func Struct[T any](target *T) []Field {
	value := reflect.ValueOf(target).Elem()
	var fields []Field
	for _, declared := range reflect.VisibleFields(value.Type()) {
		if declared.Tag.Get("json") != "" {
			fields = append(fields, taggedField(declared.Tag, value.FieldByIndex(declared.Index)))
		}
	}
	return fields
}

func taggedField(tag reflect.StructTag, variable reflect.Value) Field {
	name, options, _ := strings.Cut(tag.Get("json"), ",")
	f := Field{
		Label:    name,
		Hint:     tag.Get("doc"),
		Required: options == "",
		High:     maxNumber,
		name:     name,
		variable: variable,
	}
	if f.Type().Kind() == reflect.String {
		f.High = maxLine
	}
	if bounds := tag.Get("range"); bounds != "" {
		_, err := fmt.Sscanf(bounds, "%d,%d", &f.Low, &f.High)
		if err != nil {
			panic(fmt.Sprintf("form: the range of %s is %q, not two numbers", name, bounds))
		}
	}
	if enum := tag.Get("enum"); enum != "" {
		f.Options = strings.Split(enum, ",")
	}
	f.Kind = kindOf(f)
	return f
}

// kindOf gives the kind that suits a field's type, options and bounds.
func kindOf(f Field) Kind {
	t := f.Type()
	isText := t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	switch {
	case isText && f.Options != nil:
		return ChoiceKind
	case isText && f.High <= maxLine:
		return LineKind
	case isText:
		return TextKind
	case t.Kind() == reflect.Int:
		return NumberKind
	case t.Kind() == reflect.Bool:
		return FlagKind
	}
	panic(fmt.Sprintf("form: %s is a %v, which no field can hold", f.Label, t))
}
