package scene

import (
	"fmt"
	"slices"
	"strings"
)

// Named is the name and description of anything in a pack. Types embed it.
type Named struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
}

// Is reports if that is the name, in any letter case.
func (n Named) Is(name string) bool { return strings.EqualFold(n.Name, name) }

// Label gives the name.
func (n Named) Label() string { return n.Name }

// A Shelf is a list of named things.
type Shelf[T interface {
	Is(string) bool
	Label() string
}] []T

// Index gives the index of the first item with a name, or -1.
func (s Shelf[T]) Index(name string) int {
	return slices.IndexFunc(s, func(item T) bool { return item.Is(name) })
}

// Find gives the first item with a name. kind is the word for such an item in the error, such as "spell".
func (s Shelf[T]) Find(kind, name string) (item T, err error) {
	if i := s.Index(name); i >= 0 {
		return s[i], nil
	}
	return item, fmt.Errorf("there is no %s named %q", kind, name)
}

// Names lists the entries' names.
func (s Shelf[T]) Names() []string {
	names := make([]string, len(s))
	for i, entry := range s {
		names[i] = entry.Label()
	}
	return names
}
