package table

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// A Change is one value of the state, before and after a step. Either is absent if the value was not there.
type Change struct {
	Path   []string        `json:"path"` // the keys that lead to it
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

// members gives the members of a JSON object, or nil for any other value.
func members(value json.RawMessage) map[string]json.RawMessage {
	var object map[string]json.RawMessage
	if bytes.HasPrefix(value, []byte("{")) {
		_ = json.Unmarshal(value, &object) // it came from Marshal
	}
	return object
}

// diff lists the values under a path that differ, in order of key. It looks inside objects, and takes a list as one
// value.
func diff(path []string, before, after json.RawMessage) []Change {
	if bytes.Equal(before, after) {
		return nil
	}
	membersBefore := members(before)
	membersAfter := members(after)
	if membersBefore == nil || membersAfter == nil {
		return []Change{{Path: slices.Clone(path), Before: before, After: after}}
	}
	keys := slices.Collect(maps.Keys(membersBefore))
	keys = slices.AppendSeq(keys, maps.Keys(membersAfter))
	slices.Sort(keys)
	var changes []Change
	for _, key := range slices.Compact(keys) {
		changes = append(changes, diff(append(path, key), membersBefore[key], membersAfter[key])...)
	}
	return changes
}

// put gives some JSON with the value at a path replaced, or taken out if the new one is empty. If an object on the way
// is missing, nothing changes.
func put(whole json.RawMessage, path []string, value json.RawMessage) json.RawMessage {
	if len(path) == 0 {
		return value
	}
	object := members(whole)
	if object == nil {
		return whole
	}
	key := path[0]
	object[key] = put(object[key], path[1:], value)
	if len(object[key]) == 0 {
		delete(object, key)
	}
	changed, _ := json.Marshal(object) // it holds only JSON
	return changed
}

// overlaps reports if two changes are to the same value, or one is to something inside the other's.
func (c Change) overlaps(other Change) bool {
	n := min(len(c.Path), len(other.Path))
	return slices.Equal(c.Path[:n], other.Path[:n])
}

// Under reports if the change is to the value at a path, or to something inside it. The key "*" stands for any.
func (c Change) Under(path ...string) bool {
	matches := func(key, wanted string) bool { return wanted == "*" || key == wanted }
	return len(c.Path) >= len(path) && slices.EqualFunc(c.Path[:len(path)], path, matches)
}

// CrossesZero reports if a number was 0 before the change, or is 0 after it.
func (c Change) CrossesZero() bool { return string(c.Before) == "0" || string(c.After) == "0" }
