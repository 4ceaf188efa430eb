package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// prose gives an author's Markdown. A link in a sentence says where to turn if the reader is free to, and is
// otherwise left for the choices.
func (c *composer) prose(md string, free bool) (blocks []Block) {
	for _, b := range prose.Blocks(md) {
		var spans []prose.Span
		for _, s := range b.Spans {
			target := s.Target
			s.Target, s.Text = "", strings.ReplaceAll(s.Text, pending, "")
			to := c.Section(target)
			switch words := strings.Fields(s.Text); {
			case target == "" || !s.Last || to == nil && !isRemembered(target):
				spans = append(spans, s)
			case to != nil && len(words) > 0 && (words[len(words)-1] == to.Name || len(words) == 1) && strings.Trim(words[len(words)-1], "0123456789") == "":
				s.Text = strings.TrimSuffix(strings.TrimSpace(s.Text), words[len(words)-1])
				spans = append(spans, s, prose.Span{Text: pending, Bold: true, Target: fmt.Sprint(to.Index)})
			case !free:
				spans = append(spans, s)
			default:
				spans = slices.Concat(spans, []prose.Span{s, {Text: " "}}, prose.Blocks("(" + c.turnTo(target) + ")")[0].Spans)
			}
		}
		b.Spans = slices.DeleteFunc(spans, func(s prose.Span) bool { return s.Text == "" && b.Kind != prose.Picture })
		blocks = append(blocks, Block{Block: b})
	}
	return blocks
}
