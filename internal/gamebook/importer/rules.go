package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// Only the plainest rule sentences become rules.
//
//   - A test of a code ("If you have code K4, turn to 31.") leaves the prose and becomes a choice with an @if.
//   - A change ("Note code K4.", "Lose 2 Endurance.") stays in the prose, and its rule follows the paragraph. That is
//     done only while nothing above it in the section could make it depend on something.
//   - Any other sentence that looks like a rule gets a note.

// Parts of the patterns below.
const (
	// A code is a letter or two and a number, or a word with a capital after "code". Each form has a group.
	codePattern = `(?:(?:the )?(?:code ?(?:word)?:? )?\**((?-i:[A-Z]{1,2}\d+))\**` +
		`|(?:the )?code ?(?:word)?:? \**((?-i:\p{Lu}[\pL\d]+))\**)`
	changeStart = `(?i)^(?:now |you )?`
	changeEnd   = `(?:[.!]|,? (?:and|then) (?:turn|go) |\s*$)`
)

var (
	turnToPattern = `,? (?:then )?(?:turn|go) to (?:section |paragraph )?\**` + markedLink.String() + `\**\s*\.?\s*$`

	// Groups: two ways to say "not", and the two forms of a code.
	codeTest = regexp.MustCompile(`(?i)^(?:if you (do not |don['’]t )?have|with(out)?) ` + codePattern + turnToPattern)
	// Groups: the verb if it erases, and the two forms of a code.
	codeChange = regexp.MustCompile(changeStart +
		`(?:(?:note|note down|write|write down|record|mark|gain)|(erase|cross off|cross out|delete)) ` +
		codePattern + `(?: on your [a-z ]*sheet)?` + changeEnd)
	// Groups: the verb if it loses, the amount, and what changes.
	scoreChange = regexp.MustCompile(changeStart + `(?:(lose|deduct|subtract)|gain|regain|recover|restore) ` +
		`\**(` + changeAmount + `)\** (?:points? of )?\**(endurance|magic|honor|infamy|coins?)\**(?: points?)?` +
		changeEnd)
	otherwise = regexp.MustCompile(`(?i)^(?:otherwise|if not)` + turnToPattern)

	// After a link or one of these words, a change may not be meant for every reader.
	hedge    = regexp.MustCompile(`(?i)` + linkStart + `|\b(?:if|unless|otherwise|should|may|each|every|roll|test)\b`)
	ruleLike = regexp.MustCompile(`(?i)\b(?:lose|gain|deduct|regain) \**\d|\bcode ?(?:word)? \**(?-i:\p{Lu})` +
		`|\broll (?:\d|one|two|a die)`)

	numberWords = strings.NewReplacer("one", "1", "two", "2", "three", "3")
)

// A ruleReader goes through the sentences of one section.
type ruleReader struct {
	writer *writer
	hedged bool   // a sentence above has matched hedge
	tested string // the condition of the tests just before this sentence, which "otherwise" negates
}

// A conversion is what becomes of a sentence. At most one field is set.
type conversion struct {
	choice string // a line that replaces the sentence
	rule   string // a line that is added to it
	note   string // the words that follow the sentence in a note
}

// withRules gives a section's lines with their rule sentences made to work.
func (w *writer) withRules(lines []line) []line {
	r := &ruleReader{writer: w}
	var out []line
	for _, paragraph := range paragraphs(lines) {
		out = append(out, r.paragraph(paragraph)...)
	}
	return out
}

// paragraph gives a paragraph, and after it the rules and choices that were made of its sentences.
func (r *ruleReader) paragraph(lines []line) []line {
	joined := joinLines(lines)
	out := slices.Clone(lines)
	kept := ""
	var made []line
	for _, s := range sentence.FindAllString(joined.text, -1) {
		var c conversion
		if !joined.literal {
			c = r.convert(s, endsInQuotes(kept))
		}
		r.hedged = r.hedged || hedge.MatchString(s)
		if c.choice != "" {
			made = append(made, line{text: c.choice, sourceLine: joined.sourceLine, literal: true})
			continue
		}
		kept += s
		if c.rule != "" {
			made = append(made, line{text: c.rule, sourceLine: joined.sourceLine, literal: true})
		}
		if c.note != "" {
			// It is not yet known which of the two forms of the paragraph will be written.
			words := quoted(withoutLinks(strings.TrimSpace(s)))
			out[0].note("%s %s", words, c.note)
			joined.note("%s %s", words, c.note)
		}
	}
	if kept != joined.text {
		joined.text = strings.TrimSpace(kept)
		out = []line{joined}
	}
	if made != nil {
		out = append(out, line{})
		out = append(out, made...)
		out = append(out, line{})
	}
	return out
}

func (r *ruleReader) convert(s string, inQuotes bool) conversion {
	words := plainSpaces(s)
	if !inQuotes {
		if condition := r.condition(words); condition != "" {
			text := withoutLinks(strings.TrimSpace(s))
			target := markedLink.FindStringSubmatch(s)[2]
			return conversion{choice: "- " + markLink(text, target) + " @if " + condition}
		}
		if c, ok := r.change(words); ok {
			return c
		}
	}
	if ruleLike.MatchString(words) {
		return conversion{note: "may be a rule; it is left to the reader"}
	}
	return conversion{}
}

// condition gives the @if of a sentence that tests a code, or of the "otherwise" after such tests, or else "".
func (r *ruleReader) condition(s string) string {
	earlier := r.tested
	r.tested = ""
	if m := codeTest.FindStringSubmatch(s); m != nil {
		condition := r.writer.useCode(m[3] + m[4])
		if m[1] != "" || m[2] != "" {
			condition = "not " + condition
		}
		r.tested = condition
		if earlier != "" {
			r.tested = earlier + " or " + condition
		}
		return condition
	}
	if earlier != "" && otherwise.MatchString(s) {
		return "not (" + earlier + ")"
	}
	return ""
}

// change converts a sentence that changes a code or a score for every reader.
func (r *ruleReader) change(s string) (conversion, bool) {
	if r.hedged {
		return conversion{}, false
	}
	if m := codeChange.FindStringSubmatch(s); m != nil {
		verb := prose.Either(m[1] == "", "@note ", "@erase ")
		return conversion{rule: verb + r.writer.useCode(m[2]+m[3])}, true
	}
	m := scoreChange.FindStringSubmatch(s)
	if m == nil {
		return conversion{}, false
	}
	if r.writer.rules != heroRules {
		return conversion{note: "is a rule only under the hero rules; it is left to the reader"}, true
	}
	verb := prose.Either(m[1] == "", "@gain ", "@lose ")
	amount := numberWords.Replace(strings.ToLower(m[2]))
	return conversion{rule: verb + amount + " " + strings.ToLower(m[3])}, true
}

// useCode gives a code as rules write it. One that is not a letter or two and a number goes in the front matter.
func (w *writer) useCode(name string) string {
	const digits = "0123456789"
	name = strings.ToUpper(name)
	if !strings.ContainsAny(name, digits) || len(strings.TrimRight(name, digits)) > 2 {
		w.codes[name] = true
	}
	return name
}
