package tables

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type object = map[string]any

// describe gives the API's OpenAPI description, made from the same routes and commands that serve it.
func (p *Pages) describe() object {
	schemas, commands := object{}, []any{}
	for _, game := range p.Hall.Games() {
		for _, c := range game.AllCommands() {
			name := c.Type
			if !table.IsCommon(c) {
				name = game.ID + "." + name
			}
			if schemas[name] == nil {
				schemas[name], commands = commandSchema(c), append(commands, object{"$ref": "#/components/schemas/" + name})
			}
		}
	}
	body := func(value any) object {
		schema := object{"anyOf": commands}
		if _, isCommand := value.(table.Command); value == nil {
			return object{"text/event-stream": object{"schema": object{"type": "string"}}}
		} else if !isCommand {
			schema = schemaOf(reflect.TypeOf(value))
		}
		return object{"application/json": object{"schema": schema}}
	}
	parameter := func(name, in string) object {
		return object{"name": name, "in": in, "required": in == "path", "schema": object{"type": "string"}}
	}
	extras := map[string]object{"commands": parameter("Idempotency-Key", "header"), "log": parameter("after", "query"), "events": parameter("Last-Event-ID", "header")}
	paths := object{}
	for _, r := range p.routes() {
		parameters := []any{}
		if strings.Contains(r.path, "{id}") {
			parameters = append(parameters, parameter("id", "path"))
		}
		if extra := extras[r.path[strings.LastIndex(r.path, "/")+1:]]; extra != nil {
			parameters = append(parameters, extra)
		}
		operation := object{"summary": r.summary, "parameters": parameters, "responses": object{
			"200": object{"description": "Done.", "content": body(r.gives)}, "default": object{"description": "Refused, with nothing changed.", "content": body(failure{})},
		}}
		if r.takes != nil {
			operation["requestBody"] = object{"required": true, "content": body(r.takes)}
		}
		paths[apiRoot+r.path] = object{strings.ToLower(r.method): operation}
	}
	return object{
		"openapi": "3.1.0", "info": object{"title": "Rollbook", "version": "1"}, "paths": paths, "security": []any{object{"token": []any{}}, object{}},
		"components": object{"schemas": schemas, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}}},
	}
}

func commandSchema(c table.Command) object {
	properties := object{
		"type": object{"const": c.Type},
		"dice": object{"type": "array", "items": object{"type": "integer"}, "description": "Real dice, in the order that they are needed."},
	}
	required := []string{"type"}
	for _, a := range c.Arguments() {
		schema := schemaOf(a.Element())
		switch {
		case a.Enum != nil:
			schema["enum"] = a.Enum
		case schema["type"] == "integer":
			schema["minimum"], schema["maximum"] = a.Low, a.High
		case schema["type"] == "string":
			schema["maxLength"] = a.High
		}
		if a.Type.Kind() == reflect.Slice {
			schema = object{"type": "array", "items": schema}
		}
		if properties[a.Name] = schema; a.Doc != "" {
			schema["description"] = a.Doc
		}
		if a.Required {
			required = append(required, a.Name)
		}
	}
	if c.RefereeOnly {
		c.Summary += " For the referee."
	}
	return object{"type": "object", "description": c.Summary, "properties": properties, "required": required, "additionalProperties": false}
}

func schemaOf(t reflect.Type) object {
	switch {
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()), t.Kind() == reflect.String:
		return object{"type": "string"}
	case t == reflect.TypeFor[json.RawMessage](), t.Kind() == reflect.Interface:
		return object{}
	case t.Kind() == reflect.Bool:
		return object{"type": "boolean"}
	case t.Kind() == reflect.Pointer:
		return schemaOf(t.Elem())
	case t.Kind() == reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem())}
	case t.Kind() != reflect.Struct:
		return object{"type": "integer"}
	}
	properties := object{}
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			properties[name] = schemaOf(f.Type)
		}
	}
	return object{"type": "object", "properties": properties}
}
