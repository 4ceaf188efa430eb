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

// A Roster is a list in order of id. It is stored by id, so that changes to different members never touch the same value.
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

// Numbered names n newcomers of a kind, past the numbers of those who are there. Only one who is alone has no number.
func Numbered[T interface{ Label() string }](there []*T, kind string, n int) (names []string) {
	last := 0
	for _, other := range there {
		if name := (*other).Label(); name == kind {
			last = max(last, 1)
		} else if number, err := strconv.Atoi(strings.TrimPrefix(name, kind+" ")); err == nil {
			last = max(last, number)
		}
	}
	if last == 0 && n == 1 {
		return []string{kind}
	}
	for i := range n {
		names = append(names, fmt.Sprint(kind, " ", last+i+1))
	}
	return names
}
