package tables

// What a form adds along with its entry, so that nothing has to be written first: the rooms that its exits lead to,
// and, at the press of a button, the items and conditions that it names.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// maxEmptyParts keeps a slip of the finger from adding hundreds of rooms.
const maxEmptyParts = 50

// completePart has an edit add the parts that its part names, and gives the faults that only a form refuses.
func (f *entryForm) completePart(edit *table.Edit) (faults table.Faults) {
	one := f.Kind.Numbered.One
	if edit.Body.IsEmpty() {
		return table.Faults{{Message: fmt.Sprintf("the %s is blank; give it a name at least", one)}}
	}
	last := max(len(f.Parts()), f.No)
	for _, field := range f.fields {
		if !field.HoldsParts {
			continue
		}
		for _, number := range edit.Body.At(field.Key).Items() {
			beyond := numberOr(number.Text, 0) - last
			if beyond > maxEmptyParts {
				const format = "%s %s is too far past the last; at most %d empty ones are added at a time"
				message := fmt.Sprintf(format, one, number.Text, maxEmptyParts)
				faults = append(faults, table.Fault{Field: field.Key, Message: message})
			}
			edit.EmptyParts = max(edit.EmptyParts, beyond)
		}
	}
	return faults
}

// addedBy says what an edit adds besides its entry, or gives "".
func (f *entryForm) addedBy(edit table.Edit) string {
	added := plainWords(edit.Plain)
	last := max(len(f.Parts()), f.No)
	if edit.EmptyParts == 1 {
		added = append(added, fmt.Sprintf("an empty %s %d", f.Kind.Numbered.One, last+1))
	} else if edit.EmptyParts > 1 {
		added = append(added, fmt.Sprintf("empty %s %d to %d", f.Kind.Numbered.Key, last+1, last+edit.EmptyParts))
	}
	return strings.Join(added, ", ")
}

func plainWords(entries []packfile.Plain) (words []string) {
	for _, plain := range entries {
		words = append(words, plain.String())
	}
	return words
}

// An offer is the button that adds all that is missing, and saves. It stands beside the first such fault.
type offer struct {
	control string
	entries []packfile.Plain
}

// consider offers to mend a fault, if a plain entry would.
func (o *offer) consider(control string, fault table.Fault) {
	plain, isMissing := packfile.MissingPlain(fault.Message)
	isSame := func(other packfile.Plain) bool { return strings.EqualFold(other.String(), plain.String()) }
	if !isMissing || slices.ContainsFunc(o.entries, isSame) {
		return
	}
	if o.entries == nil {
		o.control = control
	}
	o.entries = append(o.entries, plain)
}

// Label gives the button's words.
func (o *offer) Label() string {
	return "Add " + strings.Join(plainWords(o.entries), ", ") + ", and save"
}

// Value gives what the button sends, such as "item:Rope;condition:Wet".
func (o *offer) Value() string {
	var pairs []string
	for _, plain := range o.entries {
		pairs = append(pairs, plain.One+":"+plain.Name)
	}
	return strings.Join(pairs, ";")
}

// acceptedOffer reads what [offer.Value] gives.
func acceptedOffer(value string) (entries []packfile.Plain) {
	for pair := range strings.SplitSeq(value, ";") {
		if one, name, isPair := strings.Cut(pair, ":"); isPair {
			entries = append(entries, packfile.Plain{One: one, Name: name})
		}
	}
	return entries
}
