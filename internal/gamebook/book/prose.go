package book

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

var pictureTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}

// IsPicture reports if a file's name is that of a picture which a book can show.
func IsPicture(name string) bool {
	return slices.Contains(pictureTypes, strings.ToLower(path.Ext(name)))
}

// prose gives lines as Markdown, and the links in their sentences. It notes their pictures.
func (p *Parser) prose(lines []line) (text string, links []prose.Reference) {
	first := slices.IndexFunc(lines, func(l line) bool { return l.trimmed() != "" })
	if first < 0 {
		return "", nil
	}
	lines = unindented(lines[first:])
	text = strings.TrimSpace(join(lines))
	for _, ref := range prose.References(text) {
		ref.Line = lines[ref.Line].number
		if ref.Picture {
			p.picture(ref)
		} else {
			links = append(links, ref)
		}
	}
	return text, links
}

// unindented takes the first line's indent off all of them, so that prose under an "@if" is no code block.
func unindented(lines []line) []line {
	first := lines[0].text
	indent := strings.TrimSuffix(first, strings.TrimLeft(first, " \t"))
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].text = strings.TrimPrefix(lines[i].text, indent)
	}
	return lines
}

func (p *Parser) picture(ref prose.Reference) {
	name := path.Clean(ref.Target)
	switch {
	case !fs.ValidPath(name) || strings.ContainsAny(ref.Target, `:\`):
		p.report.Add(ref.Line, "the picture %s is outside the book's folder; put it there, and write its name alone",
			ref.Target)
	case !IsPicture(ref.Target):
		p.report.Add(ref.Line, "%s is not a picture; use a file that ends in %s",
			ref.Target, strings.Join(pictureTypes, ", "))
	default:
		p.book.Pictures = append(p.book.Pictures, Picture{name, ref.Line})
	}
}
