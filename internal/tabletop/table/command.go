package table

import (
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/source"
)

// A Command is something that a seat can do to a T, which for a game's commands is an [Act].
type Command[T any] struct {
	CommandInfo
	run func(T, Request) error
}

// A CommandInfo describes a command.
type CommandInfo struct {
	Type, Summary string
	RefereeOnly   bool
	Common        bool         // every table has it, whatever its game
	Fields        []form.Field // its arguments
}

// Define makes a command that any seat can send. Its arguments are a struct with the tags of [form.Struct], from which
// forms, JSON and the OpenAPI description are all read.
func Define[T, Args any](name, summary string, run func(T, Args) error) Command[T] {
	return Command[T]{
		CommandInfo: CommandInfo{Type: name, Summary: summary, Fields: argumentFields(new(Args))},
		run: func(target T, r Request) error {
			args, err := readArguments[Args](r)
			if err != nil {
				return err
			}
			return run(target, args)
		},
	}
}

// ForReferee keeps commands for the referee alone.
func ForReferee[T any](commands ...Command[T]) []Command[T] {
	for i := range commands {
		commands[i].RefereeOnly = true
	}
	return commands
}

// runCommand runs the command that a request names. The caller has checked that the sender may.
func runCommand[T any](commands []Command[T], target T, r Request) error {
	for _, command := range commands {
		if command.Type == r.Type {
			return command.run(target, r)
		}
	}
	return fmt.Errorf("there is no command of type %.40q", r.Type)
}

// maxID is above any id that a table can reach, and is still exact as a number in JavaScript.
const maxID = 1 << 50

// argumentFields gives the fields that fill a command's arguments.
func argumentFields[Args any](args *Args) []form.Field {
	fields := form.Struct(args)
	for i, field := range fields {
		if field.Type() == reflect.TypeFor[scene.ID]() {
			fields[i].High = maxID
		}
	}
	return fields
}

// ReadForm reads a form as a command's arguments, for a page that shows what sending it would do.
func ReadForm[Args any](values url.Values) (Args, error) {
	return readArguments[Args](Request{values: values})
}

// readArguments gives a request's arguments, each within its bounds, or else none.
func readArguments[Args any](r Request) (Args, error) {
	var args, none Args
	fields := argumentFields(&args)
	if err := form.Fill(fields, r.values); err != nil {
		return none, err
	}
	if r.strict {
		if err := refuseUnknownNames(r, fields); err != nil {
			return none, err
		}
	}
	return args, nil
}

func refuseUnknownNames(r Request, fields []form.Field) error {
	known := []string{"type", "dice"}
	for _, field := range fields {
		known = append(known, field.Name())
	}
	for _, name := range slices.Sorted(maps.Keys(r.values)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s takes no %q; %s", r.Type, name, source.OneOf(name, known))
		}
	}
	return nil
}
