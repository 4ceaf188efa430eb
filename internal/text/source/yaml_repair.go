package source

import (
	"maps"
	"regexp"
	"strings"
)

// People write packs and front matter in word processors and on phones, which put in tabs, bullets and curly quotes.
// This file turns those into what YAML wants. It never adds or removes a line, so that problems keep their lines.

var (
	indentation = regexp.MustCompile(`(?m)^[ \t]+`)
	bullet      = regexp.MustCompile(`^( *)[-*+•–—] `)
	opensBlock  = regexp.MustCompile(`[:-] +[|>][-+\d]*$`) // a line such as "text: |"

	// curlyQuoted finds a whole key or value in curly quotes. Quotes in the middle of a sentence are left alone.
	curlyQuoted = regexp.MustCompile(`(?m)` +
		`((?:^|[:\[,{-]) *)` + // 1: what comes before a value
		`(?:“([^”"\\\n]*)”|‘([^"\\\n]*?)’)` + // 2 or 3: the text, in double or single quotes
		`( *(?:[,:\]}]|$))`) // 4: what comes after a value
)

func repairYAML(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	text = indentation.ReplaceAllStringFunc(text, func(indent string) string {
		return strings.ReplaceAll(indent, "\t", "    ")
	})
	text = strings.ReplaceAll(text, "\t", " ")
	text = repairBullets(text)
	return repairQuotes(text)
}

// repairQuotes straightens the quotes around each whole key or value. The comma or colon after one may also be what
// comes before the next, as in [“a”, “b”], so each search starts just after the last closing quote.
func repairQuotes(text string) string {
	if !strings.ContainsAny(text, "“‘") { // far quicker than the pattern
		return text
	}
	var repaired []byte
	for {
		match := curlyQuoted.FindStringSubmatchIndex(text)
		if match == nil {
			return string(repaired) + text
		}
		repaired = append(repaired, text[:match[0]]...)
		repaired = curlyQuoted.ExpandString(repaired, `$1"$2$3"`, text, match)
		afterQuote := match[2*4] // where group 4 starts
		text = text[afterQuote:]
	}
}

// repairBullets drops trailing spaces, and turns the bullets of a list into hyphens. A list starts under a key, and
// never inside a block of text, where a dash or a star is the author's own.
func repairBullets(text string) string {
	const noBlock = -1
	blockIndent := noBlock   // of the line that opened the block of text that is being read
	inList := map[int]bool{} // by indent
	previous := ""           // the last line that was not blank, a comment or in a block

	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, " ")
		lines[i] = line
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		inBlock := blockIndent != noBlock && indent > blockIndent
		if content == "" || content[0] == '#' || inBlock {
			continue
		}

		maps.DeleteFunc(inList, func(listIndent int, _ bool) bool { return listIndent > indent })
		mayBeItem := inList[indent] || strings.HasSuffix(previous, ":")
		inList[indent] = mayBeItem && bullet.MatchString(line)
		if inList[indent] {
			lines[i] = bullet.ReplaceAllString(line, "$1- ")
		}

		previous = content
		blockIndent = noBlock
		if opensBlock.MatchString(content) {
			blockIndent = indent
		}
	}
	return strings.Join(lines, "\n")
}
