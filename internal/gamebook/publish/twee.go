package publish

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/text/prose"
	"github.com/rollbook/rollbook/internal/text/source"
)

// tweeStart takes the title, the story's identifier and the name of its first passage.
const tweeStart = `:: StoryTitle
%s

:: StoryData
{
  "ifid": %q,
  "format": "Harlowe",
  "format-version": "3.3.9",
  "start": %q
}
`

// Twee writes a book's prose and links as Twee 3 for Harlowe. Its sections keep their names, and its rules are
// sentences.
func Twee(e *book.Edition) ([]byte, error) {
	p, err := compose(e)
	if err != nil {
		return nil, err
	}
	names := tweeNames{"storytitle": true, "storydata": true}
	p.label(names.claim)
	passages := p.Passages
	start := passages[p.FirstSections()[0].Index]
	if p.Preface != "" || len(p.FirstSections()) > 1 {
		start = &p.Opening
		start.Label = names.claim(start)
		passages = slices.Concat([]*Passage{start}, passages)
	}

	var out strings.Builder
	fmt.Fprintf(&out, tweeStart, tweeTitle(p.Title), strings.ToUpper(p.uuid()), start.Label)
	for _, passage := range passages {
		fmt.Fprintf(&out, "\n:: %s\n", passage.Label)
		if passage.Title != "" {
			fmt.Fprintf(&out, "### %s\n\n", escapeTwee(passage.Title))
		}
		for _, b := range passage.Blocks {
			fmt.Fprintf(&out, "%s\n\n", tweeBlock(b))
		}
	}
	return []byte(out.String()), nil
}

// tweeTitle writes the story's name. That is plain text and not markup, so an entity in it would show as it is typed.
// It only must not look like a passage's header, and a compiler trims the space that sees to that.
func tweeTitle(title string) string {
	title = strings.Join(strings.Fields(title), " ")
	if strings.HasPrefix(title, "::") {
		return " " + title
	}
	return title
}

// tweeNames is the set of passage names that are taken, in folded case.
type tweeNames map[string]bool

var notInTweeName = regexp.MustCompile(`[^\pL\pN -]+`)

// claim gives a passage a name that is safe in a link, and that no other has.
func (taken tweeNames) claim(passage *Passage) string {
	name := strings.TrimSpace(notInTweeName.ReplaceAllString(passage.Key, "-"))
	for taken[source.Fold(name)] {
		name += " again"
	}
	taken[source.Fold(name)] = true
	return name
}

func tweeBlock(b Block) string {
	switch b.Kind {
	case prose.Break:
		return "---"
	case prose.Picture:
		return "*A picture.* " + escapeTwee(b.Spans[0].Text)
	case Table:
		return tweeTable(b.Rows)
	}
	var text strings.Builder
	for _, s := range b.Spans {
		if s.Target != "" {
			text.WriteString("[[" + s.Target + "]]")
		} else {
			text.WriteString(s.Mark() + escapeTwee(s.Text) + s.Mark())
		}
	}
	return strings.TrimSpace(b.Marker + " " + text.String())
}

// tweeTable gives a line to each row under the headings, as in "**Wolf**: Dexterity 3, Power 2".
func tweeTable(rows [][]string) string {
	headings := rows[0]
	var lines []string
	for _, row := range rows[1:] {
		var scores []string
		for i := 1; i < len(row); i++ {
			scores = append(scores, headings[i]+" "+row[i])
		}
		lines = append(lines, "**"+escapeTwee(row[0])+"**: "+escapeTwee(strings.Join(scores, ", ")))
	}
	return strings.Join(lines, "\n")
}

// tweeSyntax matches what a story format could act on. After any spaces, each match starts with one byte of ASCII.
var tweeSyntax = regexp.MustCompile(`(?m)` + strings.Join([]string{
	"[<>&\\[\\]{}|$_`*^~\\\\=]", // HTML, links, variables and styles
	`\([^\s()]*(:|$)`,           // the start of a macro, as in (set:
	`^\s*:`,                     // the start of a passage's header
}, "|"))

// escapeTwee writes text with an entity wherever a story format would act on it.
func escapeTwee(text string) string {
	return tweeSyntax.ReplaceAllStringFunc(text, func(match string) string {
		syntax := strings.TrimLeft(match, " \t\n")
		spaces := strings.TrimSuffix(match, syntax)
		return fmt.Sprintf("%s&#%d;%s", spaces, syntax[0], escapeTwee(syntax[1:]))
	})
}
