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

// An edit replaces the value at a path, or takes it out if the new one is empty.
type edit struct {
	path  []string
	value json.RawMessage
}

// put gives some JSON with edits made in order. One is skipped if an object on its way is missing. Each object is
// decoded once, however many edits are inside it.
func put(whole json.RawMessage, edits []edit) json.RawMessage {
	inside := map[string][]edit{}
	for _, e := range edits {
		if len(e.path) == 0 { // it replaces the whole, and so the edits before it
			whole = e.value
			clear(inside)
			continue
		}
		key := e.path[0]
		inside[key] = append(inside[key], edit{path: e.path[1:], value: e.value})
	}
	if len(inside) == 0 {
		return whole
	}
	object := members(whole)
	if object == nil {
		return whole
	}
	for key, its := range inside {
		object[key] = put(object[key], its)
		if len(object[key]) == 0 {
			delete(object, key)
		}
	}
	changed, _ := json.Marshal(object) // it holds only JSON
	return changed
}

// without gives a state with the old values of some steps put back.
func without(state json.RawMessage, entries []Entry) json.RawMessage {
	var edits []edit
	for _, entry := range slices.Backward(entries) {
		for _, change := range entry.Changes {
			edits = append(edits, edit{path: change.Path, value: change.Before})
		}
	}
	return put(state, edits)
}

// with gives a state with the new values of a step put in.
func with(state json.RawMessage, entry Entry) json.RawMessage {
	var edits []edit
	for _, change := range entry.Changes {
		edits = append(edits, edit{path: change.Path, value: change.After})
	}
	return put(state, edits)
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
