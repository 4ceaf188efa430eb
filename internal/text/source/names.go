package source

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which names are compared: whatever their case, Unicode form, quotes, dashes or spacing.
func Fold(name string) string {
	name = Straighten(name)
	if utf8.RuneCountInString(name) == len(name) { // ASCII needs no more than this
		return strings.ToLower(name)
	}
	return norm.NFC.String(cases.Fold().String(name))
}

// Names finds things by name, and remembers the order in which they came.
type Names[T any] struct {
	names  []string
	values []T
	index  map[string]int // by folded name, and also as first spelled, which saves most lookups a Fold
}

// Add files a value under a name, in place of any that it had, and reports if the name is new.
func (n *Names[T]) Add(name string, value T) bool {
	folded := Fold(name)
	if i, taken := n.index[folded]; taken {
		n.values[i] = value
		return false
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	n.index[name] = len(n.names)
	n.index[folded] = len(n.names)
	n.names = append(n.names, name)
	n.values = append(n.values, value)
	return true
}

// Get finds a value.
func (n *Names[T]) Get(name string) (value T, ok bool) {
	i, ok := n.index[name]
	if !ok {
		i, ok = n.index[Fold(name)]
	}
	if ok {
		value = n.values[i]
	}
	return value, ok
}

// Names lists the names. The caller must not change the list.
func (n *Names[T]) Names() []string { return n.names }

// Values lists the values. The caller must not change the list.
func (n *Names[T]) Values() []T { return n.values }

// Suggest says which of the known names was probably meant, or else gives the remedy.
func Suggest(seen string, known []string, remedy string) string {
	word := []rune(Fold(seen))
	allowed := min(3, 1+len(word)/4) // a longer word may have more mistakes
	best := ""
	least := allowed + 1
	for _, name := range known {
		if d := distance(word, []rune(Fold(name)), least); d < least {
			best = name
			least = d
		}
	}
	if best == "" {
		return remedy
	}
	return fmt.Sprintf("did you mean %s?", best)
}

// OneOf suggests one of a few known words, or else lists them all.
func OneOf(seen string, known []string) string {
	return Suggest(seen, known, "use one of "+strings.Join(known, ", "))
}

// distance counts the edits that turn one word into another: adding, removing or changing a letter, or swapping two
// neighbours. It gives limit, or more, once the answer cannot be less than that.
//
// It fills the usual table, in which row i and column j hold the distance between a[:i] and b[:j]. A row needs only the
// two before it.
func distance(a, b []rune, limit int) int {
	const longest = 100 // no name is longer, and the work grows with the square
	if max(len(a)-len(b), len(b)-len(a)) >= limit || len(a) > longest {
		return limit
	}
	twoAbove := make([]int, len(b)+1)
	above := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		spare := twoAbove
		twoAbove = above
		above = row
		row = spare
		row[0] = i + 1
		for j := range b {
			if a[i] == b[j] {
				row[j+1] = above[j]
				continue
			}
			row[j+1] = 1 + min(above[j+1], row[j], above[j]) // remove, add or change
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], 1+twoAbove[j-1]) // swap
			}
		}
		if slices.Min(row) >= limit {
			return limit
		}
	}
	return row[len(b)]
}
