package solve

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/book"
	"github.com/rollbook/rollbook/internal/play"
	"github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/solve/plain"
)

// A scribbler writes small books that use any rule, with loops.
type scribbler struct {
	*rand.Rand
	size, at int
}

const scribbledFront = `---
title: Scribble
rest: {time: 0}
honor: [-1, 1]
counters: {Alarm: [0, 2]}
items:
  Rope: {price: 2}
  Axe: {kind: weapon, size: two-handed, power: 2, dexterity: -1, price: 3}
  Buckler: {kind: shield, evasion: 1}
  Sling: {kind: ranged, power: 2}
  Mail: {kind: armor, armor: 1}
  Draught: {kind: potion, use: gain 2 endurance}
  Feather: {use: go 3}
  Amulet: {kind: treasure, max endurance: 1, charm: 1}
foes:
  Rat: {dexterity: 2, power: 1, evasion: 3, endurance: 1}
  Wolf: {dexterity: 4, power: 3, evasion: 3, endurance: 3, loot: [Rope, 2 coins]}
  Archer: {dexterity: 3, power: 1, evasion: 4, endurance: 2, ranged: 2}
companions:
  Mira: {dexterity: 3, power: 2, evasion: 2, endurance: 1, code: C1, gear: [Rope]}
  Tom: {endurance: 1, code: C2, traits: [Assistant]}
---
`

func (s *scribbler) any(options ...string) string { return options[s.IntN(len(options))] }

func (s *scribbler) target() string {
	if s.IntN(6) == 0 {
		return strconv.Itoa(1 + s.IntN(s.size))
	}
	return strconv.Itoa(min(s.size, s.at+1+s.IntN(3)))
}

func (s *scribbler) item() string {
	return s.any("Rope", "Axe", "Buckler", "Sling", "Mail", "Draught", "Feather", "Amulet")
}

func (s *scribbler) condition() string {
	one := s.any("K1", "K2", "C1", "D1", "Dwarf", "Thief", "has "+s.item(), "with Mira", "visited", "visited "+s.target(), "coins >= 3", "coins < 9",
		"honor < 0", "honor = 1", "time >= 1", "endurance <= 2", "magic > 0", "power > 3", "Alarm = 2")
	if s.IntN(5) == 0 {
		return one + s.any(" and ", " or ") + s.condition()
	}
	return s.any("", "", "not ") + one
}

func (s *scribbler) change() string {
	return "@" + s.any("note K1", "note K2", "erase K1", "take "+s.item(), "take "+s.item(), "drop "+s.item(), "loot Axe", "rest", "recruit Mira", "recruit Tom", "part Mira",
		"lose 1 endurance", "lose 1d3 endurance", "lose 2 endurance, nonlethal", "gain 1 endurance", "lose 1 magic", "lose 1 max endurance", "lose 1 power",
		"gain 1 max magic", "gain 3 coins", "lose 1d2 coins", "gain 1 gold", "gain 1 honor", "lose 1 honor", "gain 1 time", "gain 1 Alarm", "set Alarm 0", "memorize "+s.target())
}

func (s *scribbler) link(label string) string {
	target := s.target()
	if s.IntN(15) == 0 {
		target = book.Memorized
	}
	return fmt.Sprintf("- %s[On](#%s) %s\n", label, target, s.any("", "", "", "", "", "@if "+s.condition(), "@if "+s.condition(), "@pay 4 coins", "@special", s.change()+" @once"))
}

func (s *scribbler) section() (text string) {
	for range s.IntN(3) {
		text += s.any(s.change(), s.change(), s.change(), "@if "+s.condition()+"\n"+s.change()+"\n@end", s.any("@sells "+s.item()+" for 3 coins @once", "@buys anything")) + "\n"
	}
	labels := []string{"", ""}
	switch s.IntN(8) {
	case 0, 1:
		text += fmt.Sprintf("@check %s %d%s\n", s.any("Dexterity", "Charm", "Power", "Evasion", "Endurance"), 8+s.IntN(5), s.any("", "", ", party", ", +2 if "+s.condition(), " @once"))
		labels = []string{"great: ", "moderate: ", "fail: "}
	case 2:
		text, labels = text+"@roll 1d4\n", []string{"1: ", "2-4: "}
	case 3, 4, 5:
		text += fmt.Sprintf("@fight %s%s%s\n", s.any("Wolf", "Wolf", "Archer", "2 Rat", "Rat and Archer"), s.any("", ", escape 9", ", retreat 2"), s.any("", "", ", surprised", ", confined", ", duel", ", engage 1"))
		labels = []string{"win: ", "flee: ", s.any("win: ", "win: ", "lose: ")}
	}
	for _, label := range labels {
		text += s.link(label)
	}
	return text
}

func scribble(seed uint64) (string, hero.Recipe) {
	s := &scribbler{Rand: rand.New(rand.NewPCG(seed, 6))}
	s.size = 5 + s.IntN(3)
	text := scribbledFront
	for s.at = 1; s.at < s.size-1; s.at++ {
		text += fmt.Sprintf("## %d\n%s", s.at, s.section())
	}
	text += fmt.Sprintf("## %d\n@check Charm 10\n- success: [On](#%d)\n## %[2]d\n@if %s\n@ending defeat\n@end\n@ending victory\n", s.size-1, s.size, s.condition())
	return text, hero.QuickHeroes()[s.IntN(18)]
}

// TestGeneratedBooksAreSolvedAsThePlainSearchSolvesThem takes more seeds from SCRIBBLES.
func TestGeneratedBooksAreSolvedAsThePlainSearchSolvesThem(t *testing.T) {
	t.Parallel()
	seeds, _ := strconv.ParseUint(cmp.Or(os.Getenv("SCRIBBLES"), "120"), 10, 64)
	compared := uint64(0)
	for seed := range seeds + 2 {
		// In 619 best play disarms when the shooting ends, and in 1547 it loses early to save a companion.
		seed = cmp.Or(map[uint64]uint64{seeds: 619, seeds + 1: 1547}[seed], seed)
		text, recipe := scribble(seed)
		b, err := book.Parse("scribble.md", []byte(text))
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		solver := New(b)
		sheet := solver.Quick(recipe)
		sheet.Max.Endurance, sheet.Max.Magic = 4, min(1, sheet.Max.Magic)
		sheet.Now = sheet.Max
		want := plain.Solve(b, sheet, 6000)
		if want == nil {
			continue
		}
		compared++
		fail := func(format string, args ...any) {
			t.Fatalf("seed %d, %v: %s\n%s", seed, recipe, fmt.Sprintf(format, args...), strings.TrimPrefix(text, scribbledFront))
		}
		got, _ := solver.Solve(t.Context(), sheet)
		if !got.Exact || math.Abs(got.Victory-want.Values[0]) > 1e-9 {
			fail("got %+v, want %v", got.Result, want.Values[0])
		}
		for i := 1; i < len(want.States); i += 1 + len(want.States)/5 {
			g := play.Game{Book: b, State: want.States[i]}
			if hint, err := solver.Hint(t.Context(), g); want.Values[i] > 0 && g.Outcome() == "" && (err != nil || math.Abs(hint.Victory-want.Values[i]) > 1e-9) {
				fail("the hint in %+v is %+v (%v), want %v", g.State, hint, err, want.Values[i])
			}
		}
		if link := takenThoughClosed(b, want, solver.Survey(t.Context())); link != nil {
			fail("the link on line %d was called never-open", link.Line-strings.Count(scribbledFront, "\n"))
		}
		solver.Budget.Memory = got.explorer.size / 2
		if part, _ := solver.Solve(t.Context(), sheet); part.Lower > got.Victory+1e-9 || part.Upper < got.Victory-1e-9 {
			fail("the bounds %+v do not hold %v", part.Result, got.Victory)
		}
	}
	if compared < seeds/2 {
		t.Errorf("only %d books were small enough to compare", compared)
	}
}

func takenThoughClosed(b *book.Book, search *plain.Search, survey Survey) *book.Link {
	for _, closed := range survey.Closed {
		for _, state := range search.States {
			if g := (play.Game{Book: b, State: state}); g.Here() == closed.Section {
				for _, m := range g.Ways() {
					if m.Verb == play.Follow && m.Index == closed.Index {
						return closed.Link
					}
				}
			}
		}
	}
	return nil
}
