package importer

import (
	"html"
	"regexp"
	"strings"
)

var (
	webPage         = regexp.MustCompile(`^https?://[^\s()<>]+$`)
	backslashEscape = regexp.MustCompile(`\\(.)`)
	sentence        = regexp.MustCompile(`[^.!?]*[.!?]+["”’*_)]*\s*|[^.!?]+$`)

	// markdownEscaper makes plain text safe as Markdown, but lets emphasis and entities through.
	markdownEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, "`", "\\`", "~", `\~`)
	markupRemover   = strings.NewReplacer("*", "", "_", "", `\`, "")
	spaceReplacer   = strings.NewReplacer("\u00a0", " ", "\u202f", " ")
)

// rewrite changes a pattern's matches in one way, and the text between them in another.
func rewrite(pattern *regexp.Regexp, text string, match func([]string) string, between func(string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if start := at[2*i]; start >= 0 {
				groups[i] = text[start:at[2*i+1]]
			}
		}
		out.WriteString(between(text[done:at[0]]))
		out.WriteString(match(groups))
		done = at[1]
	}
	out.WriteString(between(text[done:]))
	return out.String()
}

// wholeMatch and unchanged are the arguments of [rewrite] that leave their part as it is.
func wholeMatch(groups []string) string { return groups[0] }
func unchanged(text string) string      { return text }

func withoutBackslashes(text string) string {
	return backslashEscape.ReplaceAllString(text, "$1")
}

// plainSpaces replaces the no-break spaces that word processors put beside numbers.
func plainSpaces(text string) string {
	return spaceReplacer.Replace(text)
}

// plainWords gives a line's words without links, emphasis or entities, for patterns to search.
func plainWords(text string) string {
	if strings.Contains(text, linkStart) {
		text = withoutLinks(text)
	}
	return plainSpaces(html.UnescapeString(markupRemover.Replace(text)))
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// endsInQuotes reports if a quotation is open at the end of a text. What follows it is then what a sign or a person
// says, and not what the book tells its reader.
func endsInQuotes(text string) bool {
	return strings.Count(text, `"`)%2 == 1 || strings.LastIndexAny(text, "“«") > strings.LastIndexAny(text, "”»")
}

// quoted gives a piece of the source for a note, cut short if it is long.
func quoted(text string) string {
	const longest = 60
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest-1]) + "…"
	}
	return `"` + text + `"`
}
