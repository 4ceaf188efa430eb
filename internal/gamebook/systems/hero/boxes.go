package hero

import (
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// boxSpellings are other ways to write the boxes' names. A name that is right stands for itself, to be left alone.
var boxSpellings = strings.NewReplacer(
	"gold coins", "gold",
	"gold coin", "gold",
	"coins", "coins",
	"coin", "coins",
	"maximum ", "max ",
	"honour", "honor",
	"armour", "armor",
)

// number gives the fact of a box.
func number(box rules.Box) book.Fact { return book.Fact{Kind: book.NumberFact, Name: string(box)} }

// boxes lists the numbers on a hero's sheet that a book can change and compare.
func boxes() (list []*book.Box) {
	for _, name := range rules.Characteristics {
		now, limit := newBox(name), newBox(name.Max())
		limit.Words.Name = "maximum " + string(name)
		if name == rules.Endurance {
			now.Bruise = func(sc *scene.Scene, s book.Sheet, amount int) { sheetOf(s).Bruise(sc, amount) }
			now.Fatal = rules.MostStartingEndurance() + 1
			now.Hurts = true
			limit.Hurts = true
		}
		list = append(list, now, limit)
	}
	clock := newBox(rules.Time)
	clock.Repeats = true
	clock.Words = book.BoxWords{Gain: "mark", Compared: "Time is"}
	return append(append(list, moneyBoxes()...), newBox(rules.Honor), newBox(rules.Infamy), clock)
}

func moneyBoxes() []*book.Box {
	const onePurse = "Coins and Copper share one purse, so neither can be set; " +
		"use @gain, or @lose 9999 coins to empty it"

	copper := newBox(rules.Copper)
	copper.CannotSet = onePurse
	copper.Words.Compared = "your money, counted in Copper, is"

	coins := newBox(rules.Coins)
	coins.CannotSet = onePurse
	coins.Kept = rules.Copper
	coins.Unit = int(rules.Coin)
	coins.Words = book.BoxWords{One: "Coin", Compared: "your Coins come to"}

	gold := newBox(rules.Gold)
	gold.AlsoReads = []book.Touch{Money.Touch(book.Reads, 1)} // loose money decides when Gold is spent
	gold.Words = book.BoxWords{One: "Gold Coin", Many: "Gold Coins", Compared: "your Gold Coins come to"}

	return []*book.Box{copper, coins, gold}
}

func newBox(name rules.Box) *book.Box {
	return &book.Box{
		Name:   name,
		Read:   func(s book.Sheet) int { return sheetOf(s).Read(name) },
		Change: func(sc *scene.Scene, s book.Sheet, delta int) { sheetOf(s).Change(sc, name, delta) },
	}
}
