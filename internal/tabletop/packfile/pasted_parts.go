package packfile

// A paste can hold several lists, with prose around them. The lines that start no entry are held until the next entry
// or the end shows what they are:
//
//   - Above the first entry, or above one that starts a list anew, they are that list's heading.
//   - Below the last entry, they are prose from the first blank line on.
//   - Otherwise they are more of the entry above, but for a title over the next entries.
//
// Prose and headings become the table's text. Where there are several lists, each keeps its title as its name.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	markedTitle = regexp.MustCompile(`^(\*\*[^*]+\*\*|__[^_]+__|<(ins|u|strong)>.*>|.*:)$`)
	titleMarks  = regexp.MustCompile(`</?(ins|u|strong|em|i)>|\*`)
	onlyDice    = regexp.MustCompile(`(?i)^[#* ]*(roll )?\d*d(\d+|%)[*: ]*$`)
)

// sentenceWords is the least that makes a line prose rather than a title. A line that is set as a heading needs
// twice as many.
const sentenceWords = 6

func (l listLine) isSentence() bool {
	words := len(strings.Fields(l.text))
	return words >= 2*sentenceWords || words >= sentenceWords && !l.heading
}

// isMarked reports if the line is set as a title.
func (l listLine) isMarked() bool {
	return !l.bullet && (l.heading || markedTitle.MatchString(l.text))
}

// isTitle also takes a few words with no full stop, below a blank line, for one.
func (l listLine) isTitle() bool {
	isBare := l.afterGap && !l.bullet && !l.isSentence() && strings.TrimRight(l.text, ".!?") == l.text
	return l.indent < nestedIndent && (l.isMarked() || isBare)
}

// A paste is the lists that are read so far.
type paste struct {
	done  []pastedList
	list  pastedList // the one that is being read
	held  []listLine // since the start of its last entry
	prose []listLine
	roomy bool // entries have paragraphs of their own
}

// readLists gives one list or more, and the text around them in Markdown.
func readLists(raw []listLine) (lists []pastedList, prose string) {
	lines := takeApart(raw)
	p := paste{list: pastedList{numbered: isNumbered(lines)}}
	hasBullets := slices.ContainsFunc(lines, func(l listLine) bool { return l.bullet && l.indent < nestedIndent })
	hasSure := slices.ContainsFunc(lines, listLine.surelyNumbered)
	isPacked := len(lines) > 1 && slices.ContainsFunc(lines[1:], func(l listLine) bool { return !l.afterGap })
	for i, line := range lines {
		var starts bool
		switch {
		case line.indent >= nestedIndent && len(p.list.items) > 0:
		case p.list.numbered:
			starts = line.number != nil && (line.number.sure || !hasSure || p.list.goesOnWith(line.number))
		case hasBullets:
			starts = line.bullet
		default:
			starts = (!line.heading || len(p.list.items) > 0) && !standsApart(lines, i, isPacked)
		}
		if starts {
			p.add(line)
		} else {
			p.held = append(p.held, line)
		}
	}
	if len(p.list.items) > 0 {
		p.prose = append(p.prose, p.endList()...)
	}
	lists = append(lists, p.done...)
	lists = append(lists, p.list)
	if len(lists) > 1 {
		p.nameLists(lists)
	}
	return lists, writeProse(p.prose)
}

// standsApart reports if a line among plain ones is a title, or a paragraph beside entries with no gaps between them.
func standsApart(lines []listLine, i int, isPacked bool) bool {
	line := lines[i]
	isLast := i == len(lines)-1
	opens := i == 0 || line.afterGap
	closes := isLast || lines[i+1].afterGap
	isOverEntries := !isLast && !lines[i+1].isMarked()
	isTitle := line.isMarked() && isOverEntries && (opens || line.heading || lines[0].isMarked())
	return isTitle || isPacked && opens && closes && (line.isSentence() || line.isMarked())
}

// add starts an entry, and places the lines that were held.
func (p *paste) add(line listLine) {
	if p.list.numbered {
		line.text = line.number.rest
	}
	switch {
	case len(p.list.items) == 0:
		p.list.heading = p.held
		p.prose = append(p.prose, p.held...)
	case p.startsAnew(line):
		if last := &p.held[len(p.held)-1]; !slices.ContainsFunc(p.held, listLine.opensParagraph) {
			last.afterGap = true // a title needs no blank line above it
		}
		heading := p.endList()
		p.done = append(p.done, p.list)
		p.list = pastedList{numbered: p.list.numbered, heading: heading}
		p.prose = append(p.prose, heading...)
	default:
		more := p.held
		if last := len(more) - 1; last >= 0 && more[last].afterGap && more[last].isMarked() && p.hasText() {
			p.prose = append(p.prose, more[last])
			more = more[:last]
		}
		p.roomy = p.roomy || slices.ContainsFunc(more, listLine.opensParagraph)
		p.extend(more)
	}
	p.list.items = append(p.list.items, line)
	p.held = nil
}

func (l listLine) opensParagraph() bool { return l.afterGap && l.indent < nestedIndent }

// hasText reports if the last entry is more than a number.
func (p *paste) hasText() bool { return p.list.items[len(p.list.items)-1].text != "" }

// startsAnew reports if an entry is the first of another list.
func (p *paste) startsAnew(line listLine) bool {
	if len(p.held) == 0 {
		return false
	}
	items := p.list.items
	above := p.held[len(p.held)-1]
	hasTitle := above.isTitle() || slices.ContainsFunc(p.held, func(l listLine) bool { return l.afterGap && l.heading })
	if !p.list.numbered {
		return hasTitle
	}
	first, last := items[0].number, items[len(items)-1].number
	switch {
	case line.number.low == 0 && first.low > 0, line.number.low > max(1, first.low): // 0 can be a d10's last face
		return false
	case last.high > first.low:
		return above.indent < nestedIndent
	}
	// Every entry has a 1, so the numbers do not tell.
	hasParagraph := !p.roomy && slices.ContainsFunc(p.held, listLine.opensParagraph)
	return len(items) > 1 && (hasTitle || hasParagraph)
}

// endList gives the last entry what is its own of the held lines, and returns the rest.
func (p *paste) endList() (rest []listLine) {
	for i, line := range p.held {
		isOwn := i == 0 && !p.hasText() || p.roomy && !line.isTitle()
		if !isOwn && (line.opensParagraph() || line.isTitle()) {
			p.extend(p.held[:i])
			return p.held[i:]
		}
	}
	p.extend(p.held)
	return nil
}

// extend adds lines to the last entry.
func (p *paste) extend(more []listLine) {
	item := &p.list.items[len(p.list.items)-1]
	parts := []string{item.text}
	for _, line := range more {
		parts = append(parts, line.continuation())
	}
	item.text = strings.ReplaceAll(strings.TrimSpace(strings.Join(parts, "")), "\t", "; ")
}

// nameLists names each list for its last title, which is then no part of the prose, or else for its place.
func (p *paste) nameLists(lists []pastedList) {
	for i := range lists[:min(len(lists), maxLists)] {
		lists[i].title = fmt.Sprintf("List %d", i+1)
		for _, line := range slices.Backward(lists[i].heading) {
			title := strings.Trim(titleMarks.ReplaceAllString(line.text, ""), "#_: ")
			if title == "" || line.isSentence() && !line.isMarked() || onlyDice.MatchString(title) {
				continue
			}
			lists[i].title = strings.ReplaceAll(title, "\t", " ")
			isIt := func(l listLine) bool { return l.at.Line == line.at.Line && l.text == line.text }
			p.prose = slices.DeleteFunc(p.prose, isIt)
			break
		}
	}
}

// writeProse leaves out the lines that only name dice.
func writeProse(lines []listLine) string {
	var text strings.Builder
	for _, line := range lines {
		if onlyDice.MatchString(line.text) {
			continue
		}
		if line.afterGap {
			text.WriteString("\n")
		}
		if line.bullet {
			text.WriteString("- ")
		}
		text.WriteString(strings.ReplaceAll(line.text, "\t", "; ") + "\n")
	}
	return strings.TrimSpace(text.String())
}
