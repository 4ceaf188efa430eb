package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// The plainest rule sentences. A code is a letter or two and a number, or a word in capitals after "code".
const code = `(?:the )?(?:code ?(?:word)?:? )?\**((?-i:[A-Z]{1,2}\d+))\**|(?:the )?code ?(?:word)?:? \**((?-i:\p{Lu}[\pL\d]+))\**`

var (
	sentence  = regexp.MustCompile(`[^.!?]*[.!?]+["”’*_)]*\s*|[^.!?]+$`)
	turn      = `,? (?:then )?(?:turn|go) to (?:section |paragraph )?\**` + marked.String() + `\**\s*\.?\s*$`
	codeTest  = regexp.MustCompile(`(?i)^(?:if you (do not |don['’]t )?have|with(out)?) (?:` + code + `)` + turn)
	otherwise = regexp.MustCompile(`(?i)^(?:otherwise|if not)` + turn)
	noting    = regexp.MustCompile(`(?i)^(?:now |you )?(?:(?:note|note down|write|write down|record|mark|gain)|(erase|cross off|cross out|delete)) (?:` + code + `)(?: on your [a-z ]*sheet)?(?:[.!]|,? (?:and|then) (?:turn|go) |\s*$)`)
	changing  = regexp.MustCompile(`(?i)^(?:now |you )?(?:(lose|deduct|subtract)|gain|regain|recover|restore) \**(\d{1,2}|[1-9]d6|one|two|three)\** (?:points? of )?\**(endurance|magic|honor|infamy|coins?)\**(?: points?)?(?:[.!]|,? (?:and|then) (?:turn|go) |\s*$)`)
	hedging   = regexp.MustCompile("(?i)\x01|\\b(?:if|unless|otherwise|should|may|each|every|roll|test)\\b")
	ruleLike  = regexp.MustCompile(`(?i)\b(?:lose|gain|deduct|regain) \**\d|\bcode ?(?:word)? \**(?-i:\p{Lu})|\broll (?:\d|one|two|a die)`)
)

// rules gives a section's paragraphs with their rule sentences made to work. A change follows its paragraph as a rule, but
// only if nothing above could make it depend on something. A test of a code becomes a choice.
func (w *writer) rules(lines []line) (out []line) {
	certain, tested := true, ""
	for len(lines) > 0 {
		size := 1
		for size < len(lines) && lines[size-1].text != "" && lines[size].text != "" && lines[size].literal == lines[0].literal {
			size++
		}
		paragraph, whole := lines[:size], lines[0]
		lines = lines[size:]
		for _, l := range paragraph[1:] {
			whole.text, whole.notes = whole.text+" "+l.text, append(whole.notes, l.notes...)
		}
		var kept string
		var made []line
		for _, s := range sentence.FindAllString(whole.text, -1) {
			rule, choice := "", ""
			if !whole.literal && !inQuotes(kept) {
				rule, choice, tested = w.rule(s, certain, tested)
			}
			if certain = certain && !hedging.MatchString(s); choice != "" {
				made = append(made, line{text: choice, from: whole.from, literal: true})
				continue
			} else if rule != "" {
				made = append(made, line{text: rule, from: whole.from, literal: true})
			} else if !whole.literal && ruleLike.MatchString(s) {
				paragraph[0].note("%s may be a rule; it is left to the reader", quoted(marked.ReplaceAllString(strings.TrimSpace(s), "$1")))
				whole.notes = append(slices.Clone(whole.notes), paragraph[0].notes[len(paragraph[0].notes)-1])
			}
			kept += s
		}
		if kept != whole.text {
			whole.text = strings.TrimSpace(kept)
			paragraph = []line{whole}
		}
		if out = append(out, paragraph...); made != nil {
			out = append(append(append(out, line{}), made...), line{})
		}
	}
	return out
}

// inQuotes reports if what follows a text is something that a sign or a person says.
func inQuotes(text string) bool {
	return strings.Count(text, `"`)%2 == 1 || strings.LastIndexAny(text, "“«") > strings.LastIndexAny(text, "”»")
}

// rule reads one sentence. tested is the condition of the sentence before, if that was a test.
func (w *writer) rule(s string, certain bool, tested string) (rule, choice, test string) {
	choose := func(condition string) string {
		return "- " + link(marked.ReplaceAllString(strings.TrimSpace(s), "$1"), marked.FindStringSubmatch(s)[2]) + " @if " + condition
	}
	if m := codeTest.FindStringSubmatch(s); m != nil {
		test = prose.Either(m[1]+m[2] != "", "not ", "") + w.code(m[3]+m[4])
		if tested != "" {
			return "", choose(test), tested + " or " + test
		}
		return "", choose(test), test
	}
	if tested != "" && otherwise.MatchString(s) {
		return "", choose("not (" + tested + ")"), ""
	}
	if m := noting.FindStringSubmatch(s); m != nil && certain {
		rule = prose.Either(m[1] == "", "@note ", "@erase ") + w.code(m[2]+m[3])
	} else if m := changing.FindStringSubmatch(s); m != nil && certain {
		amount := strings.NewReplacer("one", "1", "two", "2", "three", "3").Replace(strings.ToLower(m[2]))
		rule = prose.Either(m[1] == "", "@gain ", "@lose ") + amount + " " + strings.ToLower(m[3])
	}
	return rule, "", ""
}
