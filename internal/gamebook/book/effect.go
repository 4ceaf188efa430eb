package book

import (
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// An Effect is what a rule does: one of the types in this file.
type Effect interface {
	// subject names what the rule is about, without its amounts.
	subject() string
}

// The changes, which can stand in a section, on a link or in an item's use.
type (
	// Note writes a code, or erases it.
	Note struct {
		Code  string
		Erase bool
	}
	// Change is "@gain" or "@lose".
	Change struct {
		Box       hero.Box
		Lose      bool
		Amount    int
		Dice      *scene.Dice // in place of Amount
		Nonlethal bool
	}
	// Set sets a counter.
	Set struct {
		Box   hero.Box
		Value int
	}
	// Take is "@take" or "@loot".
	Take struct {
		Item hero.Item
		Loot bool
	}
	// Drop loses an item, if it is carried.
	Drop struct{ Item string }
	// Rest is one rest.
	Rest struct{ hero.Rest }
	// Recruit adds a companion.
	Recruit struct {
		Companion hero.Companion
		Forced    bool
	}
	// Part lets a living companion go.
	Part struct{ Name string }
	// Memorize is "@memorize", or "@recall" for the second number.
	Memorize struct {
		Section string
		Second  bool
	}
	// Pay is a link's price.
	Pay struct {
		Price hero.Money
		To    string
	}
)

// The rules after which no other runs.
type (
	// Check is a check, with bonuses that may depend on the sheet.
	Check struct {
		hero.Check
		Bonuses []Bonus
	}
	// Roll is a roll of plain dice.
	Roll struct{ Dice *scene.Dice }
	// Fight is a fight.
	Fight struct{ hero.Encounter }
	// Go moves on unasked.
	Go struct{ Target string }
	// An Ending is how a game ends.
	Ending string
)

// A Bonus adds to a check, if its condition is nil or holds.
type Bonus struct {
	Value int
	If    Condition
}

// The endings that a book can declare.
const (
	Victory Ending = "victory"
	Defeat  Ending = "defeat"
	Neutral Ending = "neutral"
)

// The rules of a shop.
type (
	// Shop names the merchant.
	Shop struct{ Merchant string }
	// Sells offers an item.
	Sells struct {
		Item  hero.Item
		Price hero.Money
	}
	// Buys takes the items, or anything if it lists none.
	Buys struct{ Items []string }
)

// Target gives the link target that leads to the number.
func (e Memorize) Target() string {
	if e.Second {
		return Recalled
	}
	return Memorized
}

func (e Note) subject() string     { return e.Code }
func (e Change) subject() string   { return string(e.Box) }
func (e Set) subject() string      { return string(e.Box) }
func (e Take) subject() string     { return e.Item.Name }
func (e Drop) subject() string     { return e.Item }
func (Rest) subject() string       { return "" }
func (e Recruit) subject() string  { return e.Companion.Name }
func (e Part) subject() string     { return e.Name }
func (e Memorize) subject() string { return e.Section }
func (e Pay) subject() string      { return e.To }
func (Check) subject() string      { return "" }
func (Roll) subject() string       { return "" }
func (Fight) subject() string      { return "" }
func (Go) subject() string         { return "" }
func (Ending) subject() string     { return "" }
func (Shop) subject() string       { return "" }
func (e Sells) subject() string    { return e.Item.Name }
func (Buys) subject() string       { return "" }

// IsTest reports if the effect is a check, a roll or a fight, whose result selects links.
func IsTest(e Effect) bool {
	switch e.(type) {
	case Check, Roll, Fight:
		return true
	}
	return false
}

// IsLast reports if no rule runs after the effect.
func IsLast(e Effect) bool {
	switch e.(type) {
	case Go, Ending:
		return true
	}
	return IsTest(e)
}

// isFind reports if the effect counts once in a playthrough unless its section recurs (rule 23).
func isFind(e Effect) bool {
	switch e := e.(type) {
	case Take, Recruit, Fight:
		return true
	case Change:
		return !e.Lose && e.Box != hero.Time
	}
	return false
}
