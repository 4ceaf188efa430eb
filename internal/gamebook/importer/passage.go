package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// A passage is a Twine passage, from either file format.
type passage struct {
	name       string
	tags       []string
	text       string
	sourceLine int // where its text starts
}

// addPassage makes a passage a section, or puts it in the preface if it is code.
func (s *story) addPassage(p passage) {
	isCode := slices.Contains(p.tags, "script") || slices.Contains(p.tags, "stylesheet")
	switch {
	case !isCode:
		s.sections = append(s.sections, &section{name: p.name, sourceLine: p.sourceLine, lines: p.lines()})
	case strings.TrimSpace(p.text) != "":
		note := p.name + " is code, which a book cannot run; delete it when you have carried it over"
		s.preface = append(s.preface, fenced(p.text, p.sourceLine, note)...)
	}
}

var (
	// Groups: what stands in the link, and SugarCube's setter after it.
	twineLink = regexp.MustCompile(`\[\[([^\[\]]+)\](\[[^\]]*\])?\]`)

	macro = regexp.MustCompile(strings.Join([]string{
		`\([\w-]+:[^)]*\)?`,  // Harlowe
		`<<.*?(?:>>|$)`,      // SugarCube
		`<%.*`,               // Snowman
		`</?[a-zA-Z][^>]*>?`, // HTML
		`\{+[^{}]*\}+`,       // Chapbook's inserts
		`^\[[^\[\]]+\]$`,     // Chapbook's modifiers
		`\$[a-zA-Z_]\w*`,     // a variable
	}, "|"))
	// The words of a macro that can lead to another passage, or show one.
	leadingMacro = regexp.MustCompile(
		`(?i)\b(?:go-?to|link|passage|display|include|button|back|return|undo|redirect|choice|actions|show|href)\b`)

	twineItalic = regexp.MustCompile(`(^|[^:])//([^/]*[^/:])//`)
	twineBold   = regexp.MustCompile(`''([^']+)''`)
)

const macroNote = "%s stays as text; write it as a rule, or delete it"

func (p passage) lines() []line {
	texts := strings.Split(p.text, "\n")
	variablesEnd := slices.Index(texts, "--") // Chapbook sets variables above such a line
	var lines []line
	for i, text := range texts {
		l := twineLine(text, i < variablesEnd)
		l.sourceLine = p.sourceLine + i
		lines = append(lines, l)
		if i <= variablesEnd || l.notes != nil {
			lines = append(lines, line{}) // a line of logic is no part of a paragraph
		}
	}
	return lines
}

// twineLine marks a line's links, and notes its logic.
func twineLine(text string, setsVariable bool) line {
	var l line
	text = strings.TrimSpace(strings.Replace(text, `\::`, "::", 1))
	macros := macro.FindAllString(twineLink.ReplaceAllString(text, ""), -1)
	if setsVariable && text != "" {
		l.note("the variable %s stays as text", quoted(text))
	} else if macros != nil {
		l.note(macroNote, quoted(macros[0]))
		if i := slices.IndexFunc(macros, leadingMacro.MatchString); i >= 0 {
			l.unreadLink = macros[i]
		}
	}
	convertLink := func(m []string) string {
		inner, setter := m[1], m[2]
		if setter != "" {
			l.note(macroNote, quoted(setter))
		}
		return convertTwineLink(inner) + prose.Escape(setter)
	}
	convertText := func(plain string) string {
		if l.notes != nil {
			return prose.Escape(plain) // logic is shown letter for letter
		}
		plain = markdownEscaper.Replace(plain)
		plain = twineBold.ReplaceAllString(plain, "**$1**")
		return twineItalic.ReplaceAllString(plain, "$1*$2*")
	}
	l.text = rewrite(twineLink, text, convertLink, convertText)
	return l
}

func convertTwineLink(inner string) string {
	text, target := splitTwineLink(inner)
	text = markdownEscaper.Replace(text)
	target = strings.TrimSpace(target)
	if webPage.MatchString(target) {
		return "[" + text + "](" + target + ")"
	}
	return markLink(text, target)
}

// splitTwineLink reads text->target, target<-text, text|target, or a target alone.
func splitTwineLink(inner string) (text, target string) {
	if i := strings.LastIndex(inner, "->"); i >= 0 {
		return inner[:i], inner[i+len("->"):]
	}
	if before, after, found := strings.Cut(inner, "<-"); found {
		return after, before
	}
	if before, after, found := strings.Cut(inner, "|"); found {
		return before, after
	}
	return inner, inner
}
