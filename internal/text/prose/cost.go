package prose

import (
	"strings"
	"unicode"
)

// This file guards the Markdown parser, which cannot be stopped. Its cost grows with the square of three things: the
// marks of emphasis in a paragraph, the links in a line, and the quotes and lists that a line is inside.

// maxCost is hundreds of times what a long book needs. Its unit is a few nanoseconds.
const maxCost = 100_000_000

// FirstTooCostly gives the line, from 1, by which some Markdown has too much markup to be read. It gives 0 if none has.
func FirstTooCostly(md string) int {
	cost, number := 0, 0
	marks := 0 // in the paragraph so far
	for line := range strings.Lines(md) {
		number++
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "## ") {
			marks = 0
		}
		more := emphasisMarks(line)
		marks += more
		cost += more * marks
		cost += len(line) * (strings.Count(line, "](") + nesting(line))
		if cost > maxCost {
			return number
		}
	}
	return 0
}

// emphasisMarks counts the runs of stars or underscores that could open or close an emphasis.
func emphasisMarks(line string) (marks int) {
	for {
		start := strings.IndexAny(line, "*_")
		if start < 0 {
			return marks
		}
		mark := line[start : start+1]
		rest := strings.TrimLeft(line[start:], mark)
		insideWord := mark == "_" && start > 0 && rest != "" && isWordByte(line[start-1]) && isWordByte(rest[0])
		if !insideWord {
			marks++
		}
		line = rest
	}
}

func isWordByte(b byte) bool {
	return b <= unicode.MaxASCII && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
}

// nesting gives no less than the number of quotes and lists that a line is inside. Each takes a marker or an indent.
func nesting(line string) int {
	text := strings.TrimLeft(line, "> \t-*+.)0123456789")
	markers := line[:len(line)-len(text)]
	return strings.Count(markers, ">") + strings.Count(markers, " ") + strings.Count(markers, "\t")
}
