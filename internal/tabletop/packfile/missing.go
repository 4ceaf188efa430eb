package packfile

import (
	"regexp"

	"github.com/rollbook/rollbook/internal/text/source"
)

// FailMissing reports that a value names an entry that no pack has. one is the word for such an entry.
func FailMissing(v source.Value, one, name string, known []string, remedy string) {
	v.Fail("no %s named %s; %s", one, name, v.Suggest(name, known, remedy))
}

// missingPlain matches what FailMissing says of the kinds of entry that need nothing but a name.
var missingPlain = regexp.MustCompile(`^no (item|condition) named ([^;]+); `)

// A Plain is an entry that is only a name.
type Plain struct{ One, Name string }

// Key gives the key of its kind.
func (p Plain) Key() string { return p.One + "s" }

func (p Plain) String() string { return p.Name + " as a plain " + p.One }

// MissingPlain gives the entry that would mend a problem, if a plain one would.
func MissingPlain(message string) (Plain, bool) {
	match := missingPlain.FindStringSubmatch(message)
	if match == nil {
		return Plain{}, false
	}
	return Plain{One: match[1], Name: match[2]}, true
}
