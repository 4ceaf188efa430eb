package packfile

// The dice of a pasted list come from its heading, or else from its first and last numbers. Every throw must then have
// exactly one entry.

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
)

// maxEntryBytes keeps one result readable.
const maxEntryBytes = 6000

var (
	commonDice  = []int{2, 3, 4, 6, 8, 10, 12, 20, 100}
	headingDice = regexp.MustCompile(`(?i)\b([1-9]\d?)?d([1-9]\d{0,3}\b|%)([+-]\d{1,2}\b)?`)
	secondEntry = regexp.MustCompile(`\s2[.)]\s`)
)

// fill gives a table the list's entries and dice, or reports why it cannot.
func (list pastedList) fill(table *scene.RandomTable) {
	table.Entries = list.entries()
	first, last := list.items[0], list.items[len(list.items)-1]
	if list.numbered && len(list.items) == 1 && secondEntry.MatchString(first.text) {
		first.at.Fail("the entries of %s are all on one line; put each on a line of its own", table.Name)
	}
	low, high := table.Entries[0].Low, table.Entries[len(table.Entries)-1].High
	orLess := list.numbered && first.number.orLess
	orMore := list.numbered && last.number.orMore

	table.Dice = list.namedDice()
	table.Digits = low == 11 && high%11 == 0 && high >= 33 && high <= 88
	switch {
	case table.Digits && (!table.Dice.Any() || table.Dice == scene.D(high)):
		table.Dice = scene.Dice{Count: 2, Sides: high / 11}
		list.checkOrder(table)
		return
	case table.Dice.Count == 1 && low == 0: // its faces are read from 0, as in 00 to 99
		table.Dice.Plus = -1
	case !table.Dice.Any():
		table.Dice = inferDice(low, high, orLess, orMore)
	}
	table.Digits = false
	if !list.checkOrder(table) {
		return
	}
	least, most := table.Dice.Count+table.Dice.Plus, table.Dice.Most()
	switch {
	case !table.Dice.Any():
		first.at.Fail("%s runs from %d to %d, which no dice do; number it from 1, or put its dice on a line above",
			table.Name, low, high)
	case low < least || low > least && !orLess:
		first.at.Fail("%s starts at %d, but %s starts at %d; mend the numbers or the dice",
			table.Name, low, table.Die(), least)
	case high > most || high < most && !orMore:
		last.at.Fail("%s ends at %d, but %s ends at %d; mend the numbers or the dice",
			table.Name, high, table.Die(), most)
	}
	table.Entries[0].Low = least
	table.Entries[len(table.Entries)-1].High = most
}

// entries gives each item its throws.
func (list pastedList) entries() (entries []scene.TableEntry) {
	// Markdown counts for itself, so its lists often have a 1 for every entry.
	selfCounting := list.numbered && len(list.items) > 1 && list.items[1].number.high == 1
	start := 1
	if named := list.namedDice(); named.Any() {
		start = named.Count + named.Plus
	}
	for i, item := range list.items {
		entry := scene.TableEntry{Low: start + i, High: start + i, Text: item.text}
		if list.numbered && (!selfCounting || item.number.high != 1) {
			entry.Low, entry.High = item.number.low, item.number.high
		}
		if entry.High == 0 && (i > 0 || entry.Low > 0) { // the 0 of a d10, or the 00 of a d100
			entry.High = 100
			if entry.Low > 0 && entry.Low < 10 || entry.Low == 0 && entries[i-1].High == 9 {
				entry.High = 10
			}
			entry.Low = cmp.Or(entry.Low, entry.High)
		}
		entries = append(entries, entry)
	}
	return entries
}

// namedDice gives the first dice in the heading, or none. Those in a sentence, or in a title over several lists, may
// be for something else, and count only if they fit.
func (list pastedList) namedDice() scene.Dice {
	for i, line := range list.heading {
		var d scene.Dice
		match := headingDice.FindStringSubmatch(line.text)
		if match == nil {
			continue
		}
		d.Count, _ = strconv.Atoi(cmp.Or(match[1], "1")) // the pattern allows only numbers
		d.Sides, _ = strconv.Atoi(strings.Replace(match[2], "%", "100", 1))
		d.Plus, _ = strconv.Atoi(cmp.Or(match[3], "0"))
		isInDoubt := line.isSentence() || list.title != "" && i < len(list.heading)-1
		if !isInDoubt || list.fits(d) {
			return d
		}
	}
	return scene.Dice{}
}

// fits reports if the list has an entry for each throw of some dice, or is numbered up to their best.
func (list pastedList) fits(d scene.Dice) bool {
	if last := list.items[len(list.items)-1]; list.numbered && last.number.high != 1 {
		return last.number.high == d.Most() && list.items[0].number.low == d.Count+d.Plus
	}
	return len(list.items) == d.Most()-d.Count-d.Plus+1
}

// inferDice gives the dice that throw from low to high, or none. An open end takes the next common die.
func inferDice(low, high int, orLess, orMore bool) scene.Dice {
	count := low
	if low == 0 {
		return scene.Dice{Count: 1, Sides: high + 1, Plus: -1}
	}
	if orLess {
		count = 1
	}
	for _, sides := range commonDice {
		if count <= 4 && (count*sides == high || orMore && count*sides > high && sides >= 4) {
			return scene.Dice{Count: count, Sides: sides}
		}
	}
	if count == 1 {
		return scene.D(high)
	}
	return scene.Dice{}
}

// checkOrder reports if the entries follow one another with no gap or overlap, and each has a text.
func (list pastedList) checkOrder(table *scene.RandomTable) bool {
	const orPlain = "; if these are not throws of a die, put a dash before each entry"
	next := table.Entries[0].Low
	for i, entry := range table.Entries {
		at := list.items[i].at
		advice := ""
		if list.numbered && !list.items[i].number.sure {
			advice = orPlain
		}
		switch {
		case entry.High < entry.Low:
			at.Fail("%s has the range %s, which runs backwards", table.Name, entry.Numbers())
		case entry.Low > next:
			at.Fail("%s has no entry for %d, before %.30q%s", table.Name, next, entry.Text, advice)
		case entry.Low < next:
			at.Fail("%s numbers %.30q as %s, where %d comes next%s",
				table.Name, entry.Text, entry.Numbers(), next, advice)
		case entry.Text == "":
			at.Fail("%s has no text for %s%s", table.Name, entry.Numbers(), advice)
		case len(entry.Text) > maxEntryBytes:
			at.Fail("entry %s of %s is too long; keep it under %d letters", entry.Numbers(), table.Name, maxEntryBytes)
		default:
			next = entry.High + 1
			if table.Digits && next%10 > table.Dice.Sides {
				next += 11 - next%10
			}
			continue
		}
		return false
	}
	return true
}
