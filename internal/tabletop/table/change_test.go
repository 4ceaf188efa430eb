package table

import (
	"encoding/json"
	"math/rand/v2"
	"testing"
)

func TestDiffLooksInsideObjectsButNotLists(t *testing.T) {
	before := json.RawMessage(`{"a":{"gone":1,"list":[1,2],"same":3},"b":null}`)
	after := json.RawMessage(`{"a":{"list":[1,3],"new":{"x":4},"same":3},"b":{}}`)
	got, _ := json.Marshal(diff(nil, before, after))
	const want = `[{"path":["a","gone"],"before":1},` +
		`{"path":["a","list"],"before":[1,2],"after":[1,3]},` +
		`{"path":["a","new"],"after":{"x":4}},` +
		`{"path":["b"],"before":null,"after":{}}]`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

// randomJSON makes a value with so few keys and numbers that any two have much in common.
func randomJSON(r *rand.Rand, depth int) any {
	if depth == 0 || r.IntN(5) == 0 {
		return r.IntN(2)
	}
	object := map[string]any{}
	for _, key := range []string{"a", "b", "c"} {
		if r.IntN(4) > 0 {
			object[key] = randomJSON(r, depth-1)
		}
	}
	return object
}

func TestPuttingBackEveryChangeGivesTheStateBefore(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		before, _ := json.Marshal(randomJSON(r, 5))
		after := before
		var entries []Entry
		for range 1 + r.IntN(3) {
			next, _ := json.Marshal(randomJSON(r, 5))
			entry := Entry{Changes: diff(nil, after, next)}
			if got := with(after, entry); string(got) != string(next) {
				t.Fatalf("from %s got %s, want %s", after, got, next)
			}
			entries = append(entries, entry)
			after = next
		}
		got := without(after, entries)
		if string(got) != string(before) {
			t.Fatalf("from %s got %s, want %s", after, got, before)
		}
	}
}
