package table

import (
	"reflect"
	"testing"
)

type embedded struct{ List []int }

type nested struct {
	embedded
	Pointers []*int
	Map      map[string]embedded
	Nothing  []int
}

func newNested() *nested {
	return &nested{
		embedded: embedded{List: []int{1}},
		Pointers: []*int{new(2), nil},
		Map:      map[string]embedded{"a": {List: []int{3}}},
	}
}

func TestNothingCanBeChangedThroughAClone(t *testing.T) {
	original := newNested()
	copied := clone(original)
	if !reflect.DeepEqual(copied, original) {
		t.Fatalf("the copy is %+v", copied)
	}
	copied.List[0] = 0
	*copied.Pointers[0] = 0
	copied.Map["a"].List[0] = 0
	delete(copied.Map, "a")
	if !reflect.DeepEqual(original, newNested()) {
		t.Errorf("the original became %+v", original)
	}
}
