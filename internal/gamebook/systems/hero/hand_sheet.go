package hero

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
)

// This file holds the tools that change the sheet.

func (s *State) sheetTools(g *play.Game) []play.Tool {
	var scores []rules.Box
	for _, box := range rules.Characteristics {
		scores = append(scores, box, box.Max())
	}
	records := []rules.Box{rules.Gold, rules.Coins, rules.Copper, rules.Honor, rules.Infamy, rules.Time}
	for _, c := range s.Hero.Counters.All() {
		records = append(records, c.Name)
	}
	tools := []play.Tool{
		s.scoresTool(scores),
		s.boxTool("records", "Change money, Honor and Time", records),
		s.marksTool(g),
		s.itemTool(g),
		s.newCompanionTool(),
	}
	for place := range s.Hero.Party.Len() {
		tools = append(tools, s.companionTool(place))
	}
	return tools
}

// scoresTool changes the hero's own scores. Where gear makes the sheet show another number, the field says so.
func (s *State) scoresTool(boxes []rules.Box) play.Tool {
	tool := s.boxTool("scores", "Change scores", boxes)
	geared := s.Hero.Scores()
	for i, box := range boxes {
		if score := geared.At(box); score != nil && *score != s.Hero.Read(box) {
			tool.Fields[i].Hint = fmt.Sprintf("%d with gear", *score)
		}
	}
	return tool.Noted("These scores leave out your gear's bonuses. A maximum that moves takes its score with it.")
}

// shown gives the number in a box as a form shows it.
func (s *State) shown(box rules.Box) int {
	if box == rules.Copper {
		return int(s.Hero.Purse.Loose % rules.Coin) // the rest is shown as Coins
	}
	return s.Hero.Read(box)
}

func (s *State) boxTool(id, title string, boxes []rules.Box) play.Tool {
	before := make([]int, len(boxes))
	typed := make([]int, len(boxes))
	var fields []form.Field
	for i, box := range boxes {
		before[i] = s.shown(box)
		typed[i] = before[i]
		fields = append(fields, play.NumberField(string(box), &typed[i]))
	}
	return play.NewTool(id, title, "Write it in", fields, func(*scene.Scene) error {
		// Maximums go first, because they move and bound the scores.
		for i, box := range slices.Backward(boxes) {
			delta := typed[i] - s.shown(box)
			if box == rules.Coins {
				delta = typed[i] - before[i] // Copper may already have carried into them
			}
			if typed[i] == before[i] || delta == 0 {
				continue
			}
			want := s.Hero.Read(box) + delta
			s.Hero.Change(&scene.Scene{Quiet: true}, box, delta) // the old and new values say it all
			if s.Hero.Read(box) != want {
				return fmt.Errorf("%s cannot be %d: its limit is %d", box, typed[i], s.shown(box))
			}
		}
		return nil
	})
}

func (s *State) marksTool(g *play.Game) play.Tool {
	sheet := &s.Hero
	codes := strings.Join(sheet.Codes.Names(), " ")
	fields := []form.Field{
		form.Line("Name", &sheet.Name, play.MaxName),
		form.Line("Codes", &codes, play.MaxNotes).Hinted("Race, class and sex are codes too."),
		form.Line("Memorized section", &sheet.Memorized, play.MaxName),
		form.Line("Second section", &sheet.Recalled, play.MaxName),
		form.Text("Notes", &sheet.Notes, play.MaxNotes),
	}
	return play.NewTool("marks", "Change codes, name and notes", "Write it in", fields, func(*scene.Scene) error {
		g.RewriteCodes(codes)
		return nil
	})
}
