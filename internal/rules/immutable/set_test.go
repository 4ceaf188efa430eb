package immutable

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASetBehavesAsAMap(t *testing.T) {
	names := []string{"A", "A1", "A10", "A2", "AB", "B", "a", "two words"} // some begin with others
	r := rand.New(rand.NewPCG(1, 1))
	var set Set
	want := map[string]bool{}
	for range 500 {
		name := names[r.IntN(len(names))]
		if r.IntN(2) == 0 {
			set = set.With(name)
			want[name] = true
		} else {
			set = set.Without(name)
			delete(want, name)
		}
		sorted := slices.Sorted(maps.Keys(want))
		if !slices.Equal(set.Names(), sorted) || set != SetOf(sorted...) {
			t.Fatalf("got %q, want %q", set.Names(), sorted)
		}
		for _, name := range names {
			if set.Has(name) != want[name] {
				t.Fatalf("in %q, Has(%q) is %v", sorted, name, set.Has(name))
			}
		}
	}
}

func TestTheEmptyNameIsNeverInASet(t *testing.T) {
	for _, set := range []Set{SetOf(), SetOf("A")} {
		if set.Has("") || set.With("") != set || set.Without("") != set {
			t.Errorf("%q does not ignore the empty name", set.Names())
		}
	}
}

func TestAfterGivesTheRestOfTheFirstNameWithAPrefix(t *testing.T) {
	set := SetOf("door=open", "door=shut", "key=lost")
	for prefix, want := range map[string]string{"door=": "open", "key=": "lost", "key=lost": ""} {
		if got, found := set.After(prefix); !found || got != want {
			t.Errorf("after %q is %q, %v; want %q", prefix, got, found, want)
		}
	}
	for _, prefix := range []string{"gate=", "lamp="} {
		if _, found := set.After(prefix); found {
			t.Errorf("%q was found", prefix)
		}
	}
}

func TestASetIsASortedJSONArray(t *testing.T) {
	for text, want := range map[string]string{`[]`: `[]`, `["B","A","B"]`: `["A","B"]`} {
		var set Set
		if err := json.Unmarshal([]byte(text), &set); err != nil {
			t.Fatal(err)
		}
		if got, err := json.Marshal(set); err != nil || string(got) != want {
			t.Errorf("%s is written back as %s and %v", text, got, err)
		}
	}
}
