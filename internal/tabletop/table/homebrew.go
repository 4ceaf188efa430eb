package table

// What the referee writes in forms goes into the table's own pack, which is YAML like any other. An edit replaces one
// entry in it and reads the stack again, so every check is that of the game's reader. The reader gives lines, and each
// line of the own pack holds one value, which is how a fault finds its way back to its field.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// An Edit is an entry for the table's own pack, or a numbered part of one. The number after the last adds a part.
type Edit struct {
	Address
	Body source.Tree
	// Was is the name that the entry had, if it is being renamed. The new name must then be free.
	Was string
	// IsNew refuses the edit if it would replace anything.
	IsNew bool
	// Plain are entries that the body names, and that are added along with it.
	Plain []packfile.Plain
	// EmptyParts is how many empty parts are added after the last, for a part that names them.
	EmptyParts int
}

// A Fault is something that is wrong with an [Edit].
type Fault struct {
	Field   string `json:"field"` // the path in its body, such as "attacks.0.damage", or "" for the whole
	Message string `json:"message"`
}

func (f Fault) String() string {
	if f.Field == "" || f.Field == NameField {
		return f.Message
	}
	return f.Field + ": " + f.Message
}

// Faults is the error of an edit that the game's reader refuses.
type Faults []Fault

func (faults Faults) Error() string {
	var lines []string
	for _, fault := range faults {
		lines = append(lines, fault.String())
	}
	return strings.Join(lines, "\n")
}

// NameField stands for an entry's name in a [Fault].
const NameField = "(name)"

func nameFault(format string, args ...any) error {
	return refusal.Mark(Faults{{Field: NameField, Message: fmt.Sprintf(format, args...)}})
}

// Write puts an entry in the table's own pack, where it replaces any of that name in a lower one.
func (p Place) Write(ctx context.Context, edit Edit) error {
	return p.changeStack(ctx, nil, func(o *openStack) (stackChange, error) {
		change, err := o.withPlain(edit.Plain).write(edit)
		for _, plain := range edit.Plain {
			change.note += fmt.Sprintf(" It adds %v.", plain)
		}
		return change, err
	})
}

// withPlain gives the stack with more entries in its own pack. It replaces none, and is not yet read by the game.
func (o *openStack) withPlain(entries []packfile.Plain) *openStack {
	if len(entries) == 0 {
		return o
	}
	own := o.own()
	for _, plain := range entries {
		if _, err := o.find(packfile.Kind{Key: plain.Key()}, plain.Name); err != nil {
			own = own.With(plain.Key(), own.At(plain.Key()).With(plain.Name, source.Tree{Shape: source.MapShape}))
		}
	}
	stack := o.Stack
	stack.Own, _ = own.YAML()
	return o.game.open(stack)
}

// emptyPart keeps the number of a part that is not written.
func emptyPart() source.Tree { return source.Tree{}.With("name", source.Tree{Text: "Empty"}) }

func (o *openStack) write(edit Edit) (stackChange, error) {
	kind, err := o.game.Kind(edit.Kind)
	if err != nil {
		return stackChange{}, err
	}
	if edit.No != 0 {
		return o.writePart(kind, edit)
	}
	name, err := cleanName(source.Straighten(edit.Name))
	if err != nil {
		return stackChange{}, nameFault("%v", err)
	}
	isRenamed := edit.Was != "" && source.Fold(edit.Was) != source.Fold(name)
	if _, err := o.find(kind, name); err == nil && (edit.IsNew || isRenamed) {
		return stackChange{}, nameFault("the %s %s is there already; choose another name", kind.One, name)
	}
	entries := o.own().At(kind.Key)
	if isRenamed {
		entries = entries.Without(edit.Was)
	}
	note := fmt.Sprintf("The %s %s is in the table's own pack.", kind.One, name)
	return o.changeOwn(kind, entries.With(name, edit.Body), source.Path{kind.Key, name}, note)
}

// writePart copies the whole entry to the own pack, with one part changed or added.
func (o *openStack) writePart(kind packfile.Kind, edit Edit) (stackChange, error) {
	entry, err := o.find(kind, edit.Name)
	if err != nil {
		return stackChange{}, err
	}
	parts, err := numberedParts(kind, entry, edit.No, 1)
	if err != nil {
		return stackChange{}, err
	}
	switch {
	case edit.No > len(parts):
		parts = append(parts, edit.Body)
	case edit.IsNew:
		const message = "%s has a %s %d already"
		return stackChange{}, refusal.New(refusal.Conflict, message, entry.Name, kind.Numbered.One, edit.No)
	default:
		parts[edit.No-1] = edit.Body
	}
	edited := source.Path{kind.Key, entry.Name, kind.Numbered.Key, strconv.Itoa(edit.No - 1)}
	note := fmt.Sprintf("%s has a new text for %s %d.", entry.Name, kind.Numbered.One, edit.No)
	for range edit.EmptyParts {
		parts = append(parts, emptyPart())
		note += fmt.Sprintf(" It adds an empty %s %d.", kind.Numbered.One, len(parts))
	}
	return o.changeOwn(kind, o.withParts(kind, entry, parts), edited, note)
}

// withParts gives the own pack's entries of a kind, with one that has these numbered parts.
func (o *openStack) withParts(kind packfile.Kind, entry Written, parts []source.Tree) source.Tree {
	return o.own().At(kind.Key).With(entry.Name, entry.Body.With(kind.Numbered.Key, source.ListOf(parts...)))
}

// Erase takes an entry out of the table's own pack, so that one of that name in a lower pack is in force again. Of the
// numbered parts it removes only the last, and empties any other, since exits and the state refer to their numbers.
func (p Place) Erase(ctx context.Context, at Address) error {
	return p.changeStack(ctx, nil, func(o *openStack) (stackChange, error) {
		kind, err := o.game.Kind(at.Kind)
		if err != nil {
			return stackChange{}, err
		}
		entry, err := o.find(kind, at.Name)
		if err != nil {
			return stackChange{}, err
		}
		if at.No != 0 {
			return o.erasePart(kind, entry, at.No)
		}
		if !entry.IsOwn() {
			const message = "%s is in the pack %s, and only what is in the table's own pack can be removed"
			return stackChange{}, refusal.New(refusal.Invalid, message, entry.Name, entry.Pack)
		}
		note := fmt.Sprintf("The %s %s is out of the table's own pack.", kind.One, entry.Name)
		return explainBreak(o.changeOwn(kind, o.own().At(kind.Key).Without(entry.Name), nil, note))
	})
}

func (o *openStack) erasePart(kind packfile.Kind, entry Written, no int) (stackChange, error) {
	parts, err := numberedParts(kind, entry, no, 0)
	if err != nil {
		return stackChange{}, err
	}
	if no == len(parts) {
		parts = parts[:no-1]
	} else {
		parts[no-1] = emptyPart()
	}
	note := fmt.Sprintf("%s loses %s %d.", entry.Name, kind.Numbered.One, no)
	return explainBreak(o.changeOwn(kind, o.withParts(kind, entry, parts), nil, note))
}

func (o *openStack) own() source.Tree {
	layers := o.layers()
	return layers[len(layers)-1].tree
}

// changeOwn gives the own pack other entries of a kind. Problems under the edited path become [Faults] of its fields.
func (o *openStack) changeOwn(
	kind packfile.Kind, entries source.Tree, edited source.Path, note string,
) (stackChange, error) {
	own := o.own().With(kind.Key, entries)
	if entries.IsEmpty() {
		own = own.Without(kind.Key)
	}
	text, paths := own.YAML()
	stack := o.Stack
	stack.Own = text
	change, err := o.changeTo(stack, note)
	problems, hasLines := errors.AsType[source.Problems](err)
	if !hasLines {
		return change, err
	}
	var faults Faults
	for _, problem := range problems {
		faults = append(faults, faultOf(problem, paths[min(problem.Line, len(paths))-1], edited))
	}
	return change, refusal.Mark(faults)
}

// faultOf places a problem with the value at a path: in a field of the edited entry, or else in another entry.
func faultOf(problem source.Problem, path, edited source.Path) Fault {
	if len(edited) > 0 && len(path) >= len(edited) && slices.Equal(path[:len(edited)], edited) {
		return Fault{Field: strings.Join(path[len(edited):], "."), Message: problem.Message}
	}
	if len(path) > 1 {
		problem.Message = "in " + path[1] + ", " + problem.Message
	}
	return Fault{Message: problem.String()}
}

var homebrewCommands = ForReferee(
	Define("keep", "Add an entry, such as a monster that was made up on the spot, to the table's own pack.", keepEntry),
)

type keepArgs struct {
	Kind string `json:"kind" doc:"A key of a pack, such as monsters."`
	Name string `json:"name"`
	YAML string `json:"yaml" range:"0,50000" doc:"The body of the entry."`
}

func keepEntry(s *step, args keepArgs) error {
	body, err := source.ParseTree("yaml", args.YAML)
	if err != nil {
		return err
	}
	change, err := s.stack.write(Edit{Address: Address{Kind: args.Kind, Name: args.Name}, Body: body, IsNew: true})
	if err != nil {
		return err
	}
	s.applyStack(change)
	return nil
}
