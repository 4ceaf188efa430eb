package immutable

import (
	"encoding/json"
	"strings"
)

// A Set is an immutable set of one-line names that can be compared with ==. It holds them sorted, each after a newline.
// The empty name is never a member, and the zero Set is empty.
type Set string

// SetOf makes a set.
func SetOf(names ...string) (s Set) {
	for _, name := range names {
		s = s.With(name)
	}
	return s
}

// seek finds the first member that does not sort before name. It gives the offset of that member's newline, and the
// member. If there is none, it gives the end of the set and "".
func (s Set) seek(name string) (int, string) {
	at := 0
	for at < len(s) {
		end := at + 1
		for end < len(s) && s[end] != '\n' { // names are too short for strings.Cut to pay
			end++
		}
		if next := string(s[at+1 : end]); next >= name {
			return at, next
		}
		at = end
	}
	return at, ""
}

// Has reports if name is in the set.
func (s Set) Has(name string) bool {
	if name == "" {
		return false
	}
	_, found := s.seek(name)
	return found == name
}

// After gives the rest of the first name that starts with prefix.
func (s Set) After(prefix string) (string, bool) {
	_, found := s.seek(prefix)
	return strings.CutPrefix(found, prefix)
}

// With gives the set with name in it.
func (s Set) With(name string) Set {
	at, found := s.seek(name)
	if name == "" || found == name {
		return s
	}
	return s[:at] + "\n" + Set(name) + s[at:]
}

// Without gives the set with name left out.
func (s Set) Without(name string) Set {
	at, found := s.seek(name)
	if found != name || name == "" {
		return s
	}
	return s[:at] + s[at+len(name)+1:]
}

// Names lists the set in order.
func (s Set) Names() []string { return strings.Split(string(s), "\n")[1:] }

// MarshalJSON writes an array.
func (s Set) MarshalJSON() ([]byte, error) { return json.Marshal(s.Names()) }

// UnmarshalJSON reads an array.
func (s *Set) UnmarshalJSON(data []byte) error {
	var names []string
	err := json.Unmarshal(data, &names)
	*s = SetOf(names...)
	return err
}
