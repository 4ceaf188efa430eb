package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A book is given the hero rules only on evidence, since they make its reader roll up a hero before the first page.
//
//   - A sentence that Rollbook prints only for the hero rules settles it.
//   - So does a change to Endurance, or changes to two of Magic, Honor and Infamy, unless the source also has a score
//     that the hero rules lack: other games have Endurance too, and count it differently.
//   - Coins say nothing. Any story can have money.

// The values of a book's rules key that the importer picks between.
const (
	heroRules = "hero"
	noRules   = "none"
)

// An evidence pattern is tried only on text that has one of its keywords, which is much quicker on a long book.
type evidence struct {
	keywords []string // in lower case
	pattern  *regexp.Regexp
}

const (
	changeVerbs  = `lose|deduct|subtract|gain|regain|recover|restore`
	changeAmount = `\d{1,2}|[1-9]d6|one|two|three`
	heroScore    = `(?:Dexterity|Power|Evasion|Charm|Endurance|Magic)`
	otherScore   = `(?:stamina|skill|luck|health|hit points?|hp|willpower|sanity)`
)

var (
	printedHeroRule = evidence{
		keywords: []string{"make a check", "make your hero", "evasion"},
		pattern: regexp.MustCompile(`Make a check of ` + heroScore + `(?: \+ ` + heroScore + `)* against \d+` +
			`|Make your hero, and turn to` +
			`|Dexterity -?\d+, Power -?\d+, Evasion -?\d+`),
	}
	heroScoreChange = evidence{
		keywords: []string{"endurance", "magic", "honor", "infamy"},
		pattern: regexp.MustCompile(`(?i)\b(?:` + changeVerbs + `) (?:` + changeAmount + `) (?:points? of )?` +
			`(endurance|magic|honor|infamy)(?: points?)?(?:\s*[.,;:!)]|\s*$| (?:and|then|if|unless|for|from)\b)`),
	}
	otherGamesScore = evidence{
		keywords: []string{"stamina", "skill", "luck", "health", "hit point", "hp", "willpower", "sanity"},
		pattern: regexp.MustCompile(`(?i)\b(?:combat skill|test your (?:luck|skill)` +
			`|(?:` + changeAmount + `) (?:points? (?:of|from|to) )?(?:your )?` + otherScore +
			`|` + otherScore + `:? \d+)\b`),
	}
)

// A finding is a match of an evidence pattern.
type finding struct {
	groups  []string
	section *section
}

func (f finding) String() string {
	words := strings.TrimRight(f.groups[0], " .,;:!)")
	if f.section == nil {
		return "the preface has " + quoted(words)
	}
	return fmt.Sprintf("section %s has %s", f.section.name, quoted(words))
}

// chooseRules gives the value of the book's rules key, and a clause that says why.
func chooseRules(s *story, asked string) (rules, reason string) {
	if asked != "" {
		return asked, "you asked for that"
	}
	texts := searchTexts(s)
	if printed, ok := printedHeroRule.first(texts); ok {
		return heroRules, printed.String()
	}
	change, ok := decisiveChange(texts)
	if !ok {
		return noRules, "no hero rules were found"
	}
	if other, ok := otherGamesScore.first(texts); ok {
		return noRules, other.String() + ", which belongs to another game's rules"
	}
	return heroRules, change.String()
}

// decisiveChange finds the first change to Endurance, or to a second of the other scores.
func decisiveChange(texts []searchText) (finding, bool) {
	scores := map[string]bool{}
	for _, text := range texts {
		for _, found := range heroScoreChange.in(text) {
			score := strings.ToLower(found.groups[1])
			scores[score] = true
			if score == "endurance" || len(scores) > 1 {
				return found, true
			}
		}
	}
	return finding{}, false
}

// A searchText is a paragraph of prose without its markup.
type searchText struct {
	words   string
	lower   string
	section *section // nil in the preface
}

func searchTexts(s *story) []searchText {
	var texts []searchText
	add := func(lines []line, sec *section) {
		for _, words := range plainParagraphs(lines) {
			texts = append(texts, searchText{words: words, lower: strings.ToLower(words), section: sec})
		}
	}
	add(s.preface, nil)
	for _, sec := range s.sections {
		add(sec.lines, sec)
	}
	return texts
}

// plainParagraphs gives the words of each paragraph of prose. It leaves out fenced blocks.
func plainParagraphs(lines []line) []string {
	var texts []string
	for _, paragraph := range paragraphs(lines) {
		if joined := joinLines(paragraph); !joined.literal && joined.text != "" {
			texts = append(texts, plainWords(joined.text))
		}
	}
	return texts
}

func (e evidence) in(text searchText) []finding {
	hasKeyword := func(keyword string) bool { return strings.Contains(text.lower, keyword) }
	if !slices.ContainsFunc(e.keywords, hasKeyword) {
		return nil
	}
	var findings []finding
	for _, groups := range e.pattern.FindAllStringSubmatch(text.words, -1) {
		findings = append(findings, finding{groups: groups, section: text.section})
	}
	return findings
}

func (e evidence) first(texts []searchText) (finding, bool) {
	for _, text := range texts {
		if findings := e.in(text); findings != nil {
			return findings[0], true
		}
	}
	return finding{}, false
}
