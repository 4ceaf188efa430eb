package scene

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An ID names a creature, or anything else in a roster. Later ones are higher, and 0 is nobody.
type ID int

// A Member has an id. Types embed it.
type Member struct {
	ID ID `json:"id"`
}

func (m Member) id() ID { return m.ID }

// A Roster is a list in order of id. Its JSON is an object keyed by id, so that changes to different members never
// touch the same value, and one can be undone without the other.
type Roster[T interface{ id() ID }] []*T

// Get finds a member, or gives nil.
func (r Roster[T]) Get(id ID) *T {
	for _, m := range r {
		if (*m).id() == id {
			return m
		}
	}
	return nil
}

// Where lists the members that match.
func (r Roster[T]) Where(match func(*T) bool) (list Roster[T]) {
	for _, m := range r {
		if match(m) {
			list = append(list, m)
		}
	}
	return list
}

// Without gives the roster less one member.
func (r Roster[T]) Without(id ID) Roster[T] {
	return r.Where(func(m *T) bool { return (*m).id() != id })
}

// MarshalJSON writes an object.
func (r Roster[T]) MarshalJSON() ([]byte, error) {
	byID := make(map[ID]*T, len(r))
	for _, m := range r {
		byID[(*m).id()] = m
	}
	return json.Marshal(byID)
}

// UnmarshalJSON reads an object.
func (r *Roster[T]) UnmarshalJSON(data []byte) error {
	var byID map[ID]*T
	if err := json.Unmarshal(data, &byID); err != nil {
		return err
	}
	*r = nil
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		if byID[id] == nil {
			return errors.New("a roster has an empty place")
		}
		*r = append(*r, byID[id])
	}
	return nil
}

// Numbered names n newcomers of a kind, such as "Rat 3" and "Rat 4". Their numbers follow the highest among those who
// are there. A single newcomer who is the first of its kind has no number.
func Numbered[T interface{ Label() string }](there []*T, kind string, n int) (names []string) {
	highest := 0
	for _, other := range there {
		highest = max(highest, numberIn((*other).Label(), kind))
	}
	if highest == 0 && n == 1 {
		return []string{kind}
	}
	for i := range n {
		names = append(names, fmt.Sprintf("%s %d", kind, highest+i+1))
	}
	return names
}

// numberIn gives 3 for "Rat 3", 1 for "Rat", and 0 for a name of another kind.
func numberIn(name, kind string) int {
	if name == kind {
		return 1
	}
	number, err := strconv.Atoi(strings.TrimPrefix(name, kind+" "))
	if err != nil {
		return 0
	}
	return number
}
