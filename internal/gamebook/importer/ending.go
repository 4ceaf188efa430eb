package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A section with no way on would leave its reader stuck, so it gets an ending and a note. Which ending, in order:
//
//  1. The one that the source marks it with: a flag of its format, or Rollbook's own printed ending. This holds even
//     for a section that has links.
//  2. Neutral, if there is a sign that the section should lead on: a broken link, a macro, a number that may be a link.
//     The note names the sign, since the ending would otherwise hide that the source was misread.
//  3. A victory or a defeat, if a sentence plainly says so and none says the opposite.
//  4. Neutral.

// The arguments of an @ending rule.
const (
	victory = "victory"
	defeat  = "defeat"
	neutral = "neutral"
)

// printedEndings are the last lines that Rollbook's own exports give to endings.
var printedEndings = map[string]string{
	"**You have won.** Your adventure is over.":  victory,
	"**You have lost.** Your adventure is over.": defeat,
	"**Your adventure ends here**.":              neutral,
}

// markedEnding gives the ending that the source marks a section with, or "".
func (s *section) markedEnding() string {
	if s.flag != "" {
		return s.flag
	}
	for _, l := range slices.Backward(s.lines) {
		if l.text != "" {
			return printedEndings[l.text]
		}
	}
	return ""
}

// endingLine gives the @ending rule of a section that is marked as an ending or has no way on, with its note.
func (w *writer) endingLine(sec *section, hasWayOn bool) line {
	id := w.ids[sec]
	ending, why := w.chooseEnding(sec)
	if hasWayOn {
		why += "; its links cannot be followed unless you delete its @ending"
	}
	note := Note{Message: fmt.Sprintf("section %s %s", id, why), Section: id, Ending: ending}
	return line{text: "@ending " + ending, sourceLine: sec.sourceLine, literal: true, notes: []Note{note}}
}

// chooseEnding gives an ending, and the words that follow the section's name in its note.
func (w *writer) chooseEnding(sec *section) (ending, why string) {
	switch marked := sec.markedEnding(); marked {
	case victory, defeat:
		return marked, "is marked as a " + marked
	case neutral:
		return marked, "is marked as a neutral ending"
	}
	if sign := w.signOfAWayOn(sec); sign != "" {
		return neutral, "has no way on, but " + sign + "; it is a neutral ending, so delete its @ending if it leads on"
	}
	said := statedEndings(sec)
	switch {
	case said[victory] != "" && said[defeat] != "":
		return neutral, fmt.Sprintf("has no way on, and is a neutral ending, since it says both %s and %s",
			quoted(said[victory]), quoted(said[defeat]))
	case said[victory] != "":
		return victory, "has no way on, and is a victory, since it says " + quoted(said[victory])
	case said[defeat] != "":
		return defeat, "has no way on, and is a defeat, since it says " + quoted(said[defeat])
	}
	return neutral, "has no way on, and is a neutral ending; if it is won or lost, write victory or defeat"
}

// linkInWords matches an instruction to turn to a section that it does not name.
var linkInWords = regexp.MustCompile(`(?i)\b(?:turn|go|return|continue|proceed)(?: back| on)? (?:to|with|at) ` +
	`(?:the|that|this|whichever) (?:\pL+ )?(?:section|paragraph|number|entry|page)\b`)

// signOfAWayOn says why a section with no working link may not be meant to end the book, or gives "".
func (w *writer) signOfAWayOn(sec *section) string {
	var signs []string
	if sign := w.failedLinks(sec); sign != "" {
		signs = append(signs, sign)
	}
	if i := slices.IndexFunc(sec.lines, func(l line) bool { return l.unreadLink != "" }); i >= 0 {
		signs = append(signs, quoted(sec.lines[i].unreadLink)+" may be a link that was not read")
	}
	if sign := w.linkLeftInProse(sec); sign != "" {
		signs = append(signs, sign)
	}
	if !slices.ContainsFunc(sec.lines, func(l line) bool { return l.text != "" }) {
		signs = append(signs, "it has no text either")
	}
	return strings.Join(signs, ", and ")
}

// failedLinks says what is wrong with the links of a section that has no way on, or gives "" if it has none.
func (w *writer) failedLinks(sec *section) string {
	var broken []string
	loops := false
	for _, l := range sec.lines {
		for _, link := range markedLink.FindAllStringSubmatch(l.text, -1) {
			text, target := link[1], link[2]
			switch w.linkTarget(text, target) {
			case nil:
				broken = append(broken, quoted(target))
			case sec:
				loops = true
			default:
				return "its link to " + quoted(target) + " stays as text"
			}
		}
	}
	switch {
	case len(broken) == 1:
		return "its link to " + broken[0] + " is broken"
	case len(broken) > 1:
		return "its links to " + strings.Join(broken, ", ") + " are broken"
	case loops:
		return "it links to itself"
	}
	return ""
}

// linkLeftInProse describes the first number or phrase that may be a link and was not marked as one, or gives "".
func (w *writer) linkLeftInProse(sec *section) string {
	lines := slices.Clone(sec.lines)
	for i := range lines {
		lines[i].text = markedLink.ReplaceAllString(lines[i].text, "…")
	}
	for _, text := range plainParagraphs(lines) {
		for _, at := range numberOrLink.FindAllStringIndex(text, -1) {
			number := text[at[0]:at[1]]
			target := w.find(plainNumber(number))
			if target != nil && target != sec && readContext(text[:at[0]], text[at[1]:]).couldBeLink() {
				return "the number " + number + " in it may be a link that was not read"
			}
		}
		if phrase := linkInWords.FindString(text); phrase != "" {
			return quoted(phrase) + " may be a link that was not read"
		}
	}
	return ""
}

// The words of an ending must be a whole clause, and the last of their sentence: "You win the toss" and "You think
// you have won" say nothing.
const (
	clauseStart = `(?i)(?:^[#>\s]*|[,;:–—]\s*|\band )`
	clauseEnd   = `(?: (?:the|this|your) (?:game|book|adventure|quest|mission))?[\s.!)]*$`
	youHave     = `you(?: have|['’]ve)? `
	youAre      = `you(?: are|['’]re) `
)

var (
	victoryWords = regexp.MustCompile(clauseStart +
		`(` + youHave + `(?:won|win|triumphed)|` + youAre + `victorious|victory is yours` +
		`|your (?:quest|mission) is (?:complete|a success))` + clauseEnd)
	defeatWords = regexp.MustCompile(clauseStart +
		`(` + youHave + `(?:lost|lose|died|die|perished|perish|been killed|failed)|` + youAre + `(?:dead|killed)` +
		`|your (?:quest|mission) has failed|your life ends here)` + clauseEnd)
	// By custom these words close a defeat, but they can also come straight after the news of a victory.
	closingWords = regexp.MustCompile(clauseStart + `(game over|your (?:adventure|quest) ends here)` + clauseEnd)
	conditional  = regexp.MustCompile(`(?i)\b(?:if|unless|otherwise|should|when|whether|either|or)\b`)
)

// statedEndings gives the words with which a section says that it is a victory or a defeat, by ending.
func statedEndings(sec *section) map[string]string {
	said := map[string]string{}
	justWon := false
	for _, s := range statements(sec) {
		won := victoryWords.FindStringSubmatch(s)
		if won != nil {
			said[victory] = won[1]
		}
		if lost := defeatWords.FindStringSubmatch(s); lost != nil {
			said[defeat] = lost[1]
		}
		if closed := closingWords.FindStringSubmatch(s); closed != nil && !justWon {
			said[defeat] = closed[1]
		}
		justWon = won != nil
	}
	return said
}

// statements lists a section's sentences, without those that are in quotation marks or hang on a condition.
func statements(sec *section) []string {
	var sentences []string
	for _, text := range plainParagraphs(sec.lines) {
		for _, at := range sentence.FindAllStringIndex(text, -1) {
			s := text[at[0]:at[1]]
			if !endsInQuotes(text[:at[0]]) && !conditional.MatchString(s) {
				sentences = append(sentences, s)
			}
		}
	}
	return sentences
}
