package prose

import (
	"fmt"
	"strings"
)

// List joins words as a sentence would, as in "a, b and c".
func List(words []string, joint string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + joint + " " + words[last]
	}
	return strings.Join(words, "")
}

// Either picks one of two wordings.
func Either(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}

// Count writes a number of something whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
