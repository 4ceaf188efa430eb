package solver

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// A generator writes small random books that use any rule, with loops. Each book draws on only a few items, companions
// and topics, so that what one rule changes is often what another reads.
type generator struct {
	random   *rand.Rand
	sections int              // in the book
	current  int              // the section that is being written
	favoured map[string][]int // for each kind of thing, the options that this book draws on
}

// generatedFront is the front matter of every generated book. It is a format, which takes the use of the Wand.
const generatedFront = `---
title: Generated
rest: {time: 0}
honor: [-1, 1]
counters: {Alarm: [-1, 2]}
foes:
  Rat: {dexterity: 2, power: 1, evasion: 3, endurance: 1}
  Wolf: {dexterity: 4, power: 3, evasion: 3, endurance: 3, loot: [Rope, 2 coins]}
  Archer: {dexterity: 3, power: 1, evasion: 4, endurance: 2, ranged: 2}
companions:
  Mira: {dexterity: 3, power: 2, evasion: 2, endurance: 1, code: C1, gear: [Rope]}
  Tom: {endurance: 1, code: T1, traits: [Assistant]}
  Pip: {endurance: 1, traits: [Non-combatant]}
  Gim: {power: 2, endurance: 1, code: C2, traits: [Dwarf]}
  Kit: {dexterity: 2, endurance: 2, ranged: 2, code: K2, gear: [Amulet]}
items:
  Rope: {price: 2}
  Pelt: {remains: true}
  Axe: {kind: weapon, size: two-handed, power: 2, dexterity: -1, price: 3}
  Buckler: {kind: shield, evasion: 1}
  Sling: {kind: ranged, power: 2}
  Mail: {kind: armor, armor: 1}
  Draught: {kind: potion, use: gain 2 endurance}
  Feather: {use: go 3}
  Amulet: {kind: treasure, max endurance: 1, charm: 1}
  Anvil: {dexterity: -1, price: 15 copper}
  Dirk: {kind: weapon, size: small, dexterity: 1, price: 1 gold}
  Dart: {kind: ranged, power: 1, adds power: true}
  Plate: {kind: armor, armor: 2, evasion: -1, dwarven: true}
  Cloak: {magic armor: 1, max magic: 1}
  Wand: {use: "%s"}
---
`

// generateBook gives the text of a seed's book, and a hero to play it.
func generateBook(seed uint64) (string, rules.Recipe) {
	g := &generator{random: rand.New(rand.NewPCG(seed, 6)), favoured: map[string][]int{}}
	g.sections = 5 + g.random.IntN(3)
	text := fmt.Sprintf(generatedFront, g.change())
	if g.oneIn(3) {
		text += g.packFillingSection()
	}
	for g.current = 1; g.current < g.sections-1; g.current++ {
		text += fmt.Sprintf("## %d\n%s", g.current, g.section())
	}
	text += fmt.Sprintf("## %d\n@check Charm 10\n- success: [On](#%d)\n", g.sections-1, g.sections)
	text += fmt.Sprintf("## %d\n@if %s\n@ending defeat\n@end\n@ending victory\n", g.sections, g.condition())
	heroes := rules.QuickHeroes()
	return text, heroes[g.random.IntN(len(heroes))]
}

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

// pick picks an option. One that is listed twice is twice as likely.
func (g *generator) pick(options ...string) string { return options[g.random.IntN(len(options))] }

// pickFavoured picks among the n options of a kind that this book favours.
func pickFavoured[T any](g *generator, kind string, n int, options []T) T {
	if g.favoured[kind] == nil {
		g.favoured[kind] = g.random.Perm(len(options))[:n]
	}
	return options[g.favoured[kind][g.random.IntN(n)]]
}

// target gives a section to go to, which is usually a little way ahead.
func (g *generator) target() string {
	if g.oneIn(6) {
		return strconv.Itoa(1 + g.random.IntN(g.sections))
	}
	return strconv.Itoa(min(g.sections, g.current+1+g.random.IntN(3)))
}

func (g *generator) item() string {
	return pickFavoured(g, "item", 3, []string{
		"Rope", "Pelt", "Axe", "Buckler", "Sling", "Mail", "Draught", "Feather", "Amulet", "Anvil", "Dirk", "Dart",
		"Plate", "Cloak", "Wand", "Wand", "Wand",
	})
}

// A topic is the changes to some part of the sheet, and the conditions that read it.
type topic struct{ changes, conditions []string }

func (g *generator) topic() topic {
	who := pickFavoured(g, "companion", 2, []string{"Mira", "Tom", "Pip", "Kit", "Gim"})
	return pickFavoured(g, "topic", 3, []topic{
		{
			changes:    []string{"note K1", "note K2", "erase K1", "erase K2"},
			conditions: []string{"K1", "K2", "Dwarf", "Thief"},
		},
		{
			changes:    []string{"take " + g.item(), "take " + g.item(), "drop " + g.item(), "loot " + g.item()},
			conditions: []string{"has " + g.item()},
		},
		{
			changes:    []string{"recruit " + who, "recruit " + who + ", forced", "part " + who},
			conditions: []string{"C1", "D1", "C2", "T1", "K2", "with " + who, "with Assistant", "has Rope"},
		},
		{
			changes: []string{
				"lose 1 endurance", "lose 1d3 endurance", "lose 2 endurance, nonlethal", "gain 1 endurance",
				"lose 1 max endurance", "set endurance 2", "rest",
			},
			conditions: []string{"endurance <= 2", "max endurance < 4"},
		},
		{
			changes: []string{
				"lose 1 magic", "gain 1 magic", "gain 1 max magic", "set max magic 0", "set power 2", "lose 1 power",
				"gain 1 charm", "rest 1 time",
			},
			conditions: []string{"magic > 0", "power > 3", "max magic = 1"},
		},
		{
			changes: []string{
				"gain 3 coins", "lose 1d2 coins", "gain 1 gold", "lose 1 gold", "set gold 0", "lose 5 copper",
				"lose 9 coins",
			},
			conditions: []string{"coins >= 3", "coins < 9", "copper != 95", "gold = 0"},
		},
		{
			changes:    []string{"gain 1 honor", "lose 1 honor", "set honor 0"},
			conditions: []string{"honor < 0", "honor = 1"},
		},
		{
			changes:    []string{"gain 2 infamy", "lose 1 infamy"},
			conditions: []string{"infamy >= 2", "infamy < 0"},
		},
		{
			changes:    []string{"gain 1 time", "lose 1 time", "set time 1"},
			conditions: []string{"time >= 1", "time != 2"},
		},
		{
			changes:    []string{"gain 1 Alarm", "lose 2 Alarm", "set Alarm 0"},
			conditions: []string{"Alarm = 2", "Alarm < 0"},
		},
		{
			changes:    []string{"memorize " + g.target(), "recall " + g.target()},
			conditions: []string{"visited", "visited " + g.target()},
		},
	})
}

func (g *generator) condition() string {
	conditions := g.topic().conditions
	if g.oneIn(5) {
		return g.pick(conditions...) + g.pick(" and ", " or ") + g.condition()
	}
	return g.pick("", "", "not ") + g.pick(conditions...)
}

func (g *generator) change() string { return "@" + g.pick(g.topic().changes...) }

func (g *generator) link(label string) string {
	target := g.target()
	if g.oneIn(15) {
		target = g.pick(book.Memorized, book.Recalled)
	}
	linkRules := g.pick(
		"", "", "", "",
		"@if "+g.condition(),
		"@if "+g.condition(),
		g.pick("@pay 4 coins", "@pay 11 coins to Ann", "@pay 1 gold"),
		"@special",
		g.change()+g.pick("", " @once", " "+g.change(), " @if "+g.condition()),
	)
	return fmt.Sprintf("- %s[On](#%s) %s\n", label, target, linkRules)
}

func (g *generator) ifBlock() string {
	then := g.pick(
		g.change(),
		g.change(),
		"@go "+g.target(),
		g.pick("@go memorized", "@ending neutral", "@ending victory", g.trade()),
	)
	condition := g.condition()
	otherwise := g.pick("", "", "\n@else\n"+g.change())
	return "@if " + condition + "\n" + then + otherwise + "\n@end"
}

func (g *generator) trade() string {
	shop := g.pick("", "@shop Ann\n")
	sells := "@sells " + g.item() + g.pick(" for 3 coins @once", " for 6 coins", " for 0 coins @once", " for 0 coins")
	buys := "@buys " + g.pick("anything", g.item())
	return shop + g.pick(sells, buys)
}

// rule gives something for a section to have before its test.
func (g *generator) rule() string {
	return g.pick(
		g.change(),
		g.change(),
		g.change()+g.pick("", " @once"),
		g.ifBlock(),
		g.trade(),
		g.pick("@recurring", "@once", "@take Wand", "@take Wand"),
	)
}

func (g *generator) check() string {
	score := g.pick("Dexterity", "Charm", "Power", "Evasion", "Endurance", "Armor", "Magic", "Power + Charm")
	difficulty := 8 + g.random.IntN(5)
	option := g.pick("", "", ", party", ", +2 if "+g.condition(), " @once")
	return fmt.Sprintf("@check %s %d%s\n", score, difficulty, option)
}

func (g *generator) fight() string {
	foes := g.pick("Wolf", "Wolf", "Archer", "2 Rat", "Rat and Archer")
	escape := g.pick("", ", escape 9", ", retreat 2")
	option := g.pick(
		"", "", ", surprised", ", confined", ", duel", ", engage 1", ", yields 0", ", surprised, ranged",
		", assistants 1", ", non-combatants 1", " @once",
	)
	return "@fight " + foes + escape + option + "\n"
}

// test gives a section's test, which may be none, and the labels of its links.
func (g *generator) test() (text string, labels []string) {
	switch g.random.IntN(8) {
	case 0, 1:
		return g.check(), []string{"great: ", "moderate: ", "fail: "}
	case 2:
		return "@roll 1d4\n", []string{"1: ", "2-4: "}
	case 3, 4, 5:
		return g.fight(), []string{"win: ", "flee: ", g.pick("win: ", "win: ", "lose: ")}
	}
	return "", []string{"", ""}
}

func (g *generator) section() (text string) {
	for range g.random.IntN(3) {
		text += g.rule() + "\n"
	}
	test, labels := g.test()
	text += test
	for _, label := range labels {
		text += g.link(label)
	}
	linkInBlock := "@if " + g.condition() + "\n" + g.link("") + "@end\n"
	return text + g.pick("", "", "", linkInBlock)
}

// packFillingSection gives a first section that leaves the pack nearly full, or more than full.
func (g *generator) packFillingSection() string {
	take := "@take " + g.pick("Rope", "Pelt", "Anvil") + "\n"
	copies := 6 + g.random.IntN(3)
	return "## 0\n" + strings.Repeat(take, copies) + "@take " + g.item() + "\n@go 1\n"
}
