package source

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// A Value is a part of a YAML document. Reading it as the wrong shape adds a problem to the report and gives a zero,
// so that one pass finds every fault.
type Value struct {
	Key        string // under which it stands
	Line       int    // in the file
	node       ast.Node
	linesAbove int // of the file, before the YAML starts
	report     *Report
}

// Suggest is [Report.Suggest] for the value's file.
func (v Value) Suggest(seen string, known []string, remedy string) string {
	return v.report.Suggest(seen, known, remedy)
}

// YAML parses text that starts on line first of the report's file, and reports if its syntax is sound.
func (r *Report) YAML(text string, first int) (Value, bool) {
	root := Value{Key: "this file", Line: first, linesAbove: first - 1, report: r}
	if line := firstTooLong(text); line > 0 {
		r.Add(root.linesAbove+line, tooManyValues)
		return root, false
	}
	tokens := lexer.Tokenize(repairYAML(text))
	if at, problem := firstTooCostly(tokens); at != nil {
		r.Add(root.lineOf(at), "%s", problem)
		return root, false
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey()) // Entries has a better message for those
	if err != nil {
		root.failSyntax(err)
		return root, false
	}
	for _, doc := range file.Docs {
		if doc.Body == nil {
			continue
		}
		if root.node == nil {
			root.node = doc.Body
		} else {
			r.Add(root.lineOf(doc.Body.GetToken()), "a second YAML document starts here; remove the --- above")
		}
	}
	return root, true
}

// lineOf gives a token's line in the file.
func (v Value) lineOf(t *token.Token) int { return v.linesAbove + t.Position.Line }

// failSyntax adds the YAML parser's error, at its own line if it has one.
func (v Value) failSyntax(err error) {
	message := err.Error()
	if e, ok := errors.AsType[yaml.Error](err); ok && e.GetToken() != nil {
		v.Line = v.lineOf(e.GetToken())
		message = e.GetMessage()
	}
	const remedy = "check the indentation and brackets, and put quotes around text that holds a colon"
	v.Fail("this is not valid YAML: %s; %s", message, remedy)
}

// Fail adds a problem at the value's line.
func (v Value) Fail(format string, args ...any) { v.report.Add(v.Line, format, args...) }

// child gives a node inside the value, with its own line and the same Key.
func (v Value) child(node ast.Node) Value {
	v.node = node
	if node != nil && node.GetToken() != nil {
		v.Line = v.lineOf(node.GetToken())
	}
	return v
}

// entry gives one value of a map. It has the line of its key.
func (v Value) entry(pair *ast.MappingValueNode) Value {
	entry := v.child(pair.Key)
	entry.Key = singleSpaced(entry.Text())
	entry.node = pair.Value
	return entry
}

func (v Value) empty() bool { return v.node == nil || v.node.Type() == ast.NullType }

// IsMap reports if the value holds keys.
func (v Value) IsMap() bool {
	_, ok := v.node.(*ast.MappingNode)
	return ok
}

// Entries lists the values of a map, each with its Key.
func (v Value) Entries() (entries []Value) {
	if v.empty() {
		return nil
	}
	mapping, ok := v.node.(*ast.MappingNode)
	if !ok {
		v.Fail("%s should hold keys and values, as in {name: value}", v.Key)
		return nil
	}
	seen := map[string]int{} // the line of each key
	for _, pair := range mapping.Values {
		entry := v.entry(pair)
		if line, again := seen[Fold(entry.Key)]; again {
			entry.Fail("%s is already given on line %d; remove or rename one of them", entry.Key, line)
			continue
		}
		seen[Fold(entry.Key)] = entry.Line
		entries = append(entries, entry)
	}
	return entries
}

// Fields says how to read each key of a map. The keys are in lower case.
type Fields map[string]func(Value)

// wordSeparators lets the key "hit points" be written as hit_points or hit-points too.
var wordSeparators = strings.NewReplacer("_", " ", "-", " ")

// Read reads a map whose keys are fixed.
func (v Value) Read(fields Fields) {
	for _, entry := range v.Entries() {
		read, known := fields[wordSeparators.Replace(Fold(entry.Key))]
		if v.report.Full() {
			return
		}
		if !known {
			keys := slices.Sorted(maps.Keys(fields))
			entry.Fail("%s has no key %q; %s", v.Key, entry.Key, OneOf(entry.Key, keys))
			continue
		}
		read(entry)
	}
}

// List gives the values of a list. Anything else is a list of one.
func (v Value) List() (list []Value) {
	if v.empty() {
		return nil
	}
	sequence, ok := v.node.(*ast.SequenceNode)
	if !ok {
		return []Value{v}
	}
	for _, node := range sequence.Values {
		list = append(list, v.child(node))
	}
	return list
}

// Text gives a plain value as it was written, so that "010" and "no" stay text.
func (v Value) Text() string {
	switch node := v.node.(type) {
	case nil, *ast.NullNode:
		return ""
	case *ast.LiteralNode:
		return strings.TrimSpace(node.Value.Value)
	case *ast.AnchorNode, *ast.AliasNode, *ast.TagNode:
		v.Fail("%s uses a YAML anchor or tag; write the value out, in quotes if it starts with &, * or !", v.Key)
		return ""
	case ast.ScalarNode:
		return strings.TrimSpace(node.GetToken().Value)
	}
	v.Fail("%s should be plain text; put quotes around it if it holds a colon or a bracket", v.Key)
	return ""
}

// Texts gives a list of plain values.
func (v Value) Texts() (texts []string) {
	for _, item := range v.List() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Int gives a whole number from low to high.
func (v Value) Int(low, high int) int {
	text := v.Text()
	n, err := strconv.Atoi(Straighten(text))
	if err != nil || n < low || n > high {
		v.Fail("%s is %q; write a whole number from %d to %d", v.Key, text, low, high)
		return max(low, min(high, 0)) // in range, so that the caller can go on
	}
	return n
}

// Bool gives true or false.
func (v Value) Bool() bool {
	word := v.Word("true", "false", "yes", "no")
	return word == "true" || word == "yes"
}

// Word gives the one of the words that the value is, in any letter case.
func (v Value) Word(words ...string) string {
	text := v.Text()
	for _, word := range words {
		if Fold(word) == Fold(text) {
			return word
		}
	}
	v.Fail("%s cannot be %q; %s", v.Key, text, OneOf(text, words))
	return ""
}

// Each gives a field that reads every entry of a map.
func Each(read func(Value)) func(Value) {
	return func(v Value) {
		for _, entry := range v.Entries() {
			read(entry)
		}
	}
}

// TextInto gives a field that stores text.
func TextInto(dst *string) func(Value) { return func(v Value) { *dst = v.Text() } }

// BoolInto gives a field that stores true or false.
func BoolInto(dst *bool) func(Value) { return func(v Value) { *dst = v.Bool() } }

// IntInto gives a field that stores a whole number from low to high.
func IntInto(dst *int, low, high int) func(Value) { return func(v Value) { *dst = v.Int(low, high) } }
