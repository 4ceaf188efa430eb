// Package none is the system "rules: none": no scores, no fights, and no hero to make. It adds no word to those that
// every book has, so it is also the least that a system can be.
package none

import (
	"fmt"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/source"
)

// System is no rules, for the list of systems.
var System = book.System{Name: "none", New: func(source.Value) book.Rules { return noRules{} }}

type noRules struct{}

func (noRules) Vocabulary() book.Vocabulary {
	return book.Vocabulary{
		ReadItem: readItem,
		Advice: book.Advice{
			Box:        "Alarm",
			Boxes:      "with rules: none the only numbers are counters; add it under counters in the front matter",
			Conditions: "K1, has Rope, visited 12 or Alarm >= 3",
		},
	}
}

func readItem(p *book.Parser, v source.Value) book.Item {
	item := book.Item{Name: v.Key}
	v.Read(source.Fields{"use": p.UseInto(&item.Use)})
	return item
}

func (noRules) Noun() string { return "reader" }

func (noRules) Blank() play.State { return &state{} }

func (r noRules) Recipe(words string) (play.Recipe, error) {
	if words != "" && source.Fold(words) != r.Noun() {
		return nil, fmt.Errorf("this book has rules: none, so there is no %q to make; leave --hero out", words)
	}
	return emptySheet{}, nil
}

func (noRules) Presets() play.Presets {
	return play.Presets{
		Corner:  "Who",
		Rows:    []string{"Reader"},
		Columns: []string{"Victory"},
		Recipes: []play.Recipe{emptySheet{}},
	}
}

// emptySheet is the one recipe.
type emptySheet struct{}

func (emptySheet) Make(*scene.Scene) (play.State, error) { return &state{}, nil }

func (emptySheet) Rolls() bool { return false }

func (emptySheet) Typical() play.State { return &state{} }
