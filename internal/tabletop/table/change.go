package table

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// A Change is one value of the state, before and after a step. Either is absent if the value was not there.
type Change struct {
	Path   []string        `json:"path"`
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

type object = map[string]json.RawMessage

func asObject(value json.RawMessage) (o object) {
	if len(value) > 0 && value[0] == '{' {
		_ = json.Unmarshal(value, &o) // it came from Marshal
	}
	return o
}

// diff lists the values that differ. It looks inside objects, and takes a list as one value.
func diff(path []string, before, after json.RawMessage) (changes []Change) {
	if bytes.Equal(before, after) {
		return nil
	}
	a, b := asObject(before), asObject(after)
	if a == nil || b == nil {
		return []Change{{slices.Clone(path), before, after}}
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		changes = append(changes, diff(append(path, key), a[key], b[key])...)
	}
	return changes
}

// put gives a document with the value at a path replaced, or taken out if it is empty.
func put(document json.RawMessage, path []string, value json.RawMessage) json.RawMessage {
	o := asObject(document)
	switch {
	case len(path) == 0:
		return value
	case o == nil:
		return document
	}
	if o[path[0]] = put(o[path[0]], path[1:], value); len(o[path[0]]) == 0 {
		delete(o, path[0])
	}
	document, _ = json.Marshal(o) // it holds only JSON
	return document
}

// touches reports if one change is to the other's value, or to something inside it.
func (c Change) touches(other Change) bool {
	n := min(len(c.Path), len(other.Path))
	return slices.Equal(c.Path[:n], other.Path[:n])
}
