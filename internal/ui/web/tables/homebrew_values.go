package tables

// An entry of a pack is a tree, and a form is a flat set of named values. This file turns each into the other.
//
// A control is named by its path, such as "f.attacks.2.damage". A list of rows has a value for each row, which is that
// row's step in the path; so a row is added or removed without renaming the others. Whatever the fields cannot show is
// kept as YAML in a control beside them, so no key is ever dropped.

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/source"
)

const (
	bodyControl = "f"     // starts the name of every control of the entry's body
	otherKeys   = "other" // ends the name of the control for the keys that no field shows
)

// fillMap sets the controls under a name from a map.
func fillMap(values url.Values, name string, fields []packfile.Field, tree source.Tree) {
	var others source.Tree
	for _, part := range tree.Entries() {
		key := source.FixedKey(part.Key)
		i := slices.IndexFunc(fields, func(field packfile.Field) bool { return field.Key == key })
		if i < 0 || !fill(values, name+"."+key, fields[i], part) {
			others = others.With(part.Key, part)
		}
	}
	text, _ := others.YAML()
	values.Set(name+"."+otherKeys, text)
}

// fill sets a field's controls, and reports if they can show the value as it is written.
func fill(values url.Values, name string, field packfile.Field, tree source.Tree) bool {
	isNoMap := func(t source.Tree) bool { return t.Shape != source.MapShape && !t.IsEmpty() }
	switch field.Input {
	case packfile.GroupInput:
		fillMap(values, name, field.Fields, tree)
		return !isNoMap(tree)
	case packfile.RowsInput:
		if slices.ContainsFunc(tree.Items(), isNoMap) {
			return false
		}
		for _, row := range tree.Items() {
			fillMap(values, addRow(values, name), field.Fields, row)
		}
		return true
	}
	texts, fits := plainTexts(field, tree)
	if fits {
		values[name] = texts
	}
	return fits
}

// plainTexts gives the values of a control that has no fields inside it, and reports if those say all of the tree.
func plainTexts(field packfile.Field, tree source.Tree) ([]string, bool) {
	if field.Input == packfile.TextInput && tree.Shape == source.TextShape {
		return []string{tree.Text}, true
	}
	isPairs := field.Input == packfile.PairsInput
	items := tree.Items()
	if isPairs {
		items = tree.Entries()
	}
	var lines []string
	for _, item := range items {
		if item.Shape != source.TextShape || strings.Contains(item.Text, "\n") {
			return nil, false
		}
		if isPairs {
			item.Text = item.Key + ": " + item.Text
		}
		lines = append(lines, asOption(field, item.Text))
	}
	switch field.Input {
	case packfile.TicksInput:
		return lines, true
	case packfile.TextInput, packfile.LinesInput, packfile.PairsInput:
		return []string{strings.Join(lines, "\n")}, true
	}
	if tree.Shape == source.ListShape { // YAML takes a bare [sum] for a list
		return []string{"[" + strings.Join(lines, " ") + "]"}, true
	}
	return lines, true
}

// asOption spells a word as the field's options do.
func asOption(field packfile.Field, word string) string {
	folded := source.Fold(word)
	if field.Input == packfile.FlagInput || slices.Contains(field.Options, "yes") {
		if folded == "true" || folded == "yes" {
			return "yes"
		}
		return "no"
	}
	for _, option := range field.Options {
		if source.Fold(option) == folded {
			return option
		}
	}
	return word
}

// rowNames gives the names under which a list's rows have their controls.
func rowNames(values url.Values, list string) (names []string) {
	for _, step := range values[list] {
		if name := list + "." + step; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// addRow adds an empty row to a list, and gives its name.
func addRow(values url.Values, list string) string {
	next := 0
	for _, step := range values[list] {
		next = max(next, numberOr(step, 0)+1)
	}
	values.Add(list, strconv.Itoa(next))
	return list + "." + strconv.Itoa(next)
}

// removeRow takes a row out of its list, and gives the list's name.
func removeRow(values url.Values, row string) string {
	list := parentName(row)
	values[list] = slices.DeleteFunc(values[list], func(step string) bool { return list+"."+step == row })
	return list
}

// parentName gives a path without its last step.
func parentName(name string) string { return name[:max(0, strings.LastIndex(name, "."))] }

// A formReader makes a tree of a form's values. It leaves out whatever is empty.
type formReader struct {
	values url.Values
	// controls gives the control for each path in the tree. They differ once a row is removed or left empty.
	controls map[string]string
	faults   table.Faults // of YAML that cannot be read
}

func joinPath(path, step string) string { return strings.TrimPrefix(path+"."+step, ".") }

func (r *formReader) readMap(name, path string, fields []packfile.Field) source.Tree {
	r.controls[path] = name
	tree := source.Tree{Shape: source.MapShape}
	for _, field := range fields {
		if value := r.read(name+"."+field.Key, joinPath(path, field.Key), field); !value.IsEmpty() {
			tree = tree.With(field.Key, value)
		}
	}
	for _, other := range r.readOthers(name + "." + otherKeys) {
		if _, typed := tree.Get(other.Key); !typed {
			r.controls[joinPath(path, other.Key)] = name + "." + otherKeys
			tree = tree.With(other.Key, other)
		}
	}
	return tree
}

func (r *formReader) readOthers(name string) []source.Tree {
	others, err := source.ParseTree("other keys", r.text(name))
	r.controls[name] = name
	if err != nil {
		r.faults = append(r.faults, table.Fault{Field: name, Message: err.Error()})
	} else if others.Shape != source.MapShape && !others.IsEmpty() {
		r.faults = append(r.faults, table.Fault{Field: name, Message: "write each as key: value"})
	}
	return others.Entries()
}

func (r *formReader) text(name string) string {
	text := strings.ReplaceAll(r.values.Get(name), "\r\n", "\n")
	return strings.TrimSpace(strings.ToValidUTF8(text, "\ufffd"))
}

func (r *formReader) read(name, path string, field packfile.Field) source.Tree {
	r.controls[path] = name
	switch field.Input {
	case packfile.GroupInput:
		return r.readMap(name, path, field.Fields)
	case packfile.RowsInput:
		var rows []source.Tree
		for _, rowName := range rowNames(r.values, name) {
			row := r.readMap(rowName, joinPath(path, strconv.Itoa(len(rows))), field.Fields)
			if !row.IsEmpty() {
				rows = append(rows, row)
			}
		}
		return source.ListOf(rows...)
	case packfile.TicksInput:
		return listOfTexts(r.values[name])
	case packfile.LinesInput:
		if field.HoldsParts {
			return listOfTexts(strings.Fields(strings.ReplaceAll(r.text(name), ",", " ")))
		}
		return listOfTexts(strings.Split(r.text(name), "\n"))
	case packfile.PairsInput:
		return pairsOf(r.text(name))
	case packfile.FlagInput:
		if r.text(name) == "yes" {
			return source.Tree{Text: "true"}
		}
		return source.Tree{}
	}
	return source.Tree{Text: r.text(name)}
}

func listOfTexts(texts []string) source.Tree {
	var items []source.Tree
	for _, text := range texts {
		if text := strings.TrimSpace(text); text != "" {
			items = append(items, source.Tree{Text: text})
		}
	}
	return source.ListOf(items...)
}

// pairsOf reads lines such as "Hiding: 2".
func pairsOf(text string) source.Tree {
	pairs := source.Tree{Shape: source.MapShape}
	for _, line := range listOfTexts(strings.Split(text, "\n")).Parts {
		pair := source.Tree{Key: line.Text}
		if colon := strings.LastIndex(line.Text, ":"); colon >= 0 {
			pair = source.Tree{Key: strings.TrimSpace(line.Text[:colon]), Text: strings.TrimSpace(line.Text[colon+1:])}
		}
		pairs.Parts = append(pairs.Parts, pair)
	}
	return pairs
}

// controlOf gives the control that holds the value at a path, or the nearest one round it.
func (r *formReader) controlOf(path string) string {
	for r.controls[path] == "" && path != "" {
		path = parentName(path)
	}
	return r.controls[path]
}
