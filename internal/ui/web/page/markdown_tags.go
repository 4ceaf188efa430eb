package page

// Text from a web page's source has HTML for its layout. Those tags are taken out before the Markdown is read, and
// their words stay. Nothing here makes HTML: whatever is left in angle brackets is escaped like any other text.

import (
	"regexp"
	"strings"
)

const (
	// An attribute is told from words, so that "a <b and c> d" is no tag.
	attribute = `[\w-]+\s*=\s*(?:"[^"]*"|'[^']*')|(?:href|src|width|height|class|id|align|markdown)=[^\s<>]+|open`
	tagEnd    = `(?:\s+(?:` + attribute + `))*\s*/?>`
	inlineTag = `</?(?:a|ins|u|b|i|em|strong|span|sub|sup|img)` + tagEnd
	blockTags = `(?:[ \t]*</?(?P<block>br|details|summary|hr|p|div)` + tagEnd + `)+[ \t]*`
	// Code, and a mark after a backslash, are meant as they are typed.
	literal = "```(?s:.*?)```|`[^`\n]+`|\\\\."
)

var (
	pastedTag   = regexp.MustCompile(`(?i)` + literal + `|` + inlineTag + `|` + blockTags)
	description = regexp.MustCompile(`(?i)^<img\b.*\salt="([^"]*)"`)
	// loosePath finds a link to a site's own page that Markdown would not take for one, because it has spaces.
	loosePath = regexp.MustCompile(`\]\((?:/|\{[{%])[^()\n]*\)`)
)

// withoutTags gives a text without its harmless HTML. A tag that ends a line on the web does so here.
func withoutTags(written string) string {
	var out strings.Builder
	done := 0
	inRow := false // of a table, which a new line would end
	block := 2 * pastedTag.SubexpIndex("block")
	for _, match := range pastedTag.FindAllStringSubmatchIndex(written, -1) {
		before := written[done:match[0]]
		tag := written[match[0]:match[1]]
		after := written[match[1]:]
		out.WriteString(before)
		done = match[1]
		lineStart := strings.LastIndexByte(before, '\n') + 1
		inRow = inRow && lineStart == 0 || strings.Contains(before[lineStart:], "|")
		isBlock := match[block] >= 0
		atEdge := out.Len() == 0 || strings.HasSuffix(out.String(), "\n") || after == "" || after[0] == '\n'
		switch {
		case tag[0] == '`' || tag[0] == '\\':
			out.WriteString(tag)
		case isBlock && inRow:
			out.WriteString(" ")
		case isBlock && !atEdge:
			out.WriteString("\n")
		default:
			if alt := description.FindStringSubmatch(tag); alt != nil {
				out.WriteString(alt[1])
			}
		}
	}
	out.WriteString(written[done:])
	return loosePath.ReplaceAllStringFunc(out.String(), func(path string) string {
		return strings.ReplaceAll(path, " ", "%20")
	})
}
