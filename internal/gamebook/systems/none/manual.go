package none

import "github.com/rollbook/rollbook/internal/gamebook/book"

func (noRules) ItemWords(w *book.Wording, item book.Item) string { return w.Item(item, nil, nil) }

// Manual explains only what the book uses. A plain story gets nothing here, not even a sheet.
func (noRules) Manual(w *book.Wording) book.Manual {
	m := book.Manual{Counters: w.Book.Counters}
	var counters []string
	for _, c := range w.Book.Counters {
		counters = append(counters, string(c.Name))
	}
	m.Forms = w.NumberTables(counters)
	if w.Uses(book.ItemsTopic) {
		m.Records = append(m.Records, itemsRecord(w))
		m.Forms = append(m.Forms, book.BlankTable([]string{"Items", "Items"}, make([]string, 6)...))
	}
	if w.Uses(book.CodesTopic) {
		m.Forms = append(m.Forms, book.BlankTable([]string{"Codes"}, "", "", ""))
	}
	return m
}

func itemsRecord(w *book.Wording) string {
	text := "**Items** go on your sheet when you take them. You can carry any number."
	if w.Uses(book.UseTopic) {
		text += " Copy what the book says of one. You may use it up once you have done what a section says, " +
			"before its roll or after."
	}
	return text
}
