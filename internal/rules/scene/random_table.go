package scene

import (
	"fmt"
	"regexp"
	"strings"
)

// A RandomTable is a list to roll on, or several, with one roll on each.
type RandomTable struct {
	Named
	TableList
	More []TableList `json:"more,omitempty"` // the lists after the first
}

// Lists gives all of the table's lists.
func (t RandomTable) Lists() []TableList { return append([]TableList{t.TableList}, t.More...) }

// AllDice names the dice of every list, as in "d6 and d8".
func (t RandomTable) AllDice() string {
	var names []string
	for _, list := range t.Lists() {
		names = append(names, list.Die())
	}
	return strings.Join(names, " and ")
}

// A TableList has exactly one entry for every throw of its dice.
type TableList struct {
	Heading string       `json:"heading,omitempty"` // only where a table has several lists
	Dice    Dice         `json:"dice"`
	Digits  bool         `json:"digits,omitempty"` // the two dice are tens and ones, as in d66
	Entries []TableEntry `json:"entries"`
}

// A TableEntry is what some throws give. Its text can hold plain dice, and other tables as [[Name]].
type TableEntry struct {
	Low  int    `json:"low"`
	High int    `json:"high"`
	Text string `json:"text"`
}

// Numbers writes the entry's throws, as in "4" or "1-3".
func (e TableEntry) Numbers() string {
	if e.Low == e.High {
		return fmt.Sprint(e.Low)
	}
	return fmt.Sprintf("%d-%d", e.Low, e.High)
}

// Die names the list's dice as people do: d6, 2d6 or d66.
func (t TableList) Die() string {
	switch {
	case t.Digits:
		return fmt.Sprintf("d%d%d", t.Dice.Sides, t.Dice.Sides)
	case t.Dice.Count == 1:
		return strings.TrimPrefix(t.Dice.String(), "1")
	}
	return t.Dice.String()
}

// rollable finds a table's name in double brackets, or plain dice. It takes in a mark before the dice that makes them
// part of something else, as in "[dice]d6" or an address.
var rollable = regexp.MustCompile(`\[\[([^\[\]\n]+)\]\]|[\]/]?\b\d*[dD]\d+(?:[+-]\d+)?\b`)

// Tables lists the names of the tables that the entry rolls on.
func (e TableEntry) Tables() (names []string) {
	for _, match := range rollable.FindAllStringSubmatch(e.Text, -1) {
		if match[1] != "" {
			names = append(names, strings.TrimSpace(match[1]))
		}
	}
	return names
}

// Tables can name each other, and themselves, so one result has limits. What is past them is left for the referee.
const (
	maxInnerRolls  = 40
	maxResultBytes = 10_000
)

// Roll gives an entry, with the dice and the tables in it rolled from left to right. Those are on the shelf.
func (t RandomTable) Roll(sc *Scene, shelf Shelf[RandomTable]) string {
	r := tableRoll{scene: sc, shelf: shelf}
	return r.on(t)
}

func (t TableList) throw(sc *Scene) int {
	switch {
	case t.Digits:
		tens := sc.Roll(t.Dice.Sides)
		return 10*tens + sc.Roll(t.Dice.Sides)
	case t.Dice.Sides == 1: // there is only one entry
		return t.Dice.Most()
	}
	return sc.Throw(t.Dice)
}

// A tableRoll is one result in the making.
type tableRoll struct {
	scene        *Scene
	shelf        Shelf[RandomTable]
	rolls, bytes int // so far
}

func (r *tableRoll) on(t RandomTable) string {
	var results []string
	for _, list := range t.Lists() {
		result := r.onList(list)
		if list.Heading != "" {
			result = "**" + list.Heading + ":** " + result
		}
		results = append(results, result)
	}
	return strings.Join(results, "\n")
}

func (r *tableRoll) onList(t TableList) string {
	thrown := t.throw(r.scene)
	for _, entry := range t.Entries {
		if thrown <= entry.High {
			r.bytes += len(entry.Text)
			return rollable.ReplaceAllStringFunc(entry.Text, r.inner)
		}
	}
	return ""
}

// inner rolls some dice or a table that an entry holds.
func (r *tableRoll) inner(written string) string {
	r.rolls++
	spent := r.rolls > maxInnerRolls || r.bytes > maxResultBytes
	if strings.HasPrefix(written, "[[") {
		name := strings.Trim(written, "[] ")
		i := r.shelf.Index(name)
		if i < 0 || spent {
			return "(roll on " + name + ")"
		}
		return r.on(r.shelf[i])
	}
	d, err := ParseDice(written)
	if err != nil || spent {
		return written
	}
	return fmt.Sprintf("%d (%s)", r.scene.Throw(d), written)
}
