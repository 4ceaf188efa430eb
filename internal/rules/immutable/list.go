// Package immutable has a list and a set that can be compared with == and used in a map key. A game's state is made of
// them, so that copying a state is an assignment and a search can look one up.
package immutable

import (
	"encoding/json"
	"iter"
	"slices"
	"unique"
)

// A List is an immutable sequence that can be compared with == and used in a map key, which a slice cannot.
// It is a linked list whose cells are interned: equal lists are the same pointer, so comparing two takes one step.
// The zero List is empty.
type List[T comparable] struct{ first unique.Handle[cell[T]] }

type cell[T comparable] struct {
	item T
	rest List[T]
}

// prepend gives the list that has item first, and then rest.
func prepend[T comparable](item T, rest List[T]) List[T] {
	return List[T]{first: unique.Make(cell[T]{item: item, rest: rest})}
}

// ListOf makes a list.
func ListOf[T comparable](items ...T) List[T] {
	var l List[T]
	for _, item := range slices.Backward(items) {
		l = prepend(item, l)
	}
	return l
}

// Empty reports if the list has no items.
func (l List[T]) Empty() bool { return l == List[T]{} }

// All yields each index and item.
func (l List[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		rest := l
		for i := 0; !rest.Empty(); i++ {
			c := rest.first.Value()
			if !yield(i, c.item) {
				return
			}
			rest = c.rest
		}
	}
}

// Slice copies the items out.
func (l List[T]) Slice() []T {
	items := make([]T, 0, l.Len())
	for _, item := range l.All() {
		items = append(items, item)
	}
	return items
}

// Len counts the items.
func (l List[T]) Len() (n int) {
	for ; !l.Empty(); l = l.first.Value().rest {
		n++
	}
	return n
}

// Count counts the items that match.
func (l List[T]) Count(match func(T) bool) (n int) {
	for _, item := range l.All() {
		if match(item) {
			n++
		}
	}
	return n
}

// Index gives the index of the first item that matches, or -1.
func (l List[T]) Index(match func(T) bool) int {
	for i, item := range l.All() {
		if match(item) {
			return i
		}
	}
	return -1
}

// Any reports if an item matches.
func (l List[T]) Any(match func(T) bool) bool { return l.Index(match) >= 0 }

// At gives item i, which must exist.
func (l List[T]) At(i int) T {
	for ; i > 0; i-- {
		l = l.first.Value().rest
	}
	return l.first.Value().item
}

// With gives the list with item i replaced.
func (l List[T]) With(i int, item T) List[T] {
	c := l.first.Value()
	if i == 0 {
		c.item = item
	} else {
		c.rest = c.rest.With(i-1, item)
	}
	return List[T]{first: unique.Make(c)}
}

// Append gives the list with one more item at its end.
func (l List[T]) Append(item T) List[T] {
	if l.Empty() {
		return ListOf(item)
	}
	c := l.first.Value()
	return prepend(c.item, c.rest.Append(item))
}

// Without gives the list less item i.
func (l List[T]) Without(i int) List[T] {
	c := l.first.Value()
	if i == 0 {
		return c.rest
	}
	return prepend(c.item, c.rest.Without(i-1))
}

// MarshalJSON writes an array.
func (l List[T]) MarshalJSON() ([]byte, error) { return json.Marshal(l.Slice()) }

// UnmarshalJSON reads an array.
func (l *List[T]) UnmarshalJSON(data []byte) error {
	var items []T
	err := json.Unmarshal(data, &items)
	*l = ListOf(items...)
	return err
}
