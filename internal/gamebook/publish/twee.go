package publish

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

var (
	notInName = regexp.MustCompile(`[^\pL\pN -]+`)
	// What a story format could take for HTML, a macro, a variable or a link.
	live = regexp.MustCompile("(?m)[<>&\\[\\]{}|$_`*^~\\\\=]|\\([^\\s()]*(:|$)|^\\s*:")
)

// inert writes text with entities where a story format would act on it.
func inert(text string) string {
	return live.ReplaceAllStringFunc(text, func(found string) string {
		kept := strings.TrimLeft(found, " \t\n")
		return fmt.Sprintf("%s&#%d;%s", found[:len(found)-len(kept)], kept[0], inert(kept[1:]))
	})
}

// Twee writes a book's prose and links as Twee 3 for Harlowe. Its sections keep their names, and its rules are sentences.
func Twee(e *book.Edition) ([]byte, error) {
	p, err := compose(e)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{"storytitle": true, "storydata": true}
	name := func(passage *Passage) string {
		name := strings.TrimSpace(notInName.ReplaceAllString(passage.Key, "-"))
		for taken[source.Fold(name)] {
			name += " again"
		}
		taken[source.Fold(name)] = true
		return name
	}
	p.label(name)
	start := p.Passages[p.FirstSections()[0].Index]
	if p.Preface != "" || len(p.FirstSections()) > 1 {
		start = &p.Opening
		start.Label, p.Passages = name(start), append([]*Passage{start}, p.Passages...)
	}
	var out strings.Builder
	fmt.Fprintf(&out, ":: StoryTitle\n%s\n\n:: StoryData\n{\n  \"ifid\": %q,\n  \"format\": \"Harlowe\",\n  \"format-version\": \"3.3.9\",\n  \"start\": %q\n}\n",
		inert(strings.Join(strings.Fields(p.Title), " ")), strings.ToUpper(p.uuid()), start.Label)
	for _, passage := range p.Passages {
		fmt.Fprintf(&out, "\n:: %s\n", passage.Label)
		if passage.Title != "" {
			fmt.Fprintf(&out, "### %s\n\n", inert(passage.Title))
		}
		for _, b := range passage.Blocks {
			out.WriteString(tweeBlock(b) + "\n\n")
		}
	}
	return []byte(out.String()), nil
}

func tweeBlock(b Block) (text string) {
	switch b.Kind {
	case prose.Break:
		return "---"
	case prose.Picture:
		return "*A picture.* " + inert(b.Spans[0].Text)
	case Table:
		for _, row := range b.Rows[1:] {
			var scores []string
			for i, score := range row[1:] {
				scores = append(scores, b.Rows[0][i+1]+" "+score)
			}
			text += "**" + inert(row[0]) + "**: " + strings.Join(scores, ", ") + "\n"
		}
	}
	for _, s := range b.Spans {
		if s.Target != "" {
			text += "[[" + s.Target + "]]"
		} else {
			text += s.Mark() + inert(s.Text) + s.Mark()
		}
	}
	return strings.TrimSpace(b.Marker + " " + text)
}
