package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Command is something that a seat can do. Its arguments are a struct, whose tags say all there is to know of each:
//
//	json  its name; without omitempty it is required
//	doc   what it means
//	enum  the words that it can be, with commas between
//	range the least and most of a number, or of a text's characters
//
// Forms, JSON and the OpenAPI description are all read from that one struct.
type Command struct {
	Type, Summary string
	RefereeOnly   bool
	args          reflect.Type
	run           func(*Act, any) error
}

// Define makes a command that any seat can send.
func Define[Args any](name, summary string, run func(*Act, Args) error) Command {
	return Command{Type: name, Summary: summary, args: reflect.TypeFor[Args](), run: func(a *Act, args any) error { return run(a, *args.(*Args)) }}
}

// ForReferee keeps commands for the referee alone.
func ForReferee(commands ...Command) []Command {
	for i := range commands {
		commands[i].RefereeOnly = true
	}
	return commands
}

// An Argument is one field of a command.
type Argument struct {
	Name, Doc string
	Required  bool
	Enum      []string
	Low, High int
	Type      reflect.Type
	index     []int
}

// The bounds of an argument that states none.
const (
	maxNumber = 9999
	maxLine   = 120
	maxList   = 100
)

// Arguments lists the command's fields.
func (c Command) Arguments() (list []Argument) {
	for _, f := range reflect.VisibleFields(c.args) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" {
			continue
		}
		a := Argument{Name: name, Doc: f.Tag.Get("doc"), Required: options == "", High: maxNumber, Type: f.Type, index: f.Index}
		switch element := a.Element(); {
		case element.Kind() == reflect.String:
			a.High = maxLine
		case element.Name() == "ID":
			a.High = 1 << 50
		}
		if enum := f.Tag.Get("enum"); enum != "" {
			a.Enum = strings.Split(enum, ",")
		}
		_, _ = fmt.Sscanf(f.Tag.Get("range"), "%d,%d", &a.Low, &a.High) // most have none
		list = append(list, a)
	}
	return list
}

// Element gives the type of the argument's value, or of each of its values.
func (a Argument) Element() reflect.Type {
	if kind := a.Type.Kind(); kind == reflect.Slice || kind == reflect.Pointer {
		return a.Type.Elem()
	}
	return a.Type
}

// A Request is a command as it was sent.
type Request struct {
	Type string
	Key  string // a request with a key that the seat has used gets the first answer, and does nothing
	Dice []int  // real dice, in the order that they are needed; any more are rolled

	values url.Values
	strict bool // unknown names are refused
}

const maxRealDice = 1000

// FromForm reads a request from a page. A form may serve several commands, so what a command does not know is ignored.
func FromForm(values url.Values) (Request, error) {
	r := Request{Type: values.Get("type"), values: values}
	for word := range strings.FieldsFuncSeq(strings.Join(values["dice"], " "), func(r rune) bool { return strings.ContainsRune(" ,.+", r) }) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return r, refusal.New(refusal.Invalid, "real dice are whole numbers with spaces between, not %q", word)
		}
		if r.Dice = append(r.Dice, face); len(r.Dice) > maxRealDice {
			return r, refusal.New(refusal.Invalid, "one step takes at most %d real dice", maxRealDice)
		}
	}
	return r, nil
}

// FromJSON reads a request such as {"type":"roll","expr":"2d6"}.
func FromJSON(data []byte) (Request, error) {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.UseNumber(); !json.Valid(data) || decoder.Decode(&object) != nil {
		return Request{}, refusal.New(refusal.Invalid, `a command is a JSON object such as {"type":"roll","expr":"2d6"}`)
	}
	values := url.Values{}
	for name, value := range object {
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		for _, v := range list {
			switch v.(type) {
			case nil:
			case string, bool, json.Number:
				values.Add(name, fmt.Sprint(v))
			default:
				return Request{}, refusal.New(refusal.Invalid, "%s holds an object or a nested list, which no command takes", name)
			}
		}
	}
	r, err := FromForm(values)
	r.strict = true
	return r, err
}

// ReadForm reads a form as a command's arguments, for a page that shows what sending it would do.
func ReadForm[Args any](values url.Values) (args Args, err error) {
	read, err := Command{args: reflect.TypeFor[Args]()}.read(Request{values: values})
	if err != nil {
		return args, err
	}
	return *read.(*Args), nil
}

// read gives a pointer to the command's arguments, each within its bounds.
func (c Command) read(r Request) (any, error) {
	args, known := reflect.New(c.args), []string{"type", "dice"}
	for _, a := range c.Arguments() {
		known = append(known, a.Name)
		texts, field := r.values[a.Name], args.Elem().FieldByIndex(a.index)
		if a.Type != reflect.TypeFor[*string]() { // which can be emptied
			texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.TrimSpace(text) == "" })
		}
		switch {
		case len(texts) == 0 && a.Required:
			return nil, fmt.Errorf("%s is missing. %s", a.Name, a.Doc)
		case len(texts) > maxList:
			return nil, fmt.Errorf("%s has more than %d values", a.Name, maxList)
		}
		for _, text := range texts {
			value := reflect.New(a.Element())
			if err := a.parse(text, value.Elem()); err != nil {
				return nil, fmt.Errorf("%s: %w", a.Name, err)
			}
			switch field.Kind() {
			case reflect.Slice:
				field.Set(reflect.Append(field, value.Elem()))
			case reflect.Pointer:
				field.Set(value)
			default:
				field.Set(value.Elem())
			}
		}
	}
	for name := range r.values {
		if r.strict && !slices.Contains(known, name) {
			return nil, fmt.Errorf("%s takes no %q; %s", c.Type, name, source.OneOf(name, known))
		}
	}
	return args.Interface(), nil
}

func (a Argument) parse(text string, into reflect.Value) error {
	if text = strings.TrimSpace(prose.Printable(strings.ToValidUTF8(text, "\uFFFD"))); a.High <= maxLine {
		text = strings.Join(strings.Fields(text), " ")
	}
	if reader, ok := into.Addr().Interface().(interface{ UnmarshalText([]byte) error }); ok {
		return reader.UnmarshalText([]byte(text))
	}
	switch into.Kind() {
	case reflect.Bool:
		on, known := map[string]bool{"true": true, "on": true, "false": false}[text]
		if into.SetBool(on); !known {
			return errors.New("it is true or false")
		}
	case reflect.Int:
		n, err := strconv.Atoi(text)
		if into.SetInt(int64(n)); err != nil || n < a.Low || n > a.High {
			return fmt.Errorf("type a whole number from %d to %d, not %.20q", a.Low, a.High, text)
		}
	default:
		i := slices.IndexFunc(a.Enum, func(word string) bool { return strings.EqualFold(word, text) })
		if n := utf8.RuneCountInString(text); n > a.High {
			return fmt.Errorf("there is room for %d characters, and this has %d", a.High, n)
		} else if a.Enum != nil && i < 0 {
			return fmt.Errorf("%q is not a choice; %s", text, source.OneOf(text, a.Enum))
		} else if i >= 0 {
			text = a.Enum[i]
		}
		into.SetString(text)
	}
	return nil
}

// AllCommands lists the commands of every table, and then the game's own.
func (g *Game) AllCommands() []Command { return slices.Concat(common, g.Commands) }

// IsCommon reports if every table has the command.
func IsCommon(c Command) bool {
	return slices.ContainsFunc(common, func(other Command) bool { return other.Type == c.Type })
}

func (g *Game) command(name string) (Command, error) {
	var names []string
	for _, c := range g.AllCommands() {
		if names = append(names, c.Type); c.Type == name {
			return c, nil
		}
	}
	return Command{}, refusal.New(refusal.Invalid, "there is no command of type %.40q; %s", name, source.OneOf(name, names))
}
