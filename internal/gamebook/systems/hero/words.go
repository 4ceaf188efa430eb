package hero

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file words items and fighters for print.

// ItemWords is part of [book.Rules].
func (*Rules) ItemWords(w *book.Wording, item book.Item) string { return itemWords(w, details(item)) }

// itemWords gives all that a reader must copy to the sheet, and then any more notes.
func itemWords(w *book.Wording, item rules.Item, more ...string) string {
	w.Use(string(item.Kind))
	withoutUse := item // which package book words
	withoutUse.Use = ""
	notes := []string{prose.Escape(withoutUse.Summary())}
	if item.AddsPower {
		notes = append(notes, "its Power adds to yours")
	}
	if item.Remains && item.Price > 0 {
		notes = append(notes, "remains, worth "+moneyWords(w, item.Price))
	}
	return w.Item(bookItem(item), notes, more)
}

// lootWords is itemWords for an item whose worth the hero learns.
func lootWords(w *book.Wording, item rules.Item) string {
	if item.Price > 0 && !item.Remains {
		return "the " + itemWords(w, item, "you know it to be worth "+moneyWords(w, item.Price))
	}
	return "the " + itemWords(w, item)
}

// statBlock gives a row for each fighter. It leaves out the columns that none of them needs.
func statBlock(fighters ...rules.Fighter) book.Table {
	table := book.Table{{""}}
	for _, f := range fighters {
		table = append(table, []string{f.Name})
	}
	addColumn := func(heading string, cell func(rules.Fighter) string) {
		table[0] = append(table[0], heading)
		for i, f := range fighters {
			table[i+1] = append(table[i+1], cell(f))
		}
	}
	boxes := []rules.Box{rules.Dexterity, rules.Power, rules.Evasion, rules.Armor}
	if slices.ContainsFunc(fighters, func(f rules.Fighter) bool { return f.MagicArmor != 0 }) {
		boxes = append(boxes, rules.MagicArmor)
	}
	for _, box := range append(boxes, rules.Endurance) {
		addColumn(book.Capital(string(box)), func(f rules.Fighter) string { return strconv.Itoa(*f.At(box)) })
	}
	if slices.ContainsFunc(fighters, func(f rules.Fighter) bool { return f.Shoots }) {
		addColumn("Shot Power", func(f rules.Fighter) string {
			return prose.Either(f.Shoots, strconv.Itoa(f.ShotPower), "none")
		})
	}
	return table
}

// scoreWords gives one fighter's row of a stat block as a list.
func scoreWords(f rules.Fighter) string {
	table := statBlock(f)
	var parts []string
	for column := 1; column < len(table[0]); column++ {
		parts = append(parts, table[0][column]+" "+table[1][column])
	}
	return strings.Join(parts, ", ")
}
