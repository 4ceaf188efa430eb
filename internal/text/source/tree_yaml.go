package source

// This file writes a tree as YAML that reads back the same, even after repairYAML has been over it. Each value gets a
// line of its own, so that the line of a problem says which value is at fault.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Path leads to a value in a tree: a key for each map on the way, and an index from 0 for each list.
type Path []string

// YAML writes a map or a list. It also gives the path of the value on each line; the first is that of line 1.
func (t Tree) YAML() (string, []Path) {
	var w treeWriter
	w.parts(t, nil, "", "")
	return w.text.String(), w.paths
}

type treeWriter struct {
	text  strings.Builder
	paths []Path
}

func (w *treeWriter) line(path Path, text string) {
	w.text.WriteString(text + "\n")
	w.paths = append(w.paths, path)
}

// parts writes what is in a map or a list. Its first line starts with firstIndent, which may hold a list's hyphen.
func (w *treeWriter) parts(t Tree, path Path, firstIndent, indent string) {
	start := firstIndent
	for i, part := range t.Parts {
		if t.Shape == MapShape {
			w.value(part, append(slices.Clip(path), part.Key), start+oneLine(part.Key)+":", indent+"  ")
		} else {
			w.item(part, append(slices.Clip(path), strconv.Itoa(i)), start, indent+"  ")
		}
		start = indent
	}
}

func (w *treeWriter) item(t Tree, path Path, start, indent string) {
	switch {
	case t.Shape == TextShape:
		w.line(path, start+"- "+oneLine(t.Text))
	case t.Shape == MapShape && !t.IsEmpty():
		w.parts(t, path, start+"- ", indent)
	default:
		w.value(t, path, start+"-", indent)
	}
}

// value writes a value after its lead, which is its key or its hyphen.
func (w *treeWriter) value(t Tree, path Path, lead, indent string) {
	switch {
	case t.Shape == MapShape && t.IsEmpty():
		w.line(path, lead+" {}")
	case t.Shape == ListShape && t.IsEmpty():
		w.line(path, lead+" []")
	case t.Shape != TextShape:
		w.line(path, lead)
		w.parts(t, path, indent, indent)
	case fitsBlock(t.Text):
		w.line(path, lead+" |")
		for line := range strings.SplitSeq(t.Text, "\n") {
			w.line(path, strings.TrimRight(indent+line, " "))
		}
	default:
		w.line(path, lead+" "+oneLine(t.Text))
	}
}

// fitsBlock reports if a text has several lines, and nothing that would be lost or repaired in a block.
func fitsBlock(text string) bool {
	needsEscape := func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }
	isTidy := text == strings.TrimSpace(text) && !strings.Contains(text, " \n")
	isSafe := !strings.ContainsFunc(text, needsEscape) && repairQuotes(text) == text
	return strings.Contains(text, "\n") && isTidy && isSafe
}

var (
	plainText = regexp.MustCompile(`^[\pL\d][\pL\d,.;'()+/!?-]*( [\pL\d(+][\pL\d,.;'()+/!?-]*)*$`)

	curlyQuoteEscapes = strings.NewReplacer("“", `\u201c`, "‘", `\u2018`)
)

// oneLine writes a key or a text, in quotes unless it is plainly safe without.
func oneLine(text string) string {
	if plainText.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return curlyQuoteEscapes.Replace(strconv.Quote(text)) // YAML has all of Go's escapes
}
