package solver

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/book"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
)

// A scribbler writes small books that use any rule, with loops. Each book draws on only a few words of each kind, so that
// what one rule does is often what another asks about.
type scribbler struct {
	*rand.Rand
	size, at int
	favoured map[string][]int
}

const scribbledFront = `---
title: Scribble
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

func (s *scribbler) any(options ...string) string { return options[s.IntN(len(options))] }

// few picks among the n options of a kind that this book favours.
func (s *scribbler) few(kind string, n int, options ...string) string {
	if s.favoured[kind] == nil {
		s.favoured[kind] = s.Perm(len(options))[:n]
	}
	return options[s.favoured[kind][s.IntN(n)]]
}

func (s *scribbler) target() string {
	if s.IntN(6) == 0 {
		return strconv.Itoa(1 + s.IntN(s.size))
	}
	return strconv.Itoa(min(s.size, s.at+1+s.IntN(3)))
}

func (s *scribbler) item() string {
	return s.few("item", 3, "Rope", "Pelt", "Axe", "Buckler", "Sling", "Mail", "Draught", "Feather", "Amulet", "Anvil", "Dirk", "Dart",
		"Plate", "Cloak", "Wand", "Wand", "Wand")
}

// topic gives the changes to some part of the sheet, and the conditions that read it.
func (s *scribbler) topic() (changes, conditions []string) {
	who := s.few("companion", 2, "Mira", "Tom", "Pip", "Kit", "Gim")
	changed, read, _ := strings.Cut(s.few("topic", 3,
		"note K1; note K2; erase K1; erase K2: K1; K2; Dwarf; Thief",
		"take "+s.item()+"; take "+s.item()+"; drop "+s.item()+"; loot "+s.item()+": has "+s.item(),
		"recruit "+who+"; recruit "+who+", forced; part "+who+": C1; D1; C2; T1; K2; with "+who+"; with Assistant; has Rope",
		"lose 1 endurance; lose 1d3 endurance; lose 2 endurance, nonlethal; gain 1 endurance; lose 1 max endurance; set endurance 2; rest: endurance <= 2; max endurance < 4",
		"lose 1 magic; gain 1 magic; gain 1 max magic; set max magic 0; set power 2; lose 1 power; gain 1 charm; rest 1 time: magic > 0; power > 3; max magic = 1",
		"gain 3 coins; lose 1d2 coins; gain 1 gold; lose 1 gold; set gold 0; lose 5 copper; lose 9 coins: coins >= 3; coins < 9; copper != 95; gold = 0",
		"gain 1 honor; lose 1 honor; set honor 0: honor < 0; honor = 1",
		"gain 2 infamy; lose 1 infamy: infamy >= 2; infamy < 0",
		"gain 1 time; lose 1 time; set time 1: time >= 1; time != 2",
		"gain 1 Alarm; lose 2 Alarm; set Alarm 0: Alarm = 2; Alarm < 0",
		"memorize "+s.target()+"; recall "+s.target()+": visited; visited "+s.target(),
	), ": ")
	return strings.Split(changed, "; "), strings.Split(read, "; ")
}

func (s *scribbler) condition() string {
	_, conditions := s.topic()
	if s.IntN(5) == 0 {
		return s.any(conditions...) + s.any(" and ", " or ") + s.condition()
	}
	return s.any("", "", "not ") + s.any(conditions...)
}

func (s *scribbler) change() string {
	changes, _ := s.topic()
	return "@" + s.any(changes...)
}

func (s *scribbler) link(label string) string {
	target := s.target()
	if s.IntN(15) == 0 {
		target = s.any(book.Memorized, book.Recalled)
	}
	return fmt.Sprintf("- %s[On](#%s) %s\n", label, target, s.any("", "", "", "", "@if "+s.condition(), "@if "+s.condition(),
		s.any("@pay 4 coins", "@pay 11 coins to Ann", "@pay 1 gold"), "@special", s.change()+s.any("", " @once", " "+s.change(), " @if "+s.condition())))
}

func (s *scribbler) block() string {
	then := s.any(s.change(), s.change(), "@go "+s.target(), s.any("@go memorized", "@ending neutral", "@ending victory", s.trade()))
	return "@if " + s.condition() + "\n" + then + s.any("", "", "\n@else\n"+s.change()) + "\n@end"
}

func (s *scribbler) trade() string {
	return s.any("", "@shop Ann\n") + s.any("@sells "+s.item()+s.any(" for 3 coins @once", " for 6 coins", " for 0 coins @once", " for 0 coins"), "@buys "+s.any("anything", s.item()))
}

func (s *scribbler) section() (text string) {
	for range s.IntN(3) {
		text += s.any(s.change(), s.change(), s.change()+s.any("", " @once"), s.block(), s.trade(), s.any("@recurring", "@once", "@take Wand", "@take Wand")) + "\n"
	}
	labels := []string{"", ""}
	switch s.IntN(8) {
	case 0, 1:
		text += fmt.Sprintf("@check %s %d%s\n", s.any("Dexterity", "Charm", "Power", "Evasion", "Endurance", "Armor", "Magic", "Power + Charm"), 8+s.IntN(5), s.any("", "", ", party", ", +2 if "+s.condition(), " @once"))
		labels = []string{"great: ", "moderate: ", "fail: "}
	case 2:
		text, labels = text+"@roll 1d4\n", []string{"1: ", "2-4: "}
	case 3, 4, 5:
		text += fmt.Sprintf("@fight %s%s%s\n", s.any("Wolf", "Wolf", "Archer", "2 Rat", "Rat and Archer"), s.any("", ", escape 9", ", retreat 2"),
			s.any("", "", ", surprised", ", confined", ", duel", ", engage 1", ", yields 0", ", surprised, ranged", ", assistants 1", ", non-combatants 1", " @once"))
		labels = []string{"win: ", "flee: ", s.any("win: ", "win: ", "lose: ")}
	}
	for _, label := range labels {
		text += s.link(label)
	}
	return text + s.any("", "", "", "@if "+s.condition()+"\n"+s.link("")+"@end\n")
}

func scribble(seed uint64) (string, rules.Recipe) {
	s := &scribbler{Rand: rand.New(rand.NewPCG(seed, 6)), favoured: map[string][]int{}}
	s.size = 5 + s.IntN(3)
	text := fmt.Sprintf(scribbledFront, s.change())
	if s.IntN(3) == 0 { // a pack that is nearly full, or more than full
		text += "## 0\n" + strings.Repeat("@take "+s.any("Rope", "Pelt", "Anvil")+"\n", 6+s.IntN(3)) + "@take " + s.item() + "\n@go 1\n"
	}
	for s.at = 1; s.at < s.size-1; s.at++ {
		text += fmt.Sprintf("## %d\n%s", s.at, s.section())
	}
	text += fmt.Sprintf("## %d\n@check Charm 10\n- success: [On](#%d)\n## %[2]d\n@if %s\n@ending defeat\n@end\n@ending victory\n", s.size-1, s.size, s.condition())
	return text, rules.QuickHeroes()[s.IntN(18)]
}
