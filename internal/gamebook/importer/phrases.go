package importer

import (
	"regexp"
	"slices"
	"strings"
)

// A number is a link if words such as these lead up to it, and what follows does not make it an amount.
var (
	verbs = strings.Fields(`turn go return proceed continue head run move skip jump flip hurry walk lead leads leading turning going read back
		rendez-vous rendez allez retournez passez continuez reportez-vous vai va torna prosegui continua passa corri gehe geh weiter lies
		ve pasa vuelve sigue vá siga volte`)
	prepositions = strings.Fields(`to at au à en al alla a zu bei para ao`)
	sectionWords = strings.Fields(`section paragraph location entry page number no para ref reference passage chapter § paragraphe numéro paragrafo
		abschnitt nummer sección párrafo apartado`)
	// After these, even a plain "turn to 12" is no link.
	units = strings.Fields(`coin coins gold copper silver point points endurance stamina skill luck magic health hp xp percent degrees o'clock am pm
		feet foot yards metres meters miles paces steps minutes hours days years times pièces monete punti euros dollars`)
	// Only these may follow a looser phrase.
	joiners = strings.Fields(`or and if to instead now for when otherwise unless where immediately either again at with without after then but once
		ou et si pour o e se per oder und`)
	notLinks = strings.Fields(`your endurance stamina skill luck magic score level total count dial clock up down from`)

	numberInText = regexp.MustCompile("\x01[^\x03]*\x03|\\]\\([^)]*\\)|\\d+")
	word         = regexp.MustCompile(`§|[\pL][\pL'-]*|\d+|[→⇒➔.!?;:,\x03]`)
	partOfAmount = regexp.MustCompile(`^(?:[\pL%°/]|[.,:–-]\d)`)
)

func isSectionWord(w string) bool { return slices.Contains(sectionWords, w) }

func lastWords(text string) []string {
	text = strings.NewReplacer("’", "'", "‑", "-", "no.", "no", "para.", "para", "n°", "numéro").Replace(strings.ToLower(text[max(0, len(text)-100):]))
	return word.FindAllString(text, -1)
}

// findLinks marks the numbers that a reader would turn to, and notes those that it is not sure of.
func findLinks(l *line, before string, names map[string]bool) {
	text, out, done := l.text, "", 0
	for _, at := range numberInText.FindAllStringIndex(text, -1) {
		number, after := text[at[0]:at[1]], text[at[1]:]
		out += text[done:at[0]]
		switch name := plainNumber(number); {
		case number[0] < '0' || number[0] > '9' || len(number) > 6:
		case isLink(before+" "+out[max(0, len(out)-100):], after, names[name]):
			number = link(number, name)
		case names[name] && strings.HasSuffix(out, "(") && strings.HasPrefix(after, ")"):
			l.note("(%s) may be a link; if so, write [%[1]s](#%[1]s)", number)
		}
		out, done = out+number, at[1]
	}
	l.text = out + text[done:]
}

func isLink(before, after string, exists bool) bool {
	words, next := lastWords(before), word.FindAllString(strings.ToLower(after[:min(len(after), 40)]), 2)
	if partOfAmount.MatchString(after) || len(words) == 0 || len(next) > 0 && slices.Contains(units, next[0]) {
		return false
	}
	ends := len(next) == 0 || strings.ContainsAny(next[0], ".!?;:,") || strings.HasPrefix(strings.TrimLeft(after, `*_\`), ")")
	joins := ends || slices.Contains(joiners, next[0]) && (len(next) < 2 || next[1][0] > '9' || next[1][0] < '0')
	back := func(n int) string { return append([]string{"", "", ""}, words...)[len(words)+3-n] }
	named := isSectionWord(back(1))
	if named {
		words = words[:len(words)-1]
	}
	switch cue := back(1); {
	case strings.ContainsAny(cue, "→⇒➔"), cue == "goto":
		return exists
	case cue == "or" && back(2) == "\x03", cue == "to" && back(2) == "," && slices.Contains(words, "\x03"):
		return exists && joins
	case cue == "see" || cue == "read" || cue == "voir" || cue == "vedi" || cue == "siehe":
		return named || exists && (ends || joins && !slices.Contains([]string{"you", "can", "i", "we", "they"}, back(2)))
	case !slices.Contains(prepositions, cue), cue == "at" && !named && (back(2) == "go" || back(2) == "return"):
		return false
	case slices.Contains(verbs, back(2)) && (cue == "to" || joins || named):
		return joins || named || exists && back(2) == "turn"
	}
	// Words stand between the verb and its preposition, or a second link leans on the first.
	for _, w := range slices.Backward(words[max(0, len(words)-7) : len(words)-1]) {
		switch {
		case slices.Contains(verbs, w) || w == "\x03":
			return named || exists && joins
		case slices.Contains(notLinks, w) || strings.ContainsAny(w, ".!?;"):
			return named && exists && joins
		}
	}
	return named && exists && joins
}
