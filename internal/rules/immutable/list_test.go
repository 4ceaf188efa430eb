package immutable

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAListBehavesAsASliceAndNeverChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var list List[int]
	var want []int
	for range 500 {
		old := list
		wantOld := slices.Clone(want)
		item := r.IntN(5)
		switch action := r.IntN(3); {
		case action == 0 || len(want) == 0:
			list = list.Append(item)
			want = append(want, item)
		case action == 1:
			i := r.IntN(len(want))
			list = list.With(i, item)
			want[i] = item
		default:
			i := r.IntN(len(want))
			list = list.Without(i)
			want = slices.Delete(want, i, i+1)
		}
		if !slices.Equal(list.Slice(), want) || list.Len() != len(want) || list.Empty() != (len(want) == 0) {
			t.Fatalf("got %v of length %d, want %v", list.Slice(), list.Len(), want)
		}
		if list != ListOf(want...) {
			t.Fatalf("%v is not == to a list of the same items", want)
		}
		if !slices.Equal(old.Slice(), wantOld) {
			t.Fatalf("the list %v has changed to %v", wantOld, old.Slice())
		}
	}
}

func TestAListIsSearched(t *testing.T) {
	list := ListOf(3, 4, 5, 6)
	even := func(n int) bool { return n%2 == 0 }
	negative := func(n int) bool { return n < 0 }
	if list.Index(even) != 1 || list.Count(even) != 2 || !list.Any(even) {
		t.Errorf("the even items are at %d, and there are %d", list.Index(even), list.Count(even))
	}
	if list.Index(negative) != -1 || list.Count(negative) != 0 || list.Any(negative) {
		t.Error("a negative item was found")
	}
	if got := list.At(2); got != 5 {
		t.Errorf("item 2 is %d", got)
	}
	if list == ListOf(3, 4, 6, 5) {
		t.Error("lists in different orders are ==")
	}
}

func TestAListIsAJSONArray(t *testing.T) {
	for want, list := range map[string]List[string]{`[]`: {}, `["b","a"]`: ListOf("b", "a")} {
		data, err := json.Marshal(list)
		if err != nil || string(data) != want {
			t.Errorf("got %s and %v, want %s", data, err, want)
		}
		back := ListOf("old")
		if err := json.Unmarshal(data, &back); err != nil || back != list {
			t.Errorf("%s is read as %v and %v", data, back.Slice(), err)
		}
	}
	if err := json.Unmarshal([]byte(`[1]`), new(List[string])); err == nil {
		t.Error("a number was read as a string")
	}
}
