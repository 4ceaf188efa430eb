package packfile

import (
	"strings"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Tables reads a pack's random tables, and checks the names of those that its entries carry.
type Tables struct {
	Shelf *scene.Shelf[scene.RandomTable]
	uses  []tableUse
}

// A tableUse is a place that names a table, which can be given further down.
type tableUse struct {
	name string
	at   source.Value
}

// Field gives the field for the pack's key "tables".
func (t *Tables) Field() func(source.Value) { return ShelfInto(t.Shelf, t.read) }

func (t *Tables) read(v source.Value) (table scene.RandomTable) {
	var lines []listLine
	ReadNamed(v, &table.Named, source.Fields{"entries": func(v source.Value) { lines = linesOf(v) }})
	lists, prose := readLists(lines)
	switch {
	case len(lists[0].items) == 0:
		v.Fail("the table %s has no entries; give it some, one on each line", v.Key)
		return table
	case len(lists) > maxLists:
		lists[maxLists].items[0].at.Fail("%s has more than %d lists; start another table here", v.Key, maxLists)
		return table
	}
	table.Text = strings.TrimSpace(table.Text + "\n\n" + prose)
	table.TableList = t.readList(table.Name, lists[0])
	for _, list := range lists[1:] {
		table.More = append(table.More, t.readList(table.Name, list))
	}
	return table
}

// maxLists keeps one result readable.
const maxLists = 20

// readList works out the dice and entries of one of a table's lists, and notes the tables that those name.
func (t *Tables) readList(tableName string, list pastedList) scene.TableList {
	var table scene.RandomTable
	table.Name = tableName
	table.Heading = list.title
	if list.title != "" {
		table.Name += " (" + list.title + ")" // for errors
	}
	list.fill(&table)
	for i, entry := range table.Entries {
		for _, name := range entry.Tables() {
			straight := source.Straighten(name) // as the names of tables are
			table.Entries[i].Text = strings.ReplaceAll(table.Entries[i].Text, name, straight)
			t.uses = append(t.uses, tableUse{name: straight, at: list.items[i].at})
		}
	}
	return table.TableList
}

// linesOf gives the lines of a table's entries, which are one text, a YAML list, or a map from numbers to texts.
func linesOf(v source.Value) (lines []listLine) {
	if v.IsMap() {
		for _, entry := range v.Entries() {
			lines = append(lines, listLine{text: entry.Key + ". " + entry.Text(), at: entry})
		}
		return lines
	}
	items := v.List()
	if len(items) != 1 {
		for _, item := range items {
			lines = append(lines, listLine{text: "- " + item.Text(), at: item})
		}
		return lines
	}
	at := items[0]
	text := at.Text()
	for line := range strings.SplitSeq(text, "\n") {
		if line != text { // a text of several lines starts below its key
			at.Line++
		}
		lines = append(lines, listLine{text: line, at: at})
	}
	return lines
}

// Attach adds the keys "tables" and "picture" to an entry's fields, and gives those.
func (t *Tables) Attach(dst *scene.Attached, fields source.Fields) source.Fields {
	fields["tables"] = ListInto(&dst.Tables, func(v source.Value) string {
		name := Name(v)
		t.uses = append(t.uses, tableUse{name: name, at: v})
		return name
	})
	fields["picture"] = source.TextInto(&dst.Picture)
	return fields
}

// Check runs once the whole pack is read, and reports each name that no table has.
func (t *Tables) Check() {
	var names []string
	known := map[string]bool{}
	for _, table := range *t.Shelf {
		names = append(names, table.Name)
		known[strings.ToLower(table.Name)] = true
	}
	for _, use := range t.uses {
		if !known[strings.ToLower(use.name)] {
			use.at.Fail("there is no table named %q; %s", use.name, use.at.Suggest(use.name, names, "add it first"))
		}
	}
}
