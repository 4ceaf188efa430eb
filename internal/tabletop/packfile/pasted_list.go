package packfile

// A list is read as people paste it, from a page, a PDF, a spreadsheet or Markdown:
//
//  1. Take each line apart into its indent, a bullet, a number or range, and the rest.
//  2. Decide what starts an entry: a number, or else a bullet, or else any line. "3." is surely a number, but the 3 of
//     "3 goblins" is one only if the other lines count along with it.
//  3. What stands above the first entry is the heading, which can name the dice. pasted_parts.go places the other
//     lines that start no entry.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/text/source"
)

// A listLine is one line of a list, and once it is taken apart, the start of an entry.
type listLine struct {
	text string // without its bullet
	at   source.Value

	indent   int
	bullet   bool
	heading  bool // it is set as one
	afterGap bool // a blank line is above it
	number   *listNumber
}

// A listNumber is the number or range that starts a line.
type listNumber struct {
	low, high      int
	orLess, orMore bool
	sure           bool   // a mark or a column follows it
	rest           string // of the line
}

// A pastedList has its entries' lines, each with all of its text.
type pastedList struct {
	title    string // only where a paste has several lists
	heading  []listLine
	items    []listLine
	numbered bool
}

var (
	layoutTag   = regexp.MustCompile(`(?i)</?(details|summary|b|div|p|hr)( [^<>]*)?/?>`)
	breakTag    = regexp.MustCompile(`(?i) ?<br ?/?> ?`)
	ruledLine   = regexp.MustCompile("^[-|:=_*` ]{3,}$")
	bulletMark  = regexp.MustCompile(`^(?:[-*+–—]\s+|[•◦▪·●]\s*)`)
	headingLine = regexp.MustCompile(`(?i)^#+ |^(roll )?\d*d(\d+|%)$|^\*\*(roll )?\d*d\d+\b.*\*\*$|\b\d*d\d+\b.*:$`)
	numberMark  = regexp.MustCompile(`(?i)^(?P<bold>\*\*|__)?[(\[]?(?P<low>\d{1,4})` +
		`(?:(?: ?[-–—−] ?| to )(?P<high>\d{1,4})|(?P<more>\+| or (?:more|higher))|(?P<less> or (?:less|lower)))?` +
		`(?P<mark>[.):,\]]*)(?P<unbold>\*\*|__)?(?P<late>[.):]?)(?P<gap>\s+[-–—=:|]\s+|\s*)(?P<rest>(?s:.*))$`)
)

// nestedIndent is the least by which a line of an inner list stands in.
const nestedIndent = 2

// goesOnWith reports if a number is the next one.
func (list pastedList) goesOnWith(n *listNumber) bool {
	if len(list.items) == 0 {
		return n.low == 1
	}
	return n.low == list.items[len(list.items)-1].number.high+1
}

func (l listLine) surelyNumbered() bool {
	return l.number != nil && l.number.sure && l.indent < nestedIndent
}

// continuation gives the line as more of the entry above.
func (l listLine) continuation() string {
	switch {
	case l.bullet:
		return "\n- " + l.text
	case l.afterGap, l.number != nil && l.number.sure:
		return "\n" + l.text
	}
	return " " + l.text
}

// isNumbered reports if the numbers that start lines are the throws of a die.
func isNumbered(lines []listLine) bool {
	if slices.ContainsFunc(lines, listLine.surelyNumbered) {
		return true
	}
	var numbers []*listNumber
	for _, line := range lines {
		if line.number != nil {
			numbers = append(numbers, line.number)
		}
	}
	following := 0 // how many come straight after the one above
	for i := 1; i < len(numbers); i++ {
		if numbers[i].low == numbers[i-1].high+1 {
			following++
		}
	}
	onEveryLine := len(numbers) == len(lines) && len(lines) > 1 && !lines[0].bullet
	return onEveryLine || following > 0 && 2*following >= len(numbers) && 5*len(numbers) >= len(lines)
}

// takeApart gives the lines that hold anything.
func takeApart(raw []listLine) (lines []listLine) {
	afterGap := false
	for _, line := range raw {
		written := line.text
		whole := layoutTag.ReplaceAllString(breakTag.ReplaceAllString(line.text, " "), "")
		line.text = strings.TrimSpace(whole)
		if line.text == "" || ruledLine.MatchString(line.text) {
			if strings.Contains(line.text, "|") && len(lines) > 0 && !afterGap { // it is under a table's head
				lines[len(lines)-1].heading = true
			}
			afterGap = true
			continue
		}
		margin, _, _ := strings.Cut(whole, line.text)
		line.indent = len(strings.ReplaceAll(margin, "\t", "    "))
		line.afterGap = afterGap
		afterGap = false
		line.heading = headingLine.MatchString(line.text) || strings.Contains(written, "<summary")
		line.bullet = bulletMark.MatchString(line.text)
		line.text = withoutBars(bulletMark.ReplaceAllString(line.text, ""))
		line.number = readNumber(strings.TrimLeft(line.text, "# "))
		lines = append(lines, line)
	}
	if len(lines) > 1 {
		dropMargin(lines[1:]) // the first has lost its indent already
	}
	return lines
}

// dropMargin takes away the indent that all lines have, and that of numbers which are set flush right.
func dropMargin(lines []listLine) {
	margin := slices.MinFunc(lines, func(a, b listLine) int { return a.indent - b.indent }).indent
	textColumn := func(l listLine) int {
		return l.indent + utf8.RuneCountInString(l.text) - utf8.RuneCountInString(l.number.rest)
	}
	outer := map[int]bool{} // the columns at which the outermost entries' texts start
	for _, line := range lines {
		if line.indent == margin && line.number != nil {
			outer[textColumn(line)] = true
		}
	}
	for i, line := range lines {
		lines[i].indent -= margin
		if line.number != nil && line.number.low > 1 && outer[textColumn(line)] {
			lines[i].indent = 0
		}
	}
}

// withoutBars puts tabs between the cells of a row of a Markdown table.
func withoutBars(text string) string {
	if !strings.HasPrefix(text, "|") {
		return text
	}
	var cells []string
	for cell := range strings.SplitSeq(text, "|") {
		cells = append(cells, strings.TrimSpace(cell))
	}
	return strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), "\t")
}

// readNumber gives the number that starts a text, or nil if none does.
func readNumber(text string) *listNumber {
	match := numberMark.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	part := func(name string) string { return match[numberMark.SubexpIndex(name)] }
	n := &listNumber{orLess: part("less") != "", orMore: part("more") != "", rest: part("rest")}
	marked := part("mark")+part("late")+part("unbold") != ""
	goesOn := n.rest != "" && part("gap") == ""
	if goesOn && (!marked || n.rest[0] >= '0' && n.rest[0] <= '9') { // as in 1d6, 3rd or 1,000
		return nil
	}
	n.sure = marked || part("gap") != " " && part("gap") != ""
	if part("unbold") == "" { // it ends further on
		n.rest = part("bold") + n.rest
	}
	n.low, _ = strconv.Atoi(part("low")) // the pattern allows only digits
	n.high = n.low
	if part("high") != "" {
		n.high, _ = strconv.Atoi(part("high"))
	}
	return n
}
