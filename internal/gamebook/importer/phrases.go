package importer

// A manuscript has no markup for links, so each number in it is judged by the words on either side. It is a link if
// words such as "turn to" lead up to it, and what follows does not make it an amount. The looser the phrase, the more
// is asked of the rest: that a section has the number, and that no noun follows it.

import (
	"regexp"
	"slices"
	"strings"
)

var (
	verbs = strings.Fields(`
		turn go return proceed continue head run move skip jump flip hurry walk lead leads leading turning going read
		back rendez-vous rendez allez retournez passez continuez reportez-vous vai va torna prosegui continua passa
		corri gehe geh weiter lies ve pasa vuelve sigue vá siga volte`)
	prepositions = strings.Fields(`to at au à en al alla a zu bei para ao`)
	sectionWords = strings.Fields(`
		section paragraph location entry page number no para ref reference passage chapter §
		paragraphe numéro paragrafo abschnitt nummer sección párrafo apartado`)
	// These verbs need no preposition, as in "see 4". After one of the subjects, they are part of the story.
	seeVerbs = strings.Fields(`see read voir vedi siehe`)
	subjects = strings.Fields(`you can i we they`)
	// Before one of these, a number is no link even in "turn to 12".
	units = strings.Fields(`
		coin coins gold copper silver point points endurance stamina skill luck magic health hp xp percent degrees
		o'clock am pm feet foot yards metres meters miles paces steps minutes hours days years times
		pièces monete punti euros dollars`)
	// Only these words may follow the number of a looser phrase.
	joiners = strings.Fields(`
		or and if to instead now for when otherwise unless where immediately either again at with without after then
		but once ou et si pour o e se per oder und`)
	// Between a verb and its preposition, these show that the number is a value, as in "return your Endurance to 12".
	valueWords = strings.Fields(`
		your endurance stamina skill luck magic score level total count dial clock up down from`)

	// A link is matched whole, so that no number inside it is.
	numberOrLink = regexp.MustCompile(linkStart + "[^\x03]*" + linkEnd + `|\]\([^)]*\)|\d+`)
	// A token is a word, a number, an arrow, a mark of punctuation or the end of a link.
	token        = regexp.MustCompile(`§|[\pL][\pL'-]*|\d+|[→⇒➔.!?;:,\x03]`)
	restOfAmount = regexp.MustCompile(`^(?:[\pL%°/]|[.,:–-]\d)`)
	// What can stand just before a section's number, and is in none of the lists above.
	numberSign = regexp.MustCompile(`(?i)(?:(?:^|[^&])#|\[|\b(?:p\.|página|pagina|seite) ?)$`)

	spellings = strings.NewReplacer("’", "'", "‑", "-", "no.", "no", "para.", "para", "n°", "numéro")
)

const (
	bytesBefore   = 100 // how much text is read on each side of a number
	bytesAfter    = 40
	longestNumber = 6 // in digits
	longestPhrase = 6 // in tokens before a preposition
)

func isSectionWord(word string) bool { return slices.Contains(sectionWords, word) }

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func lastBytes(text string, n int) string { return text[max(0, len(text)-n):] }

// lastTokens gives the tokens at the end of a text, in lower case.
func lastTokens(text string) []string {
	text = strings.ToLower(lastBytes(text, bytesBefore))
	return token.FindAllString(spellings.Replace(text), -1)
}

// markNumberLinks marks the numbers that a reader would turn to, and notes those that it is not sure of. above is the
// line before, where a link's words may have begun. names holds the sections' names.
func markNumberLinks(l *line, above string, names map[string]bool) {
	out := ""
	done := 0
	for _, at := range numberOrLink.FindAllStringIndex(l.text, -1) {
		number := l.text[at[0]:at[1]]
		after := l.text[at[1]:]
		out += l.text[done:at[0]]
		done = at[1]
		if !startsWithDigit(number) || len(number) > longestNumber {
			out += number
			continue
		}
		name := plainNumber(number)
		context := readContext(above+" "+lastBytes(out, bytesBefore), after)
		switch {
		case context.isLink(names[name]):
			number = markLink(number, name)
		case names[name] && strings.HasSuffix(out, "(") && strings.HasPrefix(after, ")"):
			l.note("(%s) may be a link; if so, write [%[1]s](#%[1]s)", number)
		case names[name] && context.looksLikeLink():
			l.note("%s may be a link; if so, write [%[1]s](#%s)", number, name)
		}
		out += number
	}
	l.text = out + l.text[done:]
}

// A numberContext is what stands on either side of a number.
type numberContext struct {
	before     []string // the tokens that lead up to it, without a last one such as "section"
	named      bool     // a word such as "section" stands just before it
	signed     bool     // a sign such as "#" or "p." does
	isAmount   bool     // a unit or the rest of a figure follows it
	endsClause bool     // punctuation follows it, or nothing
	noNoun     bool     // it ends a clause, or a joiner follows it
}

func readContext(before, after string) numberContext {
	c := numberContext{
		before: lastTokens(before),
		signed: numberSign.MatchString(lastBytes(before, 10)),
	}
	if isSectionWord(c.back(1)) {
		c.named = true
		c.before = c.before[:len(c.before)-1]
	}

	var next, second string
	tokens := token.FindAllString(strings.ToLower(after[:min(len(after), bytesAfter)]), 2)
	if len(tokens) > 0 {
		next = tokens[0]
	}
	if len(tokens) > 1 {
		second = tokens[1]
	}
	closesBracket := strings.HasPrefix(strings.TrimLeft(after, `*_\`), ")")
	c.isAmount = restOfAmount.MatchString(after) || slices.Contains(units, next)
	c.endsClause = next == "" || strings.ContainsAny(next, ".!?;:,") || closesBracket
	c.noNoun = c.endsClause || (slices.Contains(joiners, next) && !startsWithDigit(second)) // not "1 or 2 lights"
	return c
}

// back gives the nth token before the number, from 1, or "".
func (c numberContext) back(n int) string {
	if n > len(c.before) {
		return ""
	}
	return c.before[len(c.before)-n]
}

// isLink reports if the number is a link. exists says if a section has it.
func (c numberContext) isLink(exists bool) bool {
	if c.isAmount {
		return false
	}
	cue := c.back(1)
	lead := c.back(2)
	switch {
	case strings.ContainsAny(cue, "→⇒➔"), cue == "goto":
		return exists
	case cue == "or" && lead == linkEnd: // "turn to 1 or 12"
		return exists && c.noNoun
	case cue == "to" && lead == "," && slices.Contains(c.before, linkEnd): // "on 1-3 turn to 1; on 4-6, to 12"
		return exists && c.noNoun
	case slices.Contains(seeVerbs, cue):
		isInstruction := c.endsClause || (c.noNoun && !slices.Contains(subjects, lead))
		return c.named || (exists && isInstruction)
	case !slices.Contains(prepositions, cue):
		return false
	case cue == "at" && !c.named && (lead == "go" || lead == "return"): // a time of day
		return false
	case slices.Contains(verbs, lead) && (cue == "to" || c.noNoun || c.named):
		return c.noNoun || c.named || (exists && lead == "turn")
	case c.hasEarlierVerb():
		return c.named || (exists && c.noNoun)
	}
	return c.named && exists && c.noNoun
}

// hasEarlierVerb reports if a verb stands a few words before the preposition, as in "go west to 12", or another link
// does, whose verb this number shares.
func (c numberContext) hasEarlierVerb() bool {
	for n := 2; n <= 1+longestPhrase; n++ {
		word := c.back(n)
		if slices.Contains(verbs, word) || word == linkEnd {
			return true
		}
		if slices.Contains(valueWords, word) || strings.ContainsAny(word, ".!?;") {
			return false
		}
	}
	return false
}

// looksLikeLink reports if a number that is not taken for a link is near enough to one to be worth a note.
func (c numberContext) looksLikeLink() bool {
	return !c.isAmount && c.noNoun && c.hasCue()
}

// couldBeLink is the wider test for a section with no way on, where a missed link is likelier and costs more.
func (c numberContext) couldBeLink() bool {
	return !c.isAmount && len(c.before) > 0 && (c.noNoun || c.hasCue())
}

// hasCue reports if what stands just before the number could lead up to a link.
func (c numberContext) hasCue() bool {
	cue := c.back(1)
	switch {
	case c.signed:
		return true
	case c.named:
		return cue != "" && !strings.ContainsAny(cue, ".!?") // one that opens a sentence is a heading
	case cue == "a" || !slices.Contains(prepositions, cue): // "a" is far more often English: "roll a 6"
		return false
	}
	isRange := startsWithDigit(c.back(2))
	isValue := slices.Contains(valueWords, c.back(2)) || slices.Contains(valueWords, c.back(3)) || c.back(2) == "equal"
	return !isRange && !isValue
}
