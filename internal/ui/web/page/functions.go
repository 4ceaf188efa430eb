package page

import (
	"fmt"
	"html/template"
	"net/url"
	"reflect"
	"strings"

	"github.com/rollbook/rollbook/internal/text/chart"
)

// functions are those that every template can call. [Parse] adds one more, part.
var functions = template.FuncMap{
	"add":      func(a, b int) int { return a + b },
	"dict":     dict,
	"die":      func(sides, face any) template.HTML { return Die(toInt(sides), toInt(face)) },
	"do":       Command,
	"join":     strings.Join,
	"list":     func(items ...any) []any { return items },
	"markdown": Markdown,
	"path":     url.PathEscape,
	"percent":  chart.Percent,
	"query":    url.QueryEscape,
	"sentence": Sentence,
	"shape":    func(sides any) template.HTML { return Shape(toInt(sides)) },
}

// toInt takes any type of signed integer, since a template does not convert between them.
func toInt(n any) int { return int(reflect.ValueOf(n).Int()) }

// dict makes a map of keys and values in pairs, so that a template can pass several things to another.
func dict(pairs ...any) map[any]any {
	m := map[any]any{}
	for i := 0; i+1 < len(pairs); i += 2 {
		m[pairs[i]] = pairs[i+1]
	}
	return m
}

// Command writes a command of a table, with its arguments' names and values in pairs, as a button's value.
func Command(command string, pairs ...any) string {
	values := url.Values{"type": {command}}
	for i := 0; i+1 < len(pairs); i += 2 {
		values.Add(fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1]))
	}
	return values.Encode()
}

// Sentence gives an error's text a capital and a full stop. A file's name at the start keeps its case.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	firstWord, _, _ := strings.Cut(text, " ")
	isFileName := strings.Contains(strings.TrimSuffix(firstWord, "."), ".")
	if isFileName || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
