package tables

// The API's OpenAPI description is made from the same routes and commands that serve it, so it cannot fall behind.

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/source"
)

// An object is a JSON object.
type object = map[string]any

func describeAPI(routes []route, games []*table.Game) object {
	schemas, references := commandSchemas(games)
	oneCommand := object{"anyOf": references}
	paths := object{}
	for _, r := range routes {
		methods, known := paths[apiRoot+r.path].(object)
		if !known {
			methods = object{}
			paths[apiRoot+r.path] = methods
		}
		methods[strings.ToLower(r.method)] = describeRoute(r, oneCommand)
	}
	withToken := object{"token": []any{}}
	withoutToken := object{}
	return object{
		"openapi":  "3.1.0",
		"info":     object{"title": "Rollbook", "version": "1"},
		"paths":    paths,
		"security": []object{withToken, withoutToken},
		"components": object{
			"schemas":         schemas,
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
		},
	}
}

func describeRoute(r route, oneCommand object) object {
	parameters := []object{}
	for step := range strings.SplitSeq(r.path, "/") {
		if strings.HasPrefix(step, "{") {
			inPath := parameter{name: strings.Trim(step, "{}"), in: "path"}
			parameters = append(parameters, describeParameter(inPath))
		}
	}
	if r.extra.name != "" && r.extra.in != "path" {
		parameters = append(parameters, describeParameter(r.extra))
	}
	done := object{"description": "Done.", "content": describeBody(r.gives, oneCommand)}
	refused := object{"description": "Refused, with nothing changed.", "content": describeBody(failure{}, oneCommand)}
	operation := object{
		"summary":    r.summary,
		"parameters": parameters,
		"responses":  object{"200": done, "default": refused},
	}
	if r.takes != nil {
		operation["requestBody"] = object{"required": true, "content": describeBody(r.takes, oneCommand)}
	}
	return operation
}

func describeParameter(p parameter) object {
	return object{"name": p.name, "in": p.in, "required": p.in == "path", "schema": object{"type": "string"}}
}

func describeBody(body any, oneCommand object) object {
	switch body := body.(type) {
	case fileOfType:
		return object{string(body): object{}}
	case serverEvents:
		return object{"text/event-stream": object{"schema": object{"type": "string"}}}
	case anyCommand:
		return object{"application/json": object{"schema": oneCommand}}
	default:
		return object{"application/json": object{"schema": typeSchema(reflect.TypeOf(body))}}
	}
}

// commandSchemas gives the schema of every command by name, and a reference to each. A game's own command is named
// with the game's id in front, as in "glog.attack".
func commandSchemas(games []*table.Game) (schemas object, references []object) {
	schemas = object{}
	for _, game := range games {
		for _, command := range game.Commands {
			name := command.Type
			if !command.Common {
				name = game.ID + "." + name
			}
			if schemas[name] != nil {
				continue
			}
			schemas[name] = commandSchema(command)
			references = append(references, object{"$ref": "#/components/schemas/" + name})
		}
	}
	return schemas, references
}

func commandSchema(command table.CommandInfo) object {
	properties := object{
		"type": object{"const": command.Type},
		"dice": object{
			"type":        "array",
			"items":       object{"type": "integer"},
			"description": "Real dice, in the order that they are needed.",
		},
	}
	required := []string{"type"}
	for _, field := range command.Fields {
		properties[field.Name()] = fieldSchema(field)
		if field.Required {
			required = append(required, field.Name())
		}
	}
	description := command.Summary
	if command.RefereeOnly {
		description += " For the referee."
	}
	return object{
		"type":                 "object",
		"description":          description,
		"properties":           properties,
		"required":             required,
		"additionalProperties": false,
	}
}

func fieldSchema(field form.Field) object {
	var schema object
	switch field.Kind {
	case form.NumberKind:
		schema = object{"type": "integer", "minimum": field.Low, "maximum": field.High}
	case form.FlagKind:
		schema = object{"type": "boolean"}
	case form.ChoiceKind:
		schema = object{"type": "string", "enum": field.Options}
	default:
		schema = object{"type": "string", "maxLength": field.High}
	}
	if field.IsList() {
		schema = object{"type": "array", "items": schema}
	}
	if field.Hint != "" {
		schema["description"] = field.Hint
	}
	return schema
}

// typeSchema describes the JSON of a Go type.
func typeSchema(t reflect.Type) object {
	if t == reflect.TypeFor[json.RawMessage]() || t == reflect.TypeFor[source.Tree]() {
		return object{}
	}
	if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return object{"type": "string"}
	}
	switch t.Kind() {
	case reflect.String:
		return object{"type": "string"}
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Interface:
		return object{}
	case reflect.Pointer:
		return typeSchema(t.Elem())
	case reflect.Slice:
		return object{"type": "array", "items": typeSchema(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": typeSchema(t.Elem())}
	case reflect.Struct:
		return structSchema(t)
	default:
		return object{"type": "integer"}
	}
}

func structSchema(t reflect.Type) object {
	properties := object{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" || name == "-":
		case field.Type == reflect.SliceOf(t): // which would be described without end
			properties[name] = object{"type": "array", "items": object{"type": "object"}}
		default:
			properties[name] = typeSchema(field.Type)
		}
	}
	return object{"type": "object", "properties": properties}
}
