package none

import (
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/rules/record"
)

func (s *state) Describe(_ *play.Game, m play.Move) view.Choice {
	return view.Choice{Text: "Use up", About: s.Own.Items.At(m.Index).Name}
}

// Sheet has the parts that the book uses, and those that the reader has written in. It may have none.
func (s *state) Sheet(g *play.Game, changed view.Changes) view.Sheet {
	sheet := view.Sheet{Title: "Your sheet"}
	if items := s.itemsView(g); items != nil || len(g.Book.Items.Values()) > 0 {
		sheet.Parts = append(sheet.Parts, view.Part{
			Title:   "Items",
			Changed: changed[record.PackBox],
			Edit:    &view.Edit{Tool: "item", Verb: "Add", What: "an item"},
			Items:   items,
		})
	}
	if records := append(g.Records(changed), s.numbersView(changed)...); len(records) > 0 || g.Book.Counters != nil {
		sheet.Parts = append(sheet.Parts, view.Part{
			Title:   "Numbers",
			Edit:    &view.Edit{Tool: "numbers", Verb: "Change", What: "numbers"},
			Records: records,
		})
	}
	if codes := g.CodeLabels(); codes != nil || usesCodes(g.Book) {
		sheet.Parts = append(sheet.Parts, view.Part{
			Title:   "Codes",
			Changed: changed[record.CodesBox],
			Edit:    &view.Edit{Tool: "codes", Verb: "Change", What: "codes"},
			Codes:   codes,
		})
	}
	if s.Own.Notes != "" {
		sheet.Parts = append(sheet.Parts, view.Part{
			Title: "Notes",
			Edit:  &view.Edit{Tool: "notes", Verb: "Change", What: "notes"},
			Notes: s.Own.Notes,
		})
	}
	return sheet
}

// usesCodes reports if any rule or condition of a book touches a code.
func usesCodes(b *book.Book) bool {
	for _, s := range b.Sections() {
		for _, touch := range s.Touches() {
			if touch.Fact.Kind == book.CodeFact {
				return true
			}
		}
	}
	return false
}

func (s *state) itemsView(g *play.Game) (items []view.Item) {
	for i, carried := range s.Own.Items.All() {
		using := g.ChoreChoices(func(m play.Move) bool { return m.Index == i })
		items = append(items, view.Item{Name: carried.Name, Summary: carried.Use, Choices: using})
	}
	return items
}

func (s *state) numbersView(changed view.Changes) (records []view.Record) {
	for _, n := range s.Own.Numbers.All() {
		number := view.Record{Label: string(n.Name), Value: strconv.Itoa(n.Value), Changed: changed[n.Name]}
		records = append(records, number)
	}
	return records
}
