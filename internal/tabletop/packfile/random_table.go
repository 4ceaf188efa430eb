package packfile

import (
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// Tables reads a pack's random tables, and checks the names of those that its entries carry.
type Tables struct {
	Shelf *scene.Shelf[scene.RandomTable]
}

// Field gives the field for the pack's key "tables".
func (t *Tables) Field() func(source.Value) {
	return ShelfInto(t.Shelf, func(v source.Value) (table scene.RandomTable) {
		ReadNamed(v, &table.Named, source.Fields{"entries": func(source.Value) {}})
		return table
	})
}

// Attach adds the keys "tables" and "picture" to an entry's fields, and gives those.
func (t *Tables) Attach(dst *scene.Attached, fields source.Fields) source.Fields {
	fields["tables"] = TextsInto(&dst.Tables)
	fields["picture"] = source.TextInto(&dst.Picture)
	return fields
}

// Check runs once the whole pack is read.
func (t *Tables) Check() {}
