package source

import (
	"errors"
	"maps"
	"regexp"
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
	Key    string // under which it stands
	Line   int
	node   ast.Node
	offset int
	report *Report
}

const maxNesting = 40

var (
	curlyQuoted = regexp.MustCompile(`(?m)((?:^|[:\[,{-]) *)(?:“([^”"\\\n]*)”|‘([^"\\\n]*?)’)( *(?:[,:\]}]|$))`)
	bullet      = regexp.MustCompile(`^( *)[-*+•–—] `)
	opensBlock  = regexp.MustCompile(`[:-] +[|>][-+\d]*$`)
	indentation = regexp.MustCompile(`(?m)^[ \t]+`)
)

// YAML parses text that starts on line first of the report's file, and reports if its syntax is sound.
func (r *Report) YAML(text string, first int) (Value, bool) {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	text = indentation.ReplaceAllStringFunc(text, func(s string) string { return strings.ReplaceAll(s, "\t", "    ") })
	text = curlyQuoted.ReplaceAllString(hyphenate(strings.ReplaceAll(text, "\t", " ")), `$1"$2$3"$4`)
	root := Value{Key: "this file", Line: first, offset: first - 1, report: r}
	tokens := lexer.Tokenize(text)
	if deep := tooDeep(tokens); deep != nil {
		r.Add(deep.Position.Line+root.offset, "this is nested more than %d deep", maxNesting)
		return root, false
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		line, message := 1, err.Error()
		if e, ok := errors.AsType[yaml.Error](err); ok && e.GetToken() != nil {
			line, message = e.GetToken().Position.Line, e.GetMessage()
		}
		r.Add(line+root.offset, "this is not valid YAML: %s; check the indentation and brackets, and put quotes around text that holds a colon", message)
		return root, false
	}
	for _, doc := range file.Docs {
		if root.node != nil && doc.Body != nil {
			r.Add(doc.Body.GetToken().Position.Line+root.offset, "a second YAML document starts here; remove the --- above")
		} else if doc.Body != nil {
			root.node = doc.Body
		}
	}
	return root, true
}

// hyphenate drops trailing spaces, and gives a list the bullets that YAML wants.
// A list starts under a key, and never inside a block of text.
func hyphenate(text string) string {
	lines, lists, block, above := strings.Split(text, "\n"), map[int]bool{}, -1, ""
	for i, line := range lines {
		line = strings.TrimRight(line, " ")
		lines[i] = line
		content := strings.TrimSpace(line)
		depth := len(line) - len(strings.TrimLeft(line, " "))
		if content == "" || content[0] == '#' || block >= 0 && depth > block {
			continue
		}
		maps.DeleteFunc(lists, func(open int, _ bool) bool { return open > depth })
		if lists[depth] = bullet.MatchString(line) && (lists[depth] || strings.HasSuffix(above, ":")); lists[depth] {
			lines[i] = bullet.ReplaceAllString(line, "$1- ")
		}
		if block, above = -1, content; opensBlock.MatchString(content) {
			block = depth
		}
	}
	return strings.Join(lines, "\n")
}

// tooDeep guards the YAML parser, whose cost grows with the square of the nesting.
func tooDeep(tokens token.Tokens) *token.Token {
	brackets, entries := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.SequenceEntryType, token.MappingKeyType, token.AnchorType, token.TagType:
			entries++
		default:
			entries = 0
		}
		if brackets+entries > maxNesting {
			return t
		}
	}
	return nil
}

// Fail adds a problem at the value's line.
func (v Value) Fail(format string, args ...any) { v.report.Add(v.Line, format, args...) }

func (v Value) child(key string, at, node ast.Node) Value {
	v.Key, v.node = key, node
	if at != nil && at.GetToken() != nil {
		v.Line = at.GetToken().Position.Line + v.offset
	}
	return v
}

func (v Value) empty() bool { return v.node == nil || v.node.Type() == ast.NullType }

// IsMap reports if the value holds keys.
func (v Value) IsMap() bool {
	_, ok := v.node.(*ast.MappingNode)
	return ok
}

// Entries lists the values of a map, each with its Key.
func (v Value) Entries() (entries []Value) {
	mapping, ok := v.node.(*ast.MappingNode)
	if !ok {
		if !v.empty() {
			v.Fail("%s should hold keys and values, as in {name: value}", v.Key)
		}
		return nil
	}
	seen := map[string]int{}
	for _, pair := range mapping.Values {
		entry := v.child(strings.Join(strings.Fields(v.child(v.Key, pair.Key, pair.Key).Text()), " "), pair.Key, pair.Value)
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

// Read reads a map whose keys are fixed.
func (v Value) Read(fields Fields) {
	for _, entry := range v.Entries() {
		if read, known := fields[strings.NewReplacer("_", " ", "-", " ").Replace(Fold(entry.Key))]; known {
			read(entry)
		} else {
			entry.Fail("%s has no key %q; %s", v.Key, entry.Key, OneOf(entry.Key, slices.Sorted(maps.Keys(fields))))
		}
	}
}

// List gives the values of a list. Anything else is a list of one.
func (v Value) List() (list []Value) {
	sequence, ok := v.node.(*ast.SequenceNode)
	if !ok {
		if v.empty() {
			return nil
		}
		return []Value{v}
	}
	for _, node := range sequence.Values {
		list = append(list, v.child(v.Key, node, node))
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
		return max(low, min(high, 0))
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
	if i := slices.IndexFunc(words, func(w string) bool { return Fold(w) == Fold(text) }); i >= 0 {
		return words[i]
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
