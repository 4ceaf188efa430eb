package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// A manuscript can start its sections in three styles: a number on a line of its own, a number that opens a paragraph,
// or a Markdown heading. The lines of each style are gathered, and the style that the text uses most is taken.

// sectionNumber has one group: the number.
const sectionNumber = `(?:(?:section|paragraph|location|entry|paragraphe|paragrafo|abschnitt|§)\s*)?(\d{1,6})`

// longestLoneNumber is in bytes, with any decoration around the number.
const longestLoneNumber = 29

var (
	// Groups: the hashes, the text, and the key of {#key}.
	markdownHeading = regexp.MustCompile(`(?m)^(#{1,6})[ \t\x{a0}]+(.*?)(?:\s+#+)?(?:\s*\{#([^}]+)\})?\s*$`)
	loneNumber      = regexp.MustCompile(`(?i)^[\s*_\\(\[#–—-]*` + sectionNumber + `[\s*_\\.:)\]#–—-]*$`)
	// Groups: the number, and the rest of the line.
	leadingNumber = regexp.MustCompile(`(?i)^[*_]*` + sectionNumber + `[*_]*(?:[.:)][*_]*\s+|\t|\s+[–—-]\s+)(.*)$`)
	titleLike     = regexp.MustCompile(`^[^.!?,:;\d"“]{1,40}$`)
)

// A heading starts a section.
type heading struct {
	name  string
	title string
	prose string // what follows on the same line
}

// headings are the headings of one style, by the index of their line.
type headings map[int]heading

func findHeadings(lines []line, markdown bool) headings {
	lone := headings{}
	leading := headings{}
	byLevel := map[int]headings{1: {}, 2: {}, 3: {}, 4: {}, 5: {}, 6: {}}
	lastLeading := -1
	for i, l := range lines {
		text := anchorTag.ReplaceAllString(l.text, "")
		text = strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " "))
		if l.literal || text == "" {
			continue
		}
		if m := markdownHeading.FindStringSubmatch(text); m != nil && markdown {
			level := len(m[1])
			byLevel[level][i] = readMarkdownHeading(m[2], m[3])
			continue
		}
		m := loneNumber.FindStringSubmatch(text)
		if m != nil && len(text) <= longestLoneNumber && !continuesSentence(lines, i) {
			lone[i] = heading{name: m[1]}
			continue
		}
		m = leadingNumber.FindStringSubmatch(text)
		if m == nil || continuesSentence(lines, i) {
			continue
		}
		number, _ := strconv.Atoi(m[1])
		if number <= lastLeading {
			continue // a list in a section starts again from 1
		}
		lastLeading = number
		if rest := m[2]; titleLike.MatchString(rest) && !stopsBeforeNumber(rest) && !lowerCaseFollows(lines, i) {
			leading[i] = heading{name: m[1], title: prose.Inline(rest)}
		} else {
			leading[i] = heading{name: m[1], prose: rest}
		}
	}
	return chooseStyle(lone, leading, commonestLevel(byLevel))
}

func readMarkdownHeading(text, key string) heading {
	if key != "" {
		return heading{name: key, title: prose.Inline(text)}
	}
	if m := loneNumber.FindStringSubmatch(text); m != nil {
		return heading{name: m[1]}
	}
	if m := leadingNumber.FindStringSubmatch(text); m != nil {
		return heading{name: m[1], title: prose.Inline(m[2])}
	}
	return heading{name: prose.Inline(text)}
}

// commonestLevel gives the Markdown headings of the level that has most. A tie goes first to Magebook's level, 3.
func commonestLevel(byLevel map[int]headings) headings {
	var most headings
	for _, level := range []int{3, 2, 1, 4, 5, 6} {
		if len(byLevel[level]) > len(most) {
			most = byLevel[level]
		}
	}
	return most
}

// chooseStyle counts a number that opens a paragraph as half a heading, since the items of lists look the same.
func chooseStyle(lone, leading, markdown headings) headings {
	switch {
	case len(markdown) > 1 && len(markdown) >= len(lone) && 2*len(markdown) >= len(leading):
		return markdown
	case len(lone) > 0 && 2*len(lone) >= len(leading):
		return lone
	case len(leading) > 0:
		return leading
	}
	return markdown
}

// continuesSentence reports if only wrapping has put a number at the start of line i.
func continuesSentence(lines []line, i int) bool {
	if i == 0 {
		return false
	}
	above := strings.TrimSpace(lines[i-1].text)
	if above == "" {
		return false
	}
	endsInLetter := unicode.IsLetter(rune(above[len(above)-1]))
	return stopsBeforeNumber(above) || (endsInLetter && lowerCaseFollows(lines, i))
}

// lowerCaseFollows reports if the line after line i starts in lower case.
func lowerCaseFollows(lines []line, i int) bool {
	if i+1 == len(lines) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(lines[i+1].text))
	return unicode.IsLower(first)
}

// stopsBeforeNumber reports if a line stops just short of a link's number, as one that ends in "turn to" does.
func stopsBeforeNumber(text string) bool {
	tokens := lastTokens(text)
	if len(tokens) < 2 || strings.ContainsAny(lastBytes(text, 1), ".!?") {
		return false
	}
	last := tokens[len(tokens)-1]
	return slices.Contains(prepositions, last) || isSectionWord(last) || last == "see"
}

// plainNumber drops the zeros before a number, so that 007 and 7 are one section. It leaves any other name alone.
func plainNumber(name string) string {
	if n, err := strconv.Atoi(name); err == nil {
		return strconv.Itoa(n)
	}
	return name
}
